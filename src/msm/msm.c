/* The public sums. */
#include "base/bits.h"
#include "base/memory.h"
#include "curve/glv.h"
#include "field/values.h"
#include "msm/bases.h"

enum { IN_FLIGHT = 3 };

static wezk_status check_job(wezk_context *ctx, const wezk_msm_job *job)
{
    if (!job->bases || job->bases->ctx != ctx)
        return wz_fail(&ctx->error, WEZK_ERR_ARGUMENT, "the bases are not of this context");
    if (!job->out || (job->count > 0 && !job->scalars))
        return wz_fail(&ctx->error, WEZK_ERR_ARGUMENT, "%s is NULL", job->out ? "scalars" : "out");
    if (job->count > job->bases->count)
        return wz_fail(&ctx->error, WEZK_ERR_ARGUMENT, "there are %zu scalars but only %zu bases",
                       job->count, job->bases->count);
    return WEZK_OK;
}

static wz_values scalars_of(const wezk_msm_job *job)
{
    return (wz_values){job->bases->group->fr, "scalar", job->scalars, job->count};
}

static void write_result(const wezk_msm_job *job, const wz_point *sum)
{
    wz_affine affine;
    wz_point_to_affine(job->bases->group, affine.word, sum);
    wz_affine_to_plain(job->bases->group, job->out, affine.word);
}

static wezk_status sum_on_cpu(wezk_context *ctx, const wezk_msm_job *job)
{
    /* A copy, because the engine needs them aligned. */
    wz_scalar *scalars = wz_alloc(job->count, sizeof *scalars);
    if (!scalars) return wz_out_of_memory(&ctx->error, "the scalars");
    wz_values values = scalars_of(job);
    wz_source source = wz_values_source(&values);
    wz_point sum;
    wezk_status status = wz_source_read_all(&source, &ctx->error, ctx->pool, scalars);
    if (status == WEZK_OK)
        status = wz_msm_cpu(ctx, job->bases->group, &sum, job->bases->points, scalars, job->count);
    if (status == WEZK_OK) write_result(job, &sum);
    wz_free_secret(scalars, job->count, sizeof *scalars);
    return status;
}

/* Two halves for each scalar, signed as wz_gpu_scalars has it. */
static wezk_status read_halves(const wz_source *source, wz_error *error, void *out, uint64_t offset,
                               size_t length)
{
    const wezk_msm_job *job = source->state;
    wz_values values = scalars_of(job);
    wz_scalar pair[2];
    size_t first = (size_t)(offset / sizeof pair), count = length / sizeof pair;
    wezk_status status = wz_values_check(&values, error, first, first + count);
    for (size_t i = 0; i < count && status == WEZK_OK; i++) {
        memcpy(pair, &job->scalars[first + i], sizeof *pair);
        wz_half halves[2];
        wz_glv_split(wz_glv_of(job->bases->group->curve), halves, pair);
        for (size_t j = 0; j < 2; j++)
            pair[j] = (wz_scalar){{halves[j].magnitude[0], halves[j].magnitude[1], 0,
                                   (uint64_t)halves[j].negative << 63}};
        memcpy((char *)out + i * sizeof pair, pair, sizeof pair);
    }
    wz_wipe(pair, sizeof pair);
    return status;
}

static void queue_on_gpu(wz_gpu *gpu, wz_gpu_msm *sum, const wezk_msm_job *job)
{
    wz_values values = scalars_of(job);
    wz_source source = wz_values_source(&values);
    wz_gpu_scalars scalars = {NULL, &source, job->count, values.field->bits,
                              wz_scalar_density(job->scalars, job->count)};
    if (job->bases->glv) {
        source = (wz_source){read_halves, job, 0, 2 * source.length, true};
        scalars.count *= 2;
        scalars.bits = WZ_GLV_BITS;
    }
    sum->bases = &job->bases->resident;
    wz_gpu_msm_queue(gpu, sum, 1, &scalars);
}

static wezk_status collect(wezk_context *ctx, const wezk_msm_job *job, wz_gpu_msm *sum)
{
    if (job->bases->points) return sum_on_cpu(ctx, job);
    wz_point point;
    wezk_status status = wz_gpu_msm_result(ctx->gpu, &point, sum);
    if (status == WEZK_OK) write_result(job, &point);
    return status;
}

wezk_status wezk_msm_many(wezk_context *ctx, const wezk_msm_job *jobs, size_t count)
{
    wezk_status status = WEZK_OK;
    if (count > 0 && !jobs) return wz_fail(&ctx->error, WEZK_ERR_ARGUMENT, "jobs is NULL");
    for (size_t i = 0; i < count && status == WEZK_OK; i++) status = check_job(ctx, &jobs[i]);
    if (status != WEZK_OK) return status;
    size_t slots = wz_min(count, IN_FLIGHT);
    wz_gpu_msm *sums = wz_alloc(slots, sizeof *sums);
    if (!sums) return wz_out_of_memory(&ctx->error, "the sums");

    wz_stage(ctx, "MSM");
    for (size_t done = 0, queued = 0; done < count && status == WEZK_OK; done++) {
        for (; queued < count && queued < done + slots; queued++)
            if (!jobs[queued].bases->points)
                queue_on_gpu(ctx->gpu, &sums[queued % slots], &jobs[queued]);
        status = collect(ctx, &jobs[done], &sums[done % slots]);
        if (status == WEZK_OK && count > 1) status = wz_progress(ctx, "sums", done + 1, count);
    }
    if (ctx->gpu) status = wz_gpu_send(ctx->gpu, status);
    wz_stage(ctx, NULL);
    wz_free_secret(sums, slots, sizeof *sums);
    return status;
}

wezk_status wezk_msm(wezk_context *ctx, void *out, const wezk_bases *bases,
                     const wezk_scalar *scalars, size_t count)
{
    return wezk_msm_many(ctx, &(wezk_msm_job){out, bases, scalars, count}, 1);
}

wezk_status wezk_msm_once(wezk_context *ctx, void *out, wezk_curve curve, wezk_group group,
                          const void *points, const wezk_scalar *scalars, size_t count,
                          const wezk_bases_options *options)
{
    wezk_bases_options once;
    wezk_bases *bases = NULL;
    wezk_status status = wz_read_options(&ctx->error, &once, sizeof once, options);
    once.size = sizeof once;
    once.sums = 1;
    if (status == WEZK_OK)
        status = wezk_bases_create(ctx, &bases, curve, group, points, count, &once);
    if (status == WEZK_OK) status = wezk_msm(ctx, out, bases, scalars, count);
    wezk_bases_destroy(bases);
    return status;
}
