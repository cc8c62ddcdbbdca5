/* The context: what every job shares, and the choice of engine for each. */
#ifndef WZ_CONTEXT_CONTEXT_H
#define WZ_CONTEXT_CONTEXT_H

#include <wezk/buffer.h>

#include "gpu/speeds.h"
#include "gpu/workspace.h"

enum { WZ_MAX_ADAPTERS = 32, WZ_MAX_GAUGES = 8 };

/* A sample of one kind of work for the CPU: some microseconds of it, on one thread. */
typedef void wz_cpu_gauge(const void *argument);

struct wezk_context {
    wezk_options options;
    wz_tuning tuning;
    wz_error error;
    wz_pool *pool;
    const struct wezk_crew *crew; /* NULL unless the caller has set one */
    wz_trace trace;
    struct wezk_event *events; /* what wezk_trace_events has handed out */

    wz_gpu *gpu;            /* NULL until a job needs it */
    wz_workspace workspace; /* for calls that have no object of their own */
    bool no_hardware;       /* auto could not open a GPU, or it has given wrong products */
    double seconds_lost;    /* what auto's CPU jobs so far would have saved on an open GPU */
    wz_speeds speeds;       /* from the record of an adapter that auto has left closed */
    struct {
        wz_cpu_gauge *gauge;
        double seconds;
    } gauged[WZ_MAX_GAUGES];

    /* Set when an engine is chosen or fails, and by each job on a key or bases, which keep theirs.
     */
    wezk_engine last_engine;

    wezk_adapter adapters[WZ_MAX_ADAPTERS];
    const wezk_adapter *adapter_list[WZ_MAX_ADAPTERS];

    wezk_progress_fn progress;
    wezk_log_fn log;
    wezk_random_fn random;
    void *progress_user, *log_user, *random_user;
};

/* The rough size of a job, or of all the jobs expected of an object such as a key. */
typedef struct {
    const char *what;   /* for the log: "the key", "the MSM" */
    double cpu_seconds; /* on one thread, by a gauge; the choice divides it among the pool's */
    wz_work gpu;
    uint64_t gpu_bytes; /* that an object would like to hold; its plan needs the device's room */
    bool needs_gpu;     /* it names a device buffer */
} wz_estimate;

/* The seconds that a gauge takes here. Finding that out takes a third of a millisecond. */
double wz_time_gauge(wz_cpu_gauge *gauge, const void *argument);

/* The same for an estimate: timed only once, and 0 if the context has no choice of engine. */
double wz_gauge_cpu(wezk_context *ctx, wz_cpu_gauge *gauge, const void *argument);

/* 1 treats every job as large: `auto` tries the GPU, and a key asks for its free memory. */
extern const wz_knob wz_knob_eager;

/* Open ctx->gpu unless it is open: the caller's own device if its handles are given, and otherwise
 * the adapter that the options name.
 */
wezk_status wz_open_gpu(wezk_context *ctx, void *given_adapter, void *given_device);

/* Choose the engine, opening the GPU if need be. `*gpu` is NULL for the CPU. */
wezk_status wz_choose_engine(wezk_context *ctx, wz_gpu **gpu, wz_estimate estimate);

/* Whether a job that ended with `status` on the GPU should be done again on the CPU, which is so
 * when `auto` chose a GPU that then failed or had no room. */
bool wz_fall_back(wezk_context *ctx, const char *what, wezk_status status);

/* For the destroy function of an object that has used the GPU. This wipes and frees its workspace,
 * and the context's own working memory, which its data may have passed through. */
void wz_release_working_memory(wezk_context *ctx, wz_workspace *workspace);

/* Name the step that the host is in, for the trace; NULL when the public call ends. */
static inline void wz_stage(wezk_context *ctx, const char *stage)
{
    wz_trace_stage(&ctx->trace, stage);
}

/* Tell the caller's callback. Returns WEZK_OK or WEZK_ERR_CANCELLED. */
wezk_status wz_progress(wezk_context *ctx, const char *stage, uint64_t done, uint64_t total);

/* The same for work with no natural unit, of which a fraction from 0 to 1 is done. */
wezk_status wz_progress_fraction(wezk_context *ctx, const char *stage, double done);

/* The fractions of a stage between which one of its steps lies. Zeroed, it reports nothing. */
typedef struct {
    const char *stage;
    double from, to;
} wz_stretch;

/* Report that a fraction of that step is done. */
static inline wezk_status wz_progress_in(wezk_context *ctx, wz_stretch stretch, double done)
{
    if (!stretch.stage) return WEZK_OK;
    return wz_progress_fraction(ctx, stretch.stage, stretch.to * done + stretch.from * (1 - done));
}

void wz_log(wezk_context *ctx, const char *format, ...) WZ_PRINTF(2, 3);

/* Secret uniform bytes, from the caller's generator or the system's. */
wezk_status wz_random(wezk_context *ctx, void *out, size_t length);

/* Copy a caller's option struct, from this release or another, over a zeroed one of ours. NULL
 * gives the defaults. A later release's struct is accepted if all that we do not know is zero.
 * A new member must start at or past the struct's old size, since padding may hold anything. */
wezk_status wz_read_options(wz_error *error, void *ours, size_t our_size, const void *theirs);

/* Check an array argument of `length` bytes, called `name` in messages. `*span` gets its part of a
 * device buffer, rounded up to a multiple of 4, or a NULL buffer if it is in host memory. */
wezk_status wz_check_input(wezk_context *ctx, wz_span *span, wezk_input input, uint64_t length,
                           const char *name);
wezk_status wz_check_output(wezk_context *ctx, wz_span *span, wezk_output output, uint64_t length,
                            const char *name);

#endif
