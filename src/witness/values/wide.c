#include "witness/values/wide.h"

#include "base/bits.h"

enum { LIMBS = WZ_WIDE_LIMBS };

/* The 64 bits of high:low that start at bit `start` < 64. */
static uint64_t window(uint64_t high, uint64_t low, unsigned start)
{
    return low >> start | high << 1 << (63 - start);
}

wz_scalar wz_wide_shift_right(const wz_scalar *a, unsigned bits)
{
    const uint64_t padded[2 * LIMBS] = {a->limb[0], a->limb[1], a->limb[2], a->limb[3]};
    const uint64_t *from = padded + bits / 64 % LIMBS;
    wz_scalar out;
    WZ_UNROLL
    for (unsigned i = 0; i < LIMBS; i++) out.limb[i] = window(from[i + 1], from[i], bits % 64);
    return out;
}

wz_scalar wz_wide_shift_left(const wz_scalar *a, unsigned bits)
{
    if (bits == 0) return *a;
    const uint64_t padded[2 * LIMBS] = {[LIMBS] = a->limb[0], a->limb[1], a->limb[2], a->limb[3]};
    unsigned start = 64 * LIMBS - bits;
    const uint64_t *from = padded + start / 64;
    wz_scalar out;
    WZ_UNROLL
    for (unsigned i = 0; i < LIMBS; i++) out.limb[i] = window(from[i + 1], from[i], start % 64);
    return out;
}

wz_scalar wz_wide_low_bits(const wz_scalar *a, unsigned bits)
{
    wz_scalar out;
    WZ_UNROLL
    for (unsigned i = 0; i < LIMBS; i++) {
        uint64_t mask = i < bits / 64 ? UINT64_MAX : i == bits / 64 ? wz_pow2(bits % 64) - 1 : 0;
        out.limb[i] = a->limb[i] & mask;
    }
    return out;
}

wz_scalar wz_wide_multiply(const wz_scalar *a, const wz_scalar *b)
{
    wz_scalar out = {0};
    WZ_UNROLL
    for (unsigned i = 0; i < LIMBS; i++) {
        wz_u128 sum = 0;
        WZ_UNROLL
        for (unsigned j = 0; i + j < LIMBS; j++) {
            sum = (wz_u128)a->limb[i] * b->limb[j] + out.limb[i + j] + (uint64_t)(sum >> 64);
            out.limb[i + j] = (uint64_t)sum;
        }
    }
    return out;
}

/* One step of Knuth's algorithm D. The divisor has n limbs and its top bit set, and `rest` has one
 * limb more and is below 2^64 times the divisor. Leaves the remainder there. */
static uint64_t divide_step(unsigned n, uint64_t *rest, const uint64_t *divisor)
{
    /* This is at most 2 too large. */
    uint64_t digit = rest[n] >= divisor[n - 1]
                         ? UINT64_MAX
                         : (uint64_t)(((wz_u128)rest[n] << 64 | rest[n - 1]) / divisor[n - 1]);
    uint64_t carry = 0;
    for (unsigned i = 0; i < n; i++) {
        wz_u128 product = (wz_u128)digit * divisor[i] + carry;
        carry = (uint64_t)(product >> 64) + (rest[i] < (uint64_t)product);
        rest[i] -= (uint64_t)product;
    }
    for (rest[n] -= carry; rest[n] != 0; digit--) {
        wz_u128 sum = 0;
        for (unsigned i = 0; i < n; i++) {
            sum = (wz_u128)rest[i] + divisor[i] + (uint64_t)(sum >> 64);
            rest[i] = (uint64_t)sum;
        }
        rest[n] += (uint64_t)(sum >> 64);
    }
    return digit;
}

void wz_wide_divide(wz_scalar *quotient, wz_scalar *remainder, const wz_scalar *a,
                    const wz_scalar *b)
{
    unsigned top_bit = wz_wide_bits(b) - 1;
    wz_scalar below_top = wz_wide_low_bits(b, top_bit);
    if (wz_wide_length(&below_top) == 0) {
        *quotient = wz_wide_shift_right(a, top_bit);
        *remainder = wz_wide_low_bits(a, top_bit);
        return;
    }

    unsigned n = top_bit / 64 + 1, shift = 63 - top_bit % 64;
    wz_scalar divisor = wz_wide_shift_left(b, shift), low = wz_wide_shift_left(a, shift);
    uint64_t rest[LIMBS + 1] = {low.limb[0], low.limb[1], low.limb[2], low.limb[3],
                                a->limb[LIMBS - 1] >> 1 >> (63 - shift)};
    *quotient = (wz_scalar){0};
    for (int i = (int)wz_wide_length(a) - (int)n; i >= 0; i--)
        quotient->limb[i] = divide_step(n, rest + i, divisor.limb);
    memcpy(low.limb, rest, sizeof low);
    *remainder = wz_wide_shift_right(&low, shift);
}
