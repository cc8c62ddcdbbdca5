/* The device seam: everything that the rest of the library knows about a GPU.
 *
 * Work is queued, and runs in the order it was queued. The queueing calls return nothing: the first
 * failure is remembered, later work is dropped, and wz_gpu_await, wz_gpu_send or wz_gpu_finish
 * reports it. So a run of dispatches needs no checks between them, and a buffer or kernel that
 * could not be made is NULL and may be passed on like any other.
 *
 * Every public call that queues work ends with wz_gpu_finish or wz_gpu_send, on every path. */
#ifndef WZ_GPU_GPU_H
#define WZ_GPU_GPU_H

#include "base/source.h"
#include "base/trace.h"
#include "gpu/shader/shader.h"

enum {
    WZ_MAX_BINDINGS = 8,   /* storage buffers in a kernel, WebGPU's default limit */
    WZ_MAX_PARAMS = 256,   /* bytes */
    WZ_BINDING_ALIGN = 256 /* of a binding's offset */
};

typedef struct wz_gpu wz_gpu;
typedef struct wz_buffer wz_buffer;
typedef struct wz_kernel wz_kernel;

/* Bytes of a buffer. Offset and length are multiples of 4. */
typedef struct {
    wz_buffer *buffer;
    uint64_t offset, length;
} wz_span;

static inline wz_span wz_span_part(wz_span span, uint64_t offset, uint64_t length)
{
    return (wz_span){.buffer = span.buffer, .offset = span.offset + offset, .length = length};
}

/* ---- Opening ---- */

/* At most `capacity` adapters, best first. */
size_t wz_gpu_adapters(wezk_adapter *adapters, size_t capacity);

typedef struct {
    uint32_t adapter;
    bool portable, hardware_only;
    uint64_t budget;  /* bytes; 0 leaves it to what the device has room for */
    bool will_survey; /* wz_gpu_survey_memory will follow, so opening gets ready for it */
    /* Unless it is NULL, this is shown the adapter first, and may decline to have it opened. */
    bool (*is_wanted)(void *user, const wezk_adapter *adapter);
    void *user;
    /* These four outlive the device. Failures are described in `error`. */
    wz_error *error;
    wz_pool *pool;
    wz_trace *trace;
    const wz_tuning *tuning;
    void *given_adapter, *given_device; /* wgpu-native's handles, to use instead of `adapter` */
} wz_gpu_options;

/* Open an adapter, put it through the known-answer test and learn its speeds. `*gpu` is set before
 * that starts, for wz_gpu_report, and is NULL again after a failure. An adapter that is not wanted
 * gives WEZK_ERR_CANCELLED. */
wezk_status wz_gpu_open(wz_gpu **gpu, const wz_gpu_options *options);
void wz_gpu_close(wz_gpu *gpu);

const wezk_adapter *wz_gpu_adapter(const wz_gpu *gpu);
const wz_target *wz_gpu_target(const wz_gpu *gpu);
uint64_t wz_gpu_peak_memory(const wz_gpu *gpu);

/* wgpu-native's handles, or NULL with another back end. */
void *wz_gpu_device_handle(const wz_gpu *gpu);
void *wz_gpu_buffer_handle(const wz_buffer *buffer);

/* Pass on an error or a loss that the callbacks of a caller's own device have reported. This may be
 * called from any thread. */
void wz_gpu_report(wz_gpu *gpu, bool lost, const char *message, size_t length);

/* The log of how many items of `item_bytes` make a slice of a large array: what fits a binding, but
 * no more than `most`, unless tuning asks for another size. */
unsigned wz_gpu_slice_log(const wz_gpu *gpu, size_t item_bytes, unsigned most);

/* ---- Memory. What a job needs only while it runs belongs in a workspace: see workspace.h. ---- */

/* The bytes that jobs should plan to stay within, or 0 for no limit. It is the options' budget, or
 * the device's room where that is known and is less. Only the first is enforced. */
uint64_t wz_gpu_budget(const wz_gpu *gpu);

/* Between jobs, for one that will hold about so many bytes: learn the device's room from the
 * system, or else forget it. A budget in the options stands in for that, and a small job does not
 * wait for the first answer. */
void wz_gpu_survey_memory(wz_gpu *gpu, uint64_t bytes);
bool wz_is_worth_a_survey(uint64_t bytes);

/* If the device has refused memory since the last call, the bytes that were too many; else 0. */
uint64_t wz_gpu_take_refusal(wz_gpu *gpu);

/* Replace what is known of the device's room, and return the old figure. */
uint64_t wz_gpu_set_room(wz_gpu *gpu, uint64_t bytes);

/* A new buffer of zeros, with `length` rounded up to a multiple of 4. `label` is not copied. */
wz_span wz_gpu_alloc(wz_gpu *gpu, uint64_t length, const char *label);

/* Wipe and release a span's buffer once the work queued so far is done, and zero the span. */
void wz_gpu_free(wz_gpu *gpu, wz_span *span);

/* Between jobs: wipe and free the staging buffers, which uploads and downloads pass through, and
 * wipe the kernels' parameters. */
void wz_gpu_drop_staging(wz_gpu *gpu);

/* ---- Queueing ---- */

void wz_gpu_clear(wz_gpu *gpu, wz_span span);

/* Copy from.length bytes between different buffers. */
void wz_gpu_copy(wz_gpu *gpu, wz_span to, wz_span from);

/* Send all of `from` to the start of `to` through the staging ring, with zeros up to a multiple of
 * 4. The source is read before this returns, in pieces that start at multiples of `unit` bytes
 * (itself a multiple of 4), while the GPU gets on with earlier work. The memory that its read
 * function is given is very slow to read back, so that should only write to it. */
void wz_gpu_upload(wz_gpu *gpu, wz_span to, const wz_source *from, size_t unit);

/* Begin an upload whose bytes cross the bus while the next dispatch runs, which must be a long one
 * that does not use `to`. Returns how many bytes, from the start, it has taken on; perhaps none.
 * The rest are the caller's to upload after that dispatch. `unit` and the length are multiples
 * of 16. */
uint64_t wz_gpu_prefetch(wz_gpu *gpu, wz_span to, const wz_source *from, size_t unit);
bool wz_gpu_can_prefetch(const wz_gpu *gpu);

/* wz_gpu_upload from host memory. */
void wz_gpu_write(wz_gpu *gpu, wz_span to, const void *data, size_t length);

/* Fetch the first `length` bytes of `from`. They are in `out` once wz_gpu_await has been given the
 * ticket, or a later one, or after wz_gpu_finish. */
uint64_t wz_gpu_download(wz_gpu *gpu, void *out, size_t length, wz_span from);

/* A count of the bytes that downloads have written to host memory. They arrive in order, in pieces
 * of 8 MiB, and even in a job that then fails they are right. A trace's timestamps do not count. */
uint64_t wz_gpu_arrivals(const wz_gpu *gpu);

/* A kernel, from the device's cache. A new one compiles on a thread of its own, so ask for all of
 * a job's kernels before dispatching the first. `variant` may be NULL. */
wz_kernel *wz_gpu_kernel(wz_gpu *gpu, const wz_shader *shader, const wz_variant *variant);

/* Compile text that does not come from us, outside the cache, and wait for it. If it is rejected
 * this returns WEZK_ERR_ARGUMENT with the compiler's message, and the device stays usable. */
wezk_status wz_gpu_compile(wz_gpu *gpu, wz_kernel **kernel, const wz_shader *shader,
                           const wz_variant *variant);
void wz_gpu_release(wz_gpu *gpu, wz_kernel *kernel);

typedef struct {
    wz_kernel *kernel;
    uint64_t groups;    /* below 2^32; any number, since large dispatches are split */
    const void *params; /* for binding 0; copied */
    size_t params_size;
    /* Bindings 1 and up. WebGPU does not let one buffer be both a written and a read-only binding.
     * A binding that this dispatch never touches may be empty. */
    wz_span bindings[WZ_MAX_BINDINGS];
    /* Roughly the multiplications in one workgroup, if that is over a million or so. It keeps each
     * submission short enough for the system's watchdog. */
    uint64_t cost;
    double idle; /* the fraction of that cost which the data is likely not to need */
} wz_dispatch;

#define WZ_PARAMS(value) &(value), sizeof(value)

/* wz_gpu_dispatch with the members of a wz_dispatch as arguments, in order:
 * wz_gpu_run(gpu, kernel, groups, WZ_PARAMS(params), {first, second}) */
#define wz_gpu_run(gpu, ...) wz_gpu_dispatch(gpu, &(wz_dispatch){.kernel = __VA_ARGS__})
void wz_gpu_dispatch(wz_gpu *gpu, const wz_dispatch *dispatch);

/* Chains of dispatches that may run side by side, which pays if each is too small to fill the
 * device. wz_gpu_strand begins another chain, and wz_gpu_join_strands queues them all: the first
 * dispatch of each, then the second, and so on. Until then nothing else may be queued. No strand
 * may write a buffer that another uses. */
void wz_gpu_strand(wz_gpu *gpu);
void wz_gpu_join_strands(wz_gpu *gpu);

/* Start the queued work without waiting for it. */
void wz_gpu_submit(wz_gpu *gpu);

/* ---- Waiting ---- */

/* Whether queued work has failed, so that a long loop can stop early. */
bool wz_gpu_failed(const wz_gpu *gpu);

/* Whether an earlier job found the device lost, which is final. */
bool wz_gpu_lost(const wz_gpu *gpu);

/* To report a long job's progress once all of it is queued: wait for its next *milestone*, and give
 * the fraction of its work that is then done. They are a submission apart, so a short job has none.
 * False if there are no more. */
bool wz_gpu_reach_milestone(wz_gpu *gpu, double *done);

/* Wait for a download, and for no later work. */
wezk_status wz_gpu_await(wz_gpu *gpu, uint64_t ticket);

/* End a job: wait for all its work and return `status`, or if that is WEZK_OK, the first failure.
 * The failure is then forgotten, unless the device is lost. */
wezk_status wz_gpu_finish(wz_gpu *gpu, wezk_status status);

/* End a job as wz_gpu_finish does, but wait only for its downloads: for a job whose result stays on
 * the device. */
wezk_status wz_gpu_send(wz_gpu *gpu, wezk_status status);

#endif
