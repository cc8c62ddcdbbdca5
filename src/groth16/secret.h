/* Secret scalars, for blinding and for setup. */
#ifndef WZ_GROTH16_SECRET_H
#define WZ_GROTH16_SECRET_H

#include "context/context.h"
#include "field/field.h"

/* Each comes from 64 bytes of the context's generator, reduced in constant time, and is in
 * Montgomery form. Zero, which only a broken generator gives, is WEZK_ERR_IO. */
wezk_status wz_draw_secrets(wezk_context *ctx, const wz_field *fr, wz_scalar *out, size_t count);

#endif
