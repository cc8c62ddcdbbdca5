#include "hemera/engine.h"

#include "base/memory.h"

/* A permutation on a GPU, in products of a prime field: among many, and as a link of a chain. */
static const double GPU_PERMUTATION = 160, GPU_CHAIN_LINK = 170;

enum {
    CPU_SLICE_LOG = 12,                /* under a second on one thread */
    PERMUTATIONS_PER_REPORT = 1 << 17, /* permutations between progress reports */
    GAUGE_STATES = 8                   /* as many as the widest vectors take */
};

static void permute_some(const void *hemera)
{
    wz_hemera_state states[GAUGE_STATES] = {0}, *each[GAUGE_STATES];
    for (size_t i = 0; i < GAUGE_STATES; i++) each[i] = &states[i];
    wz_hemera_permute_many(hemera, each, GAUGE_STATES);
}

wezk_status wz_hemera_begin(wezk_hemera *hemera, wz_gpu **gpu, wz_hemera_cost cost)
{
    double threads = wz_pool_threads(hemera->ctx->pool);
    double shared = cost.permutations, serial = cost.chain * threads;
    double each = wz_gauge_cpu(hemera->ctx, permute_some, hemera) / (double)GAUGE_STATES;
    wz_estimate estimate = {
        .what = cost.what,
        .cpu_seconds = each * (shared > serial ? shared : serial),
        .gpu = {.products = GPU_PERMUTATION * shared,
                .chain = GPU_CHAIN_LINK * cost.chain,
                .bytes = cost.host_bytes,
                .waits = 1},
        .needs_gpu = cost.needs_gpu,
    };
    wz_stage(hemera->ctx, cost.what);
    return wz_choose_engine(hemera->ctx, gpu, estimate);
}

wezk_status wz_hemera_send(wezk_hemera *hemera, wz_gpu *gpu, wezk_status status)
{
    if (!gpu) return status;
    hemera->used_gpu = true;
    status = wz_gpu_send(gpu, status);
    /* Their upload may be among the work that was dropped. */
    if (status != WEZK_OK) wz_gpu_free(gpu, &hemera->gpu_constants);
    return status;
}

wezk_status wz_hemera_end(wezk_hemera *hemera, wz_gpu *gpu, wezk_status status)
{
    status = wz_hemera_send(hemera, gpu, status);
    wz_stage(hemera->ctx, NULL);
    return status;
}

bool wz_hemera_fall_back(wezk_hemera *hemera, wz_gpu **gpu, wezk_status status)
{
    if (!*gpu || !wz_fall_back(hemera->ctx, "Hemera", status)) return false;
    *gpu = NULL;
    return true;
}

unsigned wz_hemera_slice_log(const wezk_hemera *hemera, const wz_gpu *gpu)
{
    if (gpu) return wz_hemera_gpu_slice_log(gpu);
    unsigned log = wz_tuned(&hemera->ctx->tuning, &wz_knob_slice_log, CPU_SLICE_LOG);
    return (unsigned)wz_min(log, WZ_HEMERA_MAX_SLICE_LOG);
}

static uint64_t cpu_items(const wezk_hemera *hemera, const wz_hemera_job *job)
{
    const wezk_context *ctx = hemera->ctx;
    unsigned forced = wz_tuned(&ctx->tuning, &wz_knob_slice_log, 0);
    if (forced) return wz_pow2(forced);
    uint64_t each = wz_max(PERMUTATIONS_PER_REPORT / wz_hemera_job_permutations(hemera, job), 8);
    return each * wz_pool_threads(ctx->pool);
}

static wz_hemera_job slice_of(const wz_hemera_job *job, uint64_t first, uint64_t count)
{
    wz_hemera_job slice = *job;
    slice.out.offset += first * job->out_size;
    slice.in.offset += first * job->in_size;
    slice.count = count;
    slice.in_length = wz_min(count * job->in_size, job->in_length - first * job->in_size);
    slice.counter += first;
    return slice;
}

wezk_status wz_hemera_run(wezk_hemera *hemera, wz_gpu *gpu, const wz_hemera_job *job,
                          const char *stage)
{
    uint64_t most = gpu ? wz_hemera_gpu_items(gpu, job) : cpu_items(hemera, job);
    wezk_status status = WEZK_OK;
    for (uint64_t done = 0; done < job->count && status == WEZK_OK;) {
        /* Even slices, since a small last one would take nearly as long as the others. */
        uint64_t left = job->count - done;
        wz_hemera_job slice = slice_of(job, done, wz_div_up(left, wz_div_up(left, most)));
        if (gpu)
            wz_hemera_gpu_job(hemera, gpu, &slice);
        else
            wz_hemera_cpu_job(hemera, &slice);
        done += slice.count;

        if (gpu && wz_gpu_failed(gpu))
            status = wz_gpu_await(gpu, 0);
        else if (stage && job->count > most)
            status = wz_progress(hemera->ctx, stage, done, job->count);
    }
    return status;
}

wezk_status wz_hemera_complete(wezk_hemera *hemera, wz_gpu **gpu, const wz_hemera_job *job,
                               const char *stage)
{
    uint64_t before = *gpu ? wz_gpu_arrivals(*gpu) : 0;
    wezk_status status = wz_hemera_send(hemera, *gpu, wz_hemera_run(hemera, *gpu, job, stage));
    if (job->in.span.buffer || job->out.span.buffer || !wz_hemera_fall_back(hemera, gpu, status))
        return status;
    /* The items that have arrived may have replaced their inputs. */
    uint64_t done = (wz_gpu_arrivals(hemera->ctx->gpu) - before) / job->out_size;
    wz_hemera_job rest = slice_of(job, done, job->count - done);
    status = wz_hemera_run(hemera, NULL, &rest, stage);
    wz_wipe(&rest, sizeof rest);
    return status;
}
