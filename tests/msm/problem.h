/* Sums whose answers are known. Bases are known multiples of the generator, so the right sum is one
 * scalar multiplication, which shares no code with the bucket method. */
#ifndef TESTS_MSM_PROBLEM_H
#define TESTS_MSM_PROBLEM_H

#include "base/bits.h"
#include "msm/bases.h"
#include "support/support.h"

enum { MOST = 1100 };

typedef struct {
    wezk_context *ctx;
    const wz_group *group;
    wezk_group which;
    size_t count;
    uint64_t seed;
    wz_scalar logs[MOST], scalars[MOST];
    uint8_t points[MOST * WEZK_MAX_G2_BYTES];
} problem;

wz_scalar random_scalar(problem *p);
wz_scalar small(const problem *p, int value);

/* The generator times k, as the library returns points. */
void multiple(const wz_group *g, void *bytes, const wz_scalar *k);

/* Make the points from their logarithms; or draw so many of those, and scalars, first. */
void make_points(problem *p);
void randomise(problem *p, size_t count);

wezk_bases *load(const problem *p);

/* Check a sum of the first `count` terms: one that is given, one over these bases, or the whole. */
void assert_sum(const problem *p, const void *got, size_t count);
void check_prefix(const problem *p, const wezk_bases *bases, size_t count);
void check(const problem *p);

/* Run a check in the first `groups` of the four, of which two are G1. */
void in_groups(wezk_context *ctx, unsigned groups, void (*run)(problem *p));

/* Checks that every method must pass. */
void edge_scalars(problem *p);
void edge_points(problem *p);
void uneven_buckets(problem *p);

#endif
