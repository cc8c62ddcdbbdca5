/* Dispatches, cut to fit WebGPU's limits and the system's watchdog. */
#include <inttypes.h>

#include "base/bits.h"
#include "gpu/device.h"

enum { MAX_GROUPS = 65535, LEAST_COST = 1 << 16, ENOUGH_GROUPS = 64 };

/* Multiplications in a submission: about 0.3 s on the slowest adapters of each kind. Windows resets
 * a GPU that is busy for 2 s, and macOS can do so in less. Nothing watches a software adapter. */
static uint64_t submission_cost(const wz_gpu *gpu)
{
    switch (gpu->facts.adapter.kind) {
    case WEZK_ADAPTER_DISCRETE: return wz_pow2(38);
    case WEZK_ADAPTER_SOFTWARE: return wz_pow2(40);
    default: return wz_pow2(34);
    }
}

void wz_gpu_submit(wz_gpu *gpu)
{
    if (gpu->uniforms_used && !wz_backend_failure(gpu->backend))
        wz_backend_write(gpu->backend, gpu->uniforms, gpu->uniform_data,
                         gpu->uniforms_used * sizeof gpu->uniform_data[0]);
    wz_backend_submit(gpu->backend);
    wz_gpu_mark_sent(gpu);
    gpu->uniforms_used = 0;
    gpu->cost = 0;
}

static wz_range push_uniform(wz_gpu *gpu, const void *data, size_t size)
{
    unsigned slot = gpu->uniforms_used++;
    memset(gpu->uniform_data[slot], 0, WZ_MAX_PARAMS);
    if (size) memcpy(gpu->uniform_data[slot], data, size);
    return (wz_range){
        .memory = gpu->uniforms, .offset = slot * WZ_MAX_PARAMS, .length = WZ_MAX_PARAMS};
}

static bool bind_storage(wz_gpu *gpu, wz_range *ranges, const wz_dispatch *dispatch)
{
    const wz_kernel *kernel = dispatch->kernel;
    for (unsigned i = 0; i < kernel->layout.count; i++) {
        wz_span span = dispatch->bindings[i];
        if (span.length == 0)
            span = wz_span_part(gpu->spare[kernel->layout.writable >> i & 1], i * WZ_BINDING_ALIGN,
                                WZ_BINDING_ALIGN);
        if (span.offset % WZ_BINDING_ALIGN != 0 || span.length > gpu->facts.target.max_binding)
            wz_gpu_fail(gpu, WEZK_ERR_ARGUMENT,
                        "%s cannot bind %" PRIu64 " bytes at %" PRIu64 " as binding %u",
                        kernel->name, span.length, span.offset, i + 1);
        if (!wz_gpu_range(gpu, &ranges[i], span)) return false;
    }
    return true;
}

void wz_gpu_dispatch(wz_gpu *gpu, const wz_dispatch *dispatch)
{
    wz_kernel *kernel = dispatch->kernel;
    if (wz_gpu_failed(gpu) || dispatch->groups == 0) return;
    if (!kernel || dispatch->groups > UINT32_MAX || dispatch->params_size > WZ_MAX_PARAMS) {
        wz_gpu_fail(gpu, WEZK_ERR_ARGUMENT, "a dispatch has no kernel or is too large");
        return;
    }
    wz_range ranges[WZ_MAX_BINDINGS + 2];
    if (!wz_gpu_kernel_ready(gpu, kernel) || !bind_storage(gpu, ranges + 1, dispatch)) return;

    uint64_t limit = submission_cost(gpu), each = wz_max(dispatch->cost, LEAST_COST);
    uint64_t most = wz_min(wz_max(limit / each, ENOUGH_GROUPS), MAX_GROUPS);
    uint64_t step = wz_div_up(dispatch->groups, wz_div_up(dispatch->groups, most));
    for (uint64_t first = 0; first < dispatch->groups && !wz_gpu_failed(gpu); first += step) {
        uint32_t grid = (uint32_t)first, groups = (uint32_t)wz_min(step, dispatch->groups - first);
        if (gpu->uniforms_used + 2 > WZ_UNIFORM_SLOTS || gpu->cost + groups * each > limit)
            wz_gpu_submit(gpu);
        int timestamp = wz_gpu_time(gpu, kernel);
        ranges[0] = push_uniform(gpu, dispatch->params, dispatch->params_size);
        ranges[kernel->layout.count + 1] = push_uniform(gpu, &grid, sizeof grid);
        wz_backend_dispatch(gpu->backend, kernel->pipeline, ranges, groups, timestamp);
        gpu->cost += groups * each;
    }
}
