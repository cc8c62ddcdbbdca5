/* The back end of a build without WebGPU. It has no adapter and never opens, so only the first two
 * functions, and closing, are ever called. */
#include "gpu/backend.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"
/* NOLINTBEGIN(misc-unused-parameters) */

static const char absent[] = "this build of wezk has no GPU support";

size_t wz_backend_adapters(wezk_adapter *adapters, size_t capacity)
{
    return 0;
}

wezk_status wz_backend_open(wz_backend **backend, wz_device_facts *facts,
                            const wz_gpu_options *options)
{
    *backend = NULL;
    return wz_fail(options->error, WEZK_ERR_DEVICE, "%s", absent);
}

const char *wz_backend_failure(const wz_backend *backend)
{
    return absent;
}

bool wz_backend_out_of_memory(const wz_backend *backend)
{
    return false;
}

bool wz_backend_free_bytes(wz_backend *backend, uint64_t *bytes)
{
    *bytes = 0;
    return false;
}

void wz_backend_close(wz_backend *backend)
{
}

void *wz_backend_device_handle(const wz_backend *backend)
{
    return NULL;
}

void *wz_backend_buffer_handle(const wz_memory *memory)
{
    return NULL;
}

void wz_backend_report(wz_backend *backend, bool lost, const char *message, size_t length)
{
}

void wz_backend_recover(wz_backend *backend)
{
}

wz_memory *wz_backend_alloc(wz_backend *backend, wz_memory_kind kind, uint64_t length,
                            const char *label)
{
    return NULL;
}

void wz_backend_free(wz_memory *memory)
{
}

wz_pipeline *wz_backend_compile(wz_backend *backend, wz_error *error, const char *name,
                                const char *wgsl, wz_bindings layout)
{
    return NULL;
}

void wz_backend_release(wz_pipeline *pipeline)
{
}

wz_bind_group *wz_backend_bind(wz_backend *backend, wz_pipeline *pipeline, const wz_range *ranges)
{
    return NULL;
}

void wz_backend_unbind(wz_backend *backend, wz_bind_group *group)
{
}

void wz_backend_dispatch(wz_backend *backend, wz_pipeline *pipeline, wz_bind_group *group,
                         uint32_t groups, int timestamp)
{
}

void wz_backend_end_pass(wz_backend *backend)
{
}

void wz_backend_copy(wz_backend *backend, wz_range to, wz_range from)
{
}

void wz_backend_clear(wz_backend *backend, wz_range range)
{
}

void wz_backend_resolve(wz_backend *backend, wz_memory *to, uint32_t timestamps)
{
}

void wz_backend_write(wz_backend *backend, wz_range to, const void *data)
{
}

void wz_backend_submit(wz_backend *backend)
{
}

void wz_backend_wait(wz_backend *backend)
{
}

void wz_backend_mark(wz_backend *backend, unsigned milestone)
{
}

void wz_backend_reach(wz_backend *backend, unsigned milestone)
{
}

void wz_backend_map(wz_backend *backend, wz_memory *memory)
{
}

void *wz_backend_mapped(wz_backend *backend, wz_memory *memory)
{
    return NULL;
}

void wz_backend_unmap(wz_memory *memory)
{
}

/* NOLINTEND(misc-unused-parameters) */
