#include "base/tuning.h"

#include "base/bits.h"

wezk_status wz_tuning_set(wz_tuning *tuning, wz_error *error, const char *name, uint32_t value)
{
    const struct {
        const char *name;
        uint32_t *value, least, most;
    } knobs[] = {
        {"slice-log", &tuning->slice_log, 3, 26},
        {"window-bits", &tuning->window_bits, 2, 20},
        {"msm-threads", &tuning->msm_threads, 1, 1 << 22},
        {"glv", &tuning->glv, 1, 2},
        {"limb-bits", &tuning->limb_bits, 11, 30},
        {"unroll", &tuning->unroll, 1, 64},
        {"workgroup-size", &tuning->workgroup_size, 8, 256},
        {"tile-log", &tuning->tile_log, 2, 10},
        {"plain-cpu", &tuning->plain_cpu, 1, 1},
    };
    for (size_t i = 0; i < WZ_COUNT(knobs); i++) {
        if (strcmp(name, knobs[i].name) != 0) continue;
        if (value != 0 && (value < knobs[i].least || value > knobs[i].most))
            return wz_fail(error, WEZK_ERR_ARGUMENT, "%s must be from %u to %u, not %u", name,
                           knobs[i].least, knobs[i].most, value);
        *knobs[i].value = value;
        return WEZK_OK;
    }
    return wz_fail(error, WEZK_ERR_ARGUMENT, "there is no tuning value named '%s'", name);
}
