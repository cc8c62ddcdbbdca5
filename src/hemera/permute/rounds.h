/* The permutation, written once over `word`: a uint64_t, or a vector that holds the same lane of
 * several states. Words may hold any 64-bit value between steps. With B = 2^32, the reductions
 * rest on B^2 = B - 1 and B^3 = -1 modulo p.
 *
 * The file that includes this one first defines `word` and
 *   INLINE               how to declare a function that is always inlined, for its instruction set
 *   BIAS                 0, or 2^63 if the processor compares only signed numbers
 *   wrap_if_below(a, b)  B - 1 where a - BIAS < b - BIAS, and 0 elsewhere
 *   mul_halves(a, b)     the product of the low 32 bits of each
 * and WHOLE_PRODUCT if `word` is a scalar that can be widened to 128 bits. With OWN_STEPS it
 * defines add, subtract_high_half and inner_lane too. */

#define LOW UINT64_C(0xffffffff)
#define UNROLLED _Pragma("GCC unroll 16")

INLINE word splat(uint64_t value)
{
    return (word){0} + value;
}

#ifndef OWN_STEPS
/* In: b <= p. A sum that wraps is left below p, so adding back B - 1 cannot wrap again. */
INLINE word add(word a, word b)
{
    word sum = (a ^ BIAS) + b;
    return (sum ^ BIAS) + wrap_if_below(sum, a ^ BIAS);
}

/* a - b / B. A difference that wraps is left above B^2 - B, so it cannot wrap again. */
INLINE word subtract_high_half(word a, word b)
{
    word less = (a ^ BIAS) - (b >> 32);
    return (less - wrap_if_below(a ^ BIAS, less)) ^ BIAS;
}
#endif

INLINE word canonical(word a)
{
    return a + wrap_if_below(splat((WZ_GOLDILOCKS - 1) ^ BIAS), a ^ BIAS);
}

/* low + high * B^2. */
INLINE word reduce(word low, word high)
{
    return add(subtract_high_half(low, high), mul_halves(high, splat(LOW)));
}

/* a * b + c. No partial sum exceeds (B - 1)^2 + 2 (B - 1) = B^2 - 1. */
INLINE word mul_add(word a, word b, word c)
{
#ifdef WHOLE_PRODUCT
    __extension__ unsigned __int128 whole = (unsigned __int128)a * b + c;
    return reduce((word)whole, (word)(whole >> 64));
#else
    word low = mul_halves(a, b) + (c & LOW);
    word left = mul_halves(a >> 32, b) + (c >> 32) + (low >> 32);
    word right = mul_halves(a, b >> 32) + (left & LOW);
    word high = mul_halves(a >> 32, b >> 32) + (left >> 32) + (right >> 32);
    return reduce((low & LOW) | right << 32, high);
#endif
}

INLINE word mul(word a, word b)
{
    return mul_add(a, b, splat(0));
}

/* A sum of fewer than 2^31 words, as the sum modulo B^2 and the exact sum of their high halves. */
typedef struct {
    word wrapped, high;
} lazy_sum;

INLINE void accumulate(lazy_sum *sum, word a, uint64_t times)
{
    sum->wrapped += a * times;
    sum->high += (a >> 32) * times;
}

INLINE word settle(lazy_sum sum)
{
    word low = sum.wrapped - (sum.high << 32);
    word wraps = (sum.high + (low >> 32)) >> 32;
    return add(sum.wrapped, mul_halves(wraps, splat(LOW)));
}

INLINE void outer_layer(word *s, const wz_hemera_profile *profile)
{
    lazy_sum mixed[WZ_HEMERA_LANES], columns[4] = {0};
    UNROLLED
    for (unsigned i = 0; i < WZ_HEMERA_LANES; i++) {
        lazy_sum sum = {0};
        UNROLLED
        for (unsigned j = 0; j < 4; j++)
            accumulate(&sum, s[i / 4 * 4 + j], profile->matrix[i % 4][j]);
        mixed[i] = sum;
        columns[i % 4].wrapped += sum.wrapped;
        columns[i % 4].high += sum.high;
    }
    UNROLLED
    for (unsigned i = 0; i < WZ_HEMERA_LANES; i++)
        s[i] = settle((lazy_sum){mixed[i].wrapped + columns[i % 4].wrapped,
                                 mixed[i].high + columns[i % 4].high});
}

#ifndef OWN_STEPS
/* Power by power rather than lane by lane, so that neighbouring products are independent. */
INLINE void full_sboxes(word *s, const uint64_t *constants)
{
    word squares[WZ_HEMERA_LANES];
    for (unsigned i = 0; i < WZ_HEMERA_LANES; i++) {
        s[i] = add(s[i], splat(constants[i]));
        squares[i] = mul(s[i], s[i]);
    }
    for (unsigned i = 0; i < WZ_HEMERA_LANES; i++) {
        s[i] = mul(s[i], squares[i]);
        squares[i] = mul(squares[i], squares[i]);
    }
    for (unsigned i = 0; i < WZ_HEMERA_LANES; i++) s[i] = mul(s[i], squares[i]);
}

INLINE word inner_lane(word a, const uint64_t *diagonal, unsigned i, word total)
{
    return mul_add(a, splat(diagonal[i]), total);
}
#else
/* A lane at a time, in registers. These products are short enough for a processor to overlap. */
INLINE void full_sboxes(word *s, const uint64_t *constants)
{
    UNROLLED
    for (unsigned i = 0; i < WZ_HEMERA_LANES; i++) {
        word x = add(s[i], constants[i]), square = mul(x, x);
        s[i] = mul(mul(square, x), mul(square, square));
    }
}
#endif

/* Lanes `begin` to `end` - 1 of the inner layer, which are then added to `next`. */
INLINE void inner_lanes(word *s, lazy_sum *next, const wz_hemera_profile *profile, word total,
                        unsigned begin, unsigned end)
{
    UNROLLED
    for (unsigned i = begin; i < end; i++) {
        s[i] = inner_lane(s[i], profile->diagonal, i, total);
        accumulate(next, s[i], 1);
    }
}

/* The S-box is a chain of three products, each waiting for the one before. So each turn finishes
 * the other lanes of one round in the gaps of the next round's S-box. */
INLINE void power_rounds(word *s, const wz_hemera_profile *profile, const uint64_t *constants)
{
    lazy_sum sum = {0};
    for (unsigned i = 1; i < WZ_HEMERA_LANES; i++) accumulate(&sum, s[i], 1);
    word x = add(s[0], splat(constants[0])), square = mul(x, x);
    x = mul(mul(square, x), mul(square, square));

    for (unsigned round = 1; round <= profile->partial_rounds; round++) {
        accumulate(&sum, x, 1);
        word total = settle(sum);
        sum = (lazy_sum){0};
        s[0] = mul_add(x, splat(profile->diagonal[0]), total);
        inner_lanes(s, &sum, profile, total, 1, 4);
        x = add(s[0], splat(constants[round % profile->partial_rounds])); /* The last is unused. */
        square = mul(x, x);
        inner_lanes(s, &sum, profile, total, 4, 8);
        word cube = mul(square, x), fourth = mul(square, square);
        inner_lanes(s, &sum, profile, total, 8, 12);
        x = mul(cube, fourth);
        inner_lanes(s, &sum, profile, total, 12, 16);
    }
}

/* x^(p - 2). The exponent grows through 3, 7, 15 and 31 ones to 31 ones, a zero and 32 ones. */
INLINE word invert(word x)
{
    static const unsigned shifts[] = {1, 3, 7, 15, 32};
    word power = x;
    for (unsigned step = 0; step < WZ_COUNT(shifts); step++) {
        word shifted = power;
        for (unsigned i = 0; i < shifts[step]; i++) shifted = mul(shifted, shifted);
        power = mul(shifted, power);
        power = mul(mul(power, power), x);
    }
    return power;
}

/* The lanes are kept as numerators over one denominator d, so that all the rounds share one
 * inversion. With u = s[0] + c d, the S-box gives d / u = d^2 / (d u), or 0 if u is 0. */
INLINE void inverse_rounds(word *s, const wz_hemera_profile *profile, const uint64_t *constants)
{
    word denominator = splat(1);
    for (unsigned round = 0; round < profile->partial_rounds; round++) {
        word u = canonical(mul_add(denominator, splat(constants[round]), s[0]));
        word is_zero = wrap_if_below(u ^ BIAS, splat(1 ^ BIAS)) & 1;
        u += is_zero;
        s[0] = mul(denominator, denominator) & (is_zero - 1);
        denominator = mul(denominator, u);

        lazy_sum sum = {0}, unused = {0};
        accumulate(&sum, s[0], 1);
        for (unsigned i = 1; i < WZ_HEMERA_LANES; i++) {
            s[i] = mul(s[i], u);
            accumulate(&sum, s[i], 1);
        }
        inner_lanes(s, &unused, profile, settle(sum), 0, WZ_HEMERA_LANES);
    }
    word inverse = invert(denominator);
    for (unsigned i = 0; i < WZ_HEMERA_LANES; i++) s[i] = mul(s[i], inverse);
}

INLINE void all_rounds(word *s, const wz_hemera_profile *profile, const uint64_t *constants)
{
    const uint64_t *partial = constants + profile->full_rounds * WZ_HEMERA_LANES;
    for (unsigned round = 0;; round++) {
        outer_layer(s, profile);
        if (round == profile->full_rounds) break;
        if (round == profile->full_rounds / 2) {
            if (profile->partial_sbox == WZ_SBOX_INVERSE)
                inverse_rounds(s, profile, partial);
            else
                power_rounds(s, profile, partial);
        }
        full_sboxes(s, constants + round * WZ_HEMERA_LANES);
    }
    for (unsigned i = 0; i < WZ_HEMERA_LANES; i++) s[i] = canonical(s[i]);
}

/* As many states as a word has room for, or fewer. */
INLINE void permute_states(const wezk_hemera *hemera, wz_hemera_state *const *states, size_t count)
{
    union {
        word words[WZ_HEMERA_LANES];
        uint64_t lanes[WZ_HEMERA_LANES][sizeof(word) / 8];
    } s = {0};
    for (size_t k = 0; k < count; k++)
        for (unsigned i = 0; i < WZ_HEMERA_LANES; i++) s.lanes[i][k] = states[k]->lane[i];

    /* A copy of the rounds for each profile, with its matrices as literals. */
    const uint64_t *constants = hemera->constants;
    switch (hemera->id) {
    case WEZK_HEMERA_64: all_rounds(s.words, &wz_hemera_profiles[WEZK_HEMERA_64], constants); break;
    case WEZK_HEMERA_32: all_rounds(s.words, &wz_hemera_profiles[WEZK_HEMERA_32], constants); break;
    }

    for (size_t k = 0; k < count; k++)
        for (unsigned i = 0; i < WZ_HEMERA_LANES; i++) states[k]->lane[i] = s.lanes[i][k];
}
