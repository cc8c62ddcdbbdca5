/* What the readers and writers of verifying keys and proofs share. */
#ifndef WZ_FORMATS_EXCHANGE_H
#define WZ_FORMATS_EXCHANGE_H

#include "formats/file.h"
#include "groth16/key.h"

enum {
    WZ_VKEY_KINDS = WZ_KIND(WZ_JSON_VKEY) | WZ_KIND(WZ_BELLMAN_VKEY) | WZ_KIND(WZ_ZKEY) |
                    WZ_KIND(WZ_BELLMAN_PARAMETERS),
    WZ_PROOF_KINDS = WZ_KIND(WZ_JSON_PROOF) | WZ_KIND(WZ_BELLMAN_PROOF)
};

wezk_status wz_vkey_read(wezk_context *ctx, wezk_vkey **vkey, const wz_file *file);

/* `curve` is the one required, or NULL to let the file decide. */
wezk_status wz_proof_read(wz_error *error, wezk_proof *proof, const wz_curve *curve,
                          const wz_file *file);

/* Check what a caller gives to be written, and look up its curve. */
wezk_status wz_check_proof_arguments(wz_error *error, const wz_curve **curve,
                                     const wezk_proof *proof, const wezk_scalar *publics,
                                     size_t count);

static inline wezk_status wz_check_format(wz_error *error, wezk_format format)
{
    if (format == WEZK_FORMAT_JSON || format == WEZK_FORMAT_BELLMAN) return WEZK_OK;
    return wz_fail(error, WEZK_ERR_ARGUMENT, "%d is not a format", (int)format);
}

#endif
