#include "msm/msm.h"

const wz_knob wz_knob_window_bits = {.name = "window-bits", .least = 2, .most = 20};
const wz_knob wz_knob_msm_threads = {.name = "msm-threads", .least = 1, .most = 1 << 22};
const wz_knob wz_knob_glv = {.name = "glv", .least = WZ_NEVER, .most = WZ_ALWAYS};
const wz_knob wz_knob_runs = {.name = "affine-runs", .least = WZ_NEVER, .most = WZ_ALWAYS};
const wz_knob wz_knob_table = {.name = "h-table", .least = WZ_NEVER, .most = WZ_ALWAYS};
