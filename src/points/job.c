/* A job's choice of engine, and its progress. */
#include "points/job.h"

#include "base/memory.h"
#include "points/gpu/engine.h"
#include "race/race.h"

/* Nanoseconds for a point of G1 over four limbs: on one thread, and on a GPU with the transfers. */
static const struct {
    uint64_t cpu, gpu;
} costs[] = {[WZ_CHECKING] = {.cpu = 3000, .gpu = 30},
             [WZ_DECOMPRESSING] = {.cpu = 8000, .gpu = 30},
             [WZ_MULTIPLYING] = {.cpu = 36000, .gpu = 50},
             [WZ_SUMMING] = {.cpu = 3000, .gpu = 20}};

enum {
    GPU_LATENCY_POINTS = 20000, /* the least call to a GPU takes as long as so many products */
    LONG_JOB = 5000000          /* nanoseconds on a GPU */
};

static uint64_t cost(bool on_gpu, wz_operation operation, const wz_group *g, uint64_t count)
{
    uint64_t each = on_gpu ? costs[operation].gpu : costs[operation].cpu;
    if (operation == WZ_CHECKING && !wz_has_cofactor(g)) each = on_gpu ? 10 : 100;
    return count * each * (g->fq->limbs == 4 ? 1 : 2) * (g->degree == 1 ? 1 : 3);
}

static uint64_t group_cost(bool on_gpu, const wz_group *g, const wz_points_counts *counts)
{
    return cost(on_gpu, WZ_CHECKING, g, counts->checked) +
           cost(on_gpu, WZ_DECOMPRESSING, g, counts->decompressed) +
           cost(on_gpu, WZ_MULTIPLYING, g, counts->multiplied + counts->transformed / 2) +
           cost(on_gpu, WZ_SUMMING, g, counts->summed);
}

static uint64_t work_cost(bool on_gpu, const wz_points_work *work)
{
    return group_cost(on_gpu, work->curve->g1, &work->g1) +
           group_cost(on_gpu, work->curve->g2, &work->g2);
}

/* Roughly what the longest piece and a sum of a run hold. */
static uint64_t gpu_bytes(const wz_points_work *work)
{
    uint64_t run = wz_min(work->g1.checked + work->g1.multiplied + work->g1.summed, WZ_POINTS_RUN);
    uint64_t piece = wz_min(work->g1.transformed / WZ_MOST_PIECE_LOG, wz_pow2(WZ_MOST_PIECE_LOG));
    return 4 * wz_affine_bytes(work->curve->g2) * (run + piece);
}

wezk_status wz_points_begin(wezk_context *ctx, wz_points_job **job, const wz_points_work *work)
{
    *job = NULL;
    wz_gpu *gpu;
    /* The costs were timed on a core that takes 20 ns for a product, and a GPU that makes 45 in
     * one. */
    wz_estimate estimate = {
        .what = work->stage,
        .cpu_seconds = (double)work_cost(false, work) / 20 * wz_product_seconds(ctx),
        .gpu = {.products = 45 * (double)work_cost(true, work), .chain = 2e5, .waits = 4},
        .gpu_bytes = gpu_bytes(work)};
    wezk_status status = wz_choose_curve_engine(ctx, &gpu, work->curve, estimate);
    if (status != WEZK_OK) return status;

    *job = wz_alloc(1, sizeof **job);
    if (!*job) return wz_out_of_memory(&ctx->error, "the work on points");
    **job = (wz_points_job){.ctx = ctx,
                            .stage = work->stage,
                            .gpu = gpu,
                            .chose_gpu = gpu,
                            .silent = work->silent,
                            .total = wz_max(work_cost(gpu, work), 1)};
    wz_stage(ctx, work->stage);
    if (gpu) {
        wz_points_gpu_prepare(gpu, work->curve->g1, &work->g1);
        wz_points_gpu_prepare(gpu, work->curve->g2, &work->g2);
    }
    return WEZK_OK;
}

bool wz_points_on_gpu(const wz_points_job *job)
{
    return job->gpu;
}

void wz_points_end(wz_points_job *job)
{
    if (job && job->chose_gpu) {
        wz_workspace_destroy(job->ctx->gpu, &job->sums);
        wz_release_working_memory(job->ctx, &job->pieces);
    }
    wz_free(job);
}

wezk_status wz_points_advance(wz_points_job *job, wz_operation operation, const wz_group *g,
                              uint64_t count)
{
    job->done = wz_min(job->done + cost(job->chose_gpu, operation, g, count), job->total);
    return job->silent ? WEZK_OK : wz_progress(job->ctx, job->stage, job->done, job->total);
}

bool wz_points_use_gpu(const wz_points_job *job, wz_operation operation, const wz_group *g,
                       uint64_t count)
{
    uint64_t on_host = cost(false, operation, g, count) / wz_pool_threads(job->ctx->pool);
    bool scrap = on_host <= cost(true, WZ_MULTIPLYING, g, GPU_LATENCY_POINTS);
    bool insists = job->ctx->options.device == WEZK_DEVICE_GPU && job->total < LONG_JOB;
    return job->gpu && (!scrap || insists);
}

bool wz_points_fall_back(wz_points_job *job, wezk_status status)
{
    if (!wz_fall_back(job->ctx, job->stage, status)) return false;
    job->gpu = NULL;
    return true;
}
