/* Buffers and pipelines, and the errors that making them can raise. */
#include <stdio.h>

#include "base/bits.h"
#include "base/memory.h"
#include "base/os/abort.h"
#include "gpu/wgpu/wgpu_backend.h"

/* An error callback runs inside the failing call, on its thread, and error scopes are shared by all
 * threads. So a thread that compiles says here where its own errors go. */
static _Thread_local wz_error *compile_error;

void wz_wgpu_keep_first(wz_error *slot, WGPUStringView message)
{
    if (slot->message[0]) return;
    if (!message.data || message.length == 0) message = wz_wgpu_string("no reason was given");
    /* It keeps its lines, by which a compiler's report is taken apart. */
    snprintf(slot->message, sizeof slot->message, "%.*s",
             (int)wz_min(message.length, sizeof slot->message), message.data);
}

void wz_backend_report(wz_backend *backend, bool lost, const char *message, size_t length)
{
    if (lost)
        atomic_store(&backend->lost, true);
    else
        wz_wgpu_keep_first(compile_error ? compile_error : &backend->failure,
                           (WGPUStringView){.data = message, .length = length});
}

bool wz_wgpu_check_lost(wz_backend *backend)
{
    if (wz_wgpu_abandoned(backend)) return true;
    if (backend->device && !atomic_load(&backend->lost))
        wgpuCommandEncoderRelease(wgpuDeviceCreateCommandEncoder(backend->device, NULL));
    return atomic_load(&backend->lost);
}

void wz_wgpu_try(wz_backend *backend, void (*call)(void *argument), void *argument)
{
    if (!wz_try(call, argument)) atomic_store(&backend->aborted, true);
}

/* Here an allocation fails at once. */
bool wz_backend_out_of_memory(const wz_backend *backend)
{
    (void)backend;
    return false;
}

const char *wz_backend_failure(const wz_backend *backend)
{
    if (atomic_load(&backend->aborted))
        return "the device was lost in the middle of its work, as when a driver resets it";
    if (wz_wgpu_abandoned(backend)) return "the device belongs to the process that forked this one";
    if (atomic_load(&backend->lost)) return "the device was lost";
    return backend->failure.message[0] ? backend->failure.message : NULL;
}

wz_memory *wz_backend_alloc(wz_backend *backend, wz_memory_kind kind, uint64_t length,
                            const char *label)
{
    const WGPUBufferUsage from = WGPUBufferUsage_CopySrc, to = WGPUBufferUsage_CopyDst;
    const WGPUBufferUsage usages[] = {
        [WZ_MEMORY_STORAGE] = WGPUBufferUsage_Storage | from | to,
        [WZ_MEMORY_UNIFORM] = WGPUBufferUsage_Uniform | to,
        [WZ_MEMORY_UPLOAD] = WGPUBufferUsage_MapWrite | from |
                             (backend->binds_uploads ? WGPUBufferUsage_Storage : 0),
        [WZ_MEMORY_DOWNLOAD] = WGPUBufferUsage_MapRead | to,
        [WZ_MEMORY_TIMESTAMPS] = WGPUBufferUsage_QueryResolve | from,
    };
    wz_memory *memory = wz_alloc(1, sizeof *memory);
    if (!memory) return NULL;
    WGPUBufferDescriptor descriptor = {
        .label = wz_wgpu_string(label), .usage = usages[kind], .size = length};
    *memory = (wz_memory){.backend = backend,
                          .buffer = wgpuDeviceCreateBuffer(backend->device, &descriptor),
                          .length = length,
                          .kind = kind};
    if (!wz_backend_failure(backend)) return memory;
    wz_wgpu_check_lost(backend);
    wz_backend_free(memory);
    return NULL;
}

void *wz_backend_buffer_handle(const wz_memory *memory)
{
    return memory->buffer;
}

void wz_backend_free(wz_memory *memory)
{
    if (!memory) return;
    wz_backend_unmap(memory); /* A pending map's callback must run while `memory` exists. */
    if (!wz_wgpu_abandoned(memory->backend)) wgpuBufferRelease(memory->buffer);
    wz_free(memory);
}

static void on_mapped(WGPUMapAsyncStatus status, WGPUStringView message, void *memory, void *unused)
{
    (void)message, (void)unused;
    ((wz_memory *)memory)->state = status == WGPUMapAsyncStatus_Success ? WZ_MAPPED : WZ_UNMAPPED;
}

void wz_backend_map(wz_backend *backend, wz_memory *memory)
{
    if (memory->state != WZ_UNMAPPED || wz_backend_failure(backend)) return;
    memory->state = WZ_MAPPING;
    memory->last_use = memory->used ? backend->submitted : 0;
    wgpuBufferMapAsync(
        memory->buffer, memory->kind == WZ_MEMORY_UPLOAD ? WGPUMapMode_Write : WGPUMapMode_Read, 0,
        memory->length,
        (WGPUBufferMapCallbackInfo){
            .mode = WGPUCallbackMode_AllowSpontaneous, .callback = on_mapped, .userdata1 = memory});
}

void *wz_backend_mapped(wz_backend *backend, wz_memory *memory)
{
    wz_backend_map(backend, memory);
    if (memory->state == WZ_MAPPING)
        wz_wgpu_poll(backend, memory->last_use != 0, &memory->last_use);
    if (wz_wgpu_check_lost(backend) || memory->state != WZ_MAPPED) {
        wz_wgpu_keep_first(&backend->failure,
                           wz_wgpu_string("a staging buffer could not be mapped"));
        return NULL;
    }
    if (wz_backend_failure(backend)) return NULL;
    return wgpuBufferGetMappedRange(memory->buffer, 0, memory->length);
}

void wz_backend_unmap(wz_memory *memory)
{
    if (memory->state != WZ_UNMAPPED && !wz_wgpu_abandoned(memory->backend))
        wgpuBufferUnmap(memory->buffer);
    memory->state = WZ_UNMAPPED;
}

static WGPUBindGroupLayout make_layout(WGPUDevice device, wz_bindings layout)
{
    WGPUBindGroupLayoutEntry entries[WZ_MAX_BINDINGS + 2];
    for (unsigned i = 0; i < layout.count + 2; i++) {
        WGPUBufferBindingType type = WGPUBufferBindingType_Uniform;
        if (i >= 1 && i <= layout.count)
            type = layout.writable >> (i - 1) & 1 ? WGPUBufferBindingType_Storage
                                                  : WGPUBufferBindingType_ReadOnlyStorage;
        entries[i] = (WGPUBindGroupLayoutEntry){.binding = i <= layout.count ? i : WZ_GRID_BINDING,
                                                .visibility = WGPUShaderStage_Compute,
                                                .buffer.type = type};
    }
    return wgpuDeviceCreateBindGroupLayout(
        device,
        &(WGPUBindGroupLayoutDescriptor){.entryCount = layout.count + 2, .entries = entries});
}

static void build(wz_pipeline *pipeline, WGPUDevice device, WGPUShaderModule module,
                  const char *name, wz_bindings layout)
{
    pipeline->storage_count = layout.count;
    pipeline->layout = make_layout(device, layout);
    WGPUComputePipelineDescriptor descriptor = {
        .label = wz_wgpu_string(name),
        .layout = wgpuDeviceCreatePipelineLayout(
            device, &(WGPUPipelineLayoutDescriptor){.bindGroupLayoutCount = 1,
                                                    .bindGroupLayouts = &pipeline->layout}),
        .compute = {.module = module, .entryPoint = wz_wgpu_string("main")},
    };
    pipeline->pipeline = wgpuDeviceCreateComputePipeline(device, &descriptor);
    wgpuPipelineLayoutRelease(descriptor.layout);
}

wz_pipeline *wz_backend_compile(wz_backend *backend, wz_error *error, const char *name,
                                const char *wgsl, wz_bindings layout)
{
    wz_pipeline *pipeline = wz_alloc(1, sizeof *pipeline);
    error->message[0] = '\0';
    if (!pipeline) return NULL;
    pipeline->backend = backend;

    compile_error = error;
    WGPUShaderSourceWGSL source = {.chain.sType = WGPUSType_ShaderSourceWGSL,
                                   .code = wz_wgpu_string(wgsl)};
    WGPUShaderModule module = wgpuDeviceCreateShaderModule(
        backend->device,
        &(WGPUShaderModuleDescriptor){.nextInChain = &source.chain, .label = wz_wgpu_string(name)});
    if (!error->message[0]) build(pipeline, backend->device, module, name, layout);
    wgpuShaderModuleRelease(module);
    compile_error = NULL;

    if (wz_wgpu_check_lost(backend)) wz_error_set(error, "the device was lost");
    if (!error->message[0]) return pipeline;
    wz_backend_release(pipeline);
    return NULL;
}

void wz_backend_release(wz_pipeline *pipeline)
{
    if (pipeline && !wz_wgpu_abandoned(pipeline->backend)) {
        if (pipeline->pipeline) wgpuComputePipelineRelease(pipeline->pipeline);
        if (pipeline->layout) wgpuBindGroupLayoutRelease(pipeline->layout);
    }
    wz_free(pipeline);
}
