/* Blinding, in constant time. `vkey` is always that of a proving key. */
#ifndef WZ_GROTH16_BLIND_H
#define WZ_GROTH16_BLIND_H

#include "groth16/key.h"

/* Whether this sum of A can be blinded only with the sum of B1. That takes a chance of 2^-253, or a
 * key that was made for one guessed witness. */
bool wz_blinding_needs_b1(const wezk_vkey *vkey, const wz_point *a);

/* Draw two secrets and make the proof of these sums: by the usual formula if they have B1, and
 * otherwise by rerandomising. Only the total of C and H matters. */
wezk_status wz_blind(wezk_context *ctx, wezk_proof *proof, const wezk_vkey *vkey,
                     const wz_point sums[WZ_QUERIES], bool with_b1);

#endif
