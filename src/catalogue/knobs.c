/* Every module's tuning knobs, by name. docs/tuning.md describes them. */
#include <wezk/unstable.h>

#include "base/bits.h"
#include "field/kernel.h"
#include "msm/msm.h"

static const wz_knob *const knobs[] = {
    &wz_knob_plain_cpu, &wz_knob_slice_log, &wz_knob_workgroup_size, &wz_knob_tile_log,
    &wz_knob_limb_bits, &wz_knob_unroll,    &wz_knob_window_bits,    &wz_knob_msm_threads,
    &wz_knob_glv,       &wz_knob_runs,      &wz_knob_table,          &wz_knob_tier,
    &wz_knob_eager,
};
_Static_assert(WZ_COUNT(knobs) <= WZ_MAX_KNOBS, "a wz_tuning has room for every knob");

static const wz_knob *find_knob(const char *name)
{
    for (size_t i = 0; i < WZ_COUNT(knobs); i++)
        if (strcmp(name, knobs[i]->name) == 0) return knobs[i];
    return NULL;
}

wezk_status wezk_tune(wezk_context *ctx, const char *name, uint32_t value)
{
    wz_error *error = &ctx->error;
    if (ctx->gpu) return wz_fail(error, WEZK_ERR_ARGUMENT, "tuning must come before the first job");
    const wz_knob *knob = find_knob(name);
    if (!knob)
        return wz_fail(error, WEZK_ERR_ARGUMENT, "there is no tuning value named '%s'", name);
    if (value != 0 && (value < knob->least || value > knob->most))
        return wz_fail(error, WEZK_ERR_ARGUMENT, "%s must be from %u to %u, not %u", name,
                       knob->least, knob->most, value);
    wz_tune(&ctx->tuning, knob, value);
    return WEZK_OK;
}
