/* Device memory and its budget. */
#include <inttypes.h>

#include "base/bits.h"
#include "base/memory.h"
#include "gpu/device.h"

/* What is left alone of a device's free memory: enough for staging, kernels and their scratch
 * memory, and one part in so many, since allocators round sizes up. */
enum { DRIVER_BYTES = 256 << 20, ROUNDING_SHARE = 16 };

uint64_t wz_gpu_peak_memory(const wz_gpu *gpu)
{
    return gpu->peak;
}

uint64_t wz_gpu_budget(const wz_gpu *gpu)
{
    uint64_t given = gpu->options.budget;
    return given && gpu->room ? wz_min(given, gpu->room) : wz_max(given, gpu->room);
}

bool wz_is_worth_a_survey(uint64_t bytes)
{
    return bytes >= DRIVER_BYTES;
}

void wz_gpu_survey_memory(wz_gpu *gpu, uint64_t bytes)
{
    gpu->room = 0;
    gpu->surveyed |= wz_is_worth_a_survey(bytes);
    if (!gpu->surveyed || gpu->options.budget || gpu->facts.target.software) return;
    wz_backend_wait(gpu->backend); /* A buffer is really freed only when its work is done. */
    uint64_t unused;
    if (!wz_backend_free_bytes(gpu->backend, &unused)) return;
    uint64_t margin = DRIVER_BYTES + unused / ROUNDING_SHARE;
    gpu->room = wz_max(gpu->held + unused - wz_min(margin, unused / 2), 1);
}

uint64_t wz_gpu_take_refusal(wz_gpu *gpu)
{
    uint64_t bytes = gpu->lost ? 0 : gpu->refusal;
    gpu->refusal = 0;
    return bytes;
}

uint64_t wz_gpu_set_room(wz_gpu *gpu, uint64_t bytes)
{
    uint64_t old = gpu->room;
    gpu->room = bytes;
    return old;
}

unsigned wz_gpu_slice_log(const wz_gpu *gpu, size_t item_bytes, unsigned most)
{
    const wz_target *target = &gpu->facts.target;
    most = wz_tuned(target->tuning, &wz_knob_slice_log, most);
    return (unsigned)wz_min(most, wz_log2_floor(target->max_binding / item_bytes));
}

wz_memory *wz_gpu_memory(wz_gpu *gpu, wz_memory_kind kind, uint64_t length, const char *label)
{
    if (wz_gpu_failed(gpu)) return NULL;
    wz_memory *memory = wz_backend_alloc(gpu->backend, kind, length, label);
    if (!memory) {
        const char *reason = wz_backend_failure(gpu->backend);
        if (reason && kind == WZ_MEMORY_STORAGE) gpu->refusal = gpu->held + length;
        wz_gpu_fail(gpu, WEZK_ERR_MEMORY, "cannot get %" PRIu64 " bytes of GPU memory for %s: %s",
                    length, label, reason ? reason : "out of host memory");
        if (!wz_gpu_recover(gpu)) gpu->status = WEZK_ERR_DEVICE;
    }
    return memory;
}

wz_span wz_gpu_alloc(wz_gpu *gpu, uint64_t length, const char *label)
{
    uint64_t limit = gpu->facts.target.max_buffer, budget = gpu->options.budget;
    uint64_t size = wz_round_up(wz_max(wz_min(length, limit), 1), 4);
    if (length > limit)
        wz_gpu_fail(gpu, WEZK_ERR_MEMORY,
                    "%s: %" PRIu64 " bytes is over the device's limit of %" PRIu64 " for a buffer",
                    label, length, limit);
    if (wz_gpu_budget(gpu) && gpu->held + size > wz_gpu_budget(gpu)) wz_gpu_empty_workspaces(gpu);
    if (budget && gpu->held + size > budget)
        wz_gpu_fail(gpu, WEZK_ERR_MEMORY,
                    "the GPU memory budget of %" PRIu64 " bytes is too small: %" PRIu64
                    " are in use, and %" PRIu64 " more are needed for %s",
                    budget, gpu->held, size, label);

    wz_buffer *buffer = wz_alloc(1, sizeof *buffer);
    if (!buffer) wz_gpu_fail(gpu, WEZK_ERR_MEMORY, "out of memory for %s", label);
    wz_memory *memory = buffer ? wz_gpu_memory(gpu, WZ_MEMORY_STORAGE, size, label) : NULL;
    if (!memory) {
        wz_free(buffer);
        return (wz_span){0};
    }
    *buffer = (wz_buffer){.memory = memory, .length = size, .label = label};
    gpu->held += size;
    gpu->peak = wz_max(gpu->peak, gpu->held);
    return (wz_span){.buffer = buffer, .length = wz_round_up(length, 4)};
}

void wz_gpu_wipe(wz_gpu *gpu, const wz_buffer *buffer)
{
    if (!wz_gpu_recover(gpu)) return;
    wz_backend_clear(gpu->backend, (wz_range){.memory = buffer->memory, .length = buffer->length});
    wz_gpu_submit(gpu);
}

void wz_gpu_free(wz_gpu *gpu, wz_span *span)
{
    wz_buffer *buffer = span->buffer;
    *span = (wz_span){0};
    if (!buffer) return;
    wz_gpu_wipe(gpu, buffer);
    wz_gpu_forget_memory(gpu, buffer->memory);
    wz_backend_free(buffer->memory);
    gpu->held -= buffer->length;
    wz_free(buffer);
}

bool wz_gpu_range(wz_gpu *gpu, wz_range *range, wz_span span)
{
    if (wz_gpu_failed(gpu) || span.length == 0) return false;
    const wz_buffer *buffer = span.buffer;
    if (!buffer || (span.offset | span.length) % 4 != 0 || span.offset > buffer->length ||
        span.length > buffer->length - span.offset) {
        wz_gpu_fail(gpu, WEZK_ERR_ARGUMENT,
                    "%" PRIu64 " bytes at %" PRIu64 " are not an aligned part of the buffer for %s",
                    span.length, span.offset, buffer ? buffer->label : "nothing");
        return false;
    }
    *range = (wz_range){.memory = buffer->memory, .offset = span.offset, .length = span.length};
    return true;
}

void wz_gpu_clear(wz_gpu *gpu, wz_span span)
{
    wz_range range;
    if (wz_gpu_range(gpu, &range, span)) wz_backend_clear(gpu->backend, range);
}

void wz_gpu_copy(wz_gpu *gpu, wz_span to, wz_span from)
{
    wz_range target, origin;
    if (wz_gpu_range(gpu, &target, wz_span_part(to, 0, from.length)) &&
        wz_gpu_range(gpu, &origin, from))
        wz_backend_copy(gpu->backend, target, origin);
}
