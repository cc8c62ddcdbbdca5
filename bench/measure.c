/* Figures: taking them and printing them. */
#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bench.h"

void bench_text(bench_run *bench, const char *key, const char *value)
{
    if (!bench->json) {
        printf("  %-44s %s\n", key, value);
        return;
    }
    printf(", \"%s\": \"", key);
    for (const unsigned char *c = (const unsigned char *)value; *c; c++)
        printf(*c < ' ' || *c == '"' || *c == '\\' ? "\\u%04x" : "%c", *c);
    putchar('"');
}

void bench_number(bench_run *bench, const char *key, double value)
{
    if (!isfinite(value)) return;
    printf(bench->json ? ", \"%s\": " : "  %-44s ", key);
    printf(value >= 1000 ? "%.0f" : "%.4g", value);
    if (!bench->json) putchar('\n');
}

bool bench_warming(bench_warm_up *w)
{
    if (w->turns++ == 0) return true;
    const wezk_adapter *adapter = wezk_adapter_in_use(w->bench->ctx);
    if (!adapter || adapter->kind == WEZK_ADAPTER_SOFTWARE) return false;
    /* Counted from the end of the first turn, which may have compiled kernels. */
    if (w->turns == 2) w->end = wz_now() + (w->first ? 1 : 0.02);
    return wz_now() < w->end && wezk_wait(w->bench->ctx) == WEZK_OK;
}

static int compare(const void *a, const void *b)
{
    double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

double bench_median(double *values, size_t count)
{
    qsort(values, count, sizeof *values, compare);
    return values[count / 2];
}

wezk_status bench_gpu_seconds(bench_run *bench, double *seconds)
{
    const wezk_event *events, *first = NULL;
    size_t count;
    wezk_status status = wezk_trace_events(bench->ctx, &events, &count);
    *seconds = 0;
    for (size_t i = 0; i < count; i++) {
        if (events[i].track != WEZK_TRACK_GPU) continue;
        if (!first) first = &events[i];
        *seconds = events[i].start + events[i].duration - first->start;
    }
    if (!first) *seconds = NAN; /* The adapter has no timestamps. */
    return status;
}

static void report_step(bench_run *bench, const char *prefix, const char *name, double seconds)
{
    char key[128];
    snprintf(key, sizeof key, "%s_%s_ms", prefix, name);
    for (char *c = key; *c; c++) *c = isalnum((unsigned char)*c) ? (char)tolower(*c) : '_';
    bench_number(bench, key, 1e3 * seconds);
}

/* Add up the events of one track by stage or by name, in the order that each first appears. */
static void report_totals(bench_run *bench, const char *prefix, const wezk_event *events,
                          size_t count, wezk_track track, bool by_stage)
{
    enum { MAX_STEPS = 64 };
    const char *names[MAX_STEPS];
    double totals[MAX_STEPS] = {0};
    size_t steps = 0;
    for (size_t i = 0; i < count; i++) {
        const char *name = by_stage ? events[i].stage : events[i].name;
        size_t step = 0;
        while (step < steps && strcmp(names[step], name) != 0) step++;
        if (events[i].track != track || step == MAX_STEPS) continue;
        if (step == steps) names[steps++] = name;
        totals[step] += events[i].duration;
    }
    for (size_t step = 0; step < steps; step++)
        report_step(bench, prefix, names[step], totals[step]);
}

wezk_status bench_profile(bench_run *bench)
{
    const wezk_event *events;
    size_t count;
    wezk_status status = wezk_trace_events(bench->ctx, &events, &count);
    report_totals(bench, "host", events, count, WEZK_TRACK_HOST, true);
    report_totals(bench, "gpu", events, count, WEZK_TRACK_GPU, true);
    report_totals(bench, "kernel", events, count, WEZK_TRACK_GPU, false);
    return status;
}
