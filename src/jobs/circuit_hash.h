/* The hash that ties a ceremony's contributions to the key it started from. */
#ifndef WZ_JOBS_CIRCUIT_HASH_H
#define WZ_JOBS_CIRCUIT_HASH_H

#include "formats/circom/ptau.h"
#include "formats/circom/zkey.h"

wezk_status wz_circuit_hash(wezk_context *ctx, uint8_t digest[WZ_CIRCUIT_HASH_BYTES],
                            const wz_key_data *key, const wz_ptau *ptau);

#endif
