#include "msm/gpu/plan.h"

#include "base/bits.h"
#include "msm/msm.h"
#include "segmented/sum.h"

enum {
    LEAST_WIDTH = 2,
    MOST_WIDTH = 20,
    SPARSE_WIDTHS = 4, /* bits that the best windows lose when nearly all scalars are tiny */
    GOOD_QUOTA = 56,
    THREADS_PER_LANE = 8,
    FEW_THREADS = 1 << 16, /* about what the largest GPUs run at once */
    MANY_THREADS = 1 << 18,
    SOFTWARE_THREADS = 1 << 10,
    MOST_RUNS_LOG = 22
};

const wz_msm_limits wz_msm_unlimited = {
    .least_width = LEAST_WIDTH, .most_width = MOST_WIDTH, .threads = UINT32_MAX};

/* Signed digits need one bit more than the scalars have. */
wz_windows wz_split_evenly(unsigned bits, unsigned width)
{
    unsigned count = (unsigned)wz_div_up(bits + 1, width);
    width = (unsigned)wz_div_up(bits + 1, count);
    return (wz_windows){.count = count, .width = width, .wide = bits + 1 - count * (width - 1)};
}

/* Sorting a digit costs a little even when it is zero. */
double wz_adding_cost(const wz_msm_size *size, wz_windows windows)
{
    return windows.count * (0.05 * (double)size->count + 1.2 * size->live);
}

/* A bucket takes two full additions. */
double wz_folding_cost(wz_windows windows)
{
    return 3.5 * wz_bucket_count(windows);
}

bool wz_entries_fit(const wz_gpu *gpu, const wz_msm_size *size, wz_windows windows)
{
    return wz_msm_slice_terms(size) * windows.count * WZ_DIGIT_BYTES <=
           wz_gpu_target(gpu)->max_binding;
}

/* The cheapest windows whose buffers fit. */
wz_windows wz_choose_windows(const wz_gpu *gpu, const wz_msm_size *size,
                             const wz_msm_limits *limits)
{
    const wz_target *target = wz_gpu_target(gpu);
    unsigned forced = wz_tuned(target->tuning, &wz_knob_window_bits, 0);
    wz_windows best = {0};
    double least = 0;
    for (unsigned width = limits->least_width; width <= limits->most_width; width++) {
        wz_windows w = wz_split_evenly(size->bits, width);
        w.tabled = size->tabled;
        uint64_t buckets = wz_bucket_count(w);
        if (!wz_entries_fit(gpu, size, w)) continue;
        if (best.count && buckets * wz_bucket_bytes(size->group) > target->max_binding) break;
        double cost = wz_adding_cost(size, w) + wz_folding_cost(w);
        if (forced) cost = width > forced ? 1 : 0;
        if (best.count == 0 || cost <= least) {
            best = w;
            least = cost;
        }
    }
    return best;
}

/* Long quotas leave fewer leftovers to merge, and short ones let the workgroups finish evenly. A
 * device is kept busy by `busy` invocations, and holds half as many in G2. */
static uint64_t usual_threads(const wz_gpu *gpu, const wz_group *g, uint64_t likely, uint64_t busy)
{
    if (wz_gpu_target(gpu)->software) return SOFTWARE_THREADS;
    uint64_t threads = wz_pow2(wz_log2_floor(wz_max(likely / GOOD_QUOTA, busy)));
    return wz_min(threads, MANY_THREADS) / g->degree;
}

static uint32_t allowed_threads(const wz_gpu *gpu, const wz_group *g, uint64_t digits,
                                uint64_t usual, const wz_msm_limits *limits)
{
    uint64_t threads = wz_tuned(wz_gpu_target(gpu)->tuning, &wz_knob_msm_threads, (uint32_t)usual);
    threads =
        wz_min(threads, wz_min(limits->threads, wz_segmented_max_threads(gpu, wz_bucket_bytes(g))));
    return (uint32_t)wz_min(threads, wz_div_up(digits, WZ_LEAST_QUOTA));
}

/* A device needs a few invocations for each lane. One that is not measured gets as many as the
 * largest, and so short quotas, since a workgroup cannot be split to please a watchdog. */
uint32_t wz_choose_threads(const wz_gpu *gpu, const wz_group *g, uint64_t digits, uint64_t likely,
                           const wz_msm_limits *limits)
{
    uint64_t lanes = wz_gpu_lanes(gpu), busy = FEW_THREADS;
    if (lanes) busy = wz_min(wz_pow2(wz_log2_ceil(THREADS_PER_LANE * lanes)), busy);
    return allowed_threads(gpu, g, digits, usual_threads(gpu, g, likely, busy), limits);
}

uint32_t wz_most_threads(const wz_gpu *gpu, const wz_group *g, uint64_t digits,
                         const wz_msm_limits *limits)
{
    return allowed_threads(gpu, g, digits, usual_threads(gpu, g, digits, FEW_THREADS), limits);
}

/* Equal parts, whose pieces and states each fit a binding. */
uint32_t wz_choose_runs(const wz_gpu *gpu, const wz_group *g, uint64_t digits, wz_windows windows)
{
    const wz_target *target = wz_gpu_target(gpu);
    uint64_t slots = target->max_binding / wz_affine_bytes(g) - wz_bucket_count(windows);
    uint64_t states = target->max_binding / wz_run_state_bytes(g) - WZ_INTERLEAVED_RUNS;
    uint64_t most = wz_pow2(wz_tuned(target->tuning, &wz_knob_slice_log, MOST_RUNS_LOG));
    uint64_t runs = wz_max(wz_div_up(digits, wz_run_length(g)), 1);
    return (uint32_t)wz_div_up(runs, wz_div_up(runs, wz_min(most, wz_min(slots, states))));
}

/* With a sixteenth as many buckets in a window as a slice has points, and a quarter as many
 * threads, no one buffer dwarfs the others. */
wz_msm_limits wz_msm_limits_at(const wz_gpu *gpu, const wz_msm_size *size, unsigned scale)
{
    unsigned best = wz_choose_windows(gpu, size, &wz_msm_unlimited).width;
    unsigned most = (unsigned)wz_min(best, scale - 3);
    unsigned least = (unsigned)wz_max(most, LEAST_WIDTH + SPARSE_WIDTHS) - SPARSE_WIDTHS;
    return (wz_msm_limits){.least_width = least, .most_width = most, .threads = 1U << (scale - 2)};
}
