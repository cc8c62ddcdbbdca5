/* Finding adapters and opening a device. */
#include <stdio.h>

#include "base/bits.h"
#include "base/memory.h"
#include "base/os/abort.h"
#include "base/os/system.h"
#include "gpu/wgpu/wgpu_backend.h"

/* One interface to each system's GPUs, so that no card is listed twice. OpenGL cannot run the
 * kernels, and wgpu-native compiles for Direct3D 12 with FXC, which is slow and has no u64. */
#ifdef __APPLE__
#define NATIVE_API WGPUInstanceBackend_Metal
#else
#define NATIVE_API WGPUInstanceBackend_Vulkan
#endif

enum { MAX_FOUND = 64 };

static const WGPUFeatureName int64 = (WGPUFeatureName)WGPUNativeFeature_ShaderInt64;
static const WGPUFeatureName mappable = (WGPUFeatureName)WGPUNativeFeature_MappablePrimaryBuffers;
static const WGPUFeatureName float64 = (WGPUFeatureName)WGPUNativeFeature_ShaderF64;

typedef struct {
    WGPUInstance instance;
    size_t count;
    WGPUAdapter handles[MAX_FOUND];
    wezk_adapter adapters[MAX_FOUND];
} survey;

static void copy_string(char *out, size_t size, WGPUStringView view)
{
    snprintf(out, size, "%.*s", (int)wz_min(view.length, size), view.data ? view.data : "");
}

static wezk_adapter_kind kind_of(WGPUAdapterType type)
{
    switch (type) {
    case WGPUAdapterType_DiscreteGPU: return WEZK_ADAPTER_DISCRETE;
    case WGPUAdapterType_IntegratedGPU: return WEZK_ADAPTER_INTEGRATED;
    case WGPUAdapterType_CPU: return WEZK_ADAPTER_SOFTWARE;
    default: return WEZK_ADAPTER_OTHER;
    }
}

static const char *backend_name(WGPUBackendType type)
{
    switch (type) {
    case WGPUBackendType_Vulkan: return "Vulkan";
    case WGPUBackendType_Metal: return "Metal";
    case WGPUBackendType_D3D12: return "Direct3D 12";
    default: return "other";
    }
}

static wezk_adapter describe(WGPUAdapter handle)
{
    WGPUAdapterInfo info = {0};
    WGPULimits limits = {0};
    wgpuAdapterGetInfo(handle, &info);
    wgpuAdapterGetLimits(handle, &limits);
    wezk_adapter adapter = {
        .kind = kind_of(info.adapterType),
        .wide = wgpuAdapterHasFeature(handle, int64),
        .max_buffer = limits.maxBufferSize,
        .max_binding = limits.maxStorageBufferBindingSize,
        .f64 = wgpuAdapterHasFeature(handle, int64) && wgpuAdapterHasFeature(handle, float64),
    };
    copy_string(adapter.name, sizeof adapter.name, info.device);
    copy_string(adapter.driver, sizeof adapter.driver, info.description);
    snprintf(adapter.backend, sizeof adapter.backend, "%s", backend_name(info.backendType));
    wgpuAdapterInfoFreeMembers(info);
    return adapter;
}

static void survey_adapters(survey *found)
{
    /* Any flag replaces the default ones, which compile shaders to validate indirect calls that we
     * never make. */
    WGPUInstanceExtras extras = {.chain.sType = (WGPUSType)WGPUSType_InstanceExtras,
                                 .backends = NATIVE_API,
                                 .flags = WGPUInstanceFlag_DiscardHalLabels};
    found->instance = wgpuCreateInstance(&(WGPUInstanceDescriptor){.nextInChain = &extras.chain});
    found->count = 0;
    if (!found->instance) return;

    /* This call cannot be told the size of the array, and asking for the count first would double
     * its cost. So the array is far larger than any machine needs. */
    WGPUAdapter handles[16 * MAX_FOUND];
    size_t count = wgpuInstanceEnumerateAdapters(found->instance, NULL, handles);
    for (size_t i = 0; i < count; i++) {
        if (found->count == MAX_FOUND) {
            wgpuAdapterRelease(handles[i]);
            continue;
        }
        wezk_adapter adapter = describe(handles[i]);
        size_t at = found->count++;
        for (; at > 0 && found->adapters[at - 1].kind > adapter.kind; at--) {
            found->adapters[at] = found->adapters[at - 1];
            found->handles[at] = found->handles[at - 1];
        }
        found->adapters[at] = adapter;
        found->handles[at] = handles[i];
    }
}

static void release_adapters(survey *found)
{
    for (size_t i = 0; i < found->count; i++) wgpuAdapterRelease(found->handles[i]);
}

size_t wz_backend_adapters(wezk_adapter *adapters, size_t capacity)
{
    survey found;
    survey_adapters(&found);
    size_t count = wz_min(found.count, capacity);
    memcpy(adapters, found.adapters, count * sizeof *adapters);
    release_adapters(&found);
    if (found.instance) wgpuInstanceRelease(found.instance);
    return count;
}

static void on_lost(const WGPUDevice *device, WGPUDeviceLostReason reason, WGPUStringView message,
                    void *backend, void *unused)
{
    (void)device, (void)reason, (void)unused;
    wz_backend_report(backend, true, message.data, message.length);
}

static void on_error(const WGPUDevice *device, WGPUErrorType type, WGPUStringView message,
                     void *backend, void *unused)
{
    (void)device, (void)type, (void)unused;
    wz_backend_report(backend, false, message.data, message.length);
}

static void on_device(WGPURequestDeviceStatus status, WGPUDevice device, WGPUStringView message,
                      void *user, void *unused)
{
    (void)unused;
    wz_backend *backend = user;
    if (status == WGPURequestDeviceStatus_Success)
        backend->device = device;
    else
        wz_wgpu_keep_first(&backend->failure, message);
}

static void request_device(wz_backend *backend, WGPUAdapter adapter, bool portable)
{
    WGPUFeatureName features[8];
    size_t feature_count = 0;
    if (!portable && wgpuAdapterHasFeature(adapter, int64)) features[feature_count++] = int64;
    if (!portable && wgpuAdapterHasFeature(adapter, float64)) features[feature_count++] = float64;
    if (wgpuAdapterHasFeature(adapter, WGPUFeatureName_TimestampQuery))
        features[feature_count++] = WGPUFeatureName_TimestampQuery;

    if (!portable && wgpuAdapterHasFeature(adapter, mappable)) features[feature_count++] = mappable;
    WGPULimits limits = {0};
    wgpuAdapterGetLimits(adapter, &limits);
    WGPUDeviceDescriptor descriptor = {
        .requiredFeatureCount = feature_count,
        .requiredFeatures = features,
        .requiredLimits = portable ? NULL : &limits,
        .deviceLostCallbackInfo = {.mode = WGPUCallbackMode_AllowSpontaneous,
                                   .callback = on_lost,
                                   .userdata1 = backend},
        .uncapturedErrorCallbackInfo = {.callback = on_error, .userdata1 = backend},
    };
    /* The callback runs before the request returns. */
    wgpuAdapterRequestDevice(adapter, &descriptor,
                             (WGPURequestDeviceCallbackInfo){
                                 .mode = WGPUCallbackMode_AllowSpontaneous,
                                 .callback = on_device,
                                 .userdata1 = backend,
                             });
}

static wezk_status open_chosen(wz_backend *backend, wezk_adapter *adapter, const survey *found,
                               const wz_gpu_options *options)
{
    if (found->count == 0) return wz_fail(options->error, WEZK_ERR_DEVICE, WZ_NO_ADAPTER);
    if (options->adapter >= found->count)
        return wz_fail(options->error, WEZK_ERR_DEVICE,
                       "there is no adapter %u: the last is number %zu", options->adapter,
                       found->count - 1);
    *adapter = found->adapters[options->adapter];
    wezk_status status = wz_accept_adapter(adapter, options);
    if (status != WEZK_OK) return status;
    for (size_t i = 0; i < options->adapter; i++)
        backend->card.twins_before += strcmp(found->adapters[i].name, adapter->name) == 0;
    request_device(backend, found->handles[options->adapter], options->portable);
    if (backend->device) return WEZK_OK;
    return wz_fail(options->error, WEZK_ERR_DEVICE, "cannot open %s: %s", adapter->name,
                   backend->failure.message);
}

static wezk_status open_own(wz_backend *backend, wezk_adapter *adapter,
                            const wz_gpu_options *options)
{
    survey found;
    survey_adapters(&found);
    backend->instance = found.instance;
    wezk_status status = open_chosen(backend, adapter, &found, options);
    release_adapters(&found);
    return status;
}

static wezk_status take_given(wz_backend *backend, wezk_adapter *adapter,
                              const wz_gpu_options *options)
{
    *adapter = describe(options->given_adapter);
    wezk_status status = wz_accept_adapter(adapter, options);
    if (status != WEZK_OK) return status;
    backend->device = options->given_device;
    wgpuDeviceAddRef(backend->device);
    return WEZK_OK;
}

static void read_facts(const wz_backend *backend, wz_device_facts *facts, bool portable)
{
    WGPULimits limits = {0};
    wgpuDeviceGetLimits(backend->device, &limits);
    facts->target = (wz_target){
        .wide = !portable && wgpuDeviceHasFeature(backend->device, int64),
        .max_buffer = limits.maxBufferSize,
        .max_binding = limits.maxStorageBufferBindingSize,
        .max_workgroup_bytes = limits.maxComputeWorkgroupStorageSize,
        .max_workgroup_size = (uint32_t)wz_min(limits.maxComputeInvocationsPerWorkgroup,
                                               limits.maxComputeWorkgroupSizeX),
    };
    facts->binds_uploads = wgpuDeviceHasFeature(backend->device, mappable);
    facts->has_f64 = wgpuDeviceHasFeature(backend->device, float64);
    bool timed = wgpuDeviceHasFeature(backend->device, WGPUFeatureName_TimestampQuery);
    facts->tick_seconds = timed ? 1e-9 * wgpuQueueGetTimestampPeriod(backend->queue) : 0;
}

wezk_status wz_backend_open(wz_backend **backend, wz_device_facts *facts,
                            const wz_gpu_options *options)
{
    /* Rust takes the thread that aborted to be panicking still, and releases nothing for it. */
    if (wz_abort_was_caught())
        return wz_fail(options->error, WEZK_ERR_DEVICE,
                       "a device was lost, and no other can be opened until the program restarts");
    wz_backend *opened = wz_alloc(1, sizeof *opened);
    if (!opened) return wz_out_of_memory(options->error, "the device");
    opened->owner = wz_this_process();
    wezk_status status =
        (options->given_device ? take_given : open_own)(opened, &facts->adapter, options);
    if (status != WEZK_OK) {
        wz_backend_close(opened);
        return status;
    }
    opened->card.adapter = facts->adapter;
    opened->queue = wgpuDeviceGetQueue(opened->device);
    read_facts(opened, facts, options->portable);
    opened->binds_uploads = facts->binds_uploads;
    *backend = opened;
    return WEZK_OK;
}

void *wz_backend_device_handle(const wz_backend *backend)
{
    return backend->device;
}

/* Releasing a device waits for it. */
static void release_all(void *argument)
{
    wz_backend *backend = argument;
    wz_backend_recover(backend);
    wz_wgpu_forget_card(&backend->card);
    if (backend->timestamps) wgpuQuerySetRelease(backend->timestamps);
    if (backend->queue) wgpuQueueRelease(backend->queue);
    if (backend->device) wgpuDeviceRelease(backend->device);
    if (backend->instance) wgpuInstanceRelease(backend->instance);
}

void wz_backend_close(wz_backend *backend)
{
    if (backend && !wz_wgpu_abandoned(backend)) wz_wgpu_try(backend, release_all, backend);
    wz_free(backend);
}
