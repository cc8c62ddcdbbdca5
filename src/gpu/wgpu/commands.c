/* Recording and submitting work. */
#include "gpu/wgpu/wgpu_backend.h"

void wz_backend_end_pass(wz_backend *backend)
{
    if (!backend->pass) return;
    wgpuComputePassEncoderEnd(backend->pass);
    wgpuComputePassEncoderRelease(backend->pass);
    backend->pass = NULL;
}

/* The encoder, outside any pass. */
static WGPUCommandEncoder encoder(wz_backend *backend)
{
    wz_backend_end_pass(backend);
    if (!backend->encoder) backend->encoder = wgpuDeviceCreateCommandEncoder(backend->device, NULL);
    return backend->encoder;
}

static void drop_encoder(wz_backend *backend)
{
    if (wz_wgpu_abandoned(backend)) return;
    wz_backend_end_pass(backend);
    if (backend->encoder) wgpuCommandEncoderRelease(backend->encoder);
    backend->encoder = NULL;
}

void wz_backend_recover(wz_backend *backend)
{
    drop_encoder(backend);
    backend->failure.message[0] = '\0';
    wz_wgpu_check_lost(backend);
}

/* A wz_bind_group is wgpu-native's own handle. */
wz_bind_group *wz_backend_bind(wz_backend *backend, wz_pipeline *pipeline, const wz_range *ranges)
{
    WGPUBindGroupEntry entries[WZ_MAX_BINDINGS + 2];
    unsigned count = pipeline->storage_count + 2;
    for (unsigned i = 0; i < count; i++) ranges[i].memory->used = true;
    for (unsigned i = 0; i < count; i++)
        entries[i] = (WGPUBindGroupEntry){.binding = i + 1 < count ? i : WZ_GRID_BINDING,
                                          .buffer = ranges[i].memory->buffer,
                                          .offset = ranges[i].offset,
                                          .size = ranges[i].length};
    return (wz_bind_group *)wgpuDeviceCreateBindGroup(
        backend->device, &(WGPUBindGroupDescriptor){
                             .layout = pipeline->layout, .entryCount = count, .entries = entries});
}

void wz_backend_unbind(wz_backend *backend, wz_bind_group *group)
{
    if (!wz_wgpu_abandoned(backend)) wgpuBindGroupRelease((WGPUBindGroup)group);
}

/* Portable timestamps exist only at the ends of a pass, so a timed dispatch has one to itself. */
static void begin_timed_pass(wz_backend *backend, uint32_t timestamp)
{
    if (!backend->timestamps)
        backend->timestamps = wgpuDeviceCreateQuerySet(
            backend->device,
            &(WGPUQuerySetDescriptor){.type = WGPUQueryType_Timestamp, .count = WZ_MAX_TIMESTAMPS});
    WGPUComputePassTimestampWrites writes = {.querySet = backend->timestamps,
                                             .beginningOfPassWriteIndex = timestamp,
                                             .endOfPassWriteIndex = timestamp + 1};
    backend->pass = wgpuCommandEncoderBeginComputePass(
        encoder(backend), &(WGPUComputePassDescriptor){.timestampWrites = &writes});
}

void wz_backend_dispatch(wz_backend *backend, wz_pipeline *pipeline, wz_bind_group *group,
                         uint32_t groups, int timestamp)
{
    if (timestamp != WZ_UNTIMED)
        begin_timed_pass(backend, (uint32_t)timestamp);
    else if (!backend->pass)
        backend->pass = wgpuCommandEncoderBeginComputePass(encoder(backend), NULL);
    wgpuComputePassEncoderSetPipeline(backend->pass, pipeline->pipeline);
    wgpuComputePassEncoderSetBindGroup(backend->pass, 0, (WGPUBindGroup)group, 0, NULL);
    wgpuComputePassEncoderDispatchWorkgroups(backend->pass, groups, 1, 1);
    if (timestamp != WZ_UNTIMED) wz_backend_end_pass(backend);
}

void wz_backend_copy(wz_backend *backend, wz_range to, wz_range from)
{
    to.memory->used = from.memory->used = true;
    wgpuCommandEncoderCopyBufferToBuffer(encoder(backend), from.memory->buffer, from.offset,
                                         to.memory->buffer, to.offset, from.length);
}

void wz_backend_clear(wz_backend *backend, wz_range range)
{
    wgpuCommandEncoderClearBuffer(encoder(backend), range.memory->buffer, range.offset,
                                  range.length);
}

void wz_backend_resolve(wz_backend *backend, wz_memory *to, uint32_t timestamps)
{
    wgpuCommandEncoderResolveQuerySet(encoder(backend), backend->timestamps, 0, timestamps,
                                      to->buffer, 0);
}

void wz_backend_write(wz_backend *backend, wz_range to, const void *data)
{
    wgpuQueueWriteBuffer(backend->queue, to.memory->buffer, to.offset, data, to.length);
}

static bool is_sound(wz_backend *backend)
{
    return !wz_wgpu_check_lost(backend) && !wz_backend_failure(backend);
}

typedef struct {
    wz_backend *backend;
    WGPUCommandBuffer commands;
} submission;

static void submit(void *argument)
{
    submission *s = argument;
    s->backend->submitted = wgpuQueueSubmitForIndex(s->backend->queue, 1, &s->commands);
}

void wz_backend_submit(wz_backend *backend)
{
    /* wgpu-native leaks a command buffer that is finished but not submitted, and the buffers that
     * it names. So after a failure the encoder is dropped unfinished.
     */
    if (backend->encoder && is_sound(backend)) {
        /* Errors in recorded commands surface only here. */
        submission s = {.backend = backend,
                        .commands = wgpuCommandEncoderFinish(encoder(backend), NULL)};
        if (is_sound(backend)) wz_wgpu_try(backend, submit, &s);
        if (!wz_wgpu_abandoned(backend)) wgpuCommandBufferRelease(s.commands);
    }
    drop_encoder(backend);
}

typedef struct {
    WGPUDevice device;
    bool wait;
    const WGPUSubmissionIndex *submission;
} poll_request;

static void poll_device(void *argument)
{
    const poll_request *request = argument;
    wgpuDevicePoll(request->device, request->wait, request->submission);
}

void wz_wgpu_poll(wz_backend *backend, bool wait, const WGPUSubmissionIndex *until)
{
    poll_request request = {.device = backend->device, .wait = wait, .submission = until};
    if (!wz_wgpu_check_lost(backend)) wz_wgpu_try(backend, poll_device, &request);
}

void wz_backend_wait(wz_backend *backend)
{
    wz_wgpu_poll(backend, true, NULL);
}

void wz_backend_mark(wz_backend *backend, unsigned milestone)
{
    backend->milestones[milestone] = backend->submitted;
}

void wz_backend_reach(wz_backend *backend, unsigned milestone)
{
    if (backend->milestones[milestone])
        wz_wgpu_poll(backend, true, &backend->milestones[milestone]);
}
