/* Arrays in GPU memory, so that transforms and hashes can be chained without a round trip.
 *
 * A call that names a device buffer runs on the GPU. When its output is a device buffer it may
 * return before the work is done: later calls see the result, and a device failure is reported by
 * the next call that waits. Threads: as for the context. */
#ifndef WEZK_BUFFER_H
#define WEZK_BUFFER_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wezk_buffer wezk_buffer;

/* Make a buffer of `length` zero bytes, at most the adapter's max_buffer. This opens the GPU.
 * Returns WEZK_OK, WEZK_ERR_ARGUMENT (a CPU context), WEZK_ERR_MEMORY or WEZK_ERR_DEVICE. */
WEZK_API WEZK_MUST_USE wezk_status wezk_buffer_create(wezk_context *ctx, wezk_buffer **buffer,
                                                      uint64_t length);
WEZK_API void wezk_buffer_destroy(wezk_buffer *buffer);

/* Copy `length` bytes to or from the buffer at `offset`, a multiple of 4. A write's length is a
 * multiple of 4 too, unless it ends where the buffer does. `data` is not kept after the call.
 * Both return WEZK_OK, WEZK_ERR_ARGUMENT, WEZK_ERR_MEMORY or WEZK_ERR_DEVICE. */
WEZK_API WEZK_MUST_USE wezk_status wezk_buffer_write(wezk_context *ctx, wezk_buffer *buffer,
                                                     uint64_t offset, const void *data,
                                                     size_t length);
WEZK_API WEZK_MUST_USE wezk_status wezk_buffer_read(wezk_context *ctx, void *data, size_t length,
                                                    const wezk_buffer *buffer, uint64_t offset);

/* Wait until the GPU has finished all the work given to it. Returns WEZK_OK or WEZK_ERR_DEVICE. */
WEZK_API WEZK_MUST_USE wezk_status wezk_wait(wezk_context *ctx);

/* An array argument: host memory at any alignment, or a device buffer from `offset` on, which is a
 * multiple of 256. Make one with the four functions below. */
typedef struct {
    const void *host;
    const wezk_buffer *buffer;
    uint64_t offset;
} wezk_input;

typedef struct {
    void *host;
    wezk_buffer *buffer;
    uint64_t offset;
} wezk_output;

static inline wezk_input wezk_from_host(const void *data)
{
    wezk_input input = {data, NULL, 0};
    return input;
}

static inline wezk_input wezk_from_buffer(const wezk_buffer *buffer, uint64_t offset)
{
    wezk_input input = {NULL, buffer, offset};
    return input;
}

static inline wezk_output wezk_to_host(void *data)
{
    wezk_output output = {data, NULL, 0};
    return output;
}

static inline wezk_output wezk_to_buffer(wezk_buffer *buffer, uint64_t offset)
{
    wezk_output output = {NULL, buffer, offset};
    return output;
}

#ifdef __cplusplus
}
#endif

#endif
