/* Figures: taking them and printing them. */
#include <ctype.h>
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
    printf(bench->json ? ", \"%s\": " : "  %-44s ", key);
    printf(value >= 1000 ? "%.0f" : "%.4g", value);
    if (!bench->json) putchar('\n');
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
    return status;
}

static bool same_step(const wezk_event *a, const wezk_event *b)
{
    return a->track == b->track && strcmp(a->name, b->name) == 0;
}

static void report_step(bench_run *bench, const wezk_event *event, double seconds)
{
    static const char *const tracks[] = {"host", "gpu", "build"};
    char key[128];
    snprintf(key, sizeof key, "%s_%s_ms", tracks[event->track], event->name);
    for (char *c = key; *c; c++) *c = isalnum((unsigned char)*c) ? (char)tolower(*c) : '_';
    bench_number(bench, key, 1e3 * seconds);
}

wezk_status bench_profile(bench_run *bench)
{
    const wezk_event *events;
    size_t count;
    wezk_status status = wezk_trace_events(bench->ctx, &events, &count);
    for (size_t i = 0; i < count; i++) {
        size_t first = 0;
        while (!same_step(&events[first], &events[i])) first++;
        if (first < i) continue;
        double seconds = 0;
        for (size_t j = i; j < count; j++)
            if (same_step(&events[i], &events[j])) seconds += events[j].duration;
        report_step(bench, &events[i], seconds);
    }
    return status;
}

/* SplitMix64 */
uint64_t bench_random(uint64_t *state)
{
    uint64_t z = *state += 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return z ^ z >> 31;
}

void bench_random_bytes(uint64_t *state, void *out, size_t length)
{
    for (size_t done = 0; done < length; done += 8) {
        uint64_t word = bench_random(state);
        if (length - done >= 8)
            memcpy((char *)out + done, &word, 8);
        else
            memcpy((char *)out + done, &word, length - done);
    }
}
