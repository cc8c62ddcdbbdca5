/* An array on the device, held in slices so that it can be larger than a binding or a buffer.
 * These calls queue work, as in gpu.h. A zeroed array is empty, and so is one that could not be
 * made. */
#ifndef WZ_GPU_ARRAY_H
#define WZ_GPU_ARRAY_H

#include "base/bits.h"
#include "gpu/gpu.h"

typedef struct {
    uint64_t count;
    size_t item_bytes;  /* a multiple of 4 */
    unsigned slice_log; /* every slice but the last has 2^slice_log items */
} wz_shape;

static inline uint64_t wz_shape_bytes(wz_shape shape)
{
    return shape.count * shape.item_bytes;
}

/* The bytes in the first slice, which is the longest. */
static inline uint64_t wz_shape_slice_bytes(wz_shape shape)
{
    return wz_min(shape.count, wz_pow2(shape.slice_log)) * shape.item_bytes;
}

static inline uint64_t wz_shape_slices(wz_shape shape)
{
    return wz_div_up(shape.count, wz_pow2(shape.slice_log));
}

/* What is left without the first `slices`, and what is left without the last. */
static inline wz_shape wz_shape_drop_first(wz_shape shape, uint64_t slices)
{
    shape.count -= wz_min(shape.count, slices << shape.slice_log);
    return shape;
}

static inline wz_shape wz_shape_drop_last(wz_shape shape, uint64_t slices)
{
    shape.count = wz_min(shape.count, (wz_shape_slices(shape) - slices) << shape.slice_log);
    return shape;
}

typedef struct {
    wz_shape shape;
    size_t slice_count;
    wz_span *slices;
    bool owner; /* of the slices' buffers */
} wz_array;

/* New buffers of zeros. */
wz_array wz_array_alloc(wz_gpu *gpu, wz_shape shape, const char *label);

/* Parts of a buffer that exists. */
wz_array wz_array_view(wz_gpu *gpu, wz_shape shape, wz_span span);

/* This frees the buffers only if the array owns them. */
void wz_array_free(wz_gpu *gpu, wz_array *array);

/* Up to `count` items from `first` on, ending with the slice that holds that one. */
wz_span wz_array_part(const wz_array *array, uint64_t first, uint64_t count);

void wz_array_clear(wz_gpu *gpu, const wz_array *array);

/* Between arrays of one shape, in different buffers. */
void wz_array_copy(wz_gpu *gpu, const wz_array *to, const wz_array *from);

/* Fill the start of the array with all of `from`, which is read in whole items. */
void wz_array_upload(wz_gpu *gpu, const wz_array *to, const wz_source *from);

/* Returns a ticket, as wz_gpu_download does. */
uint64_t wz_array_download(wz_gpu *gpu, void *out, const wz_array *from);

#endif
