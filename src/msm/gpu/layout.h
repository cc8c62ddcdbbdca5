/* The working memory of sums on the GPU. */
#ifndef WZ_MSM_GPU_LAYOUT_H
#define WZ_MSM_GPU_LAYOUT_H

#include "msm/gpu/plan.h"
#include "segmented/sum.h"

enum {
    /* Sums that run side by side each have a bench: a set of these parts. */
    WZ_PART_COUNTERS = WZ_SEGMENTED_PARTS, /* see digits.wgsl */
    WZ_PART_BLOCK_TOTALS,                  /* see offsets.wgsl */
    WZ_PART_ENTRIES,
    WZ_PART_BUCKETS,
    WZ_BENCH_PARTS,

    /* A slice of an array that does not stay on the device. */
    WZ_PART_STREAMED = WZ_MOST_SUMS * WZ_BENCH_PARTS,
    WZ_PART_SCALARS, /* a slice of those that cannot be bound where they are */
    WZ_PART_PIECES,  /* this and the next three are for runs.wgsl */
    WZ_PART_PIECE_ENTRIES,
    WZ_PART_SLOTS_USED,
    WZ_PART_RUN_STATES,
    WZ_PART_WINDOW_SUMS
};

static inline unsigned wz_bench_part(unsigned bench, unsigned part)
{
    return bench * WZ_BENCH_PARTS + part;
}

/* How the sums of a sort follow one another. */
typedef enum {
    WZ_SLICE_BY_SLICE, /* all are under way at once, so each has its own buckets */
    WZ_ONE_BY_ONE,     /* there is one slice, and each is finished before the next begins */
    WZ_SIDE_BY_SIDE    /* there is one slice, and each has its own bench */
} wz_sum_order;

typedef struct {
    const wz_group *group;
    uint32_t threads; /* the most that add to its buckets */
    bool in_runs;     /* its bases go through runs.wgsl first */
} wz_sum_shape;

/* All that the memory of one sort and its sums depends on. */
typedef struct {
    size_t count;
    wz_sum_shape sums[WZ_SUMS_PER_SORT];
    wz_sum_order order;
    unsigned bench; /* of the sort and its first sum */
    uint64_t slice_terms;
    bool copies_scalars;
    wz_windows windows;
} wz_sort_shape;

static inline uint64_t wz_slice_digits(const wz_sort_shape *shape)
{
    return shape->slice_terms * shape->windows.count;
}

static inline unsigned wz_buckets_part(const wz_sort_shape *shape, size_t sum)
{
    return wz_bench_part(shape->bench + (shape->order == WZ_ONE_BY_ONE ? 0 : (unsigned)sum),
                         WZ_PART_BUCKETS);
}

/* The first of a sum's parts for segmented/sum.h. */
static inline unsigned wz_leftovers_part(const wz_sort_shape *shape, size_t sum)
{
    return wz_bench_part(shape->bench + (shape->order == WZ_SIDE_BY_SIDE ? (unsigned)sum : 0), 0);
}

/* The bytes that a sum sends back, up to where another's could be bound. */
static inline uint64_t wz_window_sums_bytes(const wz_group *g, wz_windows windows)
{
    return wz_round_up((uint64_t)wz_bucket_sets(windows) * windows.width * wz_bucket_bytes(g),
                       WZ_BINDING_ALIGN);
}

wz_workspace_layout wz_sort_layout(const wz_gpu *gpu, const wz_sort_shape *shape);

/* A layout that covers every choice of windows and threads within the limits, for scalars of so
 * many bits. It also covers fewer terms, and fewer sums as long as no G2 sum moves to another
 * place. */
wz_workspace_layout wz_largest_sort_layout(const wz_gpu *gpu, wz_sort_shape shape, unsigned bits,
                                           const wz_msm_limits *limits);

/* Room to stream an array of this shape, which may be empty, a slice at a time. */
wz_workspace_layout wz_stream_layout(wz_shape streamed);

#endif
