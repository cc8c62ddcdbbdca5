#include "groth16/secret.h"

#include "base/memory.h"

static wezk_status draw(wezk_context *ctx, const wz_field *fr, wz_scalar *out)
{
    wz_scalar halves[2];
    wezk_status status = wz_random(ctx, halves, sizeof halves);
    if (status == WEZK_OK) {
        /* R is 2^256, so converting the high half twice also puts it in its place. */
        wz_fe_from_plain(fr, halves[0].limb, halves[0].limb);
        wz_fe_from_plain(fr, halves[1].limb, halves[1].limb);
        wz_fe_from_plain(fr, halves[1].limb, halves[1].limb);
        wz_fe_add(fr, out->limb, halves[0].limb, halves[1].limb);
        if (wz_fe_is_zero(fr, out->limb))
            status = wz_fail(&ctx->error, WEZK_ERR_IO, "the random generator gave zero");
    }
    wz_wipe(halves, sizeof halves);
    return status;
}

wezk_status wz_draw_secrets(wezk_context *ctx, const wz_field *fr, wz_scalar *out, size_t count)
{
    wezk_status status = WEZK_OK;
    for (size_t i = 0; i < count && status == WEZK_OK; i++) status = draw(ctx, fr, &out[i]);
    return status;
}
