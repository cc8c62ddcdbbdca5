/* Points as bellman, Solidity and snarkjs's circuit hash have them: plain big-endian x then y, with
 * c1 before c0. */
#ifndef WZ_CURVE_BIG_ENDIAN_H
#define WZ_CURVE_BIG_ENDIAN_H

#include "curve/curve.h"

static inline void wz_reverse_bytes(uint8_t *bytes, size_t length)
{
    for (size_t i = 0; i < length / 2; i++) {
        uint8_t byte = bytes[i];
        bytes[i] = bytes[length - 1 - i];
        bytes[length - 1 - i] = byte;
    }
}

/* From the layout of wezk/curve.h to this one, or back. */
static inline void wz_flip_point(const wz_group *g, uint8_t *bytes)
{
    size_t width = wz_affine_bytes(g) / 2;
    wz_reverse_bytes(bytes, width);
    wz_reverse_bytes(bytes + width, width);
}

/* Infinity comes out as zeros. */
static inline void wz_affine_to_big_endian(const wz_group *g, uint8_t *bytes,
                                           const uint64_t *affine)
{
    wz_affine_to_plain(g, bytes, affine);
    wz_flip_point(g, bytes);
}

#endif
