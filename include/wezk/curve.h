/* The curves, and how their numbers and points are laid out in bytes.
 *
 *   scalar    32 bytes, little-endian, below the group order r
 *   Fq        32 bytes on BN254 and 48 on BLS12-381, little-endian, below the modulus q
 *   G1 point  affine x, y
 *   G2 point  affine x.c0, x.c1, y.c0, y.c1
 *   infinity  every byte zero
 *
 * Nothing is in Montgomery form, padded or aligned, unless a call says so. */
#ifndef WEZK_CURVE_H
#define WEZK_CURVE_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum { WEZK_BN254 = 1, WEZK_BLS12_381 = 2, WEZK_CURVE_ROOM = 0x7fffffff } wezk_curve;
typedef enum { WEZK_G1 = 1, WEZK_G2 = 2 } wezk_group;

enum { WEZK_SCALAR_BYTES = 32, WEZK_MAX_G1_BYTES = 96, WEZK_MAX_G2_BYTES = 192 };

typedef struct {
    uint8_t bytes[WEZK_SCALAR_BYTES];
} wezk_scalar;

/* "bn254" or "bls12-381"; NULL for any other value. */
WEZK_API const char *wezk_curve_name(wezk_curve curve);

/* The bytes in one point; 0 for an unknown curve or group. */
WEZK_API size_t wezk_point_bytes(wezk_curve curve, wezk_group group);

#ifdef __cplusplus
}
#endif

#endif
