/* Which sums use one sort or one set of buckets, with what windows, and in what order. */
#ifndef WZ_MSM_GPU_SCHEDULE_H
#define WZ_MSM_GPU_SCHEDULE_H

#include "msm/gpu/sum.h"

/* The sums that use one sort of the scalars. */
typedef struct {
    wz_gpu_msm *sums[WZ_SUMS_PER_SORT];
    wz_sort_shape shape;
    bool masked; /* their infinite bases are in the same places, and the sort leaves those out */
    bool is_long[WZ_SUMS_PER_SORT]; /* enough for runs to be worth trying */
    bool hands_on; /* its last sum is left in the buckets, for the next group to add to */
} wz_sort_group;

typedef struct {
    size_t count;
    wz_sort_group groups[WZ_MOST_SUMS];
    wz_workspace_layout layout; /* for all of them */
} wz_msm_schedule;

/* The sums are as for wz_gpu_msm_queue. */
void wz_schedule_sums(const wz_gpu *gpu, wz_msm_schedule *schedule, const wz_workspace *workspace,
                      wz_gpu_msm *sums, size_t count, const wz_msm_limits *limits);

#endif
