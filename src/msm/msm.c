/* The public sums. */
#include "base/bits.h"
#include "base/memory.h"
#include "field/values.h"
#include "msm/bases.h"
#include "msm/cpu/sum.h"
#include "msm/gpu/reuse.h"

/* The sums that are queued at one time, so that uploads overlap with the work on earlier ones. */
enum { MOST_PENDING = 3 };

/* A job from its queueing to its result. */
typedef struct {
    const wezk_msm_job *job;
    wz_span on_device; /* its scalars, if they are to be used from there */
    wz_values on_host;
    wz_scalar *fetched;
    wz_gpu_msm sum;
    wz_window_sums room;
} pending_sum;

/* To the caller, bases are the same on either engine and whatever their working memory holds. */
static wezk_bases *changeable(const wezk_bases *bases)
{
    return (wezk_bases *)bases;
}

static wezk_status check_job(wezk_context *ctx, wz_span *scalars, const wezk_msm_job *job)
{
    if (!job->bases || job->bases->ctx != ctx)
        return wz_fail(&ctx->error, WEZK_ERR_ARGUMENT, "the bases are not of this context");
    if (!job->out) return wz_null_argument(&ctx->error, "out");
    if (job->count > job->bases->count)
        return wz_fail(&ctx->error, WEZK_ERR_ARGUMENT, "there are %zu scalars but only %zu bases",
                       job->count, job->bases->count);
    return wz_check_input(ctx, scalars, job->scalars, (uint64_t)job->count * sizeof(wz_scalar),
                          "scalars");
}

/* For the CPU engine, and for GLV's split, scalars in a device buffer come to the host. */
static wezk_status fetch_scalars(wezk_context *ctx, pending_sum *p)
{
    wz_values *values = &p->on_host;
    values->data = p->fetched = wz_alloc(values->count, sizeof *p->fetched);
    if (!p->fetched) return wz_out_of_memory(&ctx->error, "the scalars");
    wezk_status status =
        wz_gpu_await(ctx->gpu, wz_gpu_download(ctx->gpu, p->fetched,
                                               values->count * sizeof *p->fetched, p->on_device));
    for (size_t i = 0; i < values->count; i++) {
        wz_fe_from_plain(values->field, p->fetched[i].limb, p->fetched[i].limb);
        wz_fe_to_plain(values->field, p->fetched[i].limb, p->fetched[i].limb);
    }
    p->on_device = (wz_span){0};
    return status;
}

static void drop_fetched(pending_sum *p)
{
    wz_free_secret(p->fetched, p->on_host.count, sizeof *p->fetched);
    p->fetched = NULL;
}

static wezk_status sum_on_cpu(wezk_context *ctx, const pending_sum *p)
{
    const wezk_msm_job *job = p->job;
    /* A copy, because the engine needs them aligned. */
    wz_scalar *scalars = wz_alloc(job->count, sizeof *scalars);
    if (!scalars) return wz_out_of_memory(&ctx->error, "the scalars");
    wz_source source = wz_values_source(&p->on_host);
    wz_point sum;
    wezk_status status = wz_source_read_all(&source, &ctx->error, ctx->pool, scalars);
    wz_msm_job terms = {.group = job->bases->group,
                        .bases = job->bases->points,
                        .scalars = scalars,
                        .count = job->count};
    if (status == WEZK_OK)
        status = wz_msm_cpu_many(ctx, &sum, &terms, 1, (wz_stretch){.stage = "MSM", .to = 1});
    if (status == WEZK_OK) wz_point_to_plain(job->bases->group, job->out, &sum);
    wz_free_secret(scalars, job->count, sizeof *scalars);
    return status;
}

/* A source of GLV's two halves of each scalar, with their signs in bit 255. */
static wezk_status read_halves(const wz_source *source, wz_error *error, void *out, uint64_t offset,
                               size_t length)
{
    const pending_sum *p = source->state;
    wz_scalar pair[2];
    size_t first = (size_t)(offset / sizeof pair), count = length / sizeof pair;
    wezk_status status = wz_values_check(&p->on_host, error, first, first + count);
    for (size_t i = 0; i < count && status == WEZK_OK; i++) {
        memcpy(pair, (const char *)p->on_host.data + (first + i) * sizeof *pair, sizeof *pair);
        wz_half halves[2];
        wz_glv_split(&p->job->bases->group->curve->glv, halves, pair);
        for (size_t j = 0; j < 2; j++)
            pair[j] = (wz_scalar){{halves[j].magnitude[0], halves[j].magnitude[1], 0,
                                   (uint64_t)halves[j].negative << 63}};
        memcpy((char *)out + i * sizeof pair, pair, sizeof pair);
    }
    wz_wipe(pair, sizeof pair);
    return status;
}

static void queue_on_gpu(wz_gpu *gpu, pending_sum *p)
{
    wezk_bases *bases = changeable(p->job->bases);
    size_t count = p->job->count;
    wz_source source = wz_values_source(&p->on_host);
    wz_gpu_scalars scalars = {
        .source = &source, .count = count, .bits = bases->group->fr->bits, .density = 1};
    wz_array view = {0};
    if (p->on_device.buffer) {
        wz_shape shape = {.count = count,
                          .item_bytes = sizeof(wz_scalar),
                          .slice_log = bases->resident.points.shape.slice_log};
        view = wz_array_view(gpu, shape, p->on_device);
        scalars.array = &view;
        scalars.unreduced = true;
    } else {
        scalars.density = wz_scalar_density(p->on_host.data, count);
    }
    if (bases->glv) {
        source = (wz_source){
            .read = read_halves, .state = p, .length = 2 * source.length, .concurrent = true};
        scalars.count *= 2;
        scalars.bits = WZ_GLV_BITS;
    }
    p->sum.bases = &bases->resident;
    p->sum.scalars = &scalars;
    wz_gpu_msm_queue(gpu, &bases->workspace, &p->sum, &p->room, 1, NULL);
    wz_array_free(gpu, &view);
}

static wezk_status start_sum(wezk_context *ctx, pending_sum *p, const wezk_msm_job *job)
{
    const wezk_bases *bases = job->bases;
    drop_fetched(p);
    p->job = job;
    p->on_host = (wz_values){.field = bases->group->fr,
                             .what = "scalar",
                             .data = job->scalars.host,
                             .count = job->count};
    wezk_status status = check_job(ctx, &p->on_device, job);
    if (status == WEZK_OK && p->on_device.buffer && (bases->points || bases->glv))
        status = fetch_scalars(ctx, p);
    if (status == WEZK_OK && !bases->points) queue_on_gpu(ctx->gpu, p);
    return status;
}

static wezk_status finish_sum(wezk_context *ctx, pending_sum *p)
{
    if (p->job->bases->points) return sum_on_cpu(ctx, p);
    wz_point point;
    wezk_status status = wz_gpu_msm_results(ctx, &point, &p->sum, 1);
    if (status == WEZK_OK) wz_point_to_plain(p->job->bases->group, p->job->out, &point);
    return status;
}

static bool uses_gpu(const wezk_msm_job *jobs, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!jobs[i].bases->points || jobs[i].scalars.buffer) return true;
    return false;
}

/* Do the jobs from number `*done` on, counting each that is finished. */
static wezk_status run_jobs(wezk_context *ctx, size_t *done, const wezk_msm_job *jobs, size_t count)
{
    size_t slots = (size_t)wz_min(count, MOST_PENDING), queued = *done;
    pending_sum *pending = wz_alloc(slots, sizeof *pending);
    if (!pending) return wz_out_of_memory(&ctx->error, "the sums");

    bool gpu = uses_gpu(jobs + queued, count - queued);
    wezk_status status = WEZK_OK;
    while (*done < count && status == WEZK_OK) {
        status = wz_progress(ctx, "sums", *done, count);
        for (; queued < count && queued < *done + slots && status == WEZK_OK; queued++)
            status = start_sum(ctx, &pending[queued % slots], &jobs[queued]);
        if (status == WEZK_OK) status = finish_sum(ctx, &pending[*done % slots]);
        if (status == WEZK_OK) ++*done;
    }
    if (gpu) status = wz_gpu_send(ctx->gpu, status);
    for (size_t i = 0; i < slots; i++) drop_fetched(&pending[i]);
    wz_free_secret(pending, slots, sizeof *pending);
    return status;
}

/* A failure may have come from the work that was to fill a device buffer, so none is read again. */
static bool can_move_to_cpu(const wezk_msm_job *jobs, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (jobs[i].scalars.buffer) return false;
    return uses_gpu(jobs, count);
}

static wezk_status move_to_cpu(const wezk_msm_job *jobs, size_t count)
{
    wezk_status status = WEZK_OK;
    for (size_t i = 0; i < count && status == WEZK_OK; i++)
        if (!jobs[i].bases->points) status = wz_bases_move_to_cpu(changeable(jobs[i].bases));
    return status;
}

static wezk_engine engine_of(const wezk_msm_job *jobs, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (wezk_bases_engine(jobs[i].bases) == WEZK_ENGINE_GPU) return WEZK_ENGINE_GPU;
    return WEZK_ENGINE_CPU;
}

wezk_status wezk_msm_many(wezk_context *ctx, const wezk_msm_job *jobs, size_t count)
{
    if (count == 0) return WEZK_OK;
    if (!jobs) return wz_null_argument(&ctx->error, "jobs");
    wezk_status status = WEZK_OK;
    for (size_t i = 0; i < count && status == WEZK_OK; i++)
        status = check_job(ctx, &(wz_span){0}, &jobs[i]);
    if (status != WEZK_OK) return status;

    wz_stage(ctx, "MSM");
    size_t done = 0;
    status = run_jobs(ctx, &done, jobs, count);
    if (can_move_to_cpu(jobs, count) && wz_fall_back(ctx, "the bases", status)) {
        status = move_to_cpu(jobs, count);
        if (status == WEZK_OK) status = run_jobs(ctx, &done, jobs, count);
    }
    for (size_t i = 0; i < count && status == WEZK_OK; i++) {
        wezk_bases *bases = changeable(jobs[i].bases);
        wz_race_runs_if_due(ctx, &bases->workspace, &bases->resident, &wz_msm_unlimited);
    }
    ctx->last_engine = engine_of(jobs, count);
    wz_stage(ctx, NULL);
    return status;
}

wezk_status wezk_msm(wezk_context *ctx, void *out, const wezk_bases *bases, wezk_input scalars,
                     size_t count)
{
    return wezk_msm_many(
        ctx, &(wezk_msm_job){.out = out, .bases = bases, .scalars = scalars, .count = count}, 1);
}

wezk_status wezk_msm_once(wezk_context *ctx, void *out, wezk_curve curve, wezk_group group,
                          const void *points, wezk_input scalars, size_t count,
                          const wezk_bases_options *options)
{
    wezk_bases *bases;
    wezk_status status = wz_bases_create(ctx, &bases, curve, group, points, count, options, true);
    if (status == WEZK_OK) status = wezk_msm(ctx, out, bases, scalars, count);
    wezk_bases_destroy(bases);
    return status;
}
