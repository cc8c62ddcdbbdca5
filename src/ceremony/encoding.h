/* The three ways in which a ceremony writes points.
 *
 * Hashes and exchange files use the two big-endian ones, with plain coordinates and c1 before c0.
 * Their flags are in the top two bits of the first byte, and are not those of bellman's files. */
#ifndef WZ_CEREMONY_ENCODING_H
#define WZ_CEREMONY_ENCODING_H

#include "base/blake2b.h"
#include "curve/curve.h"

typedef enum {
    WZ_STORED,       /* as in curve.h, and in ptau and zkey files */
    WZ_UNCOMPRESSED, /* x, y. Infinity is written as zeros, and is read from the flag 0x40 too. */
    WZ_COMPRESSED    /* x, with the flag 0x80 if y is high, or 0x40 and zeros for infinity */
} wz_encoding;

static inline size_t wz_encoded_bytes(const wz_group *g, wz_encoding encoding)
{
    return wz_affine_bytes(g) / (encoding == WZ_COMPRESSED ? 2 : 1);
}

void wz_encode_point(const wz_group *g, wz_encoding encoding, uint8_t *bytes,
                     const uint64_t *affine);

/* From the uncompressed encoding, perhaps in place. Nothing is tested, and a coordinate that is not
 * below q stays so, for wz_affine_check or wz_points_check to find. */
void wz_decode_point(const wz_group *g, uint64_t *affine, const uint8_t *bytes);

/* From the compressed encoding, x alone and which y goes with it. Returns NULL, or what follows the
 * point's name in a message; no ceremony compresses infinity, so that is a fault too. */
const char *wz_decode_x(const wz_group *g, uint64_t *affine, uint8_t *high, const uint8_t *bytes);

/* Hash the uncompressed encoding. */
void wz_hash_point(wz_blake2b *hash, const wz_group *g, const uint64_t *affine);

#endif
