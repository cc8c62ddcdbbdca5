#include "msm/gpu/layout.h"

#include "msm/gpu/kernels.h"

_Static_assert((int)WZ_PART_WINDOW_SUMS < WZ_MAX_PARTS, "a workspace has these parts");

#define BENCH_LABELS                                                                               \
    "keys of partial sums", "partial sums", "bucket counters", "bucket counters", "sorted digits", \
        "buckets"

static const wz_workspace_kind kind = {
    .labels = {BENCH_LABELS, BENCH_LABELS, BENCH_LABELS, BENCH_LABELS, BENCH_LABELS,
               [WZ_PART_STREAMED] = "a streamed slice", [WZ_PART_SCALARS] = "scalars",
               [WZ_PART_PIECES] = "sums of runs", [WZ_PART_PIECE_ENTRIES] = "sums of runs",
               [WZ_PART_SLOTS_USED] = "sums of runs", [WZ_PART_RUN_STATES] = "sums of runs",
               [WZ_PART_WINDOW_SUMS] = "window sums"}};

static wz_workspace_layout sum_layout(const wz_gpu *gpu, const wz_sort_shape *shape, size_t index)
{
    const wz_sum_shape *sum = &shape->sums[index];
    const wz_group *g = sum->group;
    uint64_t buckets = wz_bucket_count(shape->windows);
    /* Folding reads no leftovers, but WebGPU rejects a binding smaller than one element. */
    wz_workspace_layout layout = wz_segmented_layout(wz_leftovers_part(shape, index),
                                                     wz_max(sum->threads, 1), wz_bucket_bytes(g));
    layout.bytes[wz_buckets_part(shape, index)] = buckets * wz_bucket_bytes(g);
    if (!sum->in_runs) return layout;

    uint64_t runs = wz_choose_runs(gpu, g, wz_slice_digits(shape), shape->windows);
    layout.bytes[WZ_PART_PIECES] = (runs + buckets) * wz_affine_bytes(g);
    layout.bytes[WZ_PART_PIECE_ENTRIES] = (runs + buckets) * WZ_DIGIT_BYTES;
    layout.bytes[WZ_PART_SLOTS_USED] = sizeof(uint32_t);
    layout.bytes[WZ_PART_RUN_STATES] =
        wz_round_up(runs, WZ_INTERLEAVED_RUNS) * wz_run_state_bytes(g);
    return layout;
}

wz_workspace_layout wz_sort_layout(const wz_gpu *gpu, const wz_sort_shape *shape)
{
    uint64_t buckets = wz_bucket_count(shape->windows);
    wz_workspace_layout layout = {
        .kind = &kind,
        .bytes = {
            [WZ_PART_SCALARS] = shape->copies_scalars ? shape->slice_terms * sizeof(wz_scalar) : 0,
            [WZ_PART_WINDOW_SUMS] =
                (shape->order == WZ_SIDE_BY_SIDE ? WZ_MOST_SUMS : 1) * sizeof(wz_window_sums),
        }};
    uint64_t *bench = layout.bytes + wz_bench_part(shape->bench, 0);
    bench[WZ_PART_COUNTERS] = (1 + buckets) * sizeof(uint32_t);
    bench[WZ_PART_BLOCK_TOTALS] = wz_div_up(buckets, WZ_OFFSETS_BLOCK) * sizeof(uint32_t);
    bench[WZ_PART_ENTRIES] = wz_slice_digits(shape) * WZ_DIGIT_BYTES;
    for (size_t i = 0; i < shape->count; i++) wz_layout_cover(&layout, sum_layout(gpu, shape, i));
    return layout;
}

wz_workspace_layout wz_largest_sort_layout(const wz_gpu *gpu, wz_sort_shape shape, unsigned bits,
                                           const wz_msm_limits *limits)
{
    wz_workspace_layout largest = {0};
    for (unsigned width = limits->least_width; width <= limits->most_width; width++) {
        shape.windows = wz_split_evenly(bits, width);
        uint64_t digits = wz_slice_digits(&shape);
        for (wz_sum_shape *sum = shape.sums; sum < shape.sums + shape.count; sum++)
            sum->threads = wz_most_threads(gpu, sum->group, digits, limits);
        wz_layout_cover(&largest, wz_sort_layout(gpu, &shape));
    }
    return largest;
}

wz_workspace_layout wz_stream_layout(wz_shape streamed)
{
    return (wz_workspace_layout){.kind = &kind,
                                 .bytes[WZ_PART_STREAMED] = wz_shape_slice_bytes(streamed)};
}
