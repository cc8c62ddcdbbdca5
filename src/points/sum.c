/* Sums of runs, by the MSM's engines. */
#include "msm/msm.h"
#include "points/gpu/engine.h"

/* The MSM's own reports would be of one sum. They become repeats of the job's latest, so that the
 * sum can still be cancelled. */
typedef struct {
    const wz_points_job *job;
    wezk_progress_fn progress;
    void *user;
} relay;

static bool repeat_report(void *user, const char *stage, uint64_t done, uint64_t total)
{
    (void)stage, (void)done, (void)total;
    const relay *r = user;
    return r->job->silent || r->progress(r->user, r->job->stage, r->job->done, r->job->total);
}

static wezk_status sum_on_cpu(wz_points_job *job, const wz_group *g, wz_point *sum,
                              const uint64_t *points, size_t count, const wz_scalar *scalars)
{
    wezk_context *ctx = job->ctx;
    relay r = {.job = job, .progress = ctx->progress, .user = ctx->progress_user};
    if (r.progress) wezk_set_progress(ctx, repeat_report, &r);
    wezk_status status = wz_msm_cpu(ctx, g, sum, points, scalars, count);
    wezk_set_progress(ctx, r.progress, r.user);
    return status;
}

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
            status = sum_on_cpu(job, g, &parts[k], points, count, scalars[k]);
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
