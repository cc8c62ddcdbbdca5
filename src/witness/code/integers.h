/* WebAssembly's operations on integers of either width. */
#ifndef WZ_WITNESS_CODE_INTEGERS_H
#define WZ_WITNESS_CODE_INTEGERS_H

#include "field/limbs.h"

/* Each run is in the order of its opcodes. */
typedef enum {
    /* clang-format off */
    WZ_INT_EQZ, WZ_INT_EQ, WZ_INT_NE, WZ_INT_LT_S, WZ_INT_LT_U, WZ_INT_GT_S, WZ_INT_GT_U,
    WZ_INT_LE_S, WZ_INT_LE_U, WZ_INT_GE_S, WZ_INT_GE_U,

    WZ_INT_CLZ, WZ_INT_CTZ, WZ_INT_POPCNT, WZ_INT_ADD, WZ_INT_SUB, WZ_INT_MUL,
    WZ_INT_DIV_S, WZ_INT_DIV_U, WZ_INT_REM_S, WZ_INT_REM_U, WZ_INT_AND, WZ_INT_OR, WZ_INT_XOR,
    WZ_INT_SHL, WZ_INT_SHR_S, WZ_INT_SHR_U, WZ_INT_ROTL, WZ_INT_ROTR,
    /* clang-format on */

    WZ_INT_EXTEND /* the sign of the low b bits of a */
} wz_integer_kind;

WZ_INLINE int64_t wz_sign_extend(uint64_t value, unsigned bits)
{
    unsigned above = (64 - bits) % 64;
    return (int64_t)(value << above) >> above;
}

/* Whether the operation traps. `bits` is 32 or 64, here and below. */
WZ_INLINE bool wz_integer_traps(unsigned bits, wz_integer_kind kind, uint64_t a, uint64_t b)
{
    if (kind < WZ_INT_DIV_S || kind > WZ_INT_REM_U) return false;
    bool overflows = a << (64 - bits) == (uint64_t)1 << 63 && wz_sign_extend(b, bits) == -1;
    return b << (64 - bits) == 0 || (kind == WZ_INT_DIV_S && overflows);
}

/* For an operation that does not trap. Bits above `bits` are ignored, and left as they fall. */
WZ_INLINE uint64_t wz_integer_result(unsigned bits, wz_integer_kind kind, uint64_t a, uint64_t b)
{
    a &= UINT64_MAX >> (64 - bits);
    b &= UINT64_MAX >> (64 - bits);
    int64_t signed_a = wz_sign_extend(a, bits), signed_b = wz_sign_extend(b, bits);
    unsigned turn = (unsigned)b % bits, turn_back = (bits - turn) % bits;
    switch (kind) {
    case WZ_INT_EQZ: return a == 0;
    case WZ_INT_EQ: return a == b;
    case WZ_INT_NE: return a != b;
    case WZ_INT_LT_S: return signed_a < signed_b;
    case WZ_INT_LT_U: return a < b;
    case WZ_INT_GT_S: return signed_a > signed_b;
    case WZ_INT_GT_U: return a > b;
    case WZ_INT_LE_S: return signed_a <= signed_b;
    case WZ_INT_LE_U: return a <= b;
    case WZ_INT_GE_S: return signed_a >= signed_b;
    case WZ_INT_GE_U: return a >= b;
    case WZ_INT_CLZ: return a ? __builtin_clzll(a) - (64 - bits) : bits;
    case WZ_INT_CTZ: return a ? (unsigned)__builtin_ctzll(a) : bits;
    case WZ_INT_POPCNT: return __builtin_popcountll(a);
    case WZ_INT_ADD: return a + b;
    case WZ_INT_SUB: return a - b;
    case WZ_INT_MUL: return a * b;
    case WZ_INT_DIV_S: return signed_a / signed_b;
    case WZ_INT_DIV_U: return a / b;
    case WZ_INT_REM_S: return signed_b == -1 ? 0 : signed_a % signed_b;
    case WZ_INT_REM_U: return a % b;
    case WZ_INT_AND: return a & b;
    case WZ_INT_OR: return a | b;
    case WZ_INT_XOR: return a ^ b;
    case WZ_INT_SHL: return a << turn;
    case WZ_INT_SHR_S: return signed_a >> turn;
    case WZ_INT_SHR_U: return a >> turn;
    case WZ_INT_ROTL: return a << turn | a >> turn_back;
    case WZ_INT_ROTR: return a >> turn | a << turn_back;
    default: return wz_sign_extend(a, (unsigned)b);
    }
}

#endif
