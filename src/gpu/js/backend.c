/* The back end of the WebAssembly build, over webgpu.js. An instance of the module has at most one
 * device, and no timestamps. The imports that wait suspend the module through Asyncify. */
#include "gpu/backend.h"

#ifdef __wasm__

#include "base/memory.h"

#define IMPORT(name) __attribute__((import_module("gpu"), import_name(#name))) js_##name

/* Numbers cross as doubles, which hold any size exactly. */
enum { MAX_BUFFER, MAX_BINDING, WORKGROUP_BYTES, WORKGROUP_SIZE, LIMITS };

/* A wz_range as webgpu.js reads it. Objects are known there by their address here. */
typedef struct {
    double memory, offset, length;
} js_range;

int IMPORT(find)(char *name, size_t name_size, char *driver, size_t driver_size, double *limits);
bool IMPORT(open)(bool portable, double *limits, char *message, size_t size);
void IMPORT(close)(void);
bool IMPORT(failure)(char *message, size_t size);
bool IMPORT(out_of_memory)(void);
void IMPORT(recover)(void);
void IMPORT(alloc)(wz_memory *memory, wz_memory_kind kind, double length, const char *label);
void IMPORT(free)(wz_memory *memory);
bool IMPORT(compile)(wz_pipeline *pipeline, const char *name, const char *wgsl, unsigned count,
                     unsigned writable, char *message, size_t size);
void IMPORT(bind)(wz_bind_group *group, wz_pipeline *pipeline, const js_range *ranges,
                  unsigned count);
void IMPORT(release)(void *pipeline_or_group);
void IMPORT(dispatch)(wz_pipeline *pipeline, wz_bind_group *group, uint32_t groups);
void IMPORT(copy)(const js_range *to_and_from);
void IMPORT(clear)(const js_range *range);
void IMPORT(write)(const js_range *to, const void *data);
void IMPORT(submit)(void);
void IMPORT(wait)(void);
void IMPORT(mark)(unsigned milestone);
void IMPORT(reach)(unsigned milestone);
void IMPORT(map)(wz_memory *memory);
void IMPORT(mapped)(wz_memory *memory, void *contents);
void IMPORT(unmap)(wz_memory *memory);

struct wz_backend {
    wz_error failure;
};

/* WebGPU cannot map a buffer into the module's memory, so staging memory has its contents here. */
struct wz_memory {
    wz_memory_kind kind;
    char contents[];
};

struct wz_pipeline {
    unsigned bindings;
};

static bool find_adapter(wezk_adapter *adapter)
{
    double limits[LIMITS];
    *adapter = (wezk_adapter){.backend = "WebGPU"};
    int kind = js_find(adapter->name, sizeof adapter->name, adapter->driver, sizeof adapter->driver,
                       limits);
    if (kind < 0) return false;
    adapter->kind = (wezk_adapter_kind)kind;
    adapter->max_buffer = (uint64_t)limits[MAX_BUFFER];
    adapter->max_binding = (uint64_t)limits[MAX_BINDING];
    return true;
}

size_t wz_backend_adapters(wezk_adapter *adapters, size_t capacity)
{
    return capacity > 0 && find_adapter(adapters);
}

static wezk_status choose_adapter(wezk_adapter *adapter, const wz_gpu_options *options)
{
    if (options->given_device)
        return wz_fail(options->error, WEZK_ERR_DEVICE, "this build cannot adopt a device");
    if (!find_adapter(adapter))
        return wz_fail(
            options->error, WEZK_ERR_DEVICE,
            "WebGPU offers no adapter; a page needs HTTPS or localhost and a browser "
            "that has WebGPU, and Node needs the package webgpu and, on Linux, libvulkan");
    if (options->adapter > 0)
        return wz_fail(options->error, WEZK_ERR_DEVICE, "WebGPU offers only adapter 0");
    return wz_accept_adapter(adapter, options);
}

wezk_status wz_backend_open(wz_backend **backend, wz_device_facts *facts,
                            const wz_gpu_options *options)
{
    wezk_status status = choose_adapter(&facts->adapter, options);
    if (status != WEZK_OK) return status;
    double limits[LIMITS];
    wz_error why;
    if (!js_open(options->portable, limits, why.message, sizeof why.message))
        return wz_fail(options->error, WEZK_ERR_DEVICE, "cannot open %s: %s", facts->adapter.name,
                       why.message);

    facts->tick_seconds = 0;
    facts->target = (wz_target){
        .max_buffer = (uint64_t)limits[MAX_BUFFER],
        .max_binding = (uint64_t)limits[MAX_BINDING],
        .max_workgroup_bytes = (uint32_t)limits[WORKGROUP_BYTES],
        .max_workgroup_size = (uint32_t)limits[WORKGROUP_SIZE],
    };
    *backend = wz_alloc(1, sizeof **backend);
    if (*backend) return WEZK_OK;
    js_close();
    return wz_out_of_memory(options->error, "the device");
}

void wz_backend_close(wz_backend *backend)
{
    if (backend) js_close();
    wz_free(backend);
}

/* JavaScript's objects have no handles in C, so the device is neither lent nor given. */
void *wz_backend_device_handle(const wz_backend *backend)
{
    (void)backend;
    return NULL;
}

void *wz_backend_buffer_handle(const wz_memory *memory)
{
    (void)memory;
    return NULL;
}

void wz_backend_report(wz_backend *backend, bool lost, const char *message, size_t length)
{
    (void)backend, (void)lost, (void)message, (void)length;
}

const char *wz_backend_failure(const wz_backend *backend)
{
    char *message = ((wz_backend *)backend)->failure.message;
    return js_failure(message, sizeof backend->failure.message) ? message : NULL;
}

bool wz_backend_out_of_memory(const wz_backend *backend)
{
    (void)backend;
    return js_out_of_memory();
}

/* WebGPU does not say. */
bool wz_backend_free_bytes(wz_backend *backend, uint64_t *bytes)
{
    (void)backend;
    *bytes = 0;
    return false;
}

void wz_backend_recover(wz_backend *backend)
{
    (void)backend;
    js_recover();
}

wz_memory *wz_backend_alloc(wz_backend *backend, wz_memory_kind kind, uint64_t length,
                            const char *label)
{
    bool staging = kind == WZ_MEMORY_UPLOAD || kind == WZ_MEMORY_DOWNLOAD;
    wz_memory *memory = wz_alloc(sizeof *memory + (staging ? length : 0), 1);
    if (!memory) return NULL;
    memory->kind = kind;
    js_alloc(memory, kind, (double)length, label);
    if (!wz_backend_failure(backend)) return memory;
    wz_backend_free(memory);
    return NULL;
}

void wz_backend_free(wz_memory *memory)
{
    if (memory) js_free(memory);
    wz_free(memory);
}

/* This waits only for the text to be accepted. The driver goes on with it, and with other kernels,
 * until the first dispatch needs it. */
wz_pipeline *wz_backend_compile(wz_backend *backend, wz_error *error, const char *name,
                                const char *wgsl, wz_bindings layout)
{
    (void)backend;
    wz_pipeline *pipeline = wz_alloc(1, sizeof *pipeline);
    error->message[0] = '\0';
    if (!pipeline) return NULL;
    pipeline->bindings = layout.count + 2;
    if (js_compile(pipeline, name, wgsl, layout.count, layout.writable, error->message,
                   sizeof error->message))
        return pipeline;
    wz_free(pipeline);
    return NULL;
}

void wz_backend_release(wz_pipeline *pipeline)
{
    if (pipeline) js_release(pipeline);
    wz_free(pipeline);
}

static js_range for_js(wz_range range)
{
    return (js_range){(uintptr_t)range.memory, (double)range.offset, (double)range.length};
}

wz_bind_group *wz_backend_bind(wz_backend *backend, wz_pipeline *pipeline, const wz_range *ranges)
{
    (void)backend;
    js_range bound[WZ_MAX_BINDINGS + 2];
    for (unsigned i = 0; i < pipeline->bindings; i++) bound[i] = for_js(ranges[i]);
    wz_bind_group *group = wz_alloc(1, 1); /* It needs nothing here but an address. */
    if (group) js_bind(group, pipeline, bound, pipeline->bindings);
    return group;
}

void wz_backend_unbind(wz_backend *backend, wz_bind_group *group)
{
    (void)backend;
    js_release(group);
    wz_free(group);
}

void wz_backend_dispatch(wz_backend *backend, wz_pipeline *pipeline, wz_bind_group *group,
                         uint32_t groups, int timestamp)
{
    (void)backend, (void)timestamp;
    js_dispatch(pipeline, group, groups);
}

/* A host places its barriers as it sees fit, so passes are ended only where they must be. */
void wz_backend_end_pass(wz_backend *backend)
{
    (void)backend;
}

void wz_backend_copy(wz_backend *backend, wz_range to, wz_range from)
{
    (void)backend;
    to.length = from.length;
    js_range ranges[] = {for_js(to), for_js(from)};
    /* The seam submits before each upload, so a write to the queue lands in the right order. */
    if (from.memory->kind == WZ_MEMORY_UPLOAD)
        js_write(ranges, from.memory->contents + from.offset);
    else
        js_copy(ranges);
}

void wz_backend_clear(wz_backend *backend, wz_range range)
{
    (void)backend;
    js_range cleared = for_js(range);
    js_clear(&cleared);
}

/* Never reached, since the device reports no timestamps. */
void wz_backend_resolve(wz_backend *backend, wz_memory *to, uint32_t timestamps)
{
    (void)backend, (void)to, (void)timestamps;
}

void wz_backend_write(wz_backend *backend, wz_range to, const void *data)
{
    (void)backend;
    js_range range = for_js(to);
    js_write(&range, data);
}

void wz_backend_submit(wz_backend *backend)
{
    (void)backend;
    js_submit();
}

void wz_backend_wait(wz_backend *backend)
{
    (void)backend;
    js_wait();
}

void wz_backend_mark(wz_backend *backend, unsigned milestone)
{
    (void)backend;
    js_mark(milestone);
}

void wz_backend_reach(wz_backend *backend, unsigned milestone)
{
    (void)backend;
    js_reach(milestone);
}

void wz_backend_map(wz_backend *backend, wz_memory *memory)
{
    (void)backend;
    js_map(memory);
}

void *wz_backend_mapped(wz_backend *backend, wz_memory *memory)
{
    js_mapped(memory, memory->contents);
    return wz_backend_failure(backend) ? NULL : memory->contents;
}

void wz_backend_unmap(wz_memory *memory)
{
    js_unmap(memory);
}

#endif
