#include "msm/gpu/plan.h"

#include "base/bits.h"
#include "msm/msm.h"
#include "segmented/sum.h"

enum {
    LEAST_WIDTH = 2,
    MOST_WIDTH = 20,
    SPARSE_WIDTHS = 4, /* bits that the best windows lose when nearly all scalars are tiny */
    /* Several times what the largest GPUs run at once, so that they finish evenly. */
    THREADS = 1 << 18,
    SOFTWARE_THREADS = 1 << 10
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

/* The cheapest windows whose buffers fit, counting in mixed additions: sorting a digit costs a
 * little even when it is zero, and folding a bucket takes two full additions. */
wz_windows wz_choose_windows(const wz_gpu *gpu, const wz_msm_size *size,
                             const wz_msm_limits *limits)
{
    const wz_target *target = wz_gpu_target(gpu);
    unsigned forced = wz_tuned(target->tuning, &wz_knob_window_bits, 0);
    wz_windows best = {0};
    double least = 0;
    for (unsigned width = limits->least_width; width <= limits->most_width; width++) {
        wz_windows w = wz_split_evenly(size->bits, width);
        uint64_t buckets = wz_bucket_count(w);
        if (wz_msm_slice_terms(size) * w.count * WZ_DIGIT_BYTES > target->max_binding) continue;
        if (best.count && buckets * wz_bucket_bytes(size->group) > target->max_binding) break;
        double cost =
            w.count * (0.05 * (double)size->count + 1.2 * size->live) + 3.5 * (double)buckets;
        if (forced) cost = width > forced ? 1 : 0;
        if (best.count == 0 || cost <= least) {
            best = w;
            least = cost;
        }
    }
    return best;
}

uint32_t wz_choose_threads(const wz_gpu *gpu, const wz_group *g, uint64_t digits,
                           const wz_msm_limits *limits)
{
    const wz_target *target = wz_gpu_target(gpu);
    uint64_t threads = wz_tuned(target->tuning, &wz_knob_msm_threads,
                                target->software ? SOFTWARE_THREADS : THREADS);
    threads =
        wz_min(threads, wz_min(limits->threads, wz_segmented_max_threads(gpu, wz_bucket_bytes(g))));
    return (uint32_t)wz_min(threads, wz_div_up(digits, WZ_LEAST_QUOTA));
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
