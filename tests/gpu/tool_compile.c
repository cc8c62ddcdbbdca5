/* gpu.compile FILE.wgsl...: build each kernel on the first adapter, through wgpu-native as the
 * library does, and run nothing. So it works on a driver that has no card behind it, where the
 * library's known-answer test would refuse the device. A line "kernel FILE" comes before whatever
 * the driver prints about that kernel. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <wgpu.h>

enum { LONGEST_KERNEL = 8 << 20 };

static void fail(WGPUStringView message)
{
    fprintf(stderr, "compile: %.*s\n", (int)message.length, message.data);
    exit(1);
}

static void take_adapter(WGPURequestAdapterStatus status, WGPUAdapter adapter,
                         WGPUStringView message, void *out, void *unused)
{
    (void)unused;
    if (status != WGPURequestAdapterStatus_Success) fail(message);
    *(WGPUAdapter *)out = adapter;
}

static void take_device(WGPURequestDeviceStatus status, WGPUDevice device, WGPUStringView message,
                        void *out, void *unused)
{
    (void)unused;
    if (status != WGPURequestDeviceStatus_Success) fail(message);
    *(WGPUDevice *)out = device;
}

static void on_error(const WGPUDevice *device, WGPUErrorType type, WGPUStringView message,
                     void *unused, void *unused_too)
{
    (void)device, (void)type, (void)unused, (void)unused_too;
    fail(message);
}

/* With all the adapter's limits, and whichever of u64 and f64 it has. */
static WGPUDevice open_device(void)
{
    WGPUInstanceExtras extras = {.chain.sType = (WGPUSType)WGPUSType_InstanceExtras,
                                 .backends = WGPUInstanceBackend_Vulkan,
                                 .flags = WGPUInstanceFlag_DiscardHalLabels};
    WGPUAdapter adapter = NULL;
    wgpuInstanceRequestAdapter(
        wgpuCreateInstance(&(WGPUInstanceDescriptor){.nextInChain = &extras.chain}), NULL,
        (WGPURequestAdapterCallbackInfo){.callback = take_adapter, .userdata1 = &adapter});

    const WGPUFeatureName wanted[] = {(WGPUFeatureName)WGPUNativeFeature_ShaderInt64,
                                      (WGPUFeatureName)WGPUNativeFeature_ShaderF64};
    WGPULimits limits = {0};
    wgpuAdapterGetLimits(adapter, &limits);
    WGPUDeviceDescriptor descriptor = {.requiredFeatures = wanted,
                                       .requiredFeatureCount =
                                           wgpuAdapterHasFeature(adapter, wanted[1]) ? 2 : 1,
                                       .requiredLimits = &limits,
                                       .uncapturedErrorCallbackInfo.callback = on_error};
    WGPUDevice device = NULL;
    wgpuAdapterRequestDevice(
        adapter, &descriptor,
        (WGPURequestDeviceCallbackInfo){.callback = take_device, .userdata1 = &device});
    return device;
}

static bool compile(WGPUDevice device, const char *path)
{
    static char text[LONGEST_KERNEL];
    FILE *file = fopen(path, "rb");
    if (!file) return false;
    WGPUShaderSourceWGSL source = {
        .chain.sType = WGPUSType_ShaderSourceWGSL,
        .code = {.data = text, .length = fread(text, 1, sizeof text, file)}};
    bool whole = feof(file);
    fclose(file);
    if (!whole) return false;

    fprintf(stderr, "kernel %s\n", path);
    WGPUShaderModule module = wgpuDeviceCreateShaderModule(
        device, &(WGPUShaderModuleDescriptor){.nextInChain = &source.chain});
    wgpuComputePipelineRelease(wgpuDeviceCreateComputePipeline(
        device, &(WGPUComputePipelineDescriptor){
                    .compute = {.module = module, .entryPoint = {"main", WGPU_STRLEN}}}));
    wgpuShaderModuleRelease(module);
    return true;
}

int main(int argc, char **argv)
{
    WGPUDevice device = open_device();
    for (int i = 1; i < argc; i++) {
        if (compile(device, argv[i])) continue;
        fprintf(stderr, "compile: cannot read all of %s\n", argv[i]);
        return 1;
    }
    return 0;
}
