/* How a sum on the GPU is cut into windows and threads. */
#ifndef WZ_MSM_GPU_PLAN_H
#define WZ_MSM_GPU_PLAN_H

#include "base/bits.h"
#include "curve/curve.h"
#include "gpu/gpu.h"

enum {
    WZ_MOST_SUMS = 5,     /* that are queued in one call */
    WZ_SUMS_PER_SORT = 4, /* the most that can use one sort of the same scalars */
    WZ_DIGIT_BYTES = 8,   /* of a sorted digit: its bucket and its base */
    WZ_LEAST_QUOTA = 8,   /* of additions for an invocation, since each has a leftover to merge */
    WZ_INTERLEAVED_RUNS = 32 /* as in runs.wgsl */
};

/* Room for what one sum sends back: a point for each bit of each window. */
typedef struct {
    wz_point points[384];
} wz_window_sums;

/* How scalars are cut into digits. The first `wide` windows have `width` bits and the others one
 * less, so that none is left with only a few, which would crowd its points into a few buckets. */
typedef struct {
    unsigned count, width, wide;
    bool tabled; /* each window has its own multiples of the bases, so all use one set of buckets */
} wz_windows;

static inline unsigned wz_window_width(wz_windows windows, unsigned window)
{
    return windows.width - (window >= windows.wide);
}

static inline unsigned wz_bucket_sets(wz_windows windows)
{
    return windows.tabled ? 1 : windows.count;
}

static inline uint32_t wz_bucket_count(wz_windows windows)
{
    return wz_bucket_sets(windows) << (windows.width - 1);
}

static inline size_t wz_bucket_bytes(const wz_group *g)
{
    return 2 * wz_affine_bytes(g);
}

/* Longer runs leave fewer pieces, but there are fewer of them to each inversion. */
static inline unsigned wz_run_length(const wz_group *g)
{
    return 8 * g->degree;
}

/* What a run keeps between its additions: a point and two elements of the prime field. */
static inline size_t wz_run_state_bytes(const wz_group *g)
{
    return wz_affine_bytes(g) + wz_affine_bytes(g) / g->degree;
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
    double live; /* the terms with a finite base, times the density of the scalars */
    unsigned bits, slice_log;
    bool tabled; /* the windows are for a table */
} wz_msm_size;

/* The terms in the first slice, which is the longest. */
static inline uint64_t wz_msm_slice_terms(const wz_msm_size *size)
{
    return wz_min(size->count, wz_pow2(size->slice_log));
}

/* The fewest windows of at most `width` bits for scalars of so many. */
wz_windows wz_split_evenly(unsigned bits, unsigned width);

/* The two parts of a sum's time, in mixed additions. */
double wz_adding_cost(const wz_msm_size *size, wz_windows windows);
double wz_folding_cost(wz_windows windows);

/* Whether a slice's sorted digits fit a binding. */
bool wz_entries_fit(const wz_gpu *gpu, const wz_msm_size *size, wz_windows windows);

wz_windows wz_choose_windows(const wz_gpu *gpu, const wz_msm_size *size,
                             const wz_msm_limits *limits);

/* The invocations that add up to so many digits to their buckets, of which `likely` are expected.
 * More of either never gives fewer. */
uint32_t wz_choose_threads(const wz_gpu *gpu, const wz_group *g, uint64_t digits, uint64_t likely,
                           const wz_msm_limits *limits);

/* The most that it chooses, however fast the device is measured to be. Memory is planned by this,
 * so that a budget which is enough in one process is enough in the next. */
uint32_t wz_most_threads(const wz_gpu *gpu, const wz_group *g, uint64_t digits,
                         const wz_msm_limits *limits);

/* How many runs of so many digits are added up at a time. */
uint32_t wz_choose_runs(const wz_gpu *gpu, const wz_group *g, uint64_t digits, wz_windows windows);

/* Limits that keep the working memory in proportion to 2^scale, given slices of at most 2^scale
 * terms. From WZ_FULL_SCALE on they limit no choice. */
enum { WZ_LEAST_SCALE = 10, WZ_FULL_SCALE = 23 };
wz_msm_limits wz_msm_limits_at(const wz_gpu *gpu, const wz_msm_size *size, unsigned scale);

#endif
