/* What is behind a wezk_bases. */
#ifndef WZ_MSM_BASES_H
#define WZ_MSM_BASES_H

#include <wezk/msm.h>

#include "msm/gpu.h"

struct wezk_bases {
    wezk_context *ctx;
    const wz_group *group;
    size_t count;
    uint64_t *points; /* for the CPU engine, or else NULL */
    wz_gpu_bases resident;
    bool glv; /* each resident point is followed by its image under the endomorphism */
};

#endif
