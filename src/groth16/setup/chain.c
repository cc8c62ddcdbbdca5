#include "groth16/setup/chain.h"

#include "base/bits.h"

static int bit_of(const wz_scalar *k, unsigned i)
{
    return (int)(k->limb[i / 64] >> i % 64 & 1);
}

static unsigned bit_length(const wz_scalar *k)
{
    for (unsigned i = WZ_COUNT(k->limb); i-- > 0;)
        if (k->limb[i]) return 64 * i + wz_log2_floor(k->limb[i]) + 1;
    return 0;
}

static bool is_less(const wz_scalar *a, const wz_scalar *b)
{
    unsigned i = WZ_COUNT(a->limb) - 1;
    while (i > 0 && a->limb[i] == b->limb[i]) i--;
    return a->limb[i] < b->limb[i];
}

static wz_scalar tripled(const wz_scalar *k)
{
    wz_scalar out;
    uint64_t carry = 0;
    for (size_t i = 0; i < WZ_COUNT(k->limb); i++) {
        uint64_t low = 3 * (k->limb[i] & UINT32_MAX) + carry;
        uint64_t high = 3 * (k->limb[i] >> 32) + (low >> 32);
        out.limb[i] = high << 32 | (low & UINT32_MAX);
        carry = high >> 32;
    }
    return out;
}

static void flush(wz_chain *c)
{
    wz_point sum = {{0}};
    for (unsigned bit = c->bits; bit-- > 1;) {
        wz_point_double(c->g, &sum, &sum);
        for (const wz_chain_term *term = c->terms; term < c->terms + c->count; term++) {
            int digit = bit_of(&term->thrice, bit) - bit_of(&term->once, bit);
            if (digit == 0) continue;
            wz_affine negated;
            bool subtract = (digit < 0) != term->negated;
            if (subtract) wz_affine_neg(c->g, negated.word, term->base);
            wz_point_add_affine(c->g, &sum, &sum, subtract ? negated.word : term->base);
        }
    }
    wz_point_add(c->g, &c->total, &c->total, &sum);
    c->count = c->bits = 0;
}

void wz_chain_add(wz_chain *c, const uint64_t *base, wz_scalar coefficient)
{
    if (c->count == WZ_CHAIN_TERMS) flush(c);
    wz_scalar opposite;
    wz_fe_neg(c->g->fr, opposite.limb, coefficient.limb);
    bool negated = is_less(&opposite, &coefficient);
    wz_scalar k = negated ? opposite : coefficient;
    wz_chain_term *term = &c->terms[c->count++];
    *term = (wz_chain_term){.base = base, .once = k, .thrice = tripled(&k), .negated = negated};
    c->bits = (unsigned)wz_max(c->bits, bit_length(&term->thrice));
}

wz_point wz_chain_take(wz_chain *c)
{
    flush(c);
    wz_point total = c->total;
    c->total = (wz_point){{0}};
    return total;
}

unsigned wz_coefficient_bits(const wz_field *fr, wz_scalar coefficient)
{
    wz_scalar opposite;
    wz_fe_neg(fr, opposite.limb, coefficient.limb);
    return (unsigned)wz_min(bit_length(&coefficient), bit_length(&opposite));
}
