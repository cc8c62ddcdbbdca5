/* Points from outside: their encoding, and whether they belong to the group. */
#include "base/memory.h"
#include "curve/coordinate.h"

/* x^3 + b */
static void right_side(const wz_group *g, uint64_t *out, const uint64_t *x)
{
    co_square(g, out, x);
    co_mul(g, out, out, x);
    co_add(g, out, out, g->b);
}

bool wz_affine_on_curve(const wz_group *g, const uint64_t *affine)
{
    wz_fq2 left, right;
    co_square(g, left, affine + co_words(g));
    right_side(g, right, affine);
    return co_equal(g, left, right) || wz_affine_is_infinity(g, affine);
}

bool wz_affine_solve_y(const wz_group *g, uint64_t *affine)
{
    uint64_t *y = affine + co_words(g);
    right_side(g, y, affine);
    return (g->degree == 1 ? wz_fe_sqrt : wz_fq2_sqrt)(g->fq, y, y);
}

bool wz_y_is_high(const wz_group *g, const uint64_t *affine)
{
    const wz_field *fq = g->fq;
    const uint64_t *y = affine + co_words(g);
    if (g->degree == 2 && !wz_fe_is_zero(fq, y + fq->limbs)) y += fq->limbs;
    /* Twice a number wraps around the odd modulus, and so comes out odd, exactly if it is high. */
    wz_fe twice;
    wz_fe_to_plain(fq, twice.limb, y);
    wz_fe_add(fq, twice.limb, twice.limb, twice.limb);
    return twice.limb[0] & 1;
}

static void times_z(const wz_group *g, wz_point *out, const wz_point *a)
{
    wz_point_mul(g, out, a, &(wz_scalar){{g->curve->z}});
    if (g->curve->z_is_negative) wz_point_neg(g, out, out);
}

/* Scott (2021): the endomorphism multiplies by -z^2 in G1, and by z in G2, on the subgroup only. */
static bool in_bls12_subgroup(const wz_group *g, const wz_point *p)
{
    wz_point multiple, image;
    times_z(g, &multiple, p);
    if (g->degree == 1) {
        times_z(g, &multiple, &multiple);
        wz_point_neg(g, &multiple, &multiple);
    }
    wz_point_endomorphism(g, &image, p);
    return wz_point_equal(g, &image, &multiple);
}

/* Dai, Lin, Zhao and Zhou (2023): with psi the endomorphism and Q = z * P, members are those with
 * P + Q + psi(Q) + psi^2(Q) = 2 psi^3(Q). */
static bool in_bn_g2(const wz_group *g, const wz_point *p)
{
    wz_point term, sum = *p;
    times_z(g, &term, p);
    for (unsigned i = 0; i < 3; i++) {
        wz_point_add(g, &sum, &sum, &term);
        wz_point_endomorphism(g, &term, &term);
    }
    wz_point_double(g, &term, &term);
    return wz_point_equal(g, &sum, &term);
}

bool wz_affine_in_subgroup(const wz_group *g, const uint64_t *affine)
{
    bool bn = g->curve->family == WZ_FAMILY_BN;
    if (bn && g->degree == 1) return true; /* The whole curve has order r. */
    wz_point p;
    wz_point_from_affine(g, &p, affine);
    return bn ? in_bn_g2(g, &p) : in_bls12_subgroup(g, &p);
}

const char *wz_point_fault_text(wz_point_fault fault)
{
    static const char *const texts[] = {
        [WZ_POINT_VALID] = "is valid",
        [WZ_POINT_UNREDUCED] = "has a coordinate that is not below the field's modulus",
        [WZ_POINT_OFF_CURVE] = "is not on the curve",
        [WZ_POINT_OUTSIDE_SUBGROUP] = "is not in the prime-order subgroup",
    };
    return texts[fault];
}

static bool is_reduced(const wz_group *g, const void *coordinates)
{
    size_t count = 2 * g->degree;
    return wz_fe_find_unreduced(g->fq, coordinates, count) == count;
}

wz_point_fault wz_affine_check(const wz_group *g, const uint64_t *affine, bool subgroup)
{
    if (!is_reduced(g, affine)) return WZ_POINT_UNREDUCED;
    if (!wz_affine_on_curve(g, affine)) return WZ_POINT_OFF_CURVE;
    if (subgroup && !wz_affine_in_subgroup(g, affine)) return WZ_POINT_OUTSIDE_SUBGROUP;
    return WZ_POINT_VALID;
}

wz_point_fault wz_affine_from_plain(const wz_group *g, uint64_t *affine, const void *bytes,
                                    bool subgroup)
{
    if (!is_reduced(g, bytes)) return WZ_POINT_UNREDUCED;
    memmove(affine, bytes, wz_affine_bytes(g));
    for (size_t i = 0; i < wz_affine_words(g); i += g->fq->limbs)
        wz_fe_from_plain(g->fq, affine + i, affine + i);
    return wz_affine_check(g, affine, subgroup);
}

void wz_affine_to_plain(const wz_group *g, void *bytes, const uint64_t *affine)
{
    wz_affine plain;
    for (size_t i = 0; i < wz_affine_words(g); i += g->fq->limbs)
        wz_fe_to_plain(g->fq, plain.word + i, affine + i);
    memcpy(bytes, plain.word, wz_affine_bytes(g));
}

void wz_point_to_plain(const wz_group *g, void *bytes, const wz_point *a)
{
    wz_affine affine;
    wz_point_to_affine(g, affine.word, a);
    wz_affine_to_plain(g, bytes, affine.word);
    wz_wipe(&affine, sizeof affine);
}
