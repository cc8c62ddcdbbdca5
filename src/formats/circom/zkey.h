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

/* Where a key came from. All but the protocol is zero unless that is Groth16. */
typedef struct {
    const char *protocol; /* "groth16", "plonk", "fflonk" or "unknown" */
    bool is_groth16;
    bool is_recorded; /* it has the section that the rest comes from */
    bool one_party;   /* it started from one party's secrets, and not from powers of tau */
    uint32_t contributions;
} wz_zkey_history;

wezk_status wz_zkey_read_history(wz_zkey_history *history, wz_error *error,
                                 const wz_source *source);

#endif
