/* Choosing the engine, and cutting jobs into slices for it. */
#include "hemera/engine.h"

/* Rough seconds, for the choice of engine. */
static const double CPU_PERMUTATION = 1.4e-6, GPU_PERMUTATION = 1e-8, GPU_CHAIN_LINK = 1.5e-4,
                    GPU_BYTE = 2e-10, GPU_CALL = 5e-4;

enum {
    GPU_SLICE_LOG = 15,    /* an invocation takes a whole chunk, and a large GPU wants this many */
    CPU_SLICE_LOG = 12,    /* under a second on one thread */
    SLICES_IN_BUDGET = 8,  /* input, output, saved states, lists and tree levels, with room over */
    THREAD_TURNS = 1 << 17 /* permutations between progress reports */
};

wezk_status wz_hemera_begin(wezk_hemera *hemera, wz_gpu **gpu, wz_hemera_cost cost)
{
    double threads = wz_pool_threads(hemera->ctx->pool);
    double shared = cost.permutations, serial = cost.chain * threads;
    wz_estimate estimate = {
        .what = cost.what,
        .cpu_seconds = CPU_PERMUTATION * (shared > serial ? shared : serial),
        .gpu_seconds = GPU_CALL + GPU_PERMUTATION * shared + GPU_CHAIN_LINK * cost.chain +
                       GPU_BYTE * cost.host_bytes,
        .needs_gpu = cost.needs_gpu,
    };
    wz_stage(hemera->ctx, cost.what);
    return wz_choose_engine(hemera->ctx, gpu, estimate);
}

wezk_status wz_hemera_end(wezk_hemera *hemera, wz_gpu *gpu, wezk_status status)
{
    hemera->used_gpu |= gpu != NULL;
    if (gpu) status = wz_gpu_send(gpu, status);
    /* Their upload may be among the work that was dropped. */
    if (gpu && status != WEZK_OK) wz_gpu_free(gpu, &hemera->gpu_constants);
    wz_stage(hemera->ctx, NULL);
    return status;
}

unsigned wz_hemera_slice_log(const wezk_hemera *hemera, const wz_gpu *gpu)
{
    const wezk_context *ctx = hemera->ctx;
    uint64_t log = ctx->tuning.slice_log ? ctx->tuning.slice_log : CPU_SLICE_LOG;
    if (gpu) log = wz_gpu_slice_log(gpu, WEZK_HEMERA_CHUNK_BYTES, GPU_SLICE_LOG);
    uint64_t affordable = ctx->options.gpu_memory / SLICES_IN_BUDGET / WEZK_HEMERA_CHUNK_BYTES;
    if (gpu && ctx->options.gpu_memory) log = wz_min(log, wz_max(wz_log2_floor(affordable), 3));
    return (unsigned)wz_min(log, 18); /* Kernels count bytes in 31 bits. */
}

wz_hemera_job wz_hemera_leaf_job(const wezk_hemera *hemera, uint64_t length, uint64_t piece_size,
                                 uint64_t counter, bool is_root)
{
    return (wz_hemera_job){.kind = WZ_JOB_SPONGE,
                           .count = wz_max(wz_div_up(length, piece_size), 1),
                           .out_size = hemera->digest_size,
                           .in_size = wz_max(wz_min(piece_size, length), 1),
                           .in_length = length,
                           .leaf_flags = WZ_FLAG_CHUNK | is_root,
                           .counter = counter};
}

wz_hemera_job wz_hemera_node_job(const wezk_hemera *hemera, uint64_t count, bool is_root)
{
    return (wz_hemera_job){.kind = WZ_JOB_NODE,
                           .count = count,
                           .out_size = hemera->digest_size,
                           .in_size = 2 * hemera->digest_size,
                           .in_length = 2 * hemera->digest_size * count,
                           .start.state.lane[WZ_LANE_FLAGS] = WZ_FLAG_PARENT | is_root};
}

uint64_t wz_hemera_job_turns(const wezk_hemera *hemera, const wz_hemera_job *job)
{
    switch (job->kind) {
    case WZ_JOB_SQUEEZE: return job->out_size / hemera->digest_size;
    case WZ_JOB_SPONGE: return job->in_size / WZ_HEMERA_BLOCK + 1 + (job->leaf_flags != 0);
    case WZ_JOB_NODE: return wz_hemera_node_turns(hemera);
    default: return 1;
    }
}

static uint64_t cpu_items(const wezk_hemera *hemera, const wz_hemera_job *job)
{
    const wezk_context *ctx = hemera->ctx;
    if (ctx->tuning.slice_log) return wz_pow2(ctx->tuning.slice_log);
    uint64_t each = wz_max(THREAD_TURNS / wz_hemera_job_turns(hemera, job), 8);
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
    uint64_t most = gpu ? wz_hemera_gpu_items(hemera, gpu, job) : cpu_items(hemera, job);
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
