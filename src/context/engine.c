/* Adapters, and the choice between CPU and GPU. */
#include <wezk/unstable.h>

#include "context/context.h"
#include "gpu/tiers.h"

/* Opening a device, fetching its kernels from the driver's cache, and closing it, where that is
 * slow. It cannot be measured without spending it, and no job that is shorter should. */
#ifdef __wasm__
static const double OPENING_SECONDS = 3; /* A JavaScript host translates every kernel anew. */
#else
static const double OPENING_SECONDS = 0.35;
#endif

const wz_knob wz_knob_eager = {.name = "eager", .least = 1, .most = 1};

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

/* What `auto` would gain by giving a job to a GPU of these speeds. */
static double seconds_saved(const wezk_context *ctx, const wz_estimate *job,
                            const wz_speeds *speeds)
{
    if (wz_tuned(&ctx->tuning, &wz_knob_eager, 0)) return OPENING_SECONDS;
    return job->cpu_seconds / wz_pool_threads(ctx->pool) - wz_work_seconds(job->gpu, speeds);
}

/* Open the GPU once the time lost without it would have paid for opening it. Whatever jobs follow,
 * that costs at most twice the best choice. */
static bool opening_pays(const wezk_context *ctx, const wz_estimate *job)
{
    double saving = seconds_saved(ctx, job, &ctx->speeds);
    return saving > 0 && ctx->seconds_lost + saving >= OPENING_SECONDS;
}

typedef struct {
    wezk_context *ctx;
    const wz_estimate *job;
} proposal;

/* So a card that has once been found slow is not opened again. */
static bool pays_by_its_record(void *user, const wezk_adapter *adapter)
{
    const proposal *p = user;
    wezk_context *ctx = p->ctx;
    bool wide = adapter->wide && !ctx->options.portable &&
                wz_tuned(&ctx->tuning, &wz_knob_tier, 0) != WZ_TIER_PORTABLE;
    ctx->speeds = wz_recorded_speeds(adapter, wide);
    return opening_pays(ctx, p->job);
}

/* `options` has what is particular to the occasion. */
static wezk_status open_gpu(wezk_context *ctx, wz_gpu_options options)
{
    if (ctx->gpu) return WEZK_OK;
    options.adapter = ctx->options.adapter;
    options.portable = ctx->options.portable;
    options.hardware_only = ctx->options.device == WEZK_DEVICE_AUTO;
    options.budget = ctx->options.gpu_memory;
    options.will_survey &= !options.budget;
    options.error = &ctx->error;
    options.pool = ctx->pool;
    options.trace = &ctx->trace;
    options.tuning = &ctx->tuning;
    const char *stage = ctx->trace.stage;
    wz_stage(ctx, "open the GPU");
    wezk_status status = wz_gpu_open(&ctx->gpu, &options);
    wz_stage(ctx, stage);
    return status;
}

wezk_status wz_open_gpu(wezk_context *ctx, void *given_adapter, void *given_device)
{
    return open_gpu(ctx,
                    (wz_gpu_options){.given_adapter = given_adapter, .given_device = given_device});
}

static void open_gpu_if_it_pays(wezk_context *ctx, const wz_estimate *job)
{
    if (ctx->gpu || ctx->no_hardware || !opening_pays(ctx, job)) return;
    wezk_status status =
        open_gpu(ctx, (wz_gpu_options){.will_survey = wz_is_worth_a_survey(job->gpu_bytes),
                                       .is_wanted = pays_by_its_record,
                                       .user = &(proposal){.ctx = ctx, .job = job}});
    ctx->no_hardware = status != WEZK_OK && status != WEZK_ERR_CANCELLED;
    if (ctx->no_hardware) wz_log(ctx, "no GPU: %s", ctx->error.message);
}

static bool gpu_pays(wezk_context *ctx, const wz_estimate *job)
{
    open_gpu_if_it_pays(ctx, job);
    if (ctx->no_hardware || (ctx->gpu && wz_gpu_lost(ctx->gpu))) return false;
    const wz_speeds *speeds = ctx->gpu ? wz_gpu_speeds(ctx->gpu) : &ctx->speeds;
    if (speeds->products > 0)
        wz_log(ctx, "%s: about %.2g s on the CPU, and %.2g s on the GPU once it is open", job->what,
               job->cpu_seconds / wz_pool_threads(ctx->pool), wz_work_seconds(job->gpu, speeds));
    double saving = seconds_saved(ctx, job, speeds);
    if (saving > 0) ctx->seconds_lost += saving;
    return ctx->gpu && saving > 0;
}

wezk_status wz_choose_engine(wezk_context *ctx, wz_gpu **gpu, wz_estimate estimate)
{
    *gpu = NULL;
    wezk_device device = ctx->options.device;
    if (device == WEZK_DEVICE_CPU && estimate.needs_gpu)
        return wz_fail(&ctx->error, WEZK_ERR_ARGUMENT, "%s needs a GPU, but the device is the CPU",
                       estimate.what);

    if (estimate.gpu_bytes && wz_tuned(&ctx->tuning, &wz_knob_eager, 0))
        estimate.gpu_bytes = UINT64_MAX;
    if (device == WEZK_DEVICE_GPU || estimate.needs_gpu) {
        wezk_status status = open_gpu(
            ctx, (wz_gpu_options){.will_survey = wz_is_worth_a_survey(estimate.gpu_bytes)});
        if (status != WEZK_OK) return status;
    } else if (device == WEZK_DEVICE_CPU || !gpu_pays(ctx, &estimate)) {
        wz_log(ctx, "%s: CPU, %u threads", estimate.what, wz_pool_threads(ctx->pool));
        ctx->last_engine = WEZK_ENGINE_CPU;
        return WEZK_OK;
    }
    if (estimate.gpu_bytes) wz_gpu_survey_memory(ctx->gpu, estimate.gpu_bytes);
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
