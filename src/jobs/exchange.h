/* What the jobs on verifying keys and proofs share. */
#ifndef WZ_JOBS_EXCHANGE_H
#define WZ_JOBS_EXCHANGE_H

#include "formats/file.h"
#include "groth16/key.h"

/* From a verifying key or a proving key of any format. */
wezk_status wz_vkey_read(wezk_context *ctx, wezk_vkey **vkey, const wz_file *file);

/* `curve` is the one required, or NULL to let the file decide. */
wezk_status wz_proof_read(wz_error *error, wezk_proof *proof, const wz_curve *curve,
                          const wz_file *file);

static inline wezk_status wz_check_format(wz_error *error, wezk_format format)
{
    if (format == WEZK_FORMAT_JSON || format == WEZK_FORMAT_BELLMAN) return WEZK_OK;
    return wz_fail(error, WEZK_ERR_ARGUMENT, "%d is not a format", (int)format);
}

#endif
