/* Blinding, in constant time. */
#ifndef WZ_GROTH16_BLIND_H
#define WZ_GROTH16_BLIND_H

#include "groth16/key.h"

/* Draw two secrets and make the proof of these sums. `vkey` is that of a proving key. */
wezk_status wz_blind(wezk_context *ctx, wezk_proof *proof, const wezk_vkey *vkey,
                     const wz_point sums[WZ_QUERIES]);

#endif
