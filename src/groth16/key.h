/* Proving keys, apart from any file format. */
#ifndef WZ_GROTH16_KEY_H
#define WZ_GROTH16_KEY_H

#include "groth16/vkey.h"

/* What a key's sources read from. It belongs to the key, which releases it last. */
typedef struct {
    void *state;
    void (*release)(void *state);
    const char *path; /* for messages; NULL unless it is a file */
} wz_key_origin;

struct wezk_key {
    const wezk_context *ctx;
    wz_key_parts parts;
    wezk_vkey *vkey;
    const wz_engine *engine;
    void *prover;
    bool needs_rows; /* it has no matrices */
    wz_key_origin origin;
};

/* Choose an engine for this many proofs, or a great many if 0, and hand it the key. The caller sets
 * `origin` afterwards. */
wezk_status wz_key_create(wezk_context *ctx, wezk_key **key, const wz_key_data *data,
                          uint32_t proofs);

/* The engine's sums. A key that `auto` put on a GPU moves to the CPU if that fails. */
wezk_status wz_key_sum(wezk_context *ctx, wz_point sums[WZ_QUERIES], wezk_key *key,
                       const wz_assignment *assignment);

/* The coset on which a key with 2^log_n rows takes its H scalars: for snarkjs's keys the odd points
 * of the domain of twice the size, which must exist. */
wz_quotient wz_snarkjs_quotient(const wz_field *fr, unsigned log_n);
wz_quotient wz_bellman_quotient(const wz_field *fr, unsigned log_n);

/* The length of a query's source. */
uint64_t wz_query_bytes(const wz_key_parts *parts, wz_query query);

#endif
