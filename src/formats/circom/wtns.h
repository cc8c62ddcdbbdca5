/* circom's witness files. */
#ifndef WZ_FORMATS_CIRCOM_WTNS_H
#define WZ_FORMATS_CIRCOM_WTNS_H

#include "formats/circom/container.h"

typedef struct {
    const wz_curve *curve;
    uint32_t count;
    wz_source values;
} wz_wtns;

wezk_status wz_wtns_read(wz_wtns *wtns, wz_error *error, const wz_source *source);

/* A file that only its owner may read. */
wezk_status wz_wtns_write(wezk_context *ctx, wezk_sink out, const wz_curve *curve,
                          const wezk_scalar *witness, uint32_t count);

#endif
