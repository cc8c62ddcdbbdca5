/* The GPU engine. Each call but the first two queues its work and waits for it. */
#ifndef WZ_POINTS_GPU_ENGINE_H
#define WZ_POINTS_GPU_ENGINE_H

#include "points/job.h"
#include "points/piece.h"

/* Start compiling what this work needs. */
void wz_points_gpu_prepare(wz_gpu *gpu, const wz_group *g, const wz_points_counts *counts);

/* The most points that the next three calls take: a power of two, at least 2, that fits a binding
 * and the budget. */
size_t wz_points_gpu_piece_length(const wz_points_job *job, const wz_group *g);

/* `*changed` tells whether any of the piece's points were overwritten, even after a failure. */
wezk_status wz_points_gpu_run(wz_points_job *job, const wz_piece *piece, bool *changed);

/* For points on the curve: the index of the first that is outside the subgroup, or `count`. */
wezk_status wz_points_gpu_find_stray(wz_points_job *job, size_t *stray, const wz_group *g,
                                     const uint64_t *points, size_t count);

/* Fill in either y of each x, or anything where there is none. */
wezk_status wz_points_gpu_solve(wz_points_job *job, const wz_group *g, uint64_t *points,
                                size_t count);

/* As wz_points_sum, but it sets the sum. */
wezk_status wz_points_gpu_sum(wz_points_job *job, const wz_group *g, wz_point *sum,
                              const uint64_t *points, size_t count, const wz_scalar *scalars);

/* The bytes of the budget that the job can count on. */
static inline uint64_t wz_points_gpu_room(const wz_points_job *job)
{
    uint64_t budget = wz_gpu_budget(job->gpu);
    return budget ? budget - wz_min(budget, wz_gpu_committed(job->gpu)) : UINT64_MAX;
}

#endif
