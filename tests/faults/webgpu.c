/* The wrappers of WebGPU's calls: the shared device, and the faults of a GPU. */
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <wgpu.h>

#include "base/bits.h"
#include "faults/faults.h"

/* ---- The shared device ---- */

typedef struct {
    char *text;
    WGPUShaderModule module;
    WGPUComputePipeline pipeline;
} kept_kernel;

static bool sharing;
static WGPUInstance instance;
static WGPUDevice shared;
static WGPUDeviceDescriptor tenant; /* for the callbacks of the context that has the device now */
static kept_kernel kernels[256];
static size_t kernel_count;
static pthread_mutex_t kernel_lock = PTHREAD_MUTEX_INITIALIZER;

void faults_share_device(void)
{
    sharing = true;
}

void faults_drop_device(void)
{
    while (kernel_count > 0) {
        kept_kernel *kernel = &kernels[--kernel_count];
        if (kernel->pipeline) wgpuComputePipelineRelease(kernel->pipeline);
        wgpuShaderModuleRelease(kernel->module);
        free(kernel->text);
    }
    if (shared) wgpuDeviceRelease(shared);
    shared = NULL;
}

WRAP(WGPUInstance, wgpuCreateInstance, const WGPUInstanceDescriptor *descriptor)
{
    if (!sharing) return real_wgpuCreateInstance(descriptor);
    if (!instance) instance = real_wgpuCreateInstance(descriptor);
    wgpuInstanceAddRef(instance);
    return instance;
}

static void pass_loss(const WGPUDevice *device, WGPUDeviceLostReason reason, WGPUStringView message,
                      void *first, void *second)
{
    (void)first, (void)second;
    const WGPUDeviceLostCallbackInfo *to = &tenant.deviceLostCallbackInfo;
    to->callback(device, reason, message, to->userdata1, to->userdata2);
}

static void pass_error(const WGPUDevice *device, WGPUErrorType type, WGPUStringView message,
                       void *first, void *second)
{
    (void)first, (void)second;
    const WGPUUncapturedErrorCallbackInfo *to = &tenant.uncapturedErrorCallbackInfo;
    to->callback(device, type, message, to->userdata1, to->userdata2);
}

static void keep_device(WGPURequestDeviceStatus status, WGPUDevice device, WGPUStringView message,
                        void *first, void *second)
{
    (void)message, (void)first, (void)second;
    if (status != WGPURequestDeviceStatus_Success) abort();
    shared = device;
}

WRAP(WGPUFuture, wgpuAdapterRequestDevice, WGPUAdapter adapter,
     const WGPUDeviceDescriptor *descriptor, WGPURequestDeviceCallbackInfo reply)
{
    if (!sharing) return real_wgpuAdapterRequestDevice(adapter, descriptor, reply);
    WGPUDeviceDescriptor ours = tenant = *descriptor;
    ours.deviceLostCallbackInfo.callback = pass_loss;
    ours.uncapturedErrorCallbackInfo.callback = pass_error;
    WGPURequestDeviceCallbackInfo keep = {.mode = reply.mode, .callback = keep_device};
    if (!shared) real_wgpuAdapterRequestDevice(adapter, &ours, keep);
    wgpuDeviceAddRef(shared);
    reply.callback(WGPURequestDeviceStatus_Success, shared, (WGPUStringView){0}, reply.userdata1,
                   reply.userdata2);
    return (WGPUFuture){0};
}

WRAP(WGPUShaderModule, wgpuDeviceCreateShaderModule, WGPUDevice device,
     const WGPUShaderModuleDescriptor *descriptor)
{
    if (!sharing) return real_wgpuDeviceCreateShaderModule(device, descriptor);
    const char *text = ((const WGPUShaderSourceWGSL *)descriptor->nextInChain)->code.data;
    pthread_mutex_lock(&kernel_lock);
    size_t i = 0;
    while (i < kernel_count && strcmp(kernels[i].text, text) != 0) i++;
    if (i == WZ_COUNT(kernels)) abort();
    if (i == kernel_count)
        kernels[kernel_count++] =
            (kept_kernel){strdup(text), real_wgpuDeviceCreateShaderModule(device, descriptor)};
    pthread_mutex_unlock(&kernel_lock);
    wgpuShaderModuleAddRef(kernels[i].module);
    return kernels[i].module;
}

WRAP(WGPUComputePipeline, wgpuDeviceCreateComputePipeline, WGPUDevice device,
     const WGPUComputePipelineDescriptor *descriptor)
{
    WGPUComputePipelineDescriptor spoilt = *descriptor;
    spoilt.compute.entryPoint = (WGPUStringView){"missing", WGPU_STRLEN};
    if (fault_strikes(FAULT_PIPELINE)) return real_wgpuDeviceCreateComputePipeline(device, &spoilt);
    if (!sharing) return real_wgpuDeviceCreateComputePipeline(device, descriptor);
    kept_kernel *kernel = kernels;
    while (kernel->module != descriptor->compute.module) kernel++;
    if (!kernel->pipeline)
        kernel->pipeline = real_wgpuDeviceCreateComputePipeline(device, descriptor);
    wgpuComputePipelineAddRef(kernel->pipeline);
    return kernel->pipeline;
}

/* ---- Faults ---- */

static _Atomic int64_t gpu_bytes;

/* Commands that failed as they were finished. wgpu-native frees only those that are submitted. */
static int64_t stranded;

void faults_gpu_census(census *count)
{
    count->gpu_bytes = gpu_bytes;
    if (!instance) return;
    count->gpu_objects = -stranded;
    WGPUGlobalReport report = {0};
    WGPURegistryReport kinds[sizeof report.hub / sizeof(WGPURegistryReport)];
    wgpuGenerateReport(instance, &report);
    memcpy(kinds, &report.hub, sizeof kinds);
    for (size_t i = 0; i < WZ_COUNT(kinds); i++)
        count->gpu_objects += (int64_t)kinds[i].numAllocated;
}

/* Only the shared device can be lost. */
static bool maybe_lose(void)
{
    bool destroy = fault_strikes(FAULT_DESTROY), report = fault_strikes(FAULT_LOSS);
    if (destroy) wgpuDeviceDestroy(shared);
    if (report) pass_loss(&shared, WGPUDeviceLostReason_Unknown, (WGPUStringView){0}, NULL, NULL);
    return destroy || report;
}

WRAP(WGPUBuffer, wgpuDeviceCreateBuffer, WGPUDevice device, const WGPUBufferDescriptor *descriptor)
{
    maybe_lose();
    WGPUBufferDescriptor asked = *descriptor;
    if (fault_strikes(FAULT_BUFFER)) asked.size = wz_pow2(56);
    gpu_bytes += (int64_t)asked.size;
    return real_wgpuDeviceCreateBuffer(device, &asked);
}

WRAP(void, wgpuBufferRelease, WGPUBuffer buffer)
{
    gpu_bytes -= (int64_t)wgpuBufferGetSize(buffer);
    real_wgpuBufferRelease(buffer);
}

WRAP(WGPUCommandBuffer, wgpuCommandEncoderFinish, WGPUCommandEncoder encoder,
     const WGPUCommandBufferDescriptor *descriptor)
{
    if (maybe_lose()) stranded++;
    if (fault_strikes(FAULT_SUBMISSION)) {
        stranded++;
        WGPUComputePassEncoder pass = wgpuCommandEncoderBeginComputePass(encoder, NULL);
        wgpuComputePassEncoderDispatchWorkgroups(pass, 1, 1, 1); /* It has no pipeline. */
        wgpuComputePassEncoderEnd(pass);
        wgpuComputePassEncoderRelease(pass);
    }
    return real_wgpuCommandEncoderFinish(encoder, descriptor);
}

WRAP(WGPUBool, wgpuDevicePoll, WGPUDevice device, WGPUBool wait, const WGPUSubmissionIndex *index)
{
    maybe_lose();
    return real_wgpuDevicePoll(device, wait, index);
}

WRAP(WGPUFuture, wgpuBufferMapAsync, WGPUBuffer buffer, WGPUMapMode mode, size_t offset,
     size_t size, WGPUBufferMapCallbackInfo reply)
{
    maybe_lose();
    if (fault_strikes(FAULT_MAP)) offset = 1;
    return real_wgpuBufferMapAsync(buffer, mode, offset, size, reply);
}

WRAP(void *, wgpuBufferGetMappedRange, WGPUBuffer buffer, size_t offset, size_t size)
{
    uint8_t *bytes = real_wgpuBufferGetMappedRange(buffer, offset, size);
    if (wgpuBufferGetUsage(buffer) & WGPUBufferUsage_MapRead && fault_strikes(FAULT_RESULT))
        for (size_t i = 0; i < 256; i += 32) bytes[i] ^= 1; /* Every coordinate of a point. */
    return bytes;
}
