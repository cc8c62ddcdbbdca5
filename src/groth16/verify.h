/* The verifying equation. */
#ifndef WZ_GROTH16_VERIFY_H
#define WZ_GROTH16_VERIFY_H

#include "groth16/vkey.h"

/* wezk_verify without its refusal of forgeable keys, for a prover to check its own work. */
wezk_status wz_check_proof(wezk_context *ctx, const wezk_vkey *vkey, const wezk_proof *proof,
                           const wezk_scalar *publics, size_t count);

/* WEZK_ERR_INVALID unless there are as many signals as the key takes, each below r. */
wezk_status wz_check_publics(wz_error *error, const wezk_vkey *vkey, const wezk_scalar *publics,
                             size_t count);

/* The same, and that the proof is on the key's curve. */
wezk_status wz_check_statement(wz_error *error, const wezk_vkey *vkey, const wezk_proof *proof,
                               const wezk_scalar *publics, size_t count);

#endif
