/* Adapters, and the choice between CPU and GPU. */
#include <wezk/unstable.h>

#include "context/context.h"
#include "gpu/tiers.h"

/* Opening a device, fetching its kernels from the driver's cache, and closing it. */
static const double OPENING_SECONDS = 0.35;

wezk_status wezk_adapters(wezk_context *ctx, const wezk_adapter *const **adapters, size_t *count)
{
    *count = wz_gpu_adapters(ctx->adapters, WZ_MAX_ADAPTERS);
    for (size_t i = 0; i < *count; i++) ctx->adapter_list[i] = &ctx->adapters[i];
    *adapters = ctx->adapter_list;
    return WEZK_OK;
}

const wezk_adapter *wezk_adapter_in_use(const wezk_context *ctx)
{
    return ctx->gpu ? wz_gpu_adapter(ctx->gpu) : NULL;
}

const char *wezk_tiers_in_use(const wezk_context *ctx)
{
    return ctx->gpu ? wz_gpu_tiers(ctx->gpu) : NULL;
}

wezk_engine wezk_last_engine(const wezk_context *ctx)
{
    return ctx->last_engine;
}

uint64_t wezk_peak_gpu_memory(const wezk_context *ctx)
{
    return ctx->gpu ? wz_gpu_peak_memory(ctx->gpu) : 0;
}

wezk_status wz_open_gpu(wezk_context *ctx, void *given_adapter, void *given_device)
{
    if (ctx->gpu) return WEZK_OK;
    wz_gpu_options options = {
        .adapter = ctx->options.adapter,
        .portable = ctx->options.portable,
        .hardware_only = ctx->options.device == WEZK_DEVICE_AUTO,
        .budget = ctx->options.gpu_memory,
        .error = &ctx->error,
        .pool = ctx->pool,
        .trace = &ctx->trace,
        .tuning = &ctx->tuning,
        .given_adapter = given_adapter,
        .given_device = given_device,
    };
    const char *stage = ctx->trace.stage;
    wz_stage(ctx, "open the GPU");
    wezk_status status = wz_gpu_open(&ctx->gpu, &options);
    wz_stage(ctx, stage);
    return status;
}

/* Open the GPU once the time lost without it would have paid for opening it. Whatever jobs follow,
 * that costs at most twice the best choice. */
static bool gpu_pays(wezk_context *ctx, wz_estimate estimate)
{
    double saving = estimate.cpu_seconds / wz_pool_threads(ctx->pool) - estimate.gpu_seconds;
    if (saving <= 0 || ctx->no_hardware || (ctx->gpu && wz_gpu_lost(ctx->gpu))) return false;
    ctx->seconds_lost += saving;
    if (!ctx->gpu && ctx->seconds_lost < OPENING_SECONDS) return false;
    if (wz_open_gpu(ctx, NULL, NULL) == WEZK_OK) return true;
    ctx->no_hardware = true;
    wz_log(ctx, "no GPU: %s", ctx->error.message);
    return false;
}

wezk_status wz_choose_engine(wezk_context *ctx, wz_gpu **gpu, wz_estimate estimate)
{
    *gpu = NULL;
    wezk_device device = ctx->options.device;
    if (device == WEZK_DEVICE_CPU && estimate.needs_gpu)
        return wz_fail(&ctx->error, WEZK_ERR_ARGUMENT, "%s needs a GPU, but the device is the CPU",
                       estimate.what);

    if (device == WEZK_DEVICE_GPU || estimate.needs_gpu) {
        wezk_status status = wz_open_gpu(ctx, NULL, NULL);
        if (status != WEZK_OK) return status;
    } else if (device == WEZK_DEVICE_CPU || !gpu_pays(ctx, estimate)) {
        wz_log(ctx, "%s: CPU, %u threads", estimate.what, wz_pool_threads(ctx->pool));
        ctx->last_engine = WEZK_ENGINE_CPU;
        return WEZK_OK;
    }
    *gpu = ctx->gpu;
    ctx->last_engine = WEZK_ENGINE_GPU;
    wz_log(ctx, "%s: %s, %s tier", estimate.what, wz_gpu_adapter(*gpu)->name,
           wz_gpu_target(*gpu)->wide ? "wide" : "portable");
    return WEZK_OK;
}

bool wz_fall_back(wezk_context *ctx, const char *what, wezk_status status)
{
    if (ctx->options.device != WEZK_DEVICE_AUTO) return false;
    if (status != WEZK_ERR_MEMORY && status != WEZK_ERR_DEVICE) return false;
#ifdef __wasm__
    /* The one thread here could take minutes, and the host opens a new device for its next call. */
    if (wz_gpu_lost(ctx->gpu)) return false;
#endif
    wz_log(ctx, "%s: CPU after all: %s", what, ctx->error.message);
    ctx->last_engine = WEZK_ENGINE_CPU;
    /* Wipe the job's data now, since its object may never use the GPU again. */
    wz_gpu_empty_workspaces(ctx->gpu);
    wz_gpu_drop_staging(ctx->gpu);
    return true;
}

void wz_release_working_memory(wezk_context *ctx, wz_workspace *workspace)
{
    wz_workspace_destroy(ctx->gpu, workspace);
    wz_workspace_destroy(ctx->gpu, &ctx->workspace);
    wz_gpu_drop_staging(ctx->gpu);
}
