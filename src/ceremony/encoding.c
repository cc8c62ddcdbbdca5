#include "ceremony/encoding.h"

#include "base/bits.h"
#include "curve/coordinate.h"

enum { HIGH = 0x80, INFINITE = 0x40 };

/* Reversing a coordinate's bytes also puts c1 before c0. */
static void put_coordinate(const wz_group *g, uint8_t *bytes, const uint64_t *coordinate)
{
    wz_fq2 plain;
    size_t words = co_words(g);
    for (size_t i = 0; i < words; i += g->fq->limbs)
        wz_fe_to_plain(g->fq, plain + i, coordinate + i);
    for (size_t i = 0; i < words; i++) {
        uint64_t word = __builtin_bswap64(plain[words - 1 - i]);
        memcpy(bytes + 8 * i, &word, sizeof word);
    }
}

/* False, leaving the plain number, if it is not reduced. */
static bool take_coordinate(const wz_group *g, uint64_t *coordinate, const uint8_t *bytes,
                            uint8_t flags)
{
    wz_fq2 plain = {0};
    size_t words = co_words(g);
    for (size_t i = 0; i < words; i++)
        plain[words - 1 - i] =
            __builtin_bswap64(wz_load64(bytes + 8 * i) & ~(uint64_t)(i ? 0 : flags));
    co_copy(g, coordinate, plain);
    if (wz_fe_find_unreduced(g->fq, plain, g->degree) < g->degree) return false;
    for (size_t i = 0; i < words; i += g->fq->limbs)
        wz_fe_from_plain(g->fq, coordinate + i, coordinate + i);
    return true;
}

void wz_encode_point(const wz_group *g, wz_encoding encoding, uint8_t *bytes,
                     const uint64_t *affine)
{
    if (encoding == WZ_STORED) {
        memcpy(bytes, affine, wz_affine_bytes(g));
        return;
    }
    put_coordinate(g, bytes, affine);
    if (encoding == WZ_UNCOMPRESSED)
        put_coordinate(g, bytes + 8 * co_words(g), affine + co_words(g));
    else if (wz_affine_is_infinity(g, affine))
        bytes[0] = INFINITE;
    else if (wz_y_is_high(g, affine))
        bytes[0] |= HIGH;
}

static bool is_flagged_infinity(const uint8_t *bytes, size_t length)
{
    if (bytes[0] != INFINITE) return false;
    for (size_t i = 1; i < length; i++)
        if (bytes[i]) return false;
    return true;
}

void wz_decode_point(const wz_group *g, uint64_t *affine, const uint8_t *bytes)
{
    uint8_t flags = is_flagged_infinity(bytes, wz_affine_bytes(g)) ? INFINITE : 0;
    take_coordinate(g, affine, bytes, flags);
    take_coordinate(g, affine + co_words(g), bytes + 8 * co_words(g), 0);
}

const char *wz_decode_x(const wz_group *g, uint64_t *affine, uint8_t *high, const uint8_t *bytes)
{
    *high = bytes[0] & HIGH;
    if (take_coordinate(g, affine, bytes, HIGH)) return NULL;
    return is_flagged_infinity(bytes, 8 * co_words(g)) ? "is the point at infinity"
                                                       : wz_point_fault_text(WZ_POINT_UNREDUCED);
}

void wz_hash_point(wz_blake2b *hash, const wz_group *g, const uint64_t *affine)
{
    uint8_t bytes[WEZK_MAX_G2_BYTES];
    wz_encode_point(g, WZ_UNCOMPRESSED, bytes, affine);
    wz_blake2b_update(hash, bytes, wz_affine_bytes(g));
}
