/* A device's life, and how its failures reach the caller. */
#include "gpu/device.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/bits.h"
#include "base/memory.h"

size_t wz_gpu_adapters(wezk_adapter *adapters, size_t capacity)
{
    return wz_backend_adapters(adapters, capacity);
}

static void complete_target(wz_gpu *gpu)
{
    wz_target *target = &gpu->facts.target;
    uint64_t binding = wz_min(target->max_binding, target->max_buffer);
    target->max_binding = binding / WZ_BINDING_ALIGN * WZ_BINDING_ALIGN;
    target->max_buffer = target->max_buffer / 4 * 4;
    target->software = gpu->facts.adapter.kind == WEZK_ADAPTER_SOFTWARE;
    /* Elsewhere, and wherever a browser hides the name, narrow products are the safer guess. */
    const char *name = gpu->facts.adapter.name;
    target->full_multiplier = strstr(name, "NVIDIA") || strstr(name, "nvidia");
    target->tuning = gpu->options.tuning;
    if (wz_tuned(target->tuning, &wz_knob_tier, 0) == WZ_TIER_PORTABLE) target->wide = false;
}

static void *ask_for_free_bytes(void *backend)
{
    uint64_t bytes;
    wz_backend_free_bytes(backend, &bytes);
    return NULL;
}

/* The system's first answer about memory is slow, so it is asked during the known-answer test. */
static wezk_status test_and_measure(wz_gpu *gpu)
{
    wz_thread asking;
    bool asks = gpu->options.will_survey && !gpu->facts.target.software &&
                wz_pool_threads(gpu->options.pool) > 1 &&
                wz_thread_start(&asking, ask_for_free_bytes, gpu->backend);
    bool measured = wz_gpu_recall_speeds(gpu), fused;
    wezk_status status = wz_gpu_self_test(gpu, &fused);
    if (asks) wz_thread_join(asking);
    if (status == WEZK_OK) status = wz_gpu_start_tiers(gpu, fused);
    return status != WEZK_OK || measured ? status : wz_gpu_measure(gpu);
}

wezk_status wz_gpu_open(wz_gpu **gpu, const wz_gpu_options *options)
{
    wz_gpu *opened = wz_alloc(1, sizeof *opened);
    if (!opened) return wz_out_of_memory(options->error, "the device");
    opened->options = *options;
    wezk_status status = wz_backend_open(&opened->backend, &opened->facts, options);
    if (status != WEZK_OK) {
        wz_free(opened);
        return status;
    }

    *gpu = opened;
    size_t events = options->trace->count;
    complete_target(opened);
    /* Opening ignores the budget, so that one too small is refused by a job that can say what it
     * needs. */
    opened->options.budget = 0;
    wz_bind_cache *cache = &opened->bind_cache;
    cache->memory = wz_gpu_memory(opened, WZ_MEMORY_UNIFORM, sizeof cache->uniforms, "parameters");
    for (size_t i = 0; i < WZ_COUNT(opened->spare); i++)
        opened->spare[i] = wz_gpu_alloc(opened, WZ_MAX_BINDINGS * WZ_BINDING_ALIGN, "spare");
    status = test_and_measure(opened);
    opened->options.budget = options->budget;
    if (status == WEZK_OK) return WEZK_OK;
    wz_gpu_close(opened);
    options->trace->count = events; /* Later events point to the names of freed kernels. */
    *gpu = NULL;
    return status;
}

void wz_gpu_close(wz_gpu *gpu)
{
    if (!gpu) return;
    wz_gpu_empty_workspaces(gpu);
    wz_gpu_drop_staging(gpu);
    for (size_t i = 0; i < WZ_COUNT(gpu->spare); i++) wz_gpu_free(gpu, &gpu->spare[i]);
    wz_backend_wait(gpu->backend);
    while (gpu->kernels) {
        wz_kernel *kernel = gpu->kernels;
        gpu->kernels = kernel->next;
        wz_gpu_release(gpu, kernel);
    }
    wz_backend_free(gpu->bind_cache.memory);
    wz_backend_close(gpu->backend);
    wz_free_secret(gpu, 1, sizeof *gpu); /* Kernels' parameters may have held a secret. */
}

const wezk_adapter *wz_gpu_adapter(const wz_gpu *gpu)
{
    return &gpu->facts.adapter;
}

const wz_target *wz_gpu_target(const wz_gpu *gpu)
{
    return &gpu->facts.target;
}

void *wz_gpu_device_handle(const wz_gpu *gpu)
{
    return wz_backend_device_handle(gpu->backend);
}

void *wz_gpu_buffer_handle(const wz_buffer *buffer)
{
    return wz_backend_buffer_handle(buffer->memory);
}

void wz_gpu_report(wz_gpu *gpu, bool lost, const char *message, size_t length)
{
    wz_backend_report(gpu->backend, lost, message, length);
}

bool wz_gpu_failed(const wz_gpu *gpu)
{
    return gpu->status != WEZK_OK || wz_backend_failure(gpu->backend);
}

void wz_gpu_fail(wz_gpu *gpu, wezk_status status, const char *format, ...)
{
    if (gpu->status != WEZK_OK) return;
    gpu->status = status;
    va_list args;
    va_start(args, format);
    vsnprintf(gpu->failure.message, sizeof gpu->failure.message, format, args);
    va_end(args);
}

bool wz_gpu_recover(wz_gpu *gpu)
{
    const char *failure = wz_backend_failure(gpu->backend);
    if (!failure) return true;
    wz_error first;
    wz_error_set(&first, "%s", failure);
    bool no_room = wz_backend_out_of_memory(gpu->backend);
    if (no_room) gpu->refusal = wz_max(gpu->refusal, gpu->held);
    wz_backend_recover(gpu->backend);
    /* Some may be invalid, or have parameters that never arrived. */
    wz_gpu_forget_bind_groups(gpu);
    const char *lasting = wz_backend_failure(gpu->backend);
    wz_gpu_fail(gpu, no_room && !lasting ? WEZK_ERR_MEMORY : WEZK_ERR_DEVICE, "%s: %s",
                gpu->facts.adapter.name, lasting ? lasting : first.message);
    gpu->lost = lasting;
    return !gpu->lost;
}

bool wz_gpu_lost(const wz_gpu *gpu)
{
    return gpu->lost;
}

static wezk_status outcome(wz_gpu *gpu)
{
    wz_gpu_recover(gpu);
    if (gpu->status != WEZK_OK) wz_error_set(gpu->options.error, "%s", gpu->failure.message);
    return gpu->status;
}

wezk_status wz_gpu_await(wz_gpu *gpu, uint64_t ticket)
{
    wz_gpu_deliver(gpu, ticket);
    return outcome(gpu);
}

wezk_status wz_gpu_send(wz_gpu *gpu, wezk_status status)
{
    wz_gpu_submit(gpu);
    /* A job that has failed may already have freed what its downloads point to. */
    if (status == WEZK_OK) status = wz_gpu_await(gpu, gpu->requested);
    /* Abandoned downloads still have maps pending. Wait for those, or the next download through the
     * same slot could be taken as ready before its copy has run. */
    if (gpu->delivered != gpu->requested) wz_backend_wait(gpu->backend);
    wz_gpu_rewind_staging(gpu);
    gpu->running = NULL;
    gpu->work = gpu->marked = gpu->reached = 0;
    if (wz_gpu_failed(gpu)) {
        wz_gpu_recover(gpu);
        gpu->status = WEZK_OK;
        gpu->timed_count = gpu->timed_sent = 0;
    }
    return status;
}

wezk_status wz_gpu_finish(wz_gpu *gpu, wezk_status status)
{
    wz_gpu_submit(gpu);
    if (status == WEZK_OK) wz_gpu_collect_times(gpu);
    wz_backend_wait(gpu->backend);
    return wz_gpu_send(gpu, status);
}
