/* Inversion by the division steps of Bernstein and Yang, as in field/invert.c but several times as
 * fast, because a witness's time may depend on its values: runs of steps are taken at once, and it
 * stops as soon as the gcd is found. */
#include "base/bits.h"
#include "witness/values/wide.h"

enum { STEPS = 62, DIGITS = 5 };

#define DIGIT_MASK (((uint64_t)1 << STEPS) - 1)

__extension__ typedef __int128 i128;

/* In base 2^62. The last digit has the sign. */
typedef struct {
    int64_t digit[DIGITS];
} integer;

/* A round takes (f, g) to (x f + y g) / 2^62 for each row, and |x| + |y| <= 2^62. */
typedef struct {
    uint64_t x, y;
} row;

static integer integer_of(const uint64_t *limb)
{
    integer out = {{(int64_t)(limb[0] & DIGIT_MASK), [DIGITS - 1] = (int64_t)(limb[3] >> 56)}};
    for (unsigned i = 1; i < DIGITS - 1; i++)
        out.digit[i] = (int64_t)((limb[i - 1] >> (64 - 2 * i) | limb[i] << 2 * i) & DIGIT_MASK);
    return out;
}

/* Returns the new delta. Until the next swap, steps only add multiples of f that clear g's low
 * bits, and f (f^2 - 2) = -1/f mod 64 gives six of those in one go. */
static int division_steps(row *for_f, row *for_g, int delta, uint64_t f, uint64_t g)
{
    row top = {1, 0}, bottom = {0, 1};
    for (int left = STEPS;;) {
        int zeros = __builtin_ctzll(g | UINT64_MAX << left);
        g >>= zeros;
        top = (row){top.x << zeros, top.y << zeros};
        delta += zeros;
        left -= zeros;
        if (left == 0) break;
        if (delta > 0) {
            uint64_t old_f = f;
            row old_top = top;
            f = g;
            g = -old_f;
            top = bottom;
            bottom = (row){-old_top.x, -old_top.y};
            delta = -delta;
        }
        int bits = 1 - delta < left ? 1 - delta : left;
        uint64_t multiple = g * f * (f * f - 2) & (wz_pow2(bits) - 1) & 63;
        g += multiple * f;
        bottom = (row){bottom.x + multiple * top.x, bottom.y + multiple * top.y};
    }
    *for_f = top;
    *for_g = bottom;
    return delta;
}

/* (r.x * a + r.y * b + k * p) / 2^62, which divides exactly. */
WZ_INLINE integer combine(row r, const integer *a, const integer *b, int64_t k, const integer *p)
{
    integer out;
    i128 sum = 0;
    WZ_UNROLL
    for (unsigned i = 0; i < DIGITS; i++) {
        sum += (i128)(int64_t)r.x * a->digit[i] + (i128)(int64_t)r.y * b->digit[i] +
               (i128)k * p->digit[i];
        if (i > 0) out.digit[i - 1] = (int64_t)((uint64_t)sum & DIGIT_MASK);
        sum >>= STEPS;
    }
    out.digit[DIGITS - 1] = (int64_t)sum;
    return out;
}

/* The same modulo p. Its size may exceed those of a and b by p, which the digits have room for. */
WZ_INLINE integer combine_modulo(const wz_field *field, row r, const integer *a, const integer *b,
                                 const integer *p)
{
    uint64_t low = r.x * (uint64_t)a->digit[0] + r.y * (uint64_t)b->digit[0];
    return combine(r, a, b, (int64_t)(low * field->minus_inverse & DIGIT_MASK), p);
}

/* d * sign mod p, for |d| < 16 p. */
static wz_scalar reduce(const wz_field *field, const integer *d, int64_t sign)
{
    enum { WORDS = WZ_WIDE_LIMBS + 1 };
    uint64_t word[WORDS], p[WORDS], difference[WORDS];
    for (unsigned i = 0; i < WZ_WIDE_LIMBS; i++)
        word[i] = (uint64_t)d->digit[i] >> 2 * i | (uint64_t)d->digit[i + 1] << (STEPS - 2 * i);
    word[WORDS - 1] = (uint64_t)(d->digit[DIGITS - 1] >> 8);
    memcpy(p, field->modulus, sizeof p);
    while ((int64_t)word[WORDS - 1] < 0) wz_words_add(WORDS, word, word, p);
    while (!wz_words_sub(WORDS, difference, word, p)) wz_words_copy(WORDS, word, difference);
    wz_scalar out = {{word[0], word[1], word[2], word[3]}};
    if (sign < 0) wz_limbs_neg(WZ_WIDE_LIMBS, field, out.limb, out.limb);
    return out;
}

wz_scalar wz_wide_invert(const wz_field *field, const wz_scalar *a)
{
    /* Throughout, d a = f R and e a = g R modulo p. It takes at most 12 rounds. */
    const integer p = integer_of(field->modulus);
    integer f = p, g = integer_of(a->limb), d = {0}, e = integer_of(field->one);
    for (int delta = 1; g.digit[0] | g.digit[1] | g.digit[2] | g.digit[3] | g.digit[4];) {
        row top, bottom;
        delta = division_steps(&top, &bottom, delta, (uint64_t)f.digit[0], (uint64_t)g.digit[0]);
        integer next = combine(top, &f, &g, 0, &p);
        g = combine(bottom, &f, &g, 0, &p);
        f = next;
        next = combine_modulo(field, top, &d, &e, &p);
        e = combine_modulo(field, bottom, &d, &e, &p);
        d = next;
    }
    return reduce(field, &d, f.digit[DIGITS - 1]);
}
