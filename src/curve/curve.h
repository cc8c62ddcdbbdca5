/* The groups G1 and G2 of each curve on the CPU: y^2 = x^3 + b over Fq or over Fq2 = Fq[u]/(u^2+1).
 *
 * Coordinates are in Montgomery form and packed one after another from word 0, c0 before c1, so the
 * first wz_affine_bytes of a wz_affine are a point of a zkey. Arrays of affine points are packed
 * with that stride and passed as uint64_t *. Outputs may alias inputs. */
#ifndef WZ_CURVE_CURVE_H
#define WZ_CURVE_CURVE_H

#include <wezk/curve.h>

#include "field/field.h"

/* x, y. All zero is infinity. */
typedef struct {
    uint64_t word[2 * 2 * WZ_MAX_LIMBS];
} wz_affine;

/* X, Y, ZZ, ZZZ with x = X/ZZ, y = Y/ZZZ and ZZ^3 = ZZZ^2. ZZ = 0 is infinity. */
typedef struct {
    uint64_t word[4 * 2 * WZ_MAX_LIMBS];
} wz_point;

typedef struct {
    const char *name; /* "bn254-g1" */
    const wz_field *fq, *fr;
    unsigned degree; /* of the coordinates' field over Fq: 1 or 2 */
    uint64_t b[2 * WZ_MAX_LIMBS];
    wz_affine generator;
} wz_group;

typedef struct {
    wezk_curve id;
    const char *name; /* "bn254" */
    const wz_field *fq, *fr;
    const wz_group *g1, *g2;
} wz_curve;

extern const wz_curve wz_bn254, wz_bls12_381;

/* NULL for an unknown curve or group. */
const wz_curve *wz_curve_find(wezk_curve id);
const wz_group *wz_group_find(wezk_curve curve, wezk_group group);

static inline size_t wz_affine_words(const wz_group *g)
{
    return (size_t)2 * g->degree * g->fq->limbs;
}

static inline size_t wz_affine_bytes(const wz_group *g)
{
    return 8 * wz_affine_words(g);
}

/* These handle infinite, equal and opposite operands, in time that depends on them. */
void wz_point_from_affine(const wz_group *g, wz_point *out, const uint64_t *affine);
void wz_point_to_affine(const wz_group *g, uint64_t *affine, const wz_point *a);
void wz_point_add(const wz_group *g, wz_point *out, const wz_point *a, const wz_point *b);
void wz_point_add_affine(const wz_group *g, wz_point *out, const wz_point *a, const uint64_t *b);
void wz_point_double(const wz_group *g, wz_point *out, const wz_point *a);
void wz_point_neg(const wz_group *g, wz_point *out, const wz_point *a);
bool wz_point_equal(const wz_group *g, const wz_point *a, const wz_point *b);

/* k * a for any plain 256-bit k, in time that depends on k. */
void wz_point_mul(const wz_group *g, wz_point *out, const wz_point *a, const wz_scalar *k);

/* Whether an affine point with coordinates below q lies on the curve, and for one that does,
 * whether it lies in the subgroup of order r. Infinity does both. */
bool wz_affine_on_curve(const wz_group *g, const uint64_t *affine);
bool wz_affine_in_subgroup(const wz_group *g, const uint64_t *affine);

#endif
