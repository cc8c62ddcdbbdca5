#include "gpu/runs.h"

#include "base/bits.h"

/* The levels shrink by half or more, and rounding adds at most one head to each. */
enum { MAX_LEVELS = 32 };

uint32_t wz_runs_max_threads(const wz_gpu *gpu, size_t stored_bytes)
{
    return (uint32_t)((wz_gpu_target(gpu)->max_binding / stored_bytes - MAX_LEVELS) / 2);
}

static uint64_t head_count(uint64_t threads, unsigned fan_in)
{
    return threads + threads / (fan_in - 1) + MAX_LEVELS;
}

uint64_t wz_runs_bytes(uint64_t threads, size_t stored_bytes, unsigned fan_in)
{
    return head_count(threads, fan_in) * (sizeof(uint32_t) + stored_bytes);
}

void wz_gpu_sum_runs(wz_gpu *gpu, wz_dispatch first, const wz_merge *merge)
{
    wz_runs level = *(const wz_runs *)first.params;
    uint64_t heads = head_count(level.threads, merge->fan_in);
    first.bindings[0] = wz_gpu_scratch(gpu, heads * sizeof(uint32_t), "keys of partial sums", 0);
    first.bindings[1] = wz_gpu_scratch(gpu, heads * merge->stored_bytes, "partial sums", 0);
    wz_gpu_dispatch(gpu, &first);

    wz_dispatch next = {merge->kernel, 0, WZ_PARAMS(level)};
    memcpy(next.bindings, first.bindings, sizeof next.bindings);
    while (level.threads > 1) {
        level = (wz_runs){(uint32_t)wz_div_up(level.threads, merge->fan_in), level.threads,
                          level.first_head, level.first_head + level.threads};
        next.groups = wz_div_up(level.threads, merge->workgroup);
        wz_gpu_dispatch(gpu, &next);
    }
}
