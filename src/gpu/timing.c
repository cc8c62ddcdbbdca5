/* GPU timestamps for the trace. */
#include "base/bits.h"
#include "base/os/system.h"
#include "gpu/device.h"

int wz_gpu_time(wz_gpu *gpu, const wz_kernel *kernel)
{
    const wz_trace *trace = gpu->options.trace;
    if (!trace->recording || gpu->facts.tick_seconds == 0) return WZ_UNTIMED;
    if (gpu->timed_count == WZ_COUNT(gpu->timed)) wz_gpu_collect_times(gpu);
    gpu->timed[gpu->timed_count] =
        (wz_event){.track = WZ_TRACK_GPU, .stage = trace->stage, .name = kernel->label};
    return 2 * (int)gpu->timed_count++;
}

void wz_gpu_mark_sent(wz_gpu *gpu)
{
    for (; gpu->timed_sent < gpu->timed_count; gpu->timed_sent++)
        gpu->timed[gpu->timed_sent].start = wz_now();
}

/* Put the device's timestamps on the host's clock, which has another origin. No dispatch starts
 * before it is submitted, and one that finds the device idle starts just after, so the origin is
 * taken as the earliest that puts no dispatch before its submission. */
static void add_events(wz_gpu *gpu, const uint64_t *ticks, unsigned count)
{
    double tick = gpu->facts.tick_seconds, origin = 0;
    for (unsigned i = 0; i < count; i++) {
        double bound = gpu->timed[i].start - tick * (double)(int64_t)(ticks[2 * i] - ticks[0]);
        if (i == 0 || bound > origin) origin = bound;
    }
    for (unsigned i = 0; i < count; i++) {
        wz_event event = gpu->timed[i];
        event.start = origin + tick * (double)(int64_t)(ticks[2 * i] - ticks[0]);
        event.duration = tick * (double)(int64_t)(ticks[2 * i + 1] - ticks[2 * i]);
        wz_trace_add(gpu->options.trace, event);
    }
}

void wz_gpu_collect_times(wz_gpu *gpu)
{
    unsigned count = gpu->timed_count;
    if (count == 0) return;
    uint64_t ticks[WZ_MAX_TIMESTAMPS] = {0};
    size_t length = 2 * count * sizeof *ticks;
    wz_memory *resolved = wz_gpu_memory(gpu, WZ_MEMORY_TIMESTAMPS, length, "timestamps");
    if (resolved) {
        wz_backend_resolve(gpu->backend, resolved, 2 * count);
        wz_range all = {.memory = resolved, .length = length};
        wz_gpu_deliver(gpu, wz_gpu_download_range(gpu, ticks, length, all, false));
        wz_backend_free(resolved);
    }
    if (!wz_gpu_failed(gpu)) add_events(gpu, ticks, count);
    gpu->timed_count = gpu->timed_sent = 0;
}
