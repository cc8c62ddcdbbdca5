#include "base/sha256.h"

#include "base/bits.h"

enum { BLOCK_BYTES = 64, ROUNDS = 64 };

/* The fractional parts of the first primes' square roots, and of their cube roots. */
static const uint32_t initial[8] = {0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a,
                                    0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19};
static const uint32_t constants[ROUNDS] = {
    0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4, 0xab1c5ed5,
    0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174,
    0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
    0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967,
    0x27b70a85, 0x2e1b2138, 0x4d2c6dfc, 0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85,
    0xa2bfe8a1, 0xa81a664b, 0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070,
    0x19a4c116, 0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
    0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7, 0xc67178f2,
};

static uint32_t rotate(uint32_t x, unsigned bits)
{
    return x >> bits | x << (32 - bits);
}

static void compress(uint32_t state[8], const uint8_t *block)
{
    uint32_t w[ROUNDS], v[8];
    memcpy(v, state, sizeof v);
#pragma GCC unroll 64
    for (unsigned i = 0; i < ROUNDS; i++) {
        if (i < 16) {
            w[i] = __builtin_bswap32(wz_load32(block + 4 * i));
        } else {
            uint32_t far = w[i - 15], near = w[i - 2];
            w[i] = w[i - 16] + (rotate(far, 7) ^ rotate(far, 18) ^ far >> 3) + w[i - 7] +
                   (rotate(near, 17) ^ rotate(near, 19) ^ near >> 10);
        }
        uint32_t a = v[0], b = v[1], c = v[2], d = v[3], e = v[4], f = v[5], g = v[6], h = v[7];
        h += (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + ((e & f) ^ (~e & g)) + constants[i] +
             w[i];
        v[0] = h + (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) ^ (c & (a ^ b)));
        v[1] = a, v[2] = b, v[3] = c, v[4] = d + h, v[5] = e, v[6] = f, v[7] = g;
    }
    for (size_t i = 0; i < WZ_COUNT(v); i++) state[i] += v[i];
}

void wz_sha256(uint8_t digest[WZ_SHA256_BYTES], const void *data, size_t length)
{
    uint32_t state[8];
    memcpy(state, initial, sizeof state);
    const uint8_t *bytes = data;
    size_t left = length;
    for (; left >= BLOCK_BYTES; left -= BLOCK_BYTES, bytes += BLOCK_BYTES) compress(state, bytes);

    /* The padding is a one bit, zeros, and the length in bits. */
    uint8_t end[2 * BLOCK_BYTES] = {0};
    uint64_t bits = __builtin_bswap64(8 * (uint64_t)length);
    size_t padded = (size_t)wz_round_up(left + 1 + sizeof bits, BLOCK_BYTES);
    memcpy(end, bytes, left);
    end[left] = 0x80;
    memcpy(end + padded - sizeof bits, &bits, sizeof bits);
    for (size_t at = 0; at < padded; at += BLOCK_BYTES) compress(state, end + at);

    for (size_t i = 0; i < WZ_COUNT(state); i++) state[i] = __builtin_bswap32(state[i]);
    memcpy(digest, state, WZ_SHA256_BYTES);
}
