#include "jobs/stray_point.h"

#include <string.h>

/* Field operations that correct their result by q at most once and drop what does not fit the
 * field's width. On numbers below q they are the usual ones. */

enum { MAX_WORDS = 2 * WZ_MAX_LIMBS };

typedef struct {
    uint32_t word[MAX_WORDS];
} number;

typedef struct {
    number q;
    unsigned words;
    uint32_t minus_inverse;
} ring;

/* a + sign * b. Returns the carry or the borrow. */
static bool combine(const ring *r, number *a, int sign, const number *b)
{
    uint64_t carry = sign < 0;
    for (unsigned i = 0; i < r->words; i++, carry >>= 32) {
        carry += (uint64_t)a->word[i] + (sign < 0 ? ~b->word[i] : b->word[i]);
        a->word[i] = (uint32_t)carry;
    }
    return carry != (sign < 0);
}

static number corrected(const ring *r, number a, bool overflowed)
{
    number less = a;
    return !combine(r, &less, -1, &r->q) || overflowed ? less : a;
}

static number add(const ring *r, number a, number b)
{
    bool overflowed = combine(r, &a, 1, &b);
    return corrected(r, a, overflowed);
}

static number twice(const ring *r, number a)
{
    return add(r, a, a);
}

static number sub(const ring *r, number a, number b)
{
    if (combine(r, &a, -1, &b)) combine(r, &a, 1, &r->q);
    return a;
}

static void add_multiple(const ring *r, uint32_t *total, const number *a, uint32_t factor)
{
    uint64_t carry = 0;
    for (unsigned i = 0; i < r->words || carry; i++, carry >>= 32) {
        carry += total[i] + (i < r->words ? (uint64_t)a->word[i] * factor : 0);
        total[i] = (uint32_t)carry;
    }
}

static number mul(const ring *r, number a, number b)
{
    uint32_t total[2 * MAX_WORDS + 1] = {0};
    for (unsigned i = 0; i < r->words; i++) {
        add_multiple(r, total + i, &a, b.word[i]);
        add_multiple(r, total + i, &r->q, total[i] * r->minus_inverse);
    }
    memcpy(a.word, total + r->words, r->words * sizeof *total);
    return corrected(r, a, total[2 * r->words] != 0);
}

static number load(const wz_field *fq, const uint64_t *limbs)
{
    number a = {{0}};
    memcpy(a.word, limbs, fq->limbs * sizeof *limbs);
    return a;
}

static wz_fe reduced(const wz_field *fq, number a)
{
    wz_fe out;
    memcpy(&out, &a, sizeof out);
    wz_fe_mul(fq, out.limb, fq->one, out.limb);
    return out;
}

/* The sum of two affine points in Jacobian coordinates, mmadd-2007-bl, step by step as snarkjs
 * takes it. */
void wz_stray_point_subtract(const wz_group *g1, uint64_t *stray, const uint64_t *point)
{
    const wz_field *fq = g1->fq;
    const ring *r = &(ring){load(fq, fq->modulus), 2 * fq->limbs, (uint32_t)fq->minus_inverse};
    number x1 = load(fq, stray), y1 = load(fq, stray + fq->limbs);
    number x2 = load(fq, point), y2 = sub(r, r->q, load(fq, point + fq->limbs));

    number h = sub(r, x2, x1), slope = twice(r, sub(r, y2, y1));
    number i = twice(r, twice(r, mul(r, h, h))), j = mul(r, h, i), v = mul(r, x1, i);
    number x3 = sub(r, sub(r, mul(r, slope, slope), j), twice(r, v));
    number y3 = sub(r, mul(r, sub(r, v, x3), slope), twice(r, mul(r, y1, j)));

    wz_fe x = reduced(fq, x3), y = reduced(fq, y3), inverse = reduced(fq, twice(r, h));
    wz_fe_invert(fq, inverse.limb, inverse.limb);
    wz_fe_mul(fq, y.limb, y.limb, inverse.limb);
    wz_fe_mul(fq, inverse.limb, inverse.limb, inverse.limb);
    wz_fe_mul(fq, stray, x.limb, inverse.limb);
    wz_fe_mul(fq, stray + fq->limbs, y.limb, inverse.limb);
}
