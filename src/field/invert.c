/* Inversion by the constant-time gcd of Bernstein and Yang (2019).
 *
 * Division steps take (f, g) from (p, a) to (1 or -1, 0). They depend only on the low bits, so they
 * run in rounds on one word, and each round's matrix is then applied to the whole numbers. Applied
 * modulo p to (d, e), which start as (0, R^2), it keeps d * a = f * R^2. */
#include "field/limbs.h"

enum { STEPS = 62 }; /* in a round */

__extension__ typedef __int128 i128;

/* Two's complement, one word longer than a field element. */
typedef struct {
    uint64_t word[WZ_MAX_LIMBS + 1];
} integer;

/* A new value is (x * first + y * second) / 2^STEPS, and |x| + |y| <= 2^STEPS. */
typedef struct {
    uint64_t x, y;
} row;

static uint64_t negate_if(uint64_t a, uint64_t mask)
{
    return (a ^ mask) - mask;
}

/* A step takes (delta, f, g) to (1 - delta, g, (g - f) / 2) if delta > 0 and g is odd, and to
 * (1 + delta, f, (g + (g mod 2) f) / 2) otherwise. Returns the new delta. */
static uint64_t division_steps(row *for_f, row *for_g, uint64_t delta, uint64_t f, uint64_t g)
{
    row top = {1, 0}, bottom = {0, 1};
    for (unsigned i = 0; i < STEPS; i++) {
        uint64_t positive = wz_mask((int64_t)delta > 0), odd = wz_mask(g & 1);
        uint64_t swap = positive & odd;
        g += negate_if(f, positive) & odd;
        bottom.x += negate_if(top.x, positive) & odd;
        bottom.y += negate_if(top.y, positive) & odd;
        f += g & swap;
        top.x = 2 * (top.x + (bottom.x & swap));
        top.y = 2 * (top.y + (bottom.y & swap));
        g /= 2;
        delta = negate_if(delta, swap) + 1;
    }
    *for_f = top;
    *for_g = bottom;
    return delta;
}

/* (r.x * a + r.y * b + k * p) / 2^STEPS, which divides exactly, for k < 2^STEPS. */
WZ_INLINE integer combine(unsigned n, const wz_field *field, row r, const integer *a,
                          const integer *b, uint64_t k)
{
    integer out = {0};
    i128 sum = 0;
    WZ_UNROLL
    for (unsigned i = 0; i < n; i++) {
        sum += (i128)(int64_t)r.x * a->word[i] + (i128)(int64_t)r.y * b->word[i];
        sum += (i128)k * field->modulus[i];
        out.word[i] = (uint64_t)sum;
        sum >>= 64;
    }
    out.word[n] = (uint64_t)sum + r.x * a->word[n] + r.y * b->word[n];
    WZ_UNROLL
    for (unsigned i = 0; i < n; i++)
        out.word[i] = out.word[i] >> STEPS | out.word[i + 1] << (64 - STEPS);
    out.word[n] = (uint64_t)((int64_t)out.word[n] >> STEPS);
    return out;
}

/* The same modulo p, for a and b below p. The quotient lies between -p and 2p. */
WZ_INLINE integer combine_modulo(unsigned n, const wz_field *field, row r, const integer *a,
                                 const integer *b)
{
    uint64_t k = (r.x * a->word[0] + r.y * b->word[0]) * field->minus_inverse;
    integer out = combine(n, field, r, a, b, k & (((uint64_t)1 << STEPS) - 1));
    uint64_t correction[WZ_MAX_LIMBS], negative = wz_opaque(out.word[n]);
    WZ_UNROLL
    for (unsigned i = 0; i < n; i++) correction[i] = field->modulus[i] & negative;
    wz_words_add(n, out.word, out.word, correction);
    wz_limbs_reduce(n, field, out.word, out.word);
    out.word[n] = 0;
    return out;
}

WZ_INLINE void invert(unsigned n, const wz_field *field, uint64_t *out, const uint64_t *a)
{
    integer f = {0}, g = {0}, d = {0}, e = {0};
    wz_words_copy(n, f.word, field->modulus);
    wz_words_copy(n, g.word, a);
    wz_words_copy(n, e.word, field->r_squared);

    uint64_t delta = 1;
    unsigned enough = (49 * field->bits + 57) / 17; /* their theorem 11.2 */
    for (unsigned done = 0; done < enough; done += STEPS) {
        row top, bottom;
        delta = division_steps(&top, &bottom, delta, f.word[0], g.word[0]);
        integer next = combine(n, field, top, &f, &g, 0);
        g = combine(n, field, bottom, &f, &g, 0);
        f = next;
        next = combine_modulo(n, field, top, &d, &e);
        e = combine_modulo(n, field, bottom, &d, &e);
        d = next;
    }

    uint64_t negative = wz_opaque(f.word[n]);
    wz_limbs_neg(n, field, e.word, d.word);
    for (unsigned i = 0; i < n; i++) out[i] = d.word[i] ^ ((d.word[i] ^ e.word[i]) & negative);
}

void wz_fe_invert(const wz_field *f, uint64_t *out, const uint64_t *a)
{
    WZ_WITH_LIMBS(f, invert, f, out, a);
}
