/* What every part of wezk shares: status codes, the context, devices, and ways to pass data.
 *
 * Conventions
 *   - Arguments come in the order context, outputs, inputs; a length follows its pointer. A call
 *     with no context starts with the object that it works on, whose context explains a failure.
 *   - An option struct starts with its own size. Set that, leave the rest zero, and it holds the
 *     defaults; NULL does the same.
 *   - A call that makes an object sets its handle to NULL on failure, and every destroy function
 *     accepts NULL. Destroy a context's objects before the context.
 *   - While a progress callback is set, any call that returns a status may be cancelled.
 *   - Later releases may add values to any enum, so treat an unknown status as a failure. A value
 *     named _ROOM is never used: it keeps the others within the type's range in C++.
 *   - Messages, log lines and the names of stages are for people, and may change.
 *   - The library never prints, exits or aborts, and has no global state. wgpu-native can abort
 *     when host memory runs out or a device dies in mid-call (see wezk_catch_gpu_aborts), and
 *     writing to a closed pipe raises SIGPIPE unless the program ignores it.
 *
 * Threads: a context and the objects made from it belong to one thread at a time. Separate contexts
 * are independent. Callbacks run on the calling thread and must not call into the same context.
 * A child of fork makes its own context. It may destroy those that it inherits, and their objects;
 * any other call on them finds the GPU lost, and has one thread.
 */
#ifndef WEZK_CORE_H
#define WEZK_CORE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__)
#define WEZK_API __attribute__((visibility("default")))
#define WEZK_MUST_USE __attribute__((warn_unused_result))
#else
#define WEZK_API
#define WEZK_MUST_USE
#endif

#ifdef __cplusplus
extern "C" {
#endif

#define WEZK_VERSION "0.1.0"

/* The version of the library in use, which may be later than WEZK_VERSION. */
WEZK_API const char *wezk_version(void);

typedef enum {
    WEZK_OK = 0,
    WEZK_ERR_ARGUMENT = 1,  /* the call breaks its contract or a stated limit */
    WEZK_ERR_FORMAT = 2,    /* the data is damaged, out of range or of another kind */
    WEZK_ERR_INVALID = 3,   /* the data is well formed, but a proof or check does not hold */
    WEZK_ERR_IO = 4,        /* a file, a callback or the system's random generator failed */
    WEZK_ERR_MEMORY = 5,    /* host memory or the GPU memory budget ran out */
    WEZK_ERR_DEVICE = 6,    /* no usable GPU, or it failed */
    WEZK_ERR_CANCELLED = 7, /* the progress callback asked to stop */
    WEZK_ERR_INSECURE = 8,  /* anyone can forge proofs for the key; see wezk_options.insecure */
    WEZK_STATUS_ROOM = 0x7fffffff
} wezk_status;

/* A few fixed words for a status. wezk_last_error names the cause. */
WEZK_API const char *wezk_status_text(wezk_status status);

/* ---- The context ---- */

typedef struct wezk_context wezk_context;

typedef enum {
    WEZK_DEVICE_AUTO = 0, /* whichever measures faster; never a software adapter */
    WEZK_DEVICE_CPU = 1,
    WEZK_DEVICE_GPU = 2 /* fails rather than fall back; takes a software adapter too */
} wezk_device;

typedef struct {
    size_t size;
    wezk_device device;
    uint32_t adapter; /* a position in the list of wezk_adapters, where 0 is the best */
    uint32_t threads; /* at most 1024; 0 is one for each processor */
    bool portable;    /* only standard WGSL and WebGPU's default limits */
    /* The most bytes to hold on the GPU, not counting 128 MiB of staging. A proving key that does
     * not fit is streamed. With 0 there is no limit, and a key fits itself to the free memory. */
    uint64_t gpu_memory;
    /* For development: make, verify with, and write out a key for which anyone can forge proofs. */
    bool insecure;
} wezk_options;

/* Make a context. This is cheap: threads start and the GPU opens when first needed.
 * Returns WEZK_OK, WEZK_ERR_ARGUMENT (an option is out of range) or WEZK_ERR_MEMORY. */
WEZK_API WEZK_MUST_USE wezk_status wezk_context_create(wezk_context **ctx,
                                                       const wezk_options *options);
WEZK_API void wezk_context_destroy(wezk_context *ctx);

/* Why the latest failing call on ctx failed: one line, valid until the next call. For the NULL
 * that a failed wezk_context_create leaves, it says that there is no context. */
WEZK_API const char *wezk_last_error(const wezk_context *ctx);

/* Long calls report that `done` of `total` units of `stage` are finished.
 * Return true to go on, or false to make the call end with WEZK_ERR_CANCELLED. */
typedef bool (*wezk_progress_fn)(void *user, const char *stage, uint64_t done, uint64_t total);
WEZK_API void wezk_set_progress(wezk_context *ctx, wezk_progress_fn progress, void *user);

/* Receives a line of prose for each choice the library makes, such as the engine for a job. */
typedef void (*wezk_log_fn)(void *user, const char *line);
WEZK_API void wezk_set_log(wezk_context *ctx, wezk_log_fn log, void *user);

/* Replaces the operating system's generator, or restores it when NULL. It must fill `out` with
 * secret uniform bytes and return true: whoever can predict them can undo a proof's blinding. */
typedef bool (*wezk_random_fn)(void *user, void *out, size_t length);
WEZK_API void wezk_set_random(wezk_context *ctx, wezk_random_fn random, void *user);

/* ---- Adapters ---- */

typedef enum {
    WEZK_ADAPTER_DISCRETE = 0,
    WEZK_ADAPTER_INTEGRATED = 1,
    WEZK_ADAPTER_OTHER = 2,
    WEZK_ADAPTER_SOFTWARE = 3,
    WEZK_ADAPTER_ROOM = 0x7fffffff
} wezk_adapter_kind;

/* The library owns these; later releases may add members at the end. */
typedef struct {
    char name[128];
    char driver[128];
    char backend[16]; /* "Vulkan", "Metal", ... */
    wezk_adapter_kind kind;
    bool wide;            /* has the 64-bit integers of the faster tier */
    uint64_t max_buffer;  /* bytes */
    uint64_t max_binding; /* bytes that a kernel can see of one buffer */
    bool f64;             /* has what the f64 tier needs; it is used where it measures faster */
} wezk_adapter;

/* List the adapters, best first, without opening one. The list lives as long as ctx.
 * Returns WEZK_OK, also when there is none, or WEZK_ERR_MEMORY. */
WEZK_API WEZK_MUST_USE wezk_status wezk_adapters(wezk_context *ctx,
                                                 const wezk_adapter *const **adapters,
                                                 size_t *count);

/* The adapter that ctx has opened, or NULL while all its work has run on the CPU. */
WEZK_API const wezk_adapter *wezk_adapter_in_use(const wezk_context *ctx);

/* ---- Engines ----
 *
 * An engine is the processor that does a job. WEZK_DEVICE_AUTO chooses one for each job, and may
 * move a job to the CPU when the GPU fails. The GPU is the one that wezk_adapter_in_use names. */

typedef enum {
    WEZK_ENGINE_NONE = 0, /* no job has run yet */
    WEZK_ENGINE_CPU = 1,
    WEZK_ENGINE_GPU = 2,
    WEZK_ENGINE_ROOM = 0x7fffffff
} wezk_engine;

/* Where the latest job ran that either engine could have had: loading a key or bases, a proof, an
 * MSM, a transform, a tower operation, or Hemera's batches and trees. It is the CPU for a job that
 * moved there, and the GPU for a wezk_msm_many with any sum there. A call that only ever runs on
 * the CPU, such as wezk_verify or a single hash, leaves it unchanged, and so may one with no items.
 * Keys, bases and plans have queries of their own, such as wezk_key_engine. */
WEZK_API wezk_engine wezk_last_engine(const wezk_context *ctx);

/* ---- Files, or what stands in for them ---- */

/* Fill `out` with the `length` bytes at `offset` and return true. Any range may be asked for, in
 * any order and more than once. */
typedef bool (*wezk_read_fn)(void *user, void *out, uint64_t offset, size_t length);

/* Bytes to read. Make one with the three functions below. */
typedef struct {
    const char *path;
    const void *data;
    wezk_read_fn read;
    void *user;
    uint64_t length;
} wezk_source;

static inline wezk_source wezk_source_file(const char *path)
{
    /* Without a path it would be valid, empty data. */
    wezk_source source = {path ? path : "", NULL, NULL, NULL, 0};
    return source;
}

static inline wezk_source wezk_source_memory(const void *data, size_t length)
{
    wezk_source source = {NULL, data, NULL, NULL, length};
    return source;
}

static inline wezk_source wezk_source_callback(wezk_read_fn read, void *user, uint64_t length)
{
    wezk_source source = {NULL, NULL, read, user, length};
    return source;
}

/* Take the next `length` bytes of the output and return true. */
typedef bool (*wezk_write_fn)(void *user, const void *data, size_t length);

/* Where bytes go. A file appears whole or not at all, and a failure leaves an older one intact.
 * Only its owner may read a witness, and a file made from another file's data is no more open than
 * that one. */
typedef struct {
    const char *path;
    wezk_write_fn write;
    void *user;
} wezk_sink;

static inline wezk_sink wezk_sink_file(const char *path)
{
    /* Without a path it would be the zeroed sink, which some calls take for "leave this out". */
    wezk_sink sink = {path ? path : "", NULL, NULL};
    return sink;
}

static inline wezk_sink wezk_sink_callback(wezk_write_fn write, void *user)
{
    wezk_sink sink = {NULL, write, user};
    return sink;
}

/* ---- Tracing ---- */

/* Forget what was recorded, then record host stages, pipeline builds and each kernel's GPU time.
 * Recording slows small jobs a little, and stops by itself after a million events. */
WEZK_API void wezk_trace_start(wezk_context *ctx);

/* Stop recording and write the events in Chrome's trace format, which Perfetto opens.
 * Returns WEZK_OK, WEZK_ERR_IO, WEZK_ERR_MEMORY or WEZK_ERR_DEVICE. */
WEZK_API WEZK_MUST_USE wezk_status wezk_trace_write(wezk_context *ctx, wezk_sink out);

#ifdef __cplusplus
}
#endif

#endif
