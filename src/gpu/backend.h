/* What the seam needs from a WebGPU implementation. Only src/gpu/ includes this.
 *
 * A back end remembers its first failure and from then on submits nothing, since submitting after
 * an error aborts the process. The seam has checked sizes and alignment, and passes no empty range.
 * Only wz_backend_compile, wz_backend_report and wz_backend_free_bytes may be called from other
 * threads. */
#ifndef WZ_GPU_BACKEND_H
#define WZ_GPU_BACKEND_H

#include "gpu/gpu.h"

enum {
    WZ_GRID_BINDING = WZ_MAX_BINDINGS + 1, /* as in grid.wgsl */
    WZ_MAX_TIMESTAMPS = 4096,              /* WebGPU's limit for a query set */
    WZ_UNTIMED = -1,
    WZ_MILESTONES = 512
};

typedef struct wz_backend wz_backend;
typedef struct wz_memory wz_memory;
typedef struct wz_pipeline wz_pipeline;
typedef struct wz_bind_group wz_bind_group;

typedef enum {
    WZ_MEMORY_STORAGE,
    WZ_MEMORY_UNIFORM,
    WZ_MEMORY_UPLOAD,
    WZ_MEMORY_DOWNLOAD,
    WZ_MEMORY_TIMESTAMPS
} wz_memory_kind;

typedef struct {
    wz_memory *memory;
    uint64_t offset, length;
} wz_range;

/* A kernel's storage bindings are 1..count; bit i of `writable` is for binding i + 1. */
typedef struct {
    unsigned count, writable;
} wz_bindings;

typedef struct {
    wezk_adapter adapter;
    wz_target target;    /* a back end gives `wide` and the limits, as WebGPU states them */
    bool has_f64;        /* kernels may use it */
    double tick_seconds; /* of a timestamp; 0 if the device has none */
    bool binds_uploads;  /* a kernel can read upload memory */
} wz_device_facts;

/* Best first. */
size_t wz_backend_adapters(wezk_adapter *adapters, size_t capacity);

/* For a back end to call before it opens the adapter that the options name. */
static inline wezk_status wz_accept_adapter(const wezk_adapter *adapter,
                                            const wz_gpu_options *options)
{
    if (options->hardware_only && adapter->kind == WEZK_ADAPTER_SOFTWARE)
        return wz_fail(options->error, WEZK_ERR_DEVICE,
                       "%s is a software adapter, which is used only when the GPU is asked for",
                       adapter->name);
    if (!options->is_wanted || options->is_wanted(options->user, adapter)) return WEZK_OK;
    return wz_fail(options->error, WEZK_ERR_CANCELLED, "%s is not wanted", adapter->name);
}

wezk_status wz_backend_open(wz_backend **backend, wz_device_facts *facts,
                            const wz_gpu_options *options);
void wz_backend_close(wz_backend *backend);

/* As in gpu.h. */
void *wz_backend_device_handle(const wz_backend *backend);
void *wz_backend_buffer_handle(const wz_memory *memory);
void wz_backend_report(wz_backend *backend, bool lost, const char *message, size_t length);

/* The first failure since the last recovery, or NULL. */
const char *wz_backend_failure(const wz_backend *backend);

/* Whether that failure is an allocation's, which the device refused only after it had returned. */
bool wz_backend_out_of_memory(const wz_backend *backend);

/* How much more of the device's own memory this process may take. False if the system does not say.
 * The first call is slow. */
bool wz_backend_free_bytes(wz_backend *backend, uint64_t *bytes);

/* Drop unsubmitted work, and forget the failure unless the device is lost. */
void wz_backend_recover(wz_backend *backend);

/* NULL on failure. Releasing is safe while recorded or submitted work still uses the memory. */
wz_memory *wz_backend_alloc(wz_backend *backend, wz_memory_kind kind, uint64_t length,
                            const char *label);
void wz_backend_free(wz_memory *memory);

/* NULL on failure, which the back end does not remember. `error` then has the compiler's message,
 * or is empty if host memory ran out. */
wz_pipeline *wz_backend_compile(wz_backend *backend, wz_error *error, const char *name,
                                const char *wgsl, wz_bindings layout);
void wz_backend_release(wz_pipeline *pipeline);

/* The ranges are the parameters, the storage and then the grid. NULL if host memory ran out.
 * Releasing is safe while work still uses the group. */
wz_bind_group *wz_backend_bind(wz_backend *backend, wz_pipeline *pipeline, const wz_range *ranges);
void wz_backend_unbind(wz_backend *backend, wz_bind_group *group);

/* Recording. Unless `timestamp` is WZ_UNTIMED, a dispatch writes that timestamp and the next. */
void wz_backend_dispatch(wz_backend *backend, wz_pipeline *pipeline, wz_bind_group *group,
                         uint32_t groups, int timestamp);
void wz_backend_end_pass(wz_backend *backend);
void wz_backend_copy(wz_backend *backend, wz_range to, wz_range from);
void wz_backend_clear(wz_backend *backend, wz_range range);
void wz_backend_resolve(wz_backend *backend, wz_memory *to, uint32_t timestamps);

/* Takes effect after all submitted work and before all recorded work. For small data. */
void wz_backend_write(wz_backend *backend, wz_range to, const void *data);

void wz_backend_submit(wz_backend *backend);
void wz_backend_wait(wz_backend *backend);

/* Let a number below WZ_MILESTONES stand for the work submitted so far; wait for that work. */
void wz_backend_mark(wz_backend *backend, unsigned milestone);
void wz_backend_reach(wz_backend *backend, unsigned milestone);

/* Ask for upload or download memory to be mapped once submitted work is done with it; wait for that
 * and get its address, or NULL on failure; give it back to the device. */
void wz_backend_map(wz_backend *backend, wz_memory *memory);
void *wz_backend_mapped(wz_backend *backend, wz_memory *memory);
void wz_backend_unmap(wz_memory *memory);

#endif
