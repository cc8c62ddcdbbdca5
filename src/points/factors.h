/* Scalars in the form by which both engines multiply, in a fixed sequence of operations.
 *
 * A scalar k is split as in curve/glv.h, into k0 + k1 * lambda. The magnitude m of each half is
 * then written as
 *
 *     m = (the sum of d[i] * 16^i over i < 32) - c,    each d[i] odd and from -15 to 15,
 *
 * where the *correction* c is 1 if m is even and 2 if it is odd. No digit is zero, so every product
 * takes the same 124 doublings and 65 additions, from a table of P, 2P, 3P, 5P, ... 15P.
 *
 * For P in the subgroup and k not 0, none of those additions meets equal, opposite or infinite
 * points, so the formulas need no special cases. It would take a + b * lambda = 0 mod r, for (a, b)
 * within 32 of (k0, k1) / 16^i. By glv.h's bound the only such pair is (0, 0), and each addition
 * leaves a or b as it was, which is not 0. The last alone may have a = k0 = 0, and then b is not 0
 * unless k1 is. */
#ifndef WZ_POINTS_FACTORS_H
#define WZ_POINTS_FACTORS_H

#include "points/points.h"

enum { WZ_FACTOR_WINDOWS = 32, WZ_ODD_MULTIPLES = 8 };

/* In each half, nibble i is (d[i] + 15) / 2. The top nibble's upper bits are always 1 and 0, so
 * their places hold others: bit 126 is c - 1, and bit 127 is set if the half is negative. */
typedef struct {
    uint64_t halves[2][2];
} wz_factor;

/* The scalars of a step. */
typedef struct {
    const wz_field *fr;
    const wz_glv *glv;
    const wz_scalar *listed; /* plain; or else scalar i is number `start` + i of the powers */
    const wz_powers *powers;
    uint64_t start;
    bool by_logarithm; /* take number log2(`start` + i), rounded down, in its place */
    bool secret;
} wz_factors;

/* Factors number `first` and on. Nothing depends on the scalars but what is written to `out`. */
void wz_make_factors(wz_factor *out, const wz_factors *factors, size_t first, size_t count);

/* The cube root of unity in Fq for which (beta * x, y) is lambda times (x, y). */
void wz_group_beta(const wz_group *g, uint64_t *beta);

#endif
