/* The verifying equation. */
#ifndef WZ_GROTH16_VERIFY_H
#define WZ_GROTH16_VERIFY_H

#include "groth16/vkey.h"

/* wezk_verify without its refusal of forgeable keys. */
wezk_status wz_check_proof(wezk_context *ctx, const wezk_vkey *vkey, const wezk_proof *proof,
                           const wezk_scalar *publics, size_t count);

/* The same in two halves, for a prover to do the first while its engine works. The proof must be on
 * the key's curve. */
wezk_status wz_sum_signals(wezk_context *ctx, wz_affine *out, const wezk_vkey *vkey,
                           const wezk_scalar *publics, size_t count);
wezk_status wz_check_equation(wezk_context *ctx, const wezk_vkey *vkey, const wezk_proof *proof,
                              const wz_affine *signals);

/* WEZK_ERR_INVALID unless there are as many signals as the key takes, each below r. */
wezk_status wz_check_publics(wz_error *error, const wezk_vkey *vkey, const wezk_scalar *publics,
                             size_t count);

/* The same, and that the proof is on the key's curve. */
wezk_status wz_check_statement(wz_error *error, const wezk_vkey *vkey, const wezk_proof *proof,
                               const wezk_scalar *publics, size_t count);

#endif
