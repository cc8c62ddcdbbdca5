/* What is behind a wezk_ntt_plan. */
#ifndef WZ_NTT_PLAN_H
#define WZ_NTT_PLAN_H

#include <wezk/ntt.h>

#include "curve/curve.h"
#include "ntt/gpu/transform.h"

struct wezk_ntt_plan {
    wezk_context *ctx;
    const wz_curve *curve;
    wz_gpu_ntt ntt; /* its domain serves the CPU too */
    wz_workspace workspace;
    bool used_gpu;
    wezk_engine engine; /* of the latest transform */
};

#endif
