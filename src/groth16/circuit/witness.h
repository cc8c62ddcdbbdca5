/* Witnesses, and whether they satisfy a circuit. */
#ifndef WZ_GROTH16_CIRCUIT_WITNESS_H
#define WZ_GROTH16_CIRCUIT_WITNESS_H

#include "groth16/circuit/circuit.h"

/* Whether a witness has the right length and starts with 1. */
wezk_status wz_check_witness(wz_error *error, uint32_t wires, const wezk_scalar *witness,
                             size_t count);

/* As wezk_circuit_check. With WEZK_ERR_INVALID, `*broken` is the first broken constraint. */
wezk_status wz_circuit_check(wezk_context *ctx, uint32_t *broken, const wezk_circuit *circuit,
                             const wezk_scalar *witness, size_t count);

/* Add coefficient * value / R to `*total`. Both factors are plain. */
void wz_accumulate(const wz_field *fr, wz_scalar *total, const wezk_scalar *coefficient,
                   const wezk_scalar *value);

/* The plain product of two such totals. */
wz_scalar wz_product_of_totals(const wz_field *fr, const wz_scalar *a, const wz_scalar *b);

#endif
