#include "base/blake2b.h"

#include "base/bits.h"

enum { ROUNDS = 12 };

static const uint64_t initial[8] = {
    0x6a09e667f3bcc908, 0xbb67ae8584caa73b, 0x3c6ef372fe94f82b, 0xa54ff53a5f1d36f1,
    0x510e527fade682d1, 0x9b05688c2b3e6c1f, 0x1f83d9abfb41bd6b, 0x5be0cd19137e2179,
};

/* The order in which each round takes the block's words, a hex digit each from the left. */
static const uint64_t schedule[10] = {
    0x0123456789abcdef, 0xea489fd61c02b753, 0xb8c052fdae367194, 0x7931dcbe265a40f8,
    0x905724afe1bc683d, 0x2c6a0b834d75fe19, 0xc51fed4a0763928b, 0xdb7ec13950f4862a,
    0x6fe9b308c2d714a5, 0xa2847615fb9e3cd0,
};

static uint64_t rotate(uint64_t x, unsigned bits)
{
    return x >> bits | x << (64 - bits);
}

static inline void mix(uint64_t *a, uint64_t *b, uint64_t *c, uint64_t *d, uint64_t x, uint64_t y)
{
    *a += *b + x;
    *d = rotate(*d ^ *a, 32);
    *c += *d;
    *b = rotate(*b ^ *c, 24);
    *a += *b + y;
    *d = rotate(*d ^ *a, 16);
    *c += *d;
    *b = rotate(*b ^ *c, 63);
}

static void compress(wz_blake2b *hash, bool last)
{
    uint64_t v[16];
    memcpy(v, hash->state, sizeof hash->state);
    memcpy(v + 8, initial, sizeof initial);
    v[12] ^= hash->length;
    if (last) v[14] = ~v[14];

    /* Unrolled, every index is a constant and the words stay in registers. */
#pragma GCC unroll 12
    for (unsigned round = 0; round < ROUNDS; round++) {
        uint64_t order = schedule[round % WZ_COUNT(schedule)];
        /* The four columns of a 4 by 4 matrix, then its four diagonals. */
#pragma GCC unroll 8
        for (unsigned i = 0; i < 8; i++, order <<= 8) {
            unsigned slant = i / 4;
            mix(&v[i % 4], &v[4 + (i + slant) % 4], &v[8 + (i + 2 * slant) % 4],
                &v[12 + (i + 3 * slant) % 4], hash->block[order >> 60],
                hash->block[order >> 56 & 15]);
        }
    }
    for (size_t i = 0; i < WZ_COUNT(hash->state); i++) hash->state[i] ^= v[i] ^ v[i + 8];
    hash->filled = 0;
}

void wz_blake2b_start(wz_blake2b *hash)
{
    *hash = (wz_blake2b){0};
    memcpy(hash->state, initial, sizeof initial);
    hash->state[0] ^= 0x01010000 | WZ_BLAKE2B_BYTES; /* depth 1, fan-out 1, no key */
}

void wz_blake2b_update(wz_blake2b *hash, const void *data, size_t length)
{
    for (size_t done = 0; done < length;) {
        /* A full block waits, since it may be the last. */
        if (hash->filled == sizeof hash->block) compress(hash, false);
        size_t step = (size_t)wz_min(length - done, sizeof hash->block - hash->filled);
        memcpy((char *)hash->block + hash->filled, (const char *)data + done, step);
        hash->filled += step;
        hash->length += step;
        done += step;
    }
}

void wz_blake2b_finish(wz_blake2b *hash, uint8_t digest[WZ_BLAKE2B_BYTES])
{
    memset((char *)hash->block + hash->filled, 0, sizeof hash->block - hash->filled);
    compress(hash, true);
    memcpy(digest, hash->state, WZ_BLAKE2B_BYTES);
}

void wz_blake2b_of(uint8_t digest[WZ_BLAKE2B_BYTES], const void *data, size_t length)
{
    wz_blake2b hash;
    wz_blake2b_start(&hash);
    wz_blake2b_update(&hash, data, length);
    wz_blake2b_finish(&hash, digest);
}
