/* Proving and verifying keys, apart from any file format. */
#ifndef WZ_GROTH16_KEY_H
#define WZ_GROTH16_KEY_H

#include <wezk/groth16.h>

#include "curve/pairing.h"
#include "groth16/engine.h"

/* The points that every key has, whatever its circuit. */
enum { WZ_ALPHA_1, WZ_BETA_1, WZ_BETA_2, WZ_GAMMA_2, WZ_DELTA_1, WZ_DELTA_2, WZ_FIXED_POINTS };

static inline const wz_group *wz_fixed_group(const wz_curve *curve, int point)
{
    return point == WZ_BETA_2 || point == WZ_GAMMA_2 || point == WZ_DELTA_2 ? curve->g2 : curve->g1;
}

/* A key as a file or a setup gives it: lengths checked, contents not. A verifying key needs only
 * the curve and the count of public signals in `parts`, and may have infinity for WZ_BETA_1 and
 * WZ_DELTA_1. */
typedef struct {
    wz_key_parts parts;
    wz_affine fixed[WZ_FIXED_POINTS];
    wz_source ic; /* a packed G1 point for wire 0 and for each public signal */
} wz_key_data;

struct wezk_vkey {
    const wz_curve *curve;
    uint32_t publics;
    wz_affine fixed[WZ_FIXED_POINTS];
    uint64_t *ic;
    wz_fq12 alpha_beta; /* their pairing */
    wz_lines minus_gamma, minus_delta;
};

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

/* Check every point, down to its subgroup. WEZK_ERR_FORMAT names a bad one. */
wezk_status wz_vkey_create(wezk_context *ctx, wezk_vkey **vkey, const wz_key_data *data);

/* As snarkjs's JSON has it: "vk_alpha_1". */
const char *wz_fixed_name(int point);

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
