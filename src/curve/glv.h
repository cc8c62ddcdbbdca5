/* The split of Gallant, Lambert and Vanstone (2001), for G1.
 *
 * On the subgroup, (beta * x, y) is lambda times (x, y). So k * P = h0 * P + h1 * (beta * x, y) for
 * halves with h0 + h1 * lambda = k mod r. For any k < r they come from unsigned integers alone:
 *
 *   c[i] = (k * rounder[i] + 2^255) / 2^256, rounded down
 *   h0   = k + c[0] * basis[0][0] + c[1] * basis[1][0]   mod 2^128
 *   h1   =     c[0] * basis[0][1] + c[1] * basis[1][1]   mod 2^128
 *
 * Read as two's complement, each half is below 2^127 in magnitude: it is a sum of one coordinate of
 * each basis vector, times a rounding error of at most 1/2 + r / 2^257. */
#ifndef WZ_CURVE_GLV_H
#define WZ_CURVE_GLV_H

#include "field/field.h"

enum { WZ_GLV_BITS = 127 };

/* Words are least significant first. Beta is the group's endo_x. */
typedef struct {
    wz_scalar lambda;        /* plain */
    uint64_t basis[2][2][2]; /* short vectors with x + y * lambda = 0 mod r, in two's complement */
    uint64_t rounder[2][3];  /* -(2^256, 0) in that basis, rounded; below 2^130 */
} wz_glv;

typedef struct {
    uint64_t magnitude[2];
    bool negative;
} wz_half;

/* k is plain. Time does not depend on it. */
void wz_glv_split(const wz_glv *glv, wz_half halves[2], const wz_scalar *k);

#endif
