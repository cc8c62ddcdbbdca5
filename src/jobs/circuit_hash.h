/* The hash that ties a ceremony's contributions to the key it started from. */
#ifndef WZ_JOBS_CIRCUIT_HASH_H
#define WZ_JOBS_CIRCUIT_HASH_H

#include "base/blake2b.h"
#include "formats/circom/ptau.h"
#include "formats/circom/zkey.h"

/* Consecutive points of one of a key's sections. */
typedef struct {
    wz_zkey_section section;
    uint64_t first;
    size_t count;
    const uint64_t *points;
} wz_key_run;

typedef struct {
    wezk_context *ctx;
    const wz_key_data *key;
    const wz_ptau *ptau;
    wz_blake2b hash;
    const wz_group *g;
    uint64_t *points; /* a batch of either group */
    uint64_t *lower;  /* its second half, for another batch of G1 */
} wz_circuit_hasher;

/* Only the key's fixed points and lengths are read. End it after a failure too. */
wezk_status wz_circuit_hash_begin(wezk_context *ctx, wz_circuit_hasher *h, const wz_key_data *key,
                                  const wz_ptau *ptau);

/* The runs must cover IC, C, A, B1 and B2 in that order, with one run for an empty section. */
wezk_status wz_circuit_hash_run(wz_circuit_hasher *h, const wz_key_run *run);

void wz_circuit_hash_end(wz_circuit_hasher *h, uint8_t digest[WZ_CIRCUIT_HASH_BYTES]);

#endif
