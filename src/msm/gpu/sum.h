/* Sums on the GPU. These calls queue work, as in gpu/gpu.h. */
#ifndef WZ_MSM_GPU_SUM_H
#define WZ_MSM_GPU_SUM_H

#include "msm/gpu/bases.h"
#include "msm/gpu/scalars.h"

/* For sums that keep to a budget, and so may take long. */
typedef struct {
    wz_msm_limits limits;
    bool (*proceed)(void *user); /* asked before each streamed slice; false abandons the sums */
    void *user;
} wz_msm_rules;

/* One sum under way. */
typedef struct {
    /* These are the caller's to set. */
    wz_gpu_bases *bases;
    const wz_gpu_scalars *scalars; /* needed only while it is queued */
    bool may_join; /* the last sum, whose result is then the total, and this one's infinity */
    bool in_runs;  /* if memory allows, whatever is known of the bases */

    wz_windows windows; /* zeroed if it has joined */
    const void *window_sums;
    uint64_t ticket; /* the same for sums that finish together */
} wz_gpu_msm;

/* Start compiling what sums in this group need. */
void wz_gpu_msm_prepare(wz_gpu *gpu, const wz_group *g);

/* Queue up to WZ_MOST_SUMS sums, of which at most WZ_SUMS_PER_SORT have the same scalars. Among
 * those, any in G2 comes first, and one that may join comes last. `room` is for as many as there
 * are, and must last until their results have been taken. `rules` may be NULL. */
void wz_gpu_msm_queue(wz_gpu *gpu, wz_workspace *workspace, wz_gpu_msm *sums, wz_window_sums *room,
                      size_t count, const wz_msm_rules *rules);

/* Wait for some of the sums and no later work, and combine their windows. */
wezk_status wz_gpu_msm_results(wezk_context *ctx, wz_point *out, const wz_gpu_msm *sums,
                               size_t count);

#endif
