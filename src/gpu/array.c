#include "gpu/array.h"

#include "base/bits.h"
#include "base/memory.h"
#include "gpu/device.h"

/* An array whose slices know their offsets in the whole and their lengths, but have no buffers. */
static wz_array cut(wz_gpu *gpu, wz_shape shape)
{
    uint64_t total = wz_shape_bytes(shape);
    uint64_t step = (uint64_t)shape.item_bytes << shape.slice_log;
    wz_array array = {.shape = shape, .slice_count = wz_div_up(total, step)};
    array.slices = wz_alloc(array.slice_count, sizeof *array.slices);
    if (!array.slices) {
        wz_gpu_fail(gpu, WEZK_ERR_MEMORY, "out of memory for a list of slices");
        return (wz_array){0};
    }
    for (size_t i = 0; i < array.slice_count; i++)
        array.slices[i] = (wz_span){.offset = i * step, .length = wz_min(step, total - i * step)};
    return array;
}

wz_array wz_array_alloc(wz_gpu *gpu, wz_shape shape, const char *label)
{
    wz_array array = cut(gpu, shape);
    array.owner = true;
    for (size_t i = 0; i < array.slice_count; i++)
        array.slices[i] = wz_gpu_alloc(gpu, array.slices[i].length, label);
    return array;
}

wz_array wz_array_view(wz_gpu *gpu, wz_shape shape, wz_span span)
{
    wz_array array = cut(gpu, shape);
    for (size_t i = 0; i < array.slice_count; i++)
        array.slices[i] = wz_span_part(span, array.slices[i].offset, array.slices[i].length);
    return array;
}

void wz_array_free(wz_gpu *gpu, wz_array *array)
{
    for (size_t i = 0; array->owner && i < array->slice_count; i++)
        wz_gpu_free(gpu, &array->slices[i]);
    wz_free(array->slices);
    *array = (wz_array){0};
}

wz_span wz_array_part(const wz_array *array, uint64_t first, uint64_t count)
{
    const wz_shape *shape = &array->shape;
    if (first >= shape->count) return (wz_span){0};
    wz_span slice = array->slices[first >> shape->slice_log];
    uint64_t offset = first % wz_pow2(shape->slice_log) * shape->item_bytes;
    if (!slice.buffer) return slice;
    return wz_span_part(slice, offset, wz_min(count * shape->item_bytes, slice.length - offset));
}

void wz_array_clear(wz_gpu *gpu, const wz_array *array)
{
    for (size_t i = 0; i < array->slice_count; i++) wz_gpu_clear(gpu, array->slices[i]);
}

void wz_array_copy(wz_gpu *gpu, const wz_array *to, const wz_array *from)
{
    for (size_t i = 0; i < wz_min(to->slice_count, from->slice_count); i++)
        wz_gpu_copy(gpu, to->slices[i], from->slices[i]);
}

void wz_array_upload(wz_gpu *gpu, const wz_array *to, const wz_source *from)
{
    uint64_t done = 0;
    for (size_t i = 0; i < to->slice_count && done < from->length; i++) {
        wz_source part =
            wz_source_part(from, done, wz_min(to->slices[i].length, from->length - done));
        wz_gpu_upload(gpu, to->slices[i], &part, to->shape.item_bytes);
        done += part.length;
    }
}

uint64_t wz_array_download(wz_gpu *gpu, void *out, const wz_array *from)
{
    char *next = out;
    for (size_t i = 0; i < from->slice_count; i++) {
        wz_gpu_download(gpu, next, from->slices[i].length, from->slices[i]);
        next += from->slices[i].length;
    }
    return gpu->requested;
}
