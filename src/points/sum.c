/* Sums of runs, by the MSM's engines. */
#include "msm/msm.h"
#include "points/gpu/engine.h"

/* For up to WZ_LISTS_AT_ONCE lists. */
static wezk_status add_sums(wz_points_job *job, const wz_group *g, wz_point *sums,
                            const uint64_t *points, size_t count, const wz_scalar *const *scalars,
                            size_t lists)
{
    wz_point parts[WZ_LISTS_AT_ONCE];
    wezk_status status = WEZK_OK;
    bool on_gpu = wz_points_use_gpu(job, WZ_SUMMING, g, count * lists);
    if (on_gpu) status = wz_points_gpu_sum(job, g, parts, points, count, scalars, lists);
    if (!on_gpu || wz_points_fall_back(job, status)) {
        status = WEZK_OK;
        for (size_t k = 0; k < lists && status == WEZK_OK; k++)
            status = wz_msm_cpu(job->ctx, g, &parts[k], points, scalars[k], count);
    }
    if (status != WEZK_OK) return status;
    for (size_t k = 0; k < lists; k++) wz_point_add(g, &sums[k], &sums[k], &parts[k]);
    return wz_points_advance(job, WZ_SUMMING, g, (uint64_t)count * lists);
}

wezk_status wz_points_sum(wz_points_job *job, const wz_group *g, wz_point *sums,
                          const uint64_t *points, size_t count, const wz_scalar *const *scalars,
                          size_t lists)
{
    wezk_status status = WEZK_OK;
    for (size_t k = 0; k < lists && count > 0 && status == WEZK_OK; k += WZ_LISTS_AT_ONCE)
        status = add_sums(job, g, sums + k, points, count, scalars + k,
                          (size_t)wz_min(WZ_LISTS_AT_ONCE, lists - k));
    return status;
}
