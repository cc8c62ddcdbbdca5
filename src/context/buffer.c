/* Device buffers that the caller owns. */
#include <inttypes.h>

#include <wezk/unstable.h>

#include "base/bits.h"
#include "base/memory.h"
#include "context/context.h"

struct wezk_buffer {
    wezk_context *ctx;
    wz_span span;
    uint64_t length;
};

wezk_status wezk_buffer_create(wezk_context *ctx, wezk_buffer **buffer, uint64_t length)
{
    *buffer = NULL;
    wz_gpu *gpu;
    wezk_status status =
        wz_choose_engine(ctx, &gpu, (wz_estimate){.what = "a device buffer", .needs_gpu = true});
    if (status != WEZK_OK) return status;
    wezk_buffer *made = wz_alloc(1, sizeof *made);
    if (!made) return wz_out_of_memory(&ctx->error, "a device buffer");

    *made = (wezk_buffer){
        .ctx = ctx, .span = wz_gpu_alloc(gpu, length, "a device buffer"), .length = length};
    status = wz_gpu_send(gpu, WEZK_OK);
    if (status == WEZK_OK)
        *buffer = made;
    else
        wezk_buffer_destroy(made);
    return status;
}

void wezk_buffer_destroy(wezk_buffer *buffer)
{
    if (!buffer) return;
    wz_gpu_free(buffer->ctx->gpu, &buffer->span);
    wz_free(buffer);
}

void *wezk_webgpu_buffer(const wezk_buffer *buffer)
{
    return wz_gpu_buffer_handle(buffer->span.buffer);
}

static wezk_status check_part(wezk_context *ctx, wz_span *span, const wezk_buffer *buffer,
                              uint64_t offset, uint64_t length, unsigned align, const char *name)
{
    if (!buffer || buffer->ctx != ctx)
        return wz_fail(&ctx->error, WEZK_ERR_ARGUMENT, "%s is not a buffer of this context", name);
    if (offset % align != 0)
        return wz_fail(&ctx->error, WEZK_ERR_ARGUMENT,
                       "%s: the offset %" PRIu64 " is not a multiple of %u", name, offset, align);
    if (offset > buffer->length || length > buffer->length - offset)
        return wz_fail(&ctx->error, WEZK_ERR_ARGUMENT,
                       "%s: %" PRIu64 " bytes at %" PRIu64 " do not fit a buffer of %" PRIu64, name,
                       length, offset, buffer->length);
    *span = wz_span_part(buffer->span, offset, wz_round_up(length, 4));
    return WEZK_OK;
}

wezk_status wz_check_input(wezk_context *ctx, wz_span *span, wezk_input input, uint64_t length,
                           const char *name)
{
    *span = (wz_span){0};
    if (input.buffer)
        return check_part(ctx, span, input.buffer, input.offset, length, WZ_BINDING_ALIGN, name);
    if (!input.host && length) return wz_null_argument(&ctx->error, name);
    return WEZK_OK;
}

wezk_status wz_check_output(wezk_context *ctx, wz_span *span, wezk_output output, uint64_t length,
                            const char *name)
{
    wezk_input same = {.host = output.host, .buffer = output.buffer, .offset = output.offset};
    return wz_check_input(ctx, span, same, length, name);
}

static wezk_status check_transfer(wezk_context *ctx, wz_span *span, const wezk_buffer *buffer,
                                  uint64_t offset, const void *data, size_t length)
{
    wezk_status status = wz_check_input(ctx, span, wezk_from_host(data), length, "data");
    return status == WEZK_OK ? check_part(ctx, span, buffer, offset, length, 4, "buffer") : status;
}

wezk_status wezk_buffer_write(wezk_context *ctx, wezk_buffer *buffer, uint64_t offset,
                              const void *data, size_t length)
{
    wz_span span;
    wezk_status status = check_transfer(ctx, &span, buffer, offset, data, length);
    if (status != WEZK_OK) return status;
    if (length % 4 != 0 && offset + length != buffer->length)
        return wz_fail(&ctx->error, WEZK_ERR_ARGUMENT, "the length %zu is not a multiple of 4",
                       length);
    wz_gpu_write(ctx->gpu, span, data, length);
    return wz_gpu_send(ctx->gpu, WEZK_OK);
}

wezk_status wezk_buffer_read(wezk_context *ctx, void *data, size_t length,
                             const wezk_buffer *buffer, uint64_t offset)
{
    wz_span span;
    wezk_status status = check_transfer(ctx, &span, buffer, offset, data, length);
    if (status != WEZK_OK) return status;
    wz_gpu_download(ctx->gpu, data, length, span);
    return wz_gpu_finish(ctx->gpu, WEZK_OK);
}

wezk_status wezk_wait(wezk_context *ctx)
{
    return ctx->gpu ? wz_gpu_finish(ctx->gpu, WEZK_OK) : WEZK_OK;
}
