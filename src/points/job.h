/* What is behind a wz_points_job. */
#ifndef WZ_POINTS_JOB_H
#define WZ_POINTS_JOB_H

#include "points/points.h"

/* What is done to a point. A transform counts as its multiplications. */
typedef enum { WZ_CHECKING, WZ_DECOMPRESSING, WZ_MULTIPLYING, WZ_SUMMING } wz_operation;

struct wz_points_job {
    wezk_context *ctx;
    const char *stage;
    wz_gpu *gpu;    /* NULL on the CPU, also after a move there */
    bool chose_gpu; /* at the start */
    bool silent;
    wz_workspace pieces, sums;
    uint64_t done, total; /* estimated nanoseconds on the engine that was chosen */
};

/* Count so many points as done, and report that. */
wezk_status wz_points_advance(wz_points_job *job, wz_operation operation, const wz_group *g,
                              uint64_t count);

/* Whether so many points go to the job's GPU. The host keeps scraps that it can finish before a GPU
 * would answer, unless the caller has asked for the GPU and the whole job is short. */
bool wz_points_use_gpu(const wz_points_job *job, wz_operation operation, const wz_group *g,
                       uint64_t count);

/* Whether work that ended with `status` on the GPU is to be done again on the CPU, where the rest
 * of the job then runs too. */
bool wz_points_fall_back(wz_points_job *job, wezk_status status);

/* Whether the curve has points outside the subgroup. */
static inline bool wz_has_cofactor(const wz_group *g)
{
    return g->curve->family != WZ_FAMILY_BN || g->degree == 2;
}

#endif
