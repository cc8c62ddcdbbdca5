/* How a sum on the GPU is cut into windows and threads, and the working memory that this takes. */
#ifndef WZ_MSM_GPU_PLAN_H
#define WZ_MSM_GPU_PLAN_H

#include "curve/curve.h"
#include "gpu/gpu.h"

enum {
    WZ_MAX_WINDOW_SUMS = 384,
    WZ_MAX_SHARED_SUMS = 4,
    WZ_DIGIT_BYTES = 8, /* once sorted */
    WZ_LEAST_SHARE = 8  /* of additions for a thread; each share leaves one more to merge */
};

/* The first `wide` windows have `width` bits and the others one less, so that none is left with
 * only a few, which would crowd its points into a few buckets. */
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

/* Wide windows need room for buckets, and narrow ones for digits. */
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

wz_windows wz_choose_windows(const wz_gpu *gpu, const wz_msm_size *size,
                             const wz_msm_limits *limits);

/* The invocations that add so many digits to their buckets. */
uint32_t wz_choose_threads(const wz_gpu *gpu, const wz_group *g, uint64_t digits,
                           const wz_msm_limits *limits);

/* Limits under which the working memory is in proportion to 2^scale, if the slices are no longer
 * than that. From WZ_FULL_SCALE on they cost no speed. */
enum { WZ_LEAST_SCALE = 10, WZ_FULL_SCALE = 23 };
wz_msm_limits wz_msm_limits_at(const wz_gpu *gpu, const wz_msm_size *size, unsigned scale);

/* The most scratch memory for one sum of this size, and for `others` in G1 that are queued with it
 * and follow it. Streamed bases need a slice besides. */
uint64_t wz_msm_working_bytes(const wz_gpu *gpu, const wz_msm_size *size, unsigned others,
                              const wz_msm_limits *limits);

#endif
