#include "msm/gpu/layout.h"

_Static_assert(WZ_PART_BUCKETS + WZ_SUMS_PER_SORT <= WZ_MAX_PARTS, "a workspace has these parts");

static const wz_workspace_kind kind = {.labels = {
                                           [WZ_PART_LEFTOVER_KEYS] = "keys of partial sums",
                                           [WZ_PART_LEFTOVERS] = "partial sums",
                                           [WZ_PART_STREAMED] = "a streamed slice",
                                           [WZ_PART_SCALARS] = "scalars",
                                           [WZ_PART_COUNTERS] = "bucket counters",
                                           [WZ_PART_DIGITS] = "sorted digits",
                                           [WZ_PART_WINDOW_SUMS] = "window sums",
                                           [WZ_PART_BUCKETS] = "buckets",
                                           [WZ_PART_BUCKETS + 1] = "buckets",
                                           [WZ_PART_BUCKETS + 2] = "buckets",
                                           [WZ_PART_BUCKETS + 3] = "buckets",
                                       }};

wz_workspace_layout wz_sort_layout(const wz_gpu *gpu, const wz_sort_shape *shape)
{
    uint64_t digits = shape->slice_terms * shape->windows.count;
    uint64_t buckets = wz_bucket_count(shape->windows);
    wz_workspace_layout layout = {
        .kind = &kind,
        .bytes = {
            [WZ_PART_SCALARS] = shape->copies_scalars ? shape->slice_terms * sizeof(wz_scalar) : 0,
            [WZ_PART_COUNTERS] = (1 + buckets) * sizeof(uint32_t),
            [WZ_PART_DIGITS] = digits * WZ_DIGIT_BYTES,
            [WZ_PART_WINDOW_SUMS] = WZ_MAX_WINDOW_SUMS * sizeof(wz_point),
        }};
    for (size_t i = 0; i < shape->sums; i++) {
        const wz_group *g = shape->groups[i];
        layout.bytes[WZ_PART_BUCKETS + i] = buckets * wz_bucket_bytes(g);
        /* Folding reads no leftovers, but WebGPU rejects a binding smaller than one element. */
        uint64_t threads = wz_max(wz_choose_threads(gpu, g, digits, shape->limits), 1);
        wz_layout_cover(&layout, wz_segmented_layout(threads, wz_bucket_bytes(g)));
    }
    return layout;
}

wz_workspace_layout wz_largest_sort_layout(const wz_gpu *gpu, wz_sort_shape shape, unsigned bits)
{
    wz_workspace_layout largest = {0};
    for (unsigned width = shape.limits->least_width; width <= shape.limits->most_width; width++) {
        shape.windows = wz_split_evenly(bits, width);
        wz_layout_cover(&largest, wz_sort_layout(gpu, &shape));
    }
    return largest;
}

wz_workspace_layout wz_stream_layout(wz_shape streamed)
{
    return (wz_workspace_layout){.kind = &kind,
                                 .bytes[WZ_PART_STREAMED] = wz_shape_slice_bytes(streamed)};
}
