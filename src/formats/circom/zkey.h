/* snarkjs's proving keys. */
#ifndef WZ_FORMATS_CIRCOM_ZKEY_H
#define WZ_FORMATS_CIRCOM_ZKEY_H

#include "formats/circom/container.h"
#include "groth16/key.h"

enum { WZ_CIRCUIT_HASH_BYTES = 64 };

/* Reads the headers and checks each section's length. The key's sources are parts of `source`. */
wezk_status wz_zkey_read(wz_key_data *key, wz_error *error, const wz_source *source);

/* Write a key with no contributions. Its sources are read once, in batches, in snarkjs's order. */
wezk_status wz_zkey_write(wezk_context *ctx, wezk_sink out, const wz_key_data *key,
                          const uint8_t circuit_hash[WZ_CIRCUIT_HASH_BYTES]);

/* "groth16", "plonk", "fflonk" or "unknown", and for Groth16 the contributions on record. */
wezk_status wz_zkey_history(wz_error *error, const char **protocol, uint32_t *contributions,
                            const wz_source *source);

#endif
