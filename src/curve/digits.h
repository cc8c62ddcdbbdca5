/* Sparse signed-digit forms of a curve's parameter, for the loops of the pairing. */
#ifndef WZ_CURVE_DIGITS_H
#define WZ_CURVE_DIGITS_H

#include "field/limbs.h"

enum { WZ_MAX_DIGITS = 68 };

/* The digits of k < 2^67, least significant first, each zero or odd and at most `largest` in
 * magnitude, which is 1 or 7. Returns how many there are; the last is positive. */
static inline unsigned wz_signed_digits(int digits[WZ_MAX_DIGITS], wz_u128 k, int largest)
{
    unsigned count = 0;
    for (; k != 0; k /= 2) {
        int digit = k % 2 ? (int)(k & (2 * largest + 1)) : 0;
        if (digit > largest && k != 3) digit -= 2 * (largest + 1);
        if (digit > largest) digit = 1; /* A leading 1 1 is shorter than 1 0 -1. */
        digits[count++] = digit;
        k -= digit;
    }
    return count;
}

#endif
