#include "segmented/sum.h"

#include "base/bits.h"

uint32_t wz_runs_max_threads(const wz_gpu *gpu, size_t stored_bytes)
{
    return (uint32_t)wz_min(wz_gpu_target(gpu)->max_binding / stored_bytes, INT32_MAX);
}

uint64_t wz_runs_bytes(uint64_t threads, size_t stored_bytes)
{
    return threads * (sizeof(uint32_t) + stored_bytes);
}

void wz_bind_heads(wz_gpu *gpu, wz_dispatch *dispatch, uint64_t threads, size_t stored_bytes)
{
    dispatch->bindings[0] =
        wz_gpu_scratch(gpu, threads * sizeof(uint32_t), "keys of partial sums", 0);
    dispatch->bindings[1] = wz_gpu_scratch(gpu, threads * stored_bytes, "partial sums", 0);
}

void wz_gpu_sum_runs(wz_gpu *gpu, wz_dispatch first, uint32_t threads, const wz_merge *merge)
{
    wz_bind_heads(gpu, &first, threads, merge->stored_bytes);
    wz_gpu_dispatch(gpu, &first);

    struct {
        uint32_t heads, step;
    } params = {threads};
    wz_dispatch next = {merge->kernel, 0, WZ_PARAMS(params)};
    memcpy(next.bindings, first.bindings, sizeof next.bindings);
    for (; wz_pow2(params.step) < threads; params.step++) {
        next.groups = wz_div_up(wz_div_up(threads, wz_pow2(params.step)), merge->workgroup);
        wz_gpu_dispatch(gpu, &next);
    }
}
