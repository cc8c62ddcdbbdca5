/* How a sum on the GPU is cut into windows and threads. */
#ifndef WZ_MSM_GPU_PLAN_H
#define WZ_MSM_GPU_PLAN_H

#include "base/bits.h"
#include "curve/curve.h"
#include "gpu/gpu.h"

enum {
    WZ_MAX_WINDOW_SUMS = 384, /* points that one sum sends back: one for each bit of each window */
    WZ_SUMS_PER_SORT = 4,     /* the most that can use one sort of the same scalars */
    WZ_DIGIT_BYTES = 8,       /* of a sorted digit: its bucket and its base */
    WZ_LEAST_QUOTA = 8 /* of additions for an invocation, since each has a leftover to merge */
};

/* How scalars are cut into digits. The first `wide` windows have `width` bits and the others one
 * less, so that none is left with only a few, which would crowd its points into a few buckets. */
typedef struct {
    unsigned count, width, wide;
} wz_windows;

static inline uint32_t wz_bucket_count(wz_windows windows)
{
    return windows.count << (windows.width - 1);
}

static inline size_t wz_bucket_bytes(const wz_group *g)
{
    return 2 * wz_affine_bytes(g);
}

/* Bounds on a sum's working memory. Wide windows need room for buckets, narrow ones for digits, and
 * threads for leftovers. */
typedef struct {
    unsigned least_width, most_width;
    uint32_t threads;
} wz_msm_limits;

extern const wz_msm_limits wz_msm_unlimited;

/* What the choice of windows depends on. */
typedef struct {
    const wz_group *group; /* the largest, if several sums share a sort */
    uint64_t count;
    double live; /* the terms with a finite base and a scalar that is not tiny */
    unsigned bits, slice_log;
} wz_msm_size;

/* The terms in the first slice, which is the longest. */
static inline uint64_t wz_msm_slice_terms(const wz_msm_size *size)
{
    return wz_min(size->count, wz_pow2(size->slice_log));
}

/* The fewest windows of at most `width` bits for scalars of so many. */
wz_windows wz_split_evenly(unsigned bits, unsigned width);

wz_windows wz_choose_windows(const wz_gpu *gpu, const wz_msm_size *size,
                             const wz_msm_limits *limits);

/* The invocations that add so many digits to their buckets. */
uint32_t wz_choose_threads(const wz_gpu *gpu, const wz_group *g, uint64_t digits,
                           const wz_msm_limits *limits);

/* Limits that keep the working memory in proportion to 2^scale, given slices of at most 2^scale
 * terms. From WZ_FULL_SCALE on they cost no speed. */
enum { WZ_LEAST_SCALE = 10, WZ_FULL_SCALE = 23 };
wz_msm_limits wz_msm_limits_at(const wz_gpu *gpu, const wz_msm_size *size, unsigned scale);

#endif
