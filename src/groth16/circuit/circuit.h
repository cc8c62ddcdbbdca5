/* A constraint system in memory. */
#ifndef WZ_GROTH16_CIRCUIT_CIRCUIT_H
#define WZ_GROTH16_CIRCUIT_CIRCUIT_H

#include <wezk/circuit.h>

#include "base/bits.h"
#include "groth16/engine.h"

enum { WZ_A, WZ_B, WZ_C, WZ_MATRICES };

/* So that a count of wires or rows, or both together, never overflows 32 bits. */
enum { WZ_MAX_WIRES = INT32_MAX, WZ_MAX_CONSTRAINTS = INT32_MAX };

/* Sparse rows. A term's variable is its wire and its coefficient is plain. The terms of a row are
 * in no order, and a wire may recur. Zeroed, a matrix is empty. */
typedef struct {
    wezk_term *terms;
    uint32_t *ends; /* of each row's terms */
    uint32_t rows;
    size_t term_capacity, row_capacity;
} wz_matrix;

/* After the constraints come the binding rows, which Groth16 adds so that a proof depends on every
 * public signal: for wire 0 and each of those, a row with that wire alone in A. */
struct wezk_circuit {
    const wz_curve *curve;
    uint32_t wires, publics, constraints;
    wz_matrix matrices[WZ_MATRICES];
};

/* The number of terms before `row`, which may be the number of rows. */
static inline uint32_t wz_row_start(const wz_matrix *matrix, uint32_t row)
{
    return row ? matrix->ends[row - 1] : 0;
}

static inline wezk_sum wz_row(const wz_matrix *matrix, uint32_t row)
{
    uint32_t start = wz_row_start(matrix, row);
    return (wezk_sum){.terms = matrix->terms + start, .count = matrix->ends[row] - start};
}

static inline uint32_t wz_term_count(const wz_matrix *matrix)
{
    return wz_row_start(matrix, matrix->rows);
}

static inline wz_scalar wz_scalar_load(const wezk_scalar *bytes)
{
    wz_scalar scalar;
    memcpy(&scalar, bytes, sizeof scalar);
    return scalar;
}

/* Append a row of `count` terms, for the caller to fill in through `*terms`. */
wezk_status wz_matrix_add_row(wz_matrix *matrix, wz_error *error, wezk_term **terms, size_t count);

/* Once the constraints are in: check every term, and append the binding rows. A wire out of range
 * or an unreduced coefficient is WEZK_ERR_FORMAT. */
wezk_status wz_circuit_finish(wezk_context *ctx, wezk_circuit *circuit);

/* The logarithm of the smallest domain that holds all the rows. */
static inline unsigned wz_circuit_log_n(const wezk_circuit *circuit)
{
    return wz_log2_ceil(circuit->matrices[WZ_A].rows);
}

/* A and B as wz_term, row by row with A first, made on demand from the circuit. */
wz_source wz_circuit_terms(const wezk_circuit *circuit);

/* Look up a caller's curve, or fail with WEZK_ERR_ARGUMENT. */
wezk_status wz_known_curve(wz_error *error, const wz_curve **curve, wezk_curve id);

#endif
