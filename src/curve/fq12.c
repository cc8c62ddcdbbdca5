/* Costs count multiplications (M) and squarings (S) in Fq2. */
#include "curve/fq12.h"

#include <string.h>

static void mul_xi(const wz_curve *curve, uint64_t *out, const uint64_t *a)
{
    wz_fq2_mul_xi(curve->fq, out, a, curve->xi);
}

/* ---- Fq6 ---- */

static void fq6_add(const wz_curve *curve, wz_fq6 *out, const wz_fq6 *a, const wz_fq6 *b)
{
    for (unsigned i = 0; i < 3; i++) wz_fq2_add(curve->fq, out->c[i], a->c[i], b->c[i]);
}

static void fq6_sub(const wz_curve *curve, wz_fq6 *out, const wz_fq6 *a, const wz_fq6 *b)
{
    for (unsigned i = 0; i < 3; i++) wz_fq2_sub(curve->fq, out->c[i], a->c[i], b->c[i]);
}

static void fq6_scale(const wz_curve *curve, wz_fq6 *out, const wz_fq6 *a, const uint64_t *k)
{
    for (unsigned i = 0; i < 3; i++) wz_fq2_mul(curve->fq, out->c[i], a->c[i], k);
}

/* a + b * v, where `out` is not b. */
static void fq6_add_shifted(const wz_curve *curve, wz_fq6 *out, const wz_fq6 *a, const wz_fq6 *b)
{
    wz_fq2 wrapped;
    mul_xi(curve, wrapped, b->c[2]);
    wz_fq2_add(curve->fq, out->c[0], a->c[0], wrapped);
    wz_fq2_add(curve->fq, out->c[1], a->c[1], b->c[0]);
    wz_fq2_add(curve->fq, out->c[2], a->c[2], b->c[1]);
}

/* Karatsuba's a_i * b_j + a_j * b_i, from the products a_k * b_k. */
static void cross(const wz_field *f, uint64_t *out, const wz_fq6 *a, const wz_fq6 *b,
                  const wz_fq6 *products, unsigned i, unsigned j)
{
    wz_fq2 sum;
    wz_fq2_add(f, out, a->c[i], a->c[j]);
    wz_fq2_add(f, sum, b->c[i], b->c[j]);
    wz_fq2_mul(f, out, out, sum);
    wz_fq2_sub(f, out, out, products->c[i]);
    wz_fq2_sub(f, out, out, products->c[j]);
}

/* 6M */
static void fq6_mul(const wz_curve *curve, wz_fq6 *out, const wz_fq6 *a, const wz_fq6 *b)
{
    const wz_field *f = curve->fq;
    wz_fq6 products;
    wz_fq2 v1, v2, v3;
    for (unsigned i = 0; i < 3; i++) wz_fq2_mul(f, products.c[i], a->c[i], b->c[i]);
    cross(f, v1, a, b, &products, 0, 1);
    cross(f, v2, a, b, &products, 0, 2);
    cross(f, v3, a, b, &products, 1, 2);
    mul_xi(curve, v3, v3);
    mul_xi(curve, products.c[2], products.c[2]);
    wz_fq2_add(f, out->c[0], products.c[0], v3);
    wz_fq2_add(f, out->c[1], products.c[2], v1);
    wz_fq2_add(f, out->c[2], products.c[1], v2);
}

/* The same when b has no v^2 term, which is not read. 5M */
static void fq6_mul_linear(const wz_curve *curve, wz_fq6 *out, const wz_fq6 *a, const wz_fq6 *b)
{
    const wz_field *f = curve->fq;
    wz_fq6 products;
    wz_fq2 v1, v2, v3;
    for (unsigned i = 0; i < 2; i++) wz_fq2_mul(f, products.c[i], a->c[i], b->c[i]);
    cross(f, v1, a, b, &products, 0, 1);
    wz_fq2_mul(f, v2, a->c[2], b->c[0]);
    wz_fq2_mul(f, v3, a->c[2], b->c[1]);
    mul_xi(curve, v3, v3);
    wz_fq2_add(f, out->c[0], products.c[0], v3);
    wz_fq2_copy(f, out->c[1], v1);
    wz_fq2_add(f, out->c[2], products.c[1], v2);
}

/* a * b - c * d */
static void determinant(const wz_field *f, uint64_t *out, const uint64_t *a, const uint64_t *b,
                        const uint64_t *c, const uint64_t *d)
{
    wz_fq2 cd;
    wz_fq2_mul(f, cd, c, d);
    wz_fq2_mul(f, out, a, b);
    wz_fq2_sub(f, out, out, cd);
}

/* The adjugate of a times a is its norm, which lies in Fq2. */
static void fq6_invert(const wz_curve *curve, wz_fq6 *out, const wz_fq6 *a)
{
    const wz_field *f = curve->fq;
    wz_fq6 adjugate, norm;
    wz_fq2 xi_a2;
    mul_xi(curve, xi_a2, a->c[2]);
    determinant(f, adjugate.c[0], a->c[0], a->c[0], a->c[1], xi_a2);
    determinant(f, adjugate.c[1], a->c[2], xi_a2, a->c[0], a->c[1]);
    determinant(f, adjugate.c[2], a->c[1], a->c[1], a->c[0], a->c[2]);
    fq6_mul(curve, &norm, a, &adjugate);
    wz_fq2_invert(f, norm.c[0], norm.c[0]);
    fq6_scale(curve, out, &adjugate, norm.c[0]);
}

/* ---- Fq12 ---- */

/* The coefficient of w^i. */
#define AT(a, i) ((a)->c[(i) % 2].c[(i) / 2])

void wz_fq12_set_one(const wz_curve *curve, wz_fq12 *out)
{
    *out = (wz_fq12){0};
    wz_fe_copy(curve->fq, AT(out, 0), curve->fq->one);
}

bool wz_fq12_equal(const wz_curve *curve, const wz_fq12 *a, const wz_fq12 *b)
{
    for (unsigned i = 0; i < 6; i++)
        if (memcmp(AT(a, i), AT(b, i), 16 * curve->fq->limbs) != 0) return false;
    return true;
}

void wz_fq12_to_plain(const wz_curve *curve, void *bytes, const wz_fq12 *a)
{
    size_t limbs = curve->fq->limbs;
    for (size_t i = 0; i < 12; i++) {
        wz_fe plain;
        wz_fe_to_plain(curve->fq, plain.limb, a->c[i / 6].c[i / 2 % 3] + i % 2 * limbs);
        memcpy((uint8_t *)bytes + 8 * limbs * i, plain.limb, 8 * limbs);
    }
}

/* Karatsuba's last step, from a0 * b0, a1 * b1 and (a0 + a1)(b0 + b1). */
static void combine(const wz_curve *curve, wz_fq12 *out, const wz_fq6 *low, const wz_fq6 *high,
                    const wz_fq6 *both)
{
    fq6_sub(curve, &out->c[1], both, low);
    fq6_sub(curve, &out->c[1], &out->c[1], high);
    fq6_add_shifted(curve, &out->c[0], low, high);
}

/* 18M */
void wz_fq12_mul(const wz_curve *curve, wz_fq12 *out, const wz_fq12 *a, const wz_fq12 *b)
{
    wz_fq6 low, high, both;
    fq6_add(curve, &low, &a->c[0], &a->c[1]);
    fq6_add(curve, &high, &b->c[0], &b->c[1]);
    fq6_mul(curve, &both, &low, &high);
    fq6_mul(curve, &low, &a->c[0], &b->c[0]);
    fq6_mul(curve, &high, &a->c[1], &b->c[1]);
    combine(curve, out, &low, &high, &both);
}

/* 13M */
void wz_fq12_mul_line(const wz_curve *curve, wz_fq12 *a, const uint64_t *x, const uint64_t *y,
                      const uint64_t *k)
{
    const wz_field *f = curve->fq;
    wz_fq6 low, high, both, line;
    if (curve->twist == WZ_TWIST_D) {
        wz_fq2_copy(f, line.c[0], x);
        wz_fq2_copy(f, line.c[1], k);
        fq6_scale(curve, &low, &a->c[0], y);
        fq6_mul_linear(curve, &high, &a->c[1], &line);
        wz_fq2_add(f, line.c[0], x, y);
    } else {
        wz_fq2_copy(f, line.c[0], k);
        wz_fq2_copy(f, line.c[1], x);
        fq6_mul_linear(curve, &low, &a->c[0], &line);
        for (unsigned i = 0; i < 3; i++) wz_fq2_mul(f, high.c[(i + 1) % 3], a->c[1].c[i], y);
        mul_xi(curve, high.c[0], high.c[0]);
        wz_fq2_add(f, line.c[1], x, y);
    }
    fq6_add(curve, &both, &a->c[0], &a->c[1]);
    fq6_mul_linear(curve, &both, &both, &line);
    combine(curve, a, &low, &high, &both);
}

/* With t = a0 * a1, the square is (a0 + a1)(a0 + a1 v) - t - t v + 2t w. 12M */
void wz_fq12_square(const wz_curve *curve, wz_fq12 *out, const wz_fq12 *a)
{
    wz_fq6 t, sum, shifted;
    fq6_mul(curve, &t, &a->c[0], &a->c[1]);
    fq6_add(curve, &sum, &a->c[0], &a->c[1]);
    fq6_add_shifted(curve, &shifted, &a->c[0], &a->c[1]);
    fq6_mul(curve, &sum, &sum, &shifted);
    fq6_add_shifted(curve, &shifted, &t, &t);
    fq6_sub(curve, &out->c[0], &sum, &shifted);
    fq6_add(curve, &out->c[1], &t, &t);
}

void wz_fq12_conjugate(const wz_curve *curve, wz_fq12 *out, const wz_fq12 *a)
{
    out->c[0] = a->c[0];
    for (unsigned i = 0; i < 3; i++) wz_fq2_neg(curve->fq, out->c[1].c[i], a->c[1].c[i]);
}

/* The conjugate of a times a lies in Fq6. */
void wz_fq12_invert(const wz_curve *curve, wz_fq12 *out, const wz_fq12 *a)
{
    wz_fq12 conjugate, norm;
    wz_fq12_conjugate(curve, &conjugate, a);
    wz_fq12_mul(curve, &norm, a, &conjugate);
    fq6_invert(curve, &norm.c[0], &norm.c[0]);
    for (unsigned i = 0; i < 2; i++) fq6_mul(curve, &out->c[i], &conjugate.c[i], &norm.c[0]);
}

void wz_fq12_frobenius(const wz_curve *curve, wz_fq12 *out, const wz_fq12 *a)
{
    for (unsigned i = 0; i < 6; i++) {
        wz_fq2_conjugate(curve->fq, AT(out, i), AT(a, i));
        if (i > 0) wz_fq2_mul(curve->fq, AT(out, i), AT(out, i), curve->frobenius[i - 1]);
    }
}

/* (a + b s)^2 = even + odd s, where s = w^3 squares to xi + u. 3S */
static void fq4_square(const wz_curve *curve, uint64_t *even, uint64_t *odd, const uint64_t *a,
                       const uint64_t *b)
{
    const wz_field *f = curve->fq;
    wz_fq2 bb;
    wz_fq2_square(f, even, a);
    wz_fq2_square(f, bb, b);
    wz_fq2_add(f, odd, a, b);
    wz_fq2_square(f, odd, odd);
    wz_fq2_sub(f, odd, odd, even);
    wz_fq2_sub(f, odd, odd, bb);
    mul_xi(curve, bb, bb);
    wz_fq2_add(f, even, even, bb);
}

/* Granger and Scott (2010). Write a = A + B w + C w^2 over Fq2[s], and t = A^2 + C^2 s w + B^2 w^2.
 * The square is 3t - 2a in the even powers of w and 3t + 2a in the odd ones. 9S */
void wz_fq12_cyclotomic_square(const wz_curve *curve, wz_fq12 *out, const wz_fq12 *a)
{
    const wz_field *f = curve->fq;
    wz_fq2 t[6];
    fq4_square(curve, t[0], t[3], AT(a, 0), AT(a, 3));
    fq4_square(curve, t[2], t[5], AT(a, 1), AT(a, 4));
    fq4_square(curve, t[4], t[1], AT(a, 2), AT(a, 5));
    mul_xi(curve, t[1], t[1]);
    for (unsigned i = 0; i < 6; i++) {
        (i % 2 ? wz_fq2_add : wz_fq2_sub)(f, AT(out, i), t[i], AT(a, i));
        wz_fq2_add(f, AT(out, i), AT(out, i), AT(out, i));
        wz_fq2_add(f, AT(out, i), AT(out, i), t[i]);
    }
}
