/* A device that the library shares with the caller's own WebGPU code. */
#include <wgpu.h>

#include "support/support.h"

typedef struct {
    wezk_context *ctx;
    WGPUInstance instance;
    WGPUAdapter adapter;
    WGPUDevice device;
} caller;

static void on_error(const WGPUDevice *device, WGPUErrorType type, WGPUStringView message,
                     void *user, void *unused)
{
    (void)device, (void)type, (void)unused;
    wezk_webgpu_report(((caller *)user)->ctx, false, message.data, message.length);
}

static void on_lost(const WGPUDevice *device, WGPUDeviceLostReason reason, WGPUStringView message,
                    void *user, void *unused)
{
    (void)device, (void)reason, (void)unused;
    wezk_webgpu_report(((caller *)user)->ctx, true, message.data, message.length);
}

static void on_adapter(WGPURequestAdapterStatus status, WGPUAdapter adapter, WGPUStringView message,
                       void *user, void *unused)
{
    (void)status, (void)message, (void)unused;
    ((caller *)user)->adapter = adapter;
}

static void on_device(WGPURequestDeviceStatus status, WGPUDevice device, WGPUStringView message,
                      void *user, void *unused)
{
    (void)status, (void)message, (void)unused;
    ((caller *)user)->device = device;
}

/* With no features and the default limits. */
static void open_own_device(caller *c)
{
    const WGPUCallbackMode mode = WGPUCallbackMode_AllowSpontaneous;
    WGPUInstanceExtras extras = {.chain.sType = (WGPUSType)WGPUSType_InstanceExtras,
                                 .backends = WGPUInstanceBackend_Primary};
    c->instance = wgpuCreateInstance(&(WGPUInstanceDescriptor){.nextInChain = &extras.chain});
    wgpuInstanceRequestAdapter(c->instance, NULL,
                               (WGPURequestAdapterCallbackInfo){NULL, mode, on_adapter, c});
    assert_non_null(c->adapter);
    WGPUDeviceDescriptor descriptor = {.deviceLostCallbackInfo = {NULL, mode, on_lost, c},
                                       .uncapturedErrorCallbackInfo = {NULL, on_error, c}};
    wgpuAdapterRequestDevice(c->adapter, &descriptor,
                             (WGPURequestDeviceCallbackInfo){NULL, mode, on_device, c});
    assert_non_null(c->device);
}

/* The library writes, the caller copies, and the library reads, with no waiting in between. */
static void take_turns(wezk_context *ctx, WGPUDevice device)
{
    uint32_t sent[] = {1, 2, 3}, got[3];
    wezk_buffer *from, *to;
    assert_ok(ctx, wezk_buffer_create(ctx, &from, sizeof sent));
    assert_ok(ctx, wezk_buffer_create(ctx, &to, sizeof sent));
    assert_ok(ctx, wezk_buffer_write(ctx, from, 0, sent, sizeof sent));

    WGPUQueue queue = wgpuDeviceGetQueue(device);
    WGPUCommandEncoder encoder = wgpuDeviceCreateCommandEncoder(device, NULL);
    wgpuCommandEncoderCopyBufferToBuffer(encoder, wezk_webgpu_buffer(from), 0,
                                         wezk_webgpu_buffer(to), 0, sizeof sent);
    WGPUCommandBuffer commands = wgpuCommandEncoderFinish(encoder, NULL);
    wgpuQueueSubmit(queue, 1, &commands);
    wgpuCommandBufferRelease(commands);
    wgpuCommandEncoderRelease(encoder);
    wgpuQueueRelease(queue);

    assert_ok(ctx, wezk_buffer_read(ctx, got, sizeof got, to, 0));
    assert_memory_equal(got, sent, sizeof sent);
    wezk_buffer_destroy(to);
    wezk_buffer_destroy(from);
}

static void an_error_fails_one_job(wezk_context *ctx, WGPUDevice device)
{
    WGPUBufferDescriptor huge = {.usage = WGPUBufferUsage_Storage, .size = 1ULL << 56};
    wgpuBufferRelease(wgpuDeviceCreateBuffer(device, &huge));
    assert_fails(ctx, wezk_wait(ctx), WEZK_ERR_DEVICE, "wgpuDeviceCreateBuffer");
    take_turns(ctx, device);
}

static void the_device_is_lent(void **state)
{
    wezk_context *ctx = *state;
    void *device;
    assert_ok(ctx, wezk_webgpu_device(ctx, &device));
    take_turns(ctx, device);
    an_error_fails_one_job(ctx, device);
}

static void a_device_is_adopted(void **state)
{
    wezk_context *cpu = *state, *ctx = test_context(TEST_WIDE);
    caller c = {ctx};
    void *lent;
    open_own_device(&c);
    assert_ok(ctx, wezk_tune(ctx, "tier", 0));
    assert_fails(cpu, wezk_webgpu_device(cpu, &lent), WEZK_ERR_ARGUMENT, "needs a GPU");
    assert_fails(cpu, wezk_webgpu_adopt(cpu, c.adapter, c.device), WEZK_ERR_ARGUMENT, "CPU");
    assert_fails(ctx, wezk_webgpu_adopt(ctx, NULL, c.device), WEZK_ERR_ARGUMENT, "NULL");
    assert_ok(ctx, wezk_webgpu_adopt(ctx, c.adapter, c.device));
    assert_fails(ctx, wezk_webgpu_adopt(ctx, c.adapter, c.device), WEZK_ERR_ARGUMENT, "already");

    /* The context needs none of the caller's references. */
    wgpuDeviceRelease(c.device);
    wgpuAdapterRelease(c.adapter);
    wgpuInstanceRelease(c.instance);
    assert_ok(ctx, wezk_webgpu_device(ctx, &lent));
    assert_ptr_equal(lent, c.device);
    assert_false(wz_gpu_target(ctx->gpu)->wide);
    assert_int_equal(wz_gpu_target(ctx->gpu)->max_buffer, 256 << 20);
    take_turns(ctx, c.device);
    an_error_fails_one_job(ctx, c.device);

    wgpuDeviceDestroy(c.device);
    assert_fails(ctx, wezk_wait(ctx), WEZK_ERR_DEVICE, "the device was lost");
    wezk_context_destroy(ctx);
}

int main(void)
{
    const struct CMUnitTest tests[] = {ON_GPU(the_device_is_lent), ON_CPU(a_device_is_adopted)};
    return RUN_TESTS(tests);
}
