/* The public calls over the trace recorder. */
#include "base/sink.h"
#include "context/context.h"

static wezk_status stop(wezk_context *ctx)
{
    wz_stage(ctx, NULL);
    wezk_status status = wezk_wait(ctx); /* This reads the timestamps that are outstanding. */
    ctx->trace.recording = false;
    return status;
}

void wezk_trace_start(wezk_context *ctx)
{
    if (ctx->trace.recording)
        (void)stop(ctx); /* A lost device is reported again by the next job. */
    wz_trace_start(&ctx->trace);
}

wezk_status wezk_trace_events(wezk_context *ctx, const wezk_event **events, size_t *count)
{
    wezk_status status = stop(ctx);
    *events = ctx->trace.events;
    *count = ctx->trace.count;
    return status;
}

wezk_status wezk_trace_write(wezk_context *ctx, wezk_sink out)
{
    wezk_status status = stop(ctx);
    if (status != WEZK_OK) return status;
    wz_text json = {0};
    wz_trace_json(&ctx->trace, &json);
    status = wz_write_text(&ctx->error, out, &json);
    wz_text_free(&json);
    return status;
}
