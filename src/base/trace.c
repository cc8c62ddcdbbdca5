#include "base/trace.h"

#include "base/bits.h"
#include "base/memory.h"
#include "base/os/system.h"

enum { MAX_EVENTS = 1 << 20 };

void wz_trace_start(wz_trace *trace)
{
    trace->recording = true;
    trace->origin = wz_now();
    trace->stage = NULL;
    trace->count = 0;
}

void wz_trace_free(wz_trace *trace)
{
    wz_free(trace->events);
    *trace = (wz_trace){0};
}

void wz_trace_stage(wz_trace *trace, const char *stage)
{
    if (!trace->recording) return;
    double now = wz_now();
    if (trace->stage)
        wz_trace_add(trace, (wz_event){.track = WZ_TRACK_HOST,
                                       .stage = trace->stage,
                                       .name = trace->stage,
                                       .start = trace->stage_start,
                                       .duration = now - trace->stage_start});
    trace->stage = stage;
    trace->stage_start = now;
}

void wz_trace_add(wz_trace *trace, wz_event event)
{
    if (!trace->recording || trace->count == MAX_EVENTS) return;
    if (trace->count == trace->capacity) {
        size_t capacity = wz_max(2 * trace->capacity, 256);
        wz_event *events = wz_resize(trace->events, capacity, sizeof *events);
        if (!events) return;
        trace->events = events;
        trace->capacity = capacity;
    }
    if (!event.stage) event.stage = "other";
    event.start -= trace->origin;
    trace->events[trace->count++] = event;
}

/* Whole nanoseconds with an exponent: a decimal point would follow the caller's locale. */
static long long nanoseconds(double seconds)
{
    return (long long)(seconds * 1e9);
}

void wz_trace_json(const wz_trace *trace, wz_text *out)
{
    static const char *const tracks[] = {"host", "GPU", "pipeline builds"};
    wz_text_append(out, "{\"traceEvents\":[");
    for (size_t i = 0; i < WZ_COUNT(tracks); i++)
        wz_text_printf(out,
                       "%s\n{\"ph\":\"M\",\"name\":\"process_name\",\"pid\":%zu,"
                       "\"args\":{\"name\":\"%s\"}}",
                       i ? "," : "", i + 1, tracks[i]);
    for (size_t i = 0; i < trace->count; i++) {
        const wz_event *event = &trace->events[i];
        /* Builds overlap, so each gets a row of its own. */
        size_t row = event->track == WZ_TRACK_COMPILE ? i : 0;
        wz_text_printf(out,
                       ",\n{\"ph\":\"X\",\"name\":\"%s\",\"cat\":\"%s\",\"pid\":%d,\"tid\":%zu,"
                       "\"ts\":%llde-3,\"dur\":%llde-3}",
                       event->name, event->stage, (int)event->track + 1, row,
                       nanoseconds(event->start), nanoseconds(event->duration));
    }
    wz_text_append(out, "\n]}\n");
}
