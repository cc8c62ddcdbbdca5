/* Unsigned integers of 256 bits. Time depends on their values. */
#ifndef WZ_WITNESS_VALUES_WIDE_H
#define WZ_WITNESS_VALUES_WIDE_H

#include "field/limbs.h"

enum { WZ_WIDE_LIMBS = 4 };

/* The number of limbs up to the highest that is not zero. */
static inline unsigned wz_wide_length(const wz_scalar *a)
{
    return a->limb[3] ? 4 : a->limb[2] ? 3 : a->limb[1] ? 2 : a->limb[0] != 0;
}

static inline bool wz_wide_less(const uint64_t *a, const uint64_t *b)
{
    uint64_t difference[WZ_WIDE_LIMBS];
    return wz_words_sub(WZ_WIDE_LIMBS, difference, a, b);
}

/* The number of bits up to the highest that is set. */
static inline unsigned wz_wide_bits(const wz_scalar *a)
{
    unsigned length = wz_wide_length(a);
    return length ? 64 * length - (unsigned)__builtin_clzll(a->limb[length - 1]) : 0;
}

/* Both are for bits < 256. */
wz_scalar wz_wide_shift_left(const wz_scalar *a, unsigned bits);
wz_scalar wz_wide_shift_right(const wz_scalar *a, unsigned bits);

/* a mod 2^bits. */
wz_scalar wz_wide_low_bits(const wz_scalar *a, unsigned bits);

/* a * b mod 2^256. */
wz_scalar wz_wide_multiply(const wz_scalar *a, const wz_scalar *b);

/* R / a mod p, which is the inverse of a plain element in Montgomery form; 0 for 0. */
wz_scalar wz_wide_invert(const wz_field *field, const wz_scalar *a);

/* b is not zero. */
void wz_wide_divide(wz_scalar *quotient, wz_scalar *remainder, const wz_scalar *a,
                    const wz_scalar *b);

#endif
