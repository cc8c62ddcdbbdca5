/* Dispatches, cut to fit WebGPU's limits and the system's watchdog. */
#include <inttypes.h>
#include <math.h>

#include "base/bits.h"
#include "gpu/device.h"

enum { MAX_GROUPS = 65535, LEAST_COST = 1 << 16, ENOUGH_GROUPS = 64, LANES_PER_GROUP = 64 };

/* Windows resets a GPU that is busy for 2 s, and macOS can do so in less. A kernel that spills its
 * registers can be ten times slower than the gauge, and this leaves room for that. */
static const double SUBMISSION_SECONDS = 0.08;

/* Multiplications in a submission. A software adapter is not measured, and any other that has not
 * been is taken to be slow. */
static uint64_t submission_cost(const wz_gpu *gpu)
{
    if (gpu->facts.target.software) return wz_pow2(30);
    double rate = wz_gpu_multiplication_rate(gpu);
    return rate > 0 ? (uint64_t)fmin(SUBMISSION_SECONDS * rate, 1e15) : wz_pow2(33);
}

/* Workgroups that run at the same time, so that submitting fewer would be no quicker. */
static uint64_t fewest_groups(const wz_gpu *gpu)
{
    uint64_t lanes = wz_gpu_lanes(gpu);
    return lanes ? wz_min(wz_div_up(lanes, LANES_PER_GROUP), ENOUGH_GROUPS) : ENOUGH_GROUPS;
}

void wz_gpu_submit(wz_gpu *gpu)
{
    wz_gpu_write_uniforms(gpu);
    wz_backend_submit(gpu->backend);
    wz_gpu_mark_sent(gpu);
    gpu->cost = 0;
}

static void submit_as_milestone(wz_gpu *gpu)
{
    wz_gpu_submit(gpu);
    if (gpu->marked == WZ_MILESTONES || gpu->work == 0 || wz_gpu_failed(gpu)) return;
    wz_backend_mark(gpu->backend, gpu->marked);
    gpu->milestones[gpu->marked++] = gpu->work;
}

bool wz_gpu_reach_milestone(wz_gpu *gpu, double *done)
{
    if (gpu->reached == gpu->marked || wz_gpu_failed(gpu)) return false;
    wz_backend_reach(gpu->backend, gpu->reached);
    *done = gpu->milestones[gpu->reached++] / gpu->work;
    return true;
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

void wz_gpu_record(wz_gpu *gpu, const wz_kernel *kernel, const wz_range *storage,
                   const wz_uniforms *uniforms, uint32_t groups)
{
    int timestamp = wz_gpu_time(gpu, kernel);
    wz_bind_group *bound =
        wz_gpu_failed(gpu) ? NULL : wz_gpu_bind_group(gpu, kernel, storage, uniforms);
    if (bound) wz_backend_dispatch(gpu->backend, kernel->pipeline, bound, groups, timestamp);
}

void wz_gpu_dispatch(wz_gpu *gpu, const wz_dispatch *dispatch)
{
    wz_kernel *kernel = dispatch->kernel;
    if (wz_gpu_failed(gpu) || dispatch->groups == 0) return;
    if (!kernel || dispatch->groups > UINT32_MAX || dispatch->params_size > WZ_MAX_PARAMS) {
        wz_gpu_fail(gpu, WEZK_ERR_ARGUMENT, "a dispatch has no kernel or is too large");
        return;
    }
    if (gpu->strands.open) {
        wz_gpu_hold(gpu, dispatch);
        return;
    }
    wz_range storage[WZ_MAX_BINDINGS];
    if (!wz_gpu_kernel_ready(gpu, kernel) || !bind_storage(gpu, storage, dispatch)) return;
    wz_uniforms uniforms = {0};
    if (dispatch->params_size) memcpy(uniforms.params, dispatch->params, dispatch->params_size);

    uint64_t limit = submission_cost(gpu), each = wz_max(dispatch->cost, LEAST_COST);
    uint64_t most = wz_min(wz_max(limit / each, fewest_groups(gpu)), MAX_GROUPS);
    uint64_t step = wz_div_up(dispatch->groups, wz_div_up(dispatch->groups, most));
    for (uint64_t first = 0; first < dispatch->groups && !wz_gpu_failed(gpu); first += step) {
        uint32_t groups = (uint32_t)wz_min(step, dispatch->groups - first);
        if (gpu->cost + groups * each > limit) submit_as_milestone(gpu);
        uniforms.grid[0] = (uint32_t)first;
        wz_gpu_record(gpu, kernel, storage, &uniforms, groups);
        gpu->cost += groups * each;
        gpu->work += (1 - dispatch->idle) * (double)(groups * each);
        wz_gpu_fetch_pieces(gpu);
    }
}
