/* What is behind a wezk_bases. */
#ifndef WZ_MSM_BASES_H
#define WZ_MSM_BASES_H

#include <wezk/msm.h>

#include "msm/gpu/sum.h"

struct wezk_bases {
    wezk_context *ctx;
    const wz_group *group;
    size_t count;
    uint64_t *points; /* for the CPU engine, or else NULL */
    wz_gpu_bases resident;
    wz_workspace workspace;
    bool glv; /* each resident point is followed by its image under the endomorphism */

    /* Under `auto`, the resident points as they were given, in case the GPU fails. */
    const void *given;
    void *copy; /* behind `given`, unless the caller's array outlives the bases */
    bool montgomery;
};

/* wezk_bases_create, or if `once` is set, for one sum during which `points` stays as it is. */
wezk_status wz_bases_create(wezk_context *ctx, wezk_bases **bases, wezk_curve curve,
                            wezk_group group, const void *points, size_t count,
                            const wezk_bases_options *options, bool once);

/* For resident bases under `auto`. If memory runs out they stay as they were. */
wezk_status wz_bases_move_to_cpu(wezk_bases *bases);

#endif
