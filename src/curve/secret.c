/* Constant-time arithmetic, by the complete formulas of Renes, Costello and Batina (2016). They
 * have no exceptions on a curve of odd order, which all four of ours are. */
#include "base/memory.h"
#include "curve/coordinate.h"
#include "field/limbs.h"

enum { WINDOW = 4, MULTIPLES = 1 << WINDOW };

/* The point (x/z, y/z). Infinity is (0, y, 0) with y not zero. */
typedef struct {
    wz_fq2 x, y, z;
} projective;

static void copy_if(const wz_group *g, uint64_t *out, const uint64_t *a, uint64_t mask)
{
    for (size_t i = 0, words = co_words(g); i < words; i++) out[i] ^= (out[i] ^ a[i]) & mask;
}

static void from_xyzz(const wz_group *g, projective *out, const wz_point *a)
{
    const wz_fq2 zero = {0};
    wz_fq2 one;
    co_set_one(g, one);
    co_mul(g, out->x, X(a), ZZZ(a));
    co_mul(g, out->y, Y(a), ZZ(a));
    co_mul(g, out->z, ZZ(a), ZZZ(a));
    uint64_t infinite = wz_mask(co_is_zero(g, ZZ(a)));
    copy_if(g, out->x, zero, infinite);
    copy_if(g, out->y, one, infinite);
}

static void to_xyzz(const wz_group *g, wz_point *out, const projective *a)
{
    co_square(g, ZZ(out), a->z);
    co_mul(g, ZZZ(out), ZZ(out), a->z);
    co_mul(g, X(out), a->x, a->z);
    co_mul(g, Y(out), a->y, ZZ(out));
}

static void times_3b(const wz_group *g, uint64_t *out, const uint64_t *a)
{
    co_mul(g, out, a, g->b);
    co_triple(g, out, out);
}

/* a1 * b2 + a2 * b1, given a1 * b1 and a2 * b2. */
static void cross(const wz_group *g, uint64_t *out, const uint64_t *a1, const uint64_t *a2,
                  const uint64_t *b1, const uint64_t *b2, const uint64_t *a1b1,
                  const uint64_t *a2b2)
{
    wz_fq2 sum;
    co_add(g, out, a1, a2);
    co_add(g, sum, b1, b2);
    co_mul(g, out, out, sum);
    co_sub(g, out, out, a1b1);
    co_sub(g, out, out, a2b2);
}

/* 14M */
static void add(const wz_group *g, projective *out, const projective *a, const projective *b)
{
    wz_fq2 xx, yy, zz, xy, yz, xz, plus, minus, t;
    co_mul(g, xx, a->x, b->x);
    co_mul(g, yy, a->y, b->y);
    co_mul(g, zz, a->z, b->z);
    cross(g, xy, a->x, a->y, b->x, b->y, xx, yy);
    cross(g, yz, a->y, a->z, b->y, b->z, yy, zz);
    cross(g, xz, a->x, a->z, b->x, b->z, xx, zz);
    co_triple(g, xx, xx);
    times_3b(g, zz, zz);
    times_3b(g, xz, xz);
    co_add(g, plus, yy, zz);
    co_sub(g, minus, yy, zz);

    co_mul(g, out->x, xy, minus);
    co_mul(g, t, yz, xz);
    co_sub(g, out->x, out->x, t);
    co_mul(g, out->y, plus, minus);
    co_mul(g, t, xx, xz);
    co_add(g, out->y, out->y, t);
    co_mul(g, out->z, yz, plus);
    co_mul(g, t, xx, xy);
    co_add(g, out->z, out->z, t);
}

/* 7M + 2S */
static void double_in_place(const wz_group *g, projective *a)
{
    wz_fq2 yy, zz, xy, yz, plus, minus;
    co_square(g, yy, a->y);
    co_square(g, zz, a->z);
    co_mul(g, xy, a->x, a->y);
    co_mul(g, yz, a->y, a->z);
    times_3b(g, zz, zz);
    co_add(g, plus, yy, zz);
    co_triple(g, minus, zz);
    co_sub(g, minus, yy, minus);
    for (unsigned i = 0; i < 3; i++) co_add(g, yy, yy, yy);

    co_mul(g, a->x, xy, minus);
    co_add(g, a->x, a->x, a->x);
    co_mul(g, a->y, plus, minus);
    co_mul(g, zz, zz, yy);
    co_add(g, a->y, a->y, zz);
    co_mul(g, a->z, yy, yz);
}

void wz_point_add_secret(const wz_group *g, wz_point *out, const wz_point *a, const wz_point *b)
{
    projective terms[2];
    from_xyzz(g, &terms[0], a);
    from_xyzz(g, &terms[1], b);
    add(g, &terms[0], &terms[0], &terms[1]);
    to_xyzz(g, out, &terms[0]);
    wz_wipe(terms, sizeof terms);
}

/* Every entry is read, so the addresses do not depend on the digit. */
static void look_up(const wz_group *g, projective *out, const projective *table, uint64_t digit)
{
    for (uint64_t i = 0; i < MULTIPLES; i++) {
        uint64_t wanted = wz_mask(i == digit);
        copy_if(g, out->x, table[i].x, wanted);
        copy_if(g, out->y, table[i].y, wanted);
        copy_if(g, out->z, table[i].z, wanted);
    }
}

void wz_point_mul_secret(const wz_group *g, wz_point *out, const wz_point *a, const wz_scalar *k)
{
    struct {
        projective table[MULTIPLES], term, sum;
    } s = {0};
    co_set_one(g, s.table[0].y);
    from_xyzz(g, &s.table[1], a);
    for (unsigned i = 2; i < MULTIPLES; i++) add(g, &s.table[i], &s.table[i - 1], &s.table[1]);

    s.sum = s.table[0];
    for (unsigned bit = 256; bit > 0;) {
        bit -= WINDOW;
        for (unsigned i = 0; i < WINDOW; i++) double_in_place(g, &s.sum);
        look_up(g, &s.term, s.table, k->limb[bit / 64] >> bit % 64 & (MULTIPLES - 1));
        add(g, &s.sum, &s.sum, &s.term);
    }
    to_xyzz(g, out, &s.sum);
    wz_wipe(&s, sizeof s);
}
