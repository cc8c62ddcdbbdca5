/* The public calls over the trace recorder. */
#include <wezk/unstable.h>

#include "base/memory.h"
#include "base/sink.h"
#include "context/context.h"

static wezk_status stop(wezk_context *ctx)
{
    wz_stage(ctx, NULL);
    /* Waiting reads the timestamps that are outstanding. A device that a job found lost has none.
     */
    wezk_status status = ctx->gpu && wz_gpu_lost(ctx->gpu) ? WEZK_OK : wezk_wait(ctx);
    ctx->trace.recording = false;
    return status;
}

void wezk_trace_start(wezk_context *ctx)
{
    if (ctx->trace.recording)
        (void)stop(ctx); /* A lost device is reported again by the next job. */
    wz_trace_start(&ctx->trace);
}

static wezk_event publish(const wz_event *event)
{
    static const wezk_track tracks[] = {[WZ_TRACK_HOST] = WEZK_TRACK_HOST,
                                        [WZ_TRACK_GPU] = WEZK_TRACK_GPU,
                                        [WZ_TRACK_COMPILE] = WEZK_TRACK_COMPILE};
    return (wezk_event){.track = tracks[event->track],
                        .stage = event->stage,
                        .name = event->name,
                        .start = event->start,
                        .duration = event->duration};
}

wezk_status wezk_trace_events(wezk_context *ctx, const wezk_event **events, size_t *count)
{
    wezk_status status = stop(ctx);
    wz_free(ctx->events);
    *events = ctx->events = wz_alloc(ctx->trace.count, sizeof *ctx->events);
    *count = ctx->events ? ctx->trace.count : 0;
    for (size_t i = 0; i < *count; i++) ctx->events[i] = publish(&ctx->trace.events[i]);
    return ctx->events ? status : wz_out_of_memory(&ctx->error, "the trace");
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
