/* Sums of runs, by the MSM's engines. */
#include "msm/msm.h"
#include "points/gpu/engine.h"

wezk_status wz_points_sum(wz_points_job *job, const wz_group *g, wz_point *sum,
                          const uint64_t *points, size_t count, const wz_scalar *scalars)
{
    if (count == 0) return WEZK_OK;
    wz_point part;
    wezk_status status = WEZK_OK;
    bool on_gpu = wz_points_use_gpu(job, WZ_SUMMING, g, count);
    if (on_gpu) status = wz_points_gpu_sum(job, g, &part, points, count, scalars);
    if (!on_gpu || wz_points_fall_back(job, status))
        status = wz_msm_cpu(job->ctx, g, &part, points, scalars, count);
    if (status != WEZK_OK) return status;
    wz_point_add(g, sum, sum, &part);
    return wz_points_advance(job, WZ_SUMMING, g, count);
}
