/* What a program may do about wgpu-native: catch its aborts, borrow our device or give its own. */
#include <wezk/unstable.h>

#include "base/os/abort.h"
#include "context/context.h"

void wezk_catch_gpu_aborts(void)
{
    wz_catch_aborts();
}

wezk_status wezk_webgpu_device(wezk_context *ctx, void **device)
{
    *device = NULL;
    wz_gpu *gpu;
    wezk_status status =
        wz_choose_engine(ctx, &gpu, (wz_estimate){.what = "lending the device", .needs_gpu = true});
    if (status != WEZK_OK) return status;
    *device = wz_gpu_device_handle(gpu);
    return *device ? WEZK_OK
                   : wz_fail(&ctx->error, WEZK_ERR_DEVICE, "this build cannot lend its device");
}

wezk_status wezk_webgpu_adopt(wezk_context *ctx, void *adapter, void *device)
{
    if (!adapter || !device) return wz_null_argument(&ctx->error, "the adapter or the device");
    if (ctx->options.device == WEZK_DEVICE_CPU)
        return wz_fail(&ctx->error, WEZK_ERR_ARGUMENT, "a CPU context cannot adopt a device");
    if (ctx->gpu)
        return wz_fail(&ctx->error, WEZK_ERR_ARGUMENT, "the context already has a device");
    ctx->no_hardware = false;
    return wz_open_gpu(ctx, adapter, device);
}

void wezk_webgpu_report(wezk_context *ctx, bool lost, const char *message, size_t length)
{
    if (ctx->gpu) wz_gpu_report(ctx->gpu, lost, message, length);
}
