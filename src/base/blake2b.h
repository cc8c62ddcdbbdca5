/* Unkeyed BLAKE2b-512, of RFC 7693. */
#ifndef WZ_BASE_BLAKE2B_H
#define WZ_BASE_BLAKE2B_H

#include <stddef.h>
#include <stdint.h>

enum { WZ_BLAKE2B_BYTES = 64 };

typedef struct {
    uint64_t state[8];
    uint64_t block[16];
    uint64_t length; /* of all input so far */
    size_t filled;   /* bytes in the block */
} wz_blake2b;

void wz_blake2b_start(wz_blake2b *hash);
void wz_blake2b_update(wz_blake2b *hash, const void *data, size_t length);
void wz_blake2b_finish(wz_blake2b *hash, uint8_t digest[WZ_BLAKE2B_BYTES]);

/* All three at once. */
void wz_blake2b_of(uint8_t digest[WZ_BLAKE2B_BYTES], const void *data, size_t length);

#endif
