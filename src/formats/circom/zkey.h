/* snarkjs's proving keys. */
#ifndef WZ_FORMATS_CIRCOM_ZKEY_H
#define WZ_FORMATS_CIRCOM_ZKEY_H

#include "formats/circom/container.h"
#include "groth16/key.h"

enum { WZ_CIRCUIT_HASH_BYTES = 64 };

/* The queries are in the order of wz_query. */
typedef enum {
    WZ_ZKEY_PROTOCOL = 1,
    WZ_ZKEY_HEADER,
    WZ_ZKEY_IC,
    WZ_ZKEY_TERMS,
    WZ_ZKEY_A,
    WZ_ZKEY_B1,
    WZ_ZKEY_B2,
    WZ_ZKEY_C,
    WZ_ZKEY_H,
    WZ_ZKEY_CEREMONY
} wz_zkey_section;

/* The points or terms of a section from 3 to 9, the size of each, and the section's name. */
const wz_source *wz_zkey_items(const wz_key_data *key, wz_zkey_section section);
size_t wz_zkey_item_bytes(const wz_curve *curve, wz_zkey_section section);
const char *wz_zkey_section_name(wz_zkey_section section);

/* Reads the headers and checks each section's length. The key's sources are parts of `source`. */
wezk_status wz_zkey_read(wz_key_data *key, wz_error *error, const wz_source *source);

/* Write a key that no ceremony stands behind. Its sources are read once, in batches, in snarkjs's
 * order. */
wezk_status wz_zkey_write(wezk_context *ctx, wezk_sink out, const wz_key_data *key);

/* For writing in steps: a file's start as far as section 2; a section from 3 to 9, or only what
 * comes before its items; and the last section of a key with no contributions. */
void wz_zkey_put_start(wz_output *output, const wz_key_data *key);
void wz_zkey_put_section(wz_output *output, const wz_key_data *key, wz_zkey_section section);
void wz_zkey_put_heading(wz_output *output, const wz_key_data *key, wz_zkey_section section);
void wz_zkey_put_end(wz_output *output, const uint8_t circuit_hash[WZ_CIRCUIT_HASH_BYTES]);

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
