/* Witnesses from inputs, computed by the circuit.wasm that circom 2 writes for a circuit.
 *
 * The module is not trusted. It can reach nothing but its own memory, which is wiped after each
 * witness, and it runs within the limits below. The time taken depends on the inputs.
 *
 * Threads: a calculator never changes once it is loaded, and does not belong to the context that
 * loaded it. Any number of threads may use it at once, each with a context of its own. */
#ifndef WEZK_WITNESS_H
#define WEZK_WITNESS_H

#include "circuit.h"
#include "core.h"
#include "curve.h"
#include "groth16.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wezk_calculator wezk_calculator;

typedef struct {
    size_t size;
    /* How many are expected; 0 is a great many. Loading prepares the circuit only as far as they
     * will repay it. Any number may then be computed. */
    uint32_t witnesses;

    /* Receives each line that the circuit's log() prints, on the thread that is computing. Such
     * lines may hold secrets. Without this they are dropped. */
    wezk_log_fn log;
    void *log_user;

    /* The most memory that the module may ask for, in bytes; 0 is WebAssembly's own 4 GiB. */
    uint64_t max_memory;
    /* The most steps that one witness may take, at a few nanoseconds each; 0 is 2^34, and 2^20 more
     * for each wire. */
    uint64_t max_steps;
} wezk_calculator_options;

/* Load a circuit.wasm of at most 1 GiB, for either curve. The source is not kept.
 * Returns WEZK_OK, WEZK_ERR_FORMAT, WEZK_ERR_ARGUMENT (an option or a limit), WEZK_ERR_IO or
 * WEZK_ERR_MEMORY. */
WEZK_API WEZK_MUST_USE wezk_status wezk_calculator_load(wezk_context *ctx,
                                                        wezk_calculator **calculator,
                                                        wezk_source source,
                                                        const wezk_calculator_options *options);
WEZK_API void wezk_calculator_destroy(wezk_calculator *calculator);

WEZK_API wezk_curve wezk_calculator_curve(const wezk_calculator *calculator);

/* The number of values in a witness. */
WEZK_API size_t wezk_calculator_wires(const wezk_calculator *calculator);

/* The number of values in all the input signals together. */
WEZK_API size_t wezk_calculator_inputs(const wezk_calculator *calculator);

/* An input signal of the main component, with its values; an array's go row by row. A bus is given
 * either whole or field by field, under names such as "point.x" and "points[2].x". */
typedef struct {
    const char *name;
    const wezk_scalar *scalars;
    size_t count;
} wezk_signal;

/* Compute the witness that circom's own calculator would.
 *
 * witness  for wezk_values_destroy.
 * signals  every input once, in any order; not kept after the call.
 *
 * Returns WEZK_OK;
 * WEZK_ERR_INVALID if the circuit rejects these inputs: an assertion fails, and the message has its
 *   template and line, or the circuit divides an integer by zero or reads outside its memory;
 * WEZK_ERR_FORMAT for a signal that is unknown, missing, repeated or of the wrong length, or a
 * value that is not below r; WEZK_ERR_ARGUMENT past a limit on steps or memory, or with calls
 * nested over 65,536 deep; or WEZK_ERR_MEMORY. Messages name signals, and never hold their values.
 */
WEZK_API WEZK_MUST_USE wezk_status wezk_witness_compute(wezk_context *ctx, wezk_values *witness,
                                                        const wezk_calculator *calculator,
                                                        const wezk_signal *signals, size_t count);

/* The same from circom's input.json. Values may be bare numbers of any length, strings in decimal
 * or after 0x, negative, or true and false; each is read exactly, and taken modulo r. Arrays may
 * nest, and a bus is an object. A blank, null or fractional value is WEZK_ERR_FORMAT, and a source
 * that fails is WEZK_ERR_IO. */
WEZK_API WEZK_MUST_USE wezk_status wezk_witness_from_json(wezk_context *ctx, wezk_values *witness,
                                                          const wezk_calculator *calculator,
                                                          wezk_source inputs);

/* Returns WEZK_OK if the calculator's witnesses have the key's curve and length, and otherwise
 * WEZK_ERR_ARGUMENT. */
WEZK_API WEZK_MUST_USE wezk_status wezk_calculator_fits(wezk_context *ctx,
                                                        const wezk_calculator *calculator,
                                                        const wezk_key *key);

/* From input.json to a verified proof: the two calls above and wezk_prove, with their statuses.
 *
 * publics  gets the wezk_vkey_publics public signals, only on WEZK_OK; may be NULL.
 * key      belongs to `ctx`. */
WEZK_API WEZK_MUST_USE wezk_status wezk_fullprove(wezk_context *ctx, wezk_proof *proof,
                                                  wezk_scalar *publics, wezk_key *key,
                                                  const wezk_calculator *calculator,
                                                  wezk_source inputs);

#ifdef __cplusplus
}
#endif

#endif
