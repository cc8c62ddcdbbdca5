/* One permutation, with the wraps taken from aarch64's carry flag. Its vectors do not pay: they
 * have two lanes and only 32-bit products, so a state takes as many instructions, on fewer units.
 * B is 2^32. */
#include "hemera/hemera.h"

#ifdef __aarch64__

typedef uint64_t word;
#define INLINE static inline __attribute__((always_inline))
#define BIAS UINT64_C(0)
#define WHOLE_PRODUCT
#define OWN_STEPS

INLINE word wrap_if_below(word a, word b)
{
    return 0 - (uint32_t)(a < b);
}

/* Compilers would make two instructions of a product by B - 1. */
INLINE word mul_halves(word a, word b)
{
    word product;
    __asm__("umull %0, %w1, %w2" : "=r"(product) : "r"(a), "r"(b));
    return product;
}

/* csetm fills 32 bits or none, which is B - 1 or 0. */
INLINE word add(word a, word b)
{
    word sum, wrap;
    __asm__("adds %0, %2, %3\n\tcsetm %w1, cs" : "=r"(sum), "=r"(wrap) : "r"(a), "r"(b) : "cc");
    return sum + wrap;
}

INLINE word subtract_high_half(word a, word b)
{
    word less, wrap;
    __asm__("subs %0, %2, %3, lsr 32\n\tcsetm %w1, cc"
            : "=r"(less), "=r"(wrap)
            : "r"(a), "r"(b)
            : "cc");
    return less - wrap;
}

/* The high word h1 B + h0 of a product is worth h0 (B - 1) - h1. With B - 1 more, that is neither
 * negative nor above p, so only one step can wrap. The surplus comes off the total, which all the
 * lanes share. */
INLINE word inner_lane(word a, const uint64_t *diagonal, unsigned i, word total)
{
    const word surplus = UINT32_MAX;
    __asm__("" : "+r"(diagonal)); /* A load is one instruction, and a literal would be four. */
    __extension__ unsigned __int128 whole =
        (unsigned __int128)a * diagonal[i] + add(total, WZ_GOLDILOCKS - surplus);
    word high = (word)(whole >> 64), worth;
    __asm__("umaddl %0, %w1, %w2, %3"
            : "=r"(worth)
            : "r"(high), "r"(surplus), "r"(surplus - (high >> 32)));
    return add((word)whole, worth);
}

#include "hemera/permute/rounds.h"

void wz_hemera_permute_aarch64(const wezk_hemera *hemera, wz_hemera_state *state)
{
    permute_states(hemera, &state, 1);
}
#endif
