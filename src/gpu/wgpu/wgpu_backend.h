/* The back end over wgpu-native, whose panics end in an abort. So: both error callbacks are always
 * set; nothing is submitted after an error; objects are released and never destroyed; a buffer is
 * read only after its map has succeeded; and none of the unimplemented calls is made. */
#ifndef WZ_GPU_WGPU_BACKEND_H
#define WZ_GPU_WGPU_BACKEND_H

#include <stdatomic.h>
#include <wgpu.h>

#include "base/os/process.h"
#include "gpu/backend.h"

/* The adapter, and the way to ask Vulkan about it. */
typedef struct {
    wezk_adapter adapter;
    unsigned twins_before;   /* adapters of the same name; 0 for a device that was given */
    void *instance, *handle; /* Vulkan's, from the first question on */
} wz_card;

struct wz_backend {
    wz_process owner;
    wz_card card;
    WGPUInstance instance; /* NULL for a device that was given */
    WGPUDevice device;
    WGPUQueue queue;
    WGPUQuerySet timestamps;
    bool binds_uploads;
    WGPUCommandEncoder encoder;  /* NULL when nothing is recorded */
    WGPUComputePassEncoder pass; /* kept open between untimed dispatches */
    WGPUSubmissionIndex submitted;
    WGPUSubmissionIndex milestones[WZ_MILESTONES];
    wz_error failure; /* empty if none */
    atomic_bool lost, aborted;
};

struct wz_memory {
    const wz_backend *backend;
    WGPUBuffer buffer;
    uint64_t length;
    wz_memory_kind kind;
    enum { WZ_UNMAPPED, WZ_MAPPING, WZ_MAPPED } state;
    bool used;                    /* some command has named it */
    WGPUSubmissionIndex last_use; /* what its pending map waits for; 0 for nothing */
};

struct wz_pipeline {
    const wz_backend *backend;
    WGPUComputePipeline pipeline;
    WGPUBindGroupLayout layout;
    unsigned storage_count;
};

/* Whether the device counts as lost, and not even a release may reach wgpu-native. That is so after
 * an abort, and in a child of fork, which has none of the driver's threads and shares its files and
 * mappings with the parent. */
static inline bool wz_wgpu_abandoned(const wz_backend *backend)
{
    return backend->owner != wz_this_process() || atomic_load(&backend->aborted);
}

/* Make a call in which wgpu-native aborts if the driver reports the device lost. Where the program
 * catches aborts, the device is then abandoned. */
void wz_wgpu_try(wz_backend *backend, void (*call)(void *argument), void *argument);

/* Deliver what is done. With `wait`, first wait for that submission, or if it is NULL for all. */
void wz_wgpu_poll(wz_backend *backend, bool wait, const WGPUSubmissionIndex *until);

void wz_wgpu_forget_card(wz_card *card);

static inline WGPUStringView wz_wgpu_string(const char *string)
{
    return (WGPUStringView){.data = string, .length = WGPU_STRLEN};
}

/* wgpu-native tells of a lost device only when asked for an encoder. Elsewhere it reports some
 * other error, or aborts. So this asks, cheaply and on any thread, and says whether the device is
 * lost. */
bool wz_wgpu_check_lost(wz_backend *backend);

/* Keep `message` in `slot` unless it already holds one. */
void wz_wgpu_keep_first(wz_error *slot, WGPUStringView message);

#endif
