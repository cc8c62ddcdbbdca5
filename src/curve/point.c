/* The group law in XYZZ coordinates. Costs count multiplications (M) and squarings (S). */
#include "curve/coordinate.h"

bool wz_affine_is_infinity(const wz_group *g, const uint64_t *affine)
{
    return co_is_zero(g, affine) && co_is_zero(g, affine + co_words(g));
}

bool wz_point_is_infinity(const wz_group *g, const wz_point *a)
{
    return co_is_zero(g, ZZ(a));
}

void wz_affine_neg(const wz_group *g, uint64_t *out, const uint64_t *affine)
{
    co_copy(g, out, affine);
    co_neg(g, out + co_words(g), affine + co_words(g));
}

void wz_point_neg(const wz_group *g, wz_point *out, const wz_point *a)
{
    *out = *a;
    co_neg(g, Y(out), Y(out));
}

void wz_point_from_affine(const wz_group *g, wz_point *out, const uint64_t *affine)
{
    wz_point point = {0};
    if (!wz_affine_is_infinity(g, affine)) {
        memcpy(point.word, affine, wz_affine_bytes(g));
        co_set_one(g, ZZ(&point));
        co_set_one(g, ZZZ(&point));
    }
    *out = point;
}

/* `inverse` is 1/ZZZ, whose product with ZZ squares to 1/ZZ. */
static void normalize(const wz_group *g, uint64_t *affine, const wz_point *a,
                      const uint64_t *inverse)
{
    wz_fq2 scale;
    co_mul(g, scale, inverse, ZZ(a));
    co_square(g, scale, scale);
    co_mul(g, affine, X(a), scale);
    co_mul(g, affine + co_words(g), Y(a), inverse);
}

void wz_point_to_affine(const wz_group *g, uint64_t *affine, const wz_point *a)
{
    /* Going by ZZ * ZZZ makes infinity come out as zero, whatever its other coordinates. */
    wz_fq2 inverse;
    co_mul(g, inverse, ZZ(a), ZZZ(a));
    co_invert(g, inverse, inverse);
    co_mul(g, inverse, inverse, ZZ(a));
    normalize(g, affine, a, inverse);
}

void wz_points_to_affine(const wz_group *g, uint64_t *affine, const wz_point *points, size_t count)
{
    /* Each output first holds the product of the ZZZ before it. */
    size_t stride = wz_affine_words(g);
    wz_fq2 product, inverse;
    co_set_one(g, product);
    for (size_t i = 0; i < count; i++) {
        co_copy(g, affine + i * stride, product);
        if (!wz_point_is_infinity(g, &points[i])) co_mul(g, product, product, ZZZ(&points[i]));
    }
    co_invert(g, product, product);
    for (size_t i = count; i-- > 0;) {
        uint64_t *out = affine + i * stride;
        if (wz_point_is_infinity(g, &points[i])) {
            memset(out, 0, 8 * stride);
            continue;
        }
        co_mul(g, inverse, product, out);
        co_mul(g, product, product, ZZZ(&points[i]));
        normalize(g, out, &points[i], inverse);
    }
}

/* 6M + 3S. Infinity stays so, since ZZ is only ever multiplied. */
void wz_point_double(const wz_group *g, wz_point *out, const wz_point *a)
{
    wz_fq2 u, uu, uuu, s, slope;
    co_add(g, u, Y(a), Y(a));
    co_square(g, uu, u);
    co_mul(g, uuu, uu, u);
    co_mul(g, s, X(a), uu);
    co_square(g, slope, X(a));
    co_triple(g, slope, slope);
    co_mul(g, ZZ(out), ZZ(a), uu);
    co_mul(g, ZZZ(out), ZZZ(a), uuu);

    co_square(g, X(out), slope);
    co_sub(g, X(out), X(out), s);
    co_sub(g, X(out), X(out), s);
    co_sub(g, s, s, X(out));
    co_mul(g, s, s, slope);
    co_mul(g, uuu, uuu, Y(a));
    co_sub(g, Y(out), s, uuu);
}

/* The sum of two finite points with the same ZZ and ZZZ: `a`, and the one whose X and Y are given.
 * 6M + 2S. */
static void add_aligned(const wz_group *g, wz_point *out, const wz_point *a, const uint64_t *x,
                        const uint64_t *y)
{
    wz_fq2 dx, dy, dx2, dx3, s;
    co_sub(g, dx, x, X(a));
    co_sub(g, dy, y, Y(a));
    if (co_is_zero(g, dx) && co_is_zero(g, dy)) {
        wz_point_double(g, out, a);
        return;
    }
    /* Opposite points have dx = 0, and so ZZ = 0. */
    co_square(g, dx2, dx);
    co_mul(g, dx3, dx2, dx);
    co_mul(g, s, X(a), dx2);
    co_mul(g, ZZ(out), ZZ(a), dx2);
    co_mul(g, ZZZ(out), ZZZ(a), dx3);

    co_square(g, X(out), dy);
    co_sub(g, X(out), X(out), dx3);
    co_sub(g, X(out), X(out), s);
    co_sub(g, X(out), X(out), s);
    co_sub(g, s, s, X(out));
    co_mul(g, s, s, dy);
    co_mul(g, dx3, dx3, Y(a));
    co_sub(g, Y(out), s, dx3);
}

/* 8M + 2S */
void wz_point_add_affine(const wz_group *g, wz_point *out, const wz_point *a, const uint64_t *b)
{
    if (wz_affine_is_infinity(g, b)) {
        *out = *a;
    } else if (wz_point_is_infinity(g, a)) {
        wz_point_from_affine(g, out, b);
    } else {
        wz_fq2 x, y;
        co_mul(g, x, b, ZZ(a));
        co_mul(g, y, b + co_words(g), ZZZ(a));
        add_aligned(g, out, a, x, y);
    }
}

/* 12M + 2S */
void wz_point_add(const wz_group *g, wz_point *out, const wz_point *a, const wz_point *b)
{
    if (wz_point_is_infinity(g, b)) {
        *out = *a;
    } else if (wz_point_is_infinity(g, a)) {
        *out = *b;
    } else {
        wz_point scaled;
        wz_fq2 x, y;
        co_mul(g, X(&scaled), X(a), ZZ(b));
        co_mul(g, Y(&scaled), Y(a), ZZZ(b));
        co_mul(g, ZZ(&scaled), ZZ(a), ZZ(b));
        co_mul(g, ZZZ(&scaled), ZZZ(a), ZZZ(b));
        co_mul(g, x, X(b), ZZ(a));
        co_mul(g, y, Y(b), ZZZ(a));
        add_aligned(g, out, &scaled, x, y);
    }
}

bool wz_point_equal(const wz_group *g, const wz_point *a, const wz_point *b)
{
    wz_point difference;
    wz_point_neg(g, &difference, b);
    wz_point_add(g, &difference, &difference, a);
    return wz_point_is_infinity(g, &difference);
}

static unsigned bit_of(const wz_scalar *k, unsigned i)
{
    return k->limb[i / 64] >> i % 64 & 1;
}

void wz_point_mul(const wz_group *g, wz_point *out, const wz_point *a, const wz_scalar *k)
{
    /* Sliding windows. Odd multiples are made when first needed, so a sparse k pays for few. */
    enum { WINDOW = 4 };
    wz_point odd[1 << (WINDOW - 1)], twice = {0}, sum = {0};
    unsigned made = 1;
    odd[0] = *a;
    wz_point_double(g, &twice, a);

    unsigned top = 256;
    while (top > 0 && !bit_of(k, top - 1)) top--;
    while (top > 0) {
        unsigned width = 1, digit = 0;
        for (unsigned i = 2; bit_of(k, top - 1) && i <= WINDOW && i <= top; i++)
            if (bit_of(k, top - i)) width = i;
        for (unsigned i = 0; i < width; i++) {
            wz_point_double(g, &sum, &sum);
            digit = 2 * digit + bit_of(k, --top);
        }
        for (; made <= digit / 2; made++) wz_point_add(g, &odd[made], &odd[made - 1], &twice);
        if (digit != 0) wz_point_add(g, &sum, &sum, &odd[digit / 2]);
    }
    *out = sum;
}

void wz_point_endomorphism(const wz_group *g, wz_point *out, const wz_point *a)
{
    *out = *a;
    for (size_t i = 0; g->degree == 2 && i < 4; i++)
        wz_fq2_conjugate(g->fq, out->word + i * co_words(g), out->word + i * co_words(g));
    co_mul(g, X(out), X(out), g->endo_x);
    co_mul(g, Y(out), Y(out), g->endo_y);
}
