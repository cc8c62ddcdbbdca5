/* The CPU engine. */
#ifndef WZ_POINTS_CPU_ENGINE_H
#define WZ_POINTS_CPU_ENGINE_H

#include "points/job.h"
#include "points/piece.h"

wezk_status wz_points_cpu_run(wz_points_job *job, const wz_piece *piece);

/* For points on the curve: the index of the first that is outside the subgroup, or `count`. */
wezk_status wz_points_cpu_find_stray(wezk_context *ctx, size_t *stray, const wz_group *g,
                                     const uint64_t *points, size_t count);

/* The least i < count for which test(user, i) holds, or `count`. Threads take `grain` at a time. */
size_t wz_find_first(wz_pool *pool, size_t count, size_t grain,
                     bool (*test)(const void *user, size_t i), const void *user);

#endif
