#include "context/context.h"

#include "base/bits.h"
#include "base/memory.h"
#include "base/os/system.h"
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <wezk/unstable.h>

enum { MAX_THREADS = 1024, MAX_OPTIONS_SIZE = 4096 };

const char *wezk_version(void)
{
    return WEZK_VERSION;
}

wezk_status wz_read_options(wz_error *error, void *ours, size_t our_size, const void *theirs)
{
    memset(ours, 0, our_size);
    if (!theirs) return WEZK_OK;
    size_t size = *(const size_t *)theirs;
    if (size < sizeof size || size > MAX_OPTIONS_SIZE)
        return wz_fail(error, WEZK_ERR_ARGUMENT, "options.size is %zu, not the struct's size",
                       size);
    for (size_t i = our_size; i < size; i++)
        if (((const uint8_t *)theirs)[i] != 0)
            return wz_fail(error, WEZK_ERR_ARGUMENT, "an option is set that wezk %s does not have",
                           WEZK_VERSION);
    memcpy(ours, theirs, wz_min(size, our_size));
    return WEZK_OK;
}

wezk_status wezk_context_create(wezk_context **ctx, const wezk_options *options)
{
    *ctx = NULL;
    wz_error unreported;
    wezk_options chosen;
    if (wz_read_options(&unreported, &chosen, sizeof chosen, options) != WEZK_OK ||
        (unsigned)chosen.device > WEZK_DEVICE_GPU || chosen.threads > MAX_THREADS)
        return WEZK_ERR_ARGUMENT;

    wezk_context *made = wz_alloc(1, sizeof *made);
    if (made) made->pool = wz_pool_create(chosen.threads);
    if (!made || !made->pool) {
        wz_free(made);
        return WEZK_ERR_MEMORY;
    }
    made->options = chosen;
    *ctx = made;
    return WEZK_OK;
}

void wezk_context_destroy(wezk_context *ctx)
{
    if (!ctx) return;
    wz_gpu_close(ctx->gpu);
    wz_pool_destroy(ctx->pool);
    wz_trace_free(&ctx->trace);
    wz_free(ctx->events);
    wz_free(ctx);
}

const char *wezk_last_error(const wezk_context *ctx)
{
    return ctx ? ctx->error.message : "there is no context: its options or memory were refused";
}

void wezk_set_insecure(wezk_context *ctx, bool insecure)
{
    ctx->options.insecure = insecure;
}

void wezk_set_progress(wezk_context *ctx, wezk_progress_fn progress, void *user)
{
    ctx->progress = progress;
    ctx->progress_user = user;
}

wezk_status wz_progress(wezk_context *ctx, const char *stage, uint64_t done, uint64_t total)
{
    if (!ctx->progress || ctx->progress(ctx->progress_user, stage, done, total)) return WEZK_OK;
    return wz_fail(&ctx->error, WEZK_ERR_CANCELLED, "cancelled during: %s", stage);
}

void wezk_set_log(wezk_context *ctx, wezk_log_fn log, void *user)
{
    ctx->log = log;
    ctx->log_user = user;
}

wezk_status wz_progress_fraction(wezk_context *ctx, const char *stage, double done)
{
    const uint64_t parts = 10000;
    return wz_progress(ctx, stage, (uint64_t)(done * (double)parts), parts);
}

void wz_log(wezk_context *ctx, const char *format, ...)
{
    if (!ctx->log) return;
    char line[sizeof ctx->error.message];
    va_list args;
    va_start(args, format);
    vsnprintf(line, sizeof line, format, args);
    va_end(args);
    ctx->log(ctx->log_user, line);
}

void wezk_set_random(wezk_context *ctx, wezk_random_fn random, void *user)
{
    ctx->random = random;
    ctx->random_user = user;
}

wezk_status wz_random(wezk_context *ctx, void *out, size_t length)
{
    if (ctx->random ? ctx->random(ctx->random_user, out, length) : wz_system_random(out, length))
        return WEZK_OK;
    return wz_fail(&ctx->error, WEZK_ERR_IO, "the random generator failed: %s",
                   ctx->random ? "the callback returned false" : strerror(errno));
}
