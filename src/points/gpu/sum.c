/* Sums on the GPU, in portions that fit the budget. */
#include "msm/gpu/sum.h"

#include "base/memory.h"
#include "points/gpu/engine.h"

typedef struct {
    wz_points_job *job;
    const wz_group *g;
    unsigned slice_log; /* a portion is one slice */
    wz_msm_rules rules;
    wz_window_sums *room;
} summing;

/* The bytes that a portion takes at one of the MSM's scales. */
static uint64_t plan_at(summing *s, size_t count, unsigned scale)
{
    const wz_gpu *gpu = s->job->gpu;
    s->slice_log = (unsigned)wz_min(wz_msm_slice_log(gpu), scale);
    wz_msm_size size = {.group = s->g,
                        .count = wz_min(count, wz_pow2(s->slice_log)),
                        .bits = s->g->fr->bits,
                        .slice_log = s->slice_log};
    size.live = (double)size.count;
    s->rules.limits = wz_msm_limits_at(gpu, &size, scale);
    wz_sort_shape sort = {.count = 1,
                          .sums = {{.group = s->g}},
                          .order = WZ_ONE_BY_ONE,
                          .slice_terms = size.count,
                          .copies_scalars = true};
    wz_workspace_layout layout = wz_largest_sort_layout(gpu, sort, size.bits, &s->rules.limits);
    wz_shape points = wz_bases_shape(s->g, size.count, s->slice_log);
    return wz_layout_bytes(&layout) + wz_shape_bytes(points) +
           wz_shape_bytes(wz_reports_shape(points));
}

static void plan(summing *s, size_t count)
{
    s->slice_log = wz_msm_slice_log(s->job->gpu);
    s->rules.limits = wz_msm_unlimited;
    if (!wz_gpu_budget(s->job->gpu)) return;
    /* What an earlier sum left is of other proportions, and a strict budget would count it. */
    if (s->job->ctx->options.gpu_memory) wz_workspace_destroy(s->job->gpu, &s->job->sums);
    unsigned scale = WZ_FULL_SCALE;
    while (plan_at(s, count, scale) > wz_points_gpu_room(s->job) && scale > WZ_LEAST_SCALE) scale--;
}

static wezk_status add_portion(summing *s, wz_point *sum, wz_gpu_bases *bases,
                               const wz_scalar *list)
{
    size_t count = (size_t)bases->count;
    wz_source source = wz_source_memory(list, count * sizeof *list);
    wz_gpu_scalars scalars = {.source = &source,
                              .count = count,
                              .bits = s->g->fr->bits,
                              .density = wz_scalar_density(list, count)};
    wz_gpu_msm msm = {.bases = bases, .scalars = &scalars};
    wz_gpu_msm_queue(s->job->gpu, &s->job->sums, &msm, s->room, 1, &s->rules);
    wz_point part;
    wezk_status status = wz_gpu_msm_results(s->job->ctx, &part, &msm, 1);
    if (status == WEZK_OK) wz_point_add(s->g, sum, sum, &part);
    return status;
}

static wezk_status load(summing *s, wz_gpu_bases *bases, const uint64_t *points, size_t count)
{
    wezk_context *ctx = s->job->ctx;
    wz_bases_request request = {.group = s->g,
                                .points = wz_source_memory(points, count * wz_affine_bytes(s->g)),
                                .slice_log = s->slice_log};
    wezk_status status = wz_gpu_finish(ctx->gpu, wz_gpu_bases_load(ctx, NULL, bases, &request));
    if (status != WEZK_OK || wz_gpu_bases_review(bases) == count) return status;
    return wz_fail(&ctx->error, WEZK_ERR_DEVICE, "the GPU refused a point wrongly");
}

wezk_status wz_points_gpu_sum(wz_points_job *job, const wz_group *g, wz_point *sum,
                              const uint64_t *points, size_t count, const wz_scalar *scalars)
{
    summing s = {.job = job, .g = g, .room = wz_alloc(1, sizeof *s.room)};
    if (!s.room) return wz_out_of_memory(&job->ctx->error, "the sums");
    plan(&s, count);
    *sum = (wz_point){{0}};

    wezk_status status = WEZK_OK;
    size_t most = (size_t)wz_pow2(s.slice_log);
    for (size_t first = 0; first < count && status == WEZK_OK; first += most) {
        wz_gpu_bases bases = {0};
        status = load(&s, &bases, points + first * wz_affine_words(g),
                      (size_t)wz_min(most, count - first));
        if (status == WEZK_OK) status = add_portion(&s, sum, &bases, scalars + first);
        status = wz_gpu_finish(job->gpu, status);
        wz_gpu_bases_free(job->gpu, &bases);
    }
    wz_free(s.room);
    return status;
}
