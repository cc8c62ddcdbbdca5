/* SHA-256, of FIPS 180-4. */
#ifndef WZ_BASE_SHA256_H
#define WZ_BASE_SHA256_H

#include <stddef.h>
#include <stdint.h>

enum { WZ_SHA256_BYTES = 32 };

/* The digest may overwrite the data. */
void wz_sha256(uint8_t digest[WZ_SHA256_BYTES], const void *data, size_t length);

#endif
