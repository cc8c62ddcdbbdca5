/* Several multi-scalar multiplications on the CPU at once, so that they share the threads. */
#ifndef WZ_MSM_CPU_SUM_H
#define WZ_MSM_CPU_SUM_H

#include "msm/msm.h"

/* The arguments of wz_msm_cpu. */
typedef struct {
    const wz_group *group;
    const uint64_t *bases;
    const wz_scalar *scalars;
    size_t count;
} wz_msm_job;

/* Fills in one sum for each job. */
wezk_status wz_msm_cpu_many(wezk_context *ctx, wz_point *sums, const wz_msm_job *jobs, size_t count,
                            wz_stretch stretch);

#endif
