/* Sums of affine points in many buckets at once, at six multiplications for each addition.
 *
 * Affine additions are that cheap only in batches that share an inversion. So a point that finds
 * its bucket full takes the occupant out, and the two wait in the batch; their sum comes back later
 * as a new arrival. Nothing ever waits for a bucket, and points that all go to the same one are
 * added as a tree, at the same speed as any others. */
#ifndef WZ_MSM_CPU_BUCKETS_H
#define WZ_MSM_CPU_BUCKETS_H

#include "curve/curve.h"

typedef struct wz_buckets wz_buckets;

/* Add point number `point`, or its negative, to a bucket. */
typedef struct {
    uint32_t bucket;
    uint16_t point;
    bool negate;
} wz_entry;

/* One set for each of `workers` threads, each with room for `count` buckets of points of up to
 * `point_bytes`. NULL when memory runs out. */
wz_buckets *wz_buckets_create(unsigned workers, size_t count, size_t point_bytes);

/* Wipes them. Accepts NULL. */
void wz_buckets_destroy(wz_buckets *sets, unsigned workers);

/* A worker's set, with its first `count` buckets empty and ready for points of `g`. */
wz_buckets *wz_buckets_start(wz_buckets *sets, unsigned worker, const wz_group *g, size_t count);

/* `points` are packed, and those named are finite. They may be buckets that get no entries. */
void wz_buckets_add(wz_buckets *b, const uint64_t *points, const wz_entry *entries, size_t count);

/* Finish the additions under way, after which buckets can be read. */
void wz_buckets_settle(wz_buckets *b);

/* The affine sum, which may be infinity. */
const uint64_t *wz_buckets_get(const wz_buckets *b, size_t bucket);

/* Sum (i + 1) * bucket i over i < 2^log_count, for log_count <= 16. This needs as many buckets as
 * wz_buckets_for_weighing says, the extra ones empty. */
void wz_buckets_weigh(wz_buckets *b, wz_point *sum, unsigned log_count);
size_t wz_buckets_for_weighing(unsigned log_count);

/* Booth's signed digit of k for the `width` <= 24 bits from `offset` < 256, at most 2^(width - 1)
 * in magnitude. It needs no carry from below. Digits that cover a top bit of zero add up to k. */
static inline int32_t wz_signed_digit(const wz_scalar *k, unsigned offset, unsigned width)
{
    uint64_t bits = k->limb[0] << 1;
    if (offset > 0) {
        unsigned limb = (offset - 1) / 64 % 4, shift = (offset - 1) % 64;
        bits = k->limb[limb] >> shift;
        if (limb < 3) bits |= k->limb[limb + 1] << 1 << (63 - shift);
    }
    uint32_t window = (uint32_t)bits & ((2U << width) - 1);
    return (int32_t)((window + 1) / 2) - (int32_t)(window & 1U << width);
}

#endif
