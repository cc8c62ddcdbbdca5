/* The working memory of sums on the GPU. */
#ifndef WZ_MSM_GPU_LAYOUT_H
#define WZ_MSM_GPU_LAYOUT_H

#include "msm/gpu/plan.h"
#include "segmented/sum.h"

enum {
    WZ_PART_STREAMED =
        WZ_SEGMENTED_PARTS, /* a slice of an array that does not stay on the device */
    WZ_PART_SCALARS,        /* a slice of those that cannot be bound where they are */
    WZ_PART_COUNTERS,       /* see digits.wgsl */
    WZ_PART_DIGITS,
    WZ_PART_WINDOW_SUMS,
    WZ_PART_BUCKETS /* one part for each sum of a sort */
};

/* All that the memory of one sort and its sums depends on. */
typedef struct {
    size_t sums;
    const wz_group *groups[WZ_SUMS_PER_SORT];
    uint64_t slice_terms;
    bool copies_scalars;
    wz_windows windows;
    const wz_msm_limits *limits;
} wz_sort_shape;

wz_workspace_layout wz_sort_layout(const wz_gpu *gpu, const wz_sort_shape *shape);

/* A layout that covers every choice of windows within the shape's limits, for scalars of so many
 * bits. It also covers fewer terms, and fewer sums as long as no G2 sum moves to another place. */
wz_workspace_layout wz_largest_sort_layout(const wz_gpu *gpu, wz_sort_shape shape, unsigned bits);

/* Room to stream an array of this shape, which may be empty, a slice at a time. */
wz_workspace_layout wz_stream_layout(wz_shape streamed);

#endif
