/* Small integer helpers. */
#ifndef WZ_BASE_BITS_H
#define WZ_BASE_BITS_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* Files, GPU buffers and limbs are all little-endian, and are copied as they are. */
#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "wezk needs a little-endian processor"
#endif

#define WZ_COUNT(array) (sizeof(array) / sizeof((array)[0]))

static inline uint64_t wz_min(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

static inline uint64_t wz_max(uint64_t a, uint64_t b)
{
    return a > b ? a : b;
}

static inline uint64_t wz_div_up(uint64_t a, uint64_t b)
{
    return a / b + (a % b != 0);
}

static inline uint64_t wz_round_up(uint64_t a, uint64_t multiple)
{
    return wz_div_up(a, multiple) * multiple;
}

static inline uint64_t wz_pow2(unsigned log)
{
    return (uint64_t)1 << log;
}

static inline bool wz_is_pow2(uint64_t a)
{
    return a != 0 && (a & (a - 1)) == 0;
}

/* Both logarithms give 0 for 0. */
static inline unsigned wz_log2_floor(uint64_t a)
{
    return 63 - (unsigned)__builtin_clzll(a | 1);
}

static inline unsigned wz_log2_ceil(uint64_t a)
{
    return a <= 1 ? 0 : wz_log2_floor(a - 1) + 1;
}

/* The low `bits` <= 32 bits of a, in the opposite order. */
static inline uint32_t wz_reverse_bits(uint32_t a, unsigned bits)
{
    a = (a & 0x55555555) << 1 | (a >> 1 & 0x55555555);
    a = (a & 0x33333333) << 2 | (a >> 2 & 0x33333333);
    a = (a & 0x0f0f0f0f) << 4 | (a >> 4 & 0x0f0f0f0f);
    return (uint32_t)((uint64_t)__builtin_bswap32(a) >> (32 - bits));
}

static inline uint32_t wz_load32(const void *bytes)
{
    uint32_t value;
    memcpy(&value, bytes, sizeof value);
    return value;
}

static inline uint64_t wz_load64(const void *bytes)
{
    uint64_t value;
    memcpy(&value, bytes, sizeof value);
    return value;
}

#endif
