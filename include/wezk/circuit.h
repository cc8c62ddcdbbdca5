/* Rank-1 constraint systems and their witnesses, from circom's files or built in place.
 *
 * A circuit has wires and constraints. Wire 0 is the constant 1, the public signals come next, and
 * the rest are private. A constraint says A * B = C, where each is a sum of multiples of wires. A
 * witness gives every wire a value. Threads: as for the context. */
#ifndef WEZK_CIRCUIT_H
#define WEZK_CIRCUIT_H

#include "core.h"
#include "curve.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Witnesses ---- */

/* Scalars that the library has allocated. A call that fails leaves this empty. */
typedef struct {
    wezk_scalar *scalars;
    size_t count;
} wezk_values;

/* Wipe and free the scalars, leaving `values` empty. */
WEZK_API void wezk_values_destroy(wezk_values *values);

/* Read a .wtns file, which must be for `curve`. Its values are checked when they are used.
 * Returns WEZK_OK, WEZK_ERR_ARGUMENT, WEZK_ERR_FORMAT, WEZK_ERR_IO or WEZK_ERR_MEMORY. */
WEZK_API WEZK_MUST_USE wezk_status wezk_witness_load(wezk_context *ctx, wezk_values *witness,
                                                     wezk_curve curve, wezk_source source);

/* Write a .wtns file. Returns WEZK_OK, WEZK_ERR_ARGUMENT, WEZK_ERR_IO or WEZK_ERR_MEMORY. */
WEZK_API WEZK_MUST_USE wezk_status wezk_witness_write(wezk_context *ctx, wezk_sink out,
                                                      wezk_curve curve, const wezk_scalar *witness,
                                                      size_t count);

/* ---- Circuits ---- */

typedef struct wezk_circuit wezk_circuit;

/* Read a .r1cs file into memory.
 * Returns WEZK_OK, WEZK_ERR_ARGUMENT, WEZK_ERR_FORMAT, WEZK_ERR_IO or WEZK_ERR_MEMORY. */
WEZK_API WEZK_MUST_USE wezk_status wezk_circuit_load(wezk_context *ctx, wezk_circuit **circuit,
                                                     wezk_source source);
WEZK_API void wezk_circuit_destroy(wezk_circuit *circuit);

WEZK_API wezk_curve wezk_circuit_curve(const wezk_circuit *circuit);

/* Write a .r1cs file. Returns WEZK_OK, WEZK_ERR_ARGUMENT, WEZK_ERR_IO or WEZK_ERR_MEMORY. */
WEZK_API WEZK_MUST_USE wezk_status wezk_circuit_write(wezk_context *ctx, wezk_sink out,
                                                      const wezk_circuit *circuit);

/* Returns WEZK_OK if the witness satisfies the circuit; WEZK_ERR_INVALID, naming the first broken
 * constraint, if not; WEZK_ERR_ARGUMENT for the wrong count; or WEZK_ERR_FORMAT for a value that is
 * not below r, or a first that is not 1. */
WEZK_API WEZK_MUST_USE wezk_status wezk_circuit_check(wezk_context *ctx,
                                                      const wezk_circuit *circuit,
                                                      const wezk_scalar *witness, size_t count);

/* The same, but the message shows a broken constraint with its signals' names, from circom's .sym
 * file. If the witness is sound and that file is not, it is WEZK_ERR_FORMAT or WEZK_ERR_IO. */
WEZK_API WEZK_MUST_USE wezk_status wezk_circuit_explain(wezk_context *ctx,
                                                        const wezk_circuit *circuit,
                                                        const wezk_scalar *witness, size_t count,
                                                        wezk_source symbols);

/* ---- Building a circuit and its witness together ----
 *
 * The calls that add to a builder return no status. The first failure is kept, later calls do
 * nothing, and wezk_builder_finish reports it. */

typedef struct wezk_builder wezk_builder;

/* Names a wire within its builder. Public and private ones may be made in any order. */
typedef uint32_t wezk_variable;

/* The variable that holds the constant 1. */
enum { WEZK_ONE = 0 };

typedef struct {
    wezk_variable variable;
    wezk_scalar coefficient;
} wezk_term;

/* A sum of terms, which is 0 when there are none. They are not kept after a call. */
typedef struct {
    const wezk_term *terms;
    size_t count;
} wezk_sum;

/* `value` modulo the curve's r; 0 for an unknown curve. */
WEZK_API wezk_scalar wezk_scalar_from_int(wezk_curve curve, int64_t value);

/* Returns WEZK_OK, WEZK_ERR_ARGUMENT or WEZK_ERR_MEMORY. */
WEZK_API WEZK_MUST_USE wezk_status wezk_builder_create(wezk_context *ctx, wezk_builder **builder,
                                                       wezk_curve curve);
WEZK_API void wezk_builder_destroy(wezk_builder *builder);

/* Add a public signal, or a private variable. Any value will do if only the circuit is wanted. */
WEZK_API wezk_variable wezk_builder_public(wezk_builder *builder, wezk_scalar value);
WEZK_API wezk_variable wezk_builder_private(wezk_builder *builder, wezk_scalar value);

/* Add the constraint a * b = c. */
WEZK_API void wezk_builder_enforce(wezk_builder *builder, wezk_sum a, wezk_sum b, wezk_sum c);

/* The value of a * b, from which a caller with no field arithmetic can make the next variable. */
WEZK_API wezk_scalar wezk_builder_evaluate(wezk_builder *builder, wezk_sum a, wezk_sum b);

/* Hand out the circuit and the witness; either pointer may be NULL. Wires are the constant, then
 * the public variables, then the private ones, each in the order made. The builder starts afresh.
 * Returns WEZK_OK, WEZK_ERR_ARGUMENT (an unknown variable, a scalar that is not below r, or more
 * than 2^31 - 1 variables or constraints) or WEZK_ERR_MEMORY. */
WEZK_API WEZK_MUST_USE wezk_status wezk_builder_finish(wezk_context *ctx, wezk_circuit **circuit,
                                                       wezk_values *witness, wezk_builder *builder);

#ifdef __cplusplus
}
#endif

#endif
