/* Field arithmetic for a limb count `n` that is known at compile time.
 *
 * These are always inlined, so that their loops unroll and the limbs stay in registers. A hot loop
 * is written once with `n` as a parameter, and WZ_WITH_LIMBS compiles a copy for each count.
 * Nothing here branches on the data. Every modulus leaves the top bit of its limbs clear. */
#ifndef WZ_FIELD_LIMBS_H
#define WZ_FIELD_LIMBS_H

#include "field/field.h"

#define WZ_INLINE static inline __attribute__((always_inline))
#define WZ_UNROLL _Pragma("GCC unroll 24")

/* function(limbs, ...) with a constant for the field's limb count. */
#define WZ_WITH_LIMBS(f, function, ...)                                                            \
    ((f)->limbs == 4 ? function(4, __VA_ARGS__) : function(6, __VA_ARGS__))

__extension__ typedef unsigned __int128 wz_u128;

/* Hide a value from the optimizer, which could otherwise turn a mask back into a branch, or
 * compute it in the middle of a carry chain. */
WZ_INLINE uint64_t wz_opaque(uint64_t value)
{
    __asm__ volatile("" : "+r"(value));
    return value;
}

/* All ones for true. */
WZ_INLINE uint64_t wz_mask(bool condition)
{
    return wz_opaque(-(uint64_t)condition);
}

/* x86 has built-ins for carries, and aarch64 has chains of our own. WZ_GENERIC_CARRIES tests there
 * what every other processor runs. */
#if defined(__aarch64__) && defined(__GCC_ASM_FLAG_OUTPUTS__) && !defined(WZ_GENERIC_CARRIES)
#define WZ_CHAINS
#include "field/chains_aarch64.h"
#elif defined(__x86_64__) && !defined(WZ_GENERIC_CARRIES)
#define WZ_ADD_WITH_CARRY __builtin_ia32_addcarryx_u64
#ifdef __clang__
#define WZ_SUBTRACT_WITH_BORROW __builtin_ia32_subborrow_u64
#else
#define WZ_SUBTRACT_WITH_BORROW __builtin_ia32_sbb_u64
#endif
#endif

/* out = a + b as integers; returns the carry. */
WZ_INLINE bool wz_words_add(unsigned n, uint64_t *out, const uint64_t *a, const uint64_t *b)
{
#ifdef WZ_CHAINS
    if (n == 4 || n == 6) return wz_chain(n, false, out, a, b);
#endif
    unsigned char carry = 0;
    WZ_UNROLL
    for (unsigned i = 0; i < n; i++) {
#ifdef WZ_ADD_WITH_CARRY
        unsigned long long sum;
        carry = WZ_ADD_WITH_CARRY(carry, a[i], b[i], &sum);
#else
        wz_u128 sum = (wz_u128)a[i] + b[i] + carry;
        carry = (unsigned char)(sum >> 64);
#endif
        out[i] = (uint64_t)sum;
    }
    return carry;
}

/* out = a - b as integers; returns the borrow. */
WZ_INLINE bool wz_words_sub(unsigned n, uint64_t *out, const uint64_t *a, const uint64_t *b)
{
#ifdef WZ_CHAINS
    if (n == 4 || n == 6) return wz_chain(n, true, out, a, b);
#endif
    unsigned char borrow = 0;
    WZ_UNROLL
    for (unsigned i = 0; i < n; i++) {
#ifdef WZ_SUBTRACT_WITH_BORROW
        unsigned long long difference;
        borrow = WZ_SUBTRACT_WITH_BORROW(borrow, a[i], b[i], &difference);
#else
        wz_u128 difference = (wz_u128)a[i] - b[i] - borrow;
        borrow = (unsigned char)(difference >> 127);
#endif
        out[i] = (uint64_t)difference;
    }
    return borrow;
}

/* Word by word, because a vector load of words that were just stored singly stalls. */
WZ_INLINE void wz_words_copy(unsigned n, uint64_t *out, const uint64_t *a)
{
    WZ_UNROLL
    for (unsigned i = 0; i < n; i++) out[i] = wz_opaque(a[i]);
}

WZ_INLINE bool wz_words_zero(unsigned n, const uint64_t *a)
{
    uint64_t any = 0;
    WZ_UNROLL
    for (unsigned i = 0; i < n; i++) any |= a[i];
    return any == 0;
}

/* a - b mod p, for -p <= a - b < p. */
WZ_INLINE void wz_limbs_sub(unsigned n, const wz_field *f, uint64_t *out, const uint64_t *a,
                            const uint64_t *b)
{
    uint64_t difference[WZ_MAX_LIMBS], correction[WZ_MAX_LIMBS];
    uint64_t negative = wz_mask(wz_words_sub(n, difference, a, b));
    WZ_UNROLL
    for (unsigned i = 0; i < n; i++) correction[i] = wz_opaque(f->modulus[i] & negative);
    wz_words_add(n, difference, difference, correction);
    wz_words_copy(n, out, difference);
}

/* a mod p, for a < 2p. */
WZ_INLINE void wz_limbs_reduce(unsigned n, const wz_field *f, uint64_t *out, const uint64_t *a)
{
    wz_limbs_sub(n, f, out, a, f->modulus);
}

WZ_INLINE void wz_limbs_add(unsigned n, const wz_field *f, uint64_t *out, const uint64_t *a,
                            const uint64_t *b)
{
    uint64_t sum[WZ_MAX_LIMBS];
    wz_words_add(n, sum, a, b);
    wz_limbs_reduce(n, f, out, sum);
}

WZ_INLINE void wz_limbs_neg(unsigned n, const wz_field *f, uint64_t *out, const uint64_t *a)
{
    const uint64_t zero[WZ_MAX_LIMBS] = {0};
    wz_limbs_sub(n, f, out, zero, a);
}

#endif
