/* The state behind gpu.h. Only src/gpu/ includes this. */
#ifndef WZ_GPU_DEVICE_H
#define WZ_GPU_DEVICE_H

#include "base/os/process.h"
#include "base/os/thread.h"
#include "gpu/backend.h"
#include "gpu/speeds.h"
#include "gpu/tiers.h"
#include "gpu/workspace.h"

enum {
    WZ_MAX_SUBJECTS = 32, /* four for each curve */
    WZ_UPLOAD_SLOTS = 16,
    WZ_DOWNLOAD_SLOTS = 8,
    WZ_HELD_DISPATCHES = 32,
    WZ_BIND_GROUPS = 512 /* that are kept; a proof from a resident key has under 100 */
};

struct wz_buffer {
    wz_memory *memory;
    uint64_t length;
    const char *label;
    wz_buffer *next; /* among the slices of a workspace's part */
};

struct wz_kernel {
    char name[WZ_KERNEL_NAME];
    const char *label; /* for the trace, which may outlive a kernel that is not in the cache */
    wz_bindings layout;
    wz_pipeline *pipeline; /* NULL while it compiles, and if that failed */
    wz_kernel *next;       /* in the cache */

    wz_backend *backend;
    wz_text text; /* kept until it has compiled */
    wz_error error;
    enum { WZ_COMPILING, WZ_COMPILED, WZ_SETTLED } state;
    wz_thread thread;
    wz_process maker; /* in which that thread runs */
    wz_event build;
};

typedef struct {
    wz_memory *memory;
    size_t capacity;
    void *out; /* of a download */
    size_t length;
    bool is_result; /* the download is a job's, and counts among the arrivals */
} wz_staging;

/* A dispatch's two uniform bindings, as they lie on the device. */
typedef struct {
    uint8_t params[WZ_MAX_PARAMS];
    uint32_t grid[WZ_BINDING_ALIGN / sizeof(uint32_t)];
} wz_uniforms;

typedef struct {
    const wz_kernel *kernel; /* NULL once it is forgotten */
    wz_range storage[WZ_MAX_BINDINGS];
    wz_bind_group *group;
} wz_bind_entry;

typedef struct {
    wz_memory *memory; /* the device's copy of `uniforms`, of which the first `written` are there */
    wz_uniforms uniforms[WZ_BIND_GROUPS];
    wz_bind_entry entries[WZ_BIND_GROUPS];
    unsigned used, written, last;
} wz_bind_cache;

/* Upload slots that have been filled, and are waiting for a dispatch to be copied beside. */
typedef struct {
    wz_kernel *kernel;
    wz_range to;
    size_t piece_bytes;
    unsigned count;
    wz_staging *slots[WZ_MAX_BINDINGS - 1];
} wz_prefetch;

typedef struct {
    wz_dispatch dispatch;
    uint8_t params[WZ_MAX_PARAMS];
    unsigned turn; /* its place in its strand */
} wz_held_dispatch;

typedef struct {
    bool open;
    unsigned count, turn;
    wz_held_dispatch held[WZ_HELD_DISPATCHES];
} wz_strands;

typedef struct {
    wz_tier forced; /* by the override, or 0 */
    bool fused;     /* f64 may be used, and has passed its known-answer test */
    wz_target targets[WZ_TIER_F64 + 1];
    struct {
        const char *subject;
        wz_tier tier;
    } settled[WZ_MAX_SUBJECTS];
    size_t count;
    char text[256]; /* for wz_gpu_tiers */
} wz_tiers;

struct wz_gpu {
    wz_gpu_options options;
    wz_backend *backend;
    wz_device_facts facts;
    wz_tiers tiers;
    wz_speeds speeds;
    wezk_status status; /* the first failure of this job */
    wz_error failure;
    bool lost;

    uint64_t held, peak; /* bytes in buffers: now, and at most so far */
    uint64_t room;       /* what `held` may grow to, as far as is known; 0 if nothing is */
    uint64_t refusal;    /* for wz_gpu_take_refusal */
    bool surveyed;       /* the system has been asked for the free memory */
    wz_workspace *workspaces;
    const wz_workspace *running; /* the one that the job under way has fitted, if any */
    wz_span spare[2];            /* bound in place of an empty span, for reading and for writing */
    wz_kernel *kernels;

    /* The ring of uploads uses only as many slots as the time spent waiting for one has paid for.
     */
    wz_staging uploads[WZ_UPLOAD_SLOTS];
    unsigned next_upload;
    double upload_waiting; /* seconds */
    bool upload_was_split; /* in this job, for want of slots */
    wz_prefetch prefetch;

    /* The ring of downloads, where piece n uses slot n modulo its size. The counts are of pieces
     * asked for, pieces dealt with even if they failed, and bytes written to the host. */
    wz_staging downloads[WZ_DOWNLOAD_SLOTS];
    uint64_t requested, delivered, arrivals;

    wz_bind_cache bind_cache;
    wz_strands strands;
    uint64_t cost; /* of the work recorded since the last submission */

    /* The likely cost of this job's dispatches so far, and as it was at each milestone. */
    double work, milestones[WZ_MILESTONES];
    unsigned marked, reached;

    /* Dispatches whose timestamps have not been read; the first `timed_sent` are submitted. */
    wz_event timed[WZ_MAX_TIMESTAMPS / 2];
    unsigned timed_count, timed_sent;
};

/* Remember a failure, unless there already is one. */
void wz_gpu_fail(wz_gpu *gpu, wezk_status status, const char *format, ...) WZ_PRINTF(3, 4);

/* Make any failure of the back end the job's own, so that the back end can submit again. False if
 * the device is lost.
 */
bool wz_gpu_recover(wz_gpu *gpu);

/* Memory from the back end, or NULL after recording why not. */
wz_memory *wz_gpu_memory(wz_gpu *gpu, wz_memory_kind kind, uint64_t length, const char *label);

/* Queue and submit the zeroing of a buffer, even after a failure, unless the device is lost. */
void wz_gpu_wipe(wz_gpu *gpu, const wz_buffer *buffer);

/* Check a span and turn it into a range. False if it is empty or work has failed. */
bool wz_gpu_range(wz_gpu *gpu, wz_range *range, wz_span span);

/* Wait for a kernel to compile. False if it did not. */
bool wz_gpu_kernel_ready(wz_gpu *gpu, wz_kernel *kernel);

/* The bind group for a dispatch, from the cache, or NULL after recording why not. This may submit.
 * Its uniforms reach the device with the next wz_gpu_write_uniforms. */
wz_bind_group *wz_gpu_bind_group(wz_gpu *gpu, const wz_kernel *kernel, const wz_range *storage,
                                 const wz_uniforms *uniforms);
void wz_gpu_write_uniforms(wz_gpu *gpu);

/* Release the bind groups that would keep a kernel or a buffer alive. */
void wz_gpu_forget_kernel(wz_gpu *gpu, const wz_kernel *kernel);
void wz_gpu_forget_memory(wz_gpu *gpu, const wz_memory *memory);

/* Release them all, while no work is recorded. */
void wz_gpu_forget_bind_groups(wz_gpu *gpu);

/* Do that at any time, and wipe the device's copy of their parameters, which may hold a key. */
void wz_gpu_wipe_uniforms(wz_gpu *gpu);

/* Add a dispatch to the open strand. */
void wz_gpu_hold(wz_gpu *gpu, const wz_dispatch *dispatch);

/* Record a dispatch of at most 65,535 workgroups, whose ranges have been checked. */
void wz_gpu_record(wz_gpu *gpu, const wz_kernel *kernel, const wz_range *storage,
                   const wz_uniforms *uniforms, uint32_t groups);

/* Record and submit the copying of any pieces that wz_gpu_prefetch has left. */
void wz_gpu_fetch_pieces(wz_gpu *gpu);
extern const wz_shader wz_fetch_shader;

uint64_t wz_gpu_download_range(wz_gpu *gpu, void *out, size_t length, wz_range from,
                               bool is_result);

/* Wait for the downloads up to a ticket, and copy each to its place. */
void wz_gpu_deliver(wz_gpu *gpu, uint64_t ticket);

/* Go back to the first slots of the rings. This is for the end of a job, when no download is under
 * way; any that were not delivered are forgotten. */
void wz_gpu_rewind_staging(wz_gpu *gpu);

/* The timestamp for a dispatch that is about to be recorded, or WZ_UNTIMED. */
int wz_gpu_time(wz_gpu *gpu, const wz_kernel *kernel);

/* Note the time at which the timed dispatches so far were submitted. */
void wz_gpu_mark_sent(wz_gpu *gpu);

/* Wait for the timed dispatches and add them to the trace. */
void wz_gpu_collect_times(wz_gpu *gpu);

/* Whether the f64 tier could be used, if the device passes its test. */
bool wz_gpu_wants_f64(const wz_gpu *gpu);

/* `*fused` is whether that is so and the device has passed. Failing it is no error. */
wezk_status wz_gpu_self_test(wz_gpu *gpu, bool *fused);

/* Take the device's speeds from its record. If this returns false, the gauges have begun to
 * compile, and wz_gpu_measure should follow. That fails only if it finds the device lost. */
bool wz_gpu_recall_speeds(wz_gpu *gpu);
wezk_status wz_gpu_measure(wz_gpu *gpu);
void wz_gpu_list_gauges(wz_catalogue *catalogue);

/* What a dispatch's cost counts, a second; 0 if that is not known. */
double wz_gpu_multiplication_rate(const wz_gpu *gpu);

/* Fails if an override asks for a tier that the device cannot have. */
wezk_status wz_gpu_start_tiers(wz_gpu *gpu, bool fused);

#endif
