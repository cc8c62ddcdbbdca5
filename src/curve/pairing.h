/* The optimal ate pairing. Points are affine and in their subgroups, and time depends on them.
 *
 * Values carry the fixed power that the fast final exponentiations bring in, as snarkjs's do: 3 on
 * a BLS12 curve and 2z(6z^2 + 3z + 1) on a BN curve. */
#ifndef WZ_CURVE_PAIRING_H
#define WZ_CURVE_PAIRING_H

#include "curve/fq12.h"

/* The steps of a Miller loop, on the curve that has most. */
enum { WZ_MAX_LINES = 88 };

/* A line through points of G2, as the coefficients of x, y and 1. */
typedef struct {
    wz_fq2 x, y, k;
} wz_line;

/* The part of a pairing that depends on the G2 point alone, worth keeping for a fixed point. */
typedef struct {
    bool infinite;
    wz_line line[WZ_MAX_LINES];
} wz_lines;

void wz_lines_prepare(const wz_curve *curve, wz_lines *lines, const uint64_t *g2);

/* `g2` is read only if `lines` is NULL. Either point may be infinity. */
typedef struct {
    const uint64_t *g1, *g2;
    const wz_lines *lines;
} wz_pair;

/* Each call below takes up to this many pairs, which share their squarings. */
enum { WZ_PAIRS_AT_ONCE = 16 };

/* The product of the pairings. */
void wz_pairing(const wz_curve *curve, wz_fq12 *out, const wz_pair *pairs, size_t count);
bool wz_pairing_is_one(const wz_curve *curve, const wz_pair *pairs, size_t count);

/* The same short of wz_fq12_final_power, which a product of several such values needs only once. */
void wz_miller_loop(const wz_curve *curve, wz_fq12 *f, const wz_pair *pairs, size_t count);

#endif
