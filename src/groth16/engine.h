/* The heavy half of a proof, which the CPU and the GPU each implement: from a witness to its
 * multi-scalar sums. Blinding and checking them is the same for both. */
#ifndef WZ_GROTH16_ENGINE_H
#define WZ_GROTH16_ENGINE_H

#include <wezk/unstable.h>

#include "curve/curve.h"
#include "ntt/ntt.h"

/* One entry of the A or B matrix. Terms come in any order, and those of one cell add up. */
typedef struct {
    uint32_t matrix; /* 0 for A, 1 for B */
    uint32_t row, wire;
    uint32_t coefficient[8]; /* times R^2, so that its product with a plain value is Montgomery */
} wz_term;

/* A query is one of a key's arrays of points, each of which gives one sum. B1 and B2 are B in G1
 * and G2. B1 serves only the usual formula for blinding, so most proofs do without it. */
typedef enum { WZ_QUERY_A, WZ_QUERY_B1, WZ_QUERY_B2, WZ_QUERY_C, WZ_QUERY_H, WZ_QUERIES } wz_query;

/* What an engine needs of a key. The lengths have been checked, but not the contents. Sources may
 * be read in any whole items, for as long as the engine's prover lives. */
typedef struct {
    const wz_curve *curve;
    uint32_t wires, publics; /* wire 0 counts among the wires only */
    wz_quotient quotient;    /* its domain has a point for each row */
    wz_source terms;         /* wz_term, at any alignment; none if rows are always given */
    /* Packed affine points: one for each wire in A, B1 and B2, for each private wire in C, and for
     * each row in H. */
    wz_source queries[WZ_QUERIES];
    wezk_share share; /* of the points, for the engine to sum; zeroed, it is all of them */
    bool with_b1;     /* otherwise the engine's share of B1 is empty */
} wz_key_parts;

/* What one proof is made from. Scalars are plain, at any alignment, and not yet checked. */
typedef struct {
    const void *witness; /* one for each wire */
    /* Optional: A and B already evaluated, in the first `row_count` rows; the rest are zero. */
    const void *a_rows, *b_rows;
    size_t row_count;
    bool with_b1; /* otherwise that sum comes back as infinity */
    /* Optional: work for the CPU alone, to be done while a GPU sums. */
    void (*meanwhile)(void *user);
    void *user;
} wz_assignment;

typedef struct {
    /* WEZK_ERR_FORMAT, naming the item, for a term out of range, an unreduced number or a point off
     * the curve. `parts` outlives the prover. The GPU engine uses ctx->gpu, which is open. */
    wezk_status (*create)(wezk_context *ctx, void **prover, const wz_key_parts *parts);
    /* Start a proof's sums. The assignment is not read after this returns. If it succeeds, collect
     * must come before any other call on the prover, or other job on its context's GPU. */
    wezk_status (*queue)(void *prover, const wz_assignment *assignment);
    /* Finish them. Only the total of C and H counts. Either half may be the one to return
     * WEZK_ERR_FORMAT for a value that is not below r. */
    wezk_status (*collect)(void *prover, wz_point sums[WZ_QUERIES]);
    /* Wipes what it holds of any witness. Accepts NULL. */
    void (*destroy)(void *prover);
} wz_engine;

extern const wz_engine wz_cpu_engine, wz_gpu_engine;

/* Both halves. */
static inline wezk_status wz_engine_sum(const wz_engine *engine, void *prover,
                                        wz_point sums[WZ_QUERIES], const wz_assignment *assignment)
{
    wezk_status status = engine->queue(prover, assignment);
    if (status == WEZK_OK && assignment->meanwhile) assignment->meanwhile(assignment->user);
    return status == WEZK_OK ? engine->collect(prover, sums) : status;
}

void wz_groth16_list_kernels(wz_catalogue *catalogue);

/* ---- The points that an engine sums ---- */

/* The first wire, or for H the first row, of the share, and how many it has. */
uint64_t wz_share_start(const wz_key_parts *parts, wz_query query);
uint64_t wz_share_count(const wz_key_parts *parts, wz_query query);

/* The share's points, one for each of its wires or rows. C is padded with infinity for the wires
 * that are not private, so that it lines up with A and B. `parts` must outlive the source. */
wz_source wz_share_points(const wz_key_parts *parts, wz_query query);

/* The work of the witness's sums, where each of H's points is 1. A long scalar has a point in A and
 * in C, and about half of them one in B2, which costs three. */
double wz_witness_work(const wz_scalar *witness, size_t count);

/* ---- Checks that both engines make, so that they refuse in the same words ---- */

/* `terms` holds `count` of them, the first being number `first` of the key. */
wezk_status wz_check_terms(wz_error *error, const wz_key_parts *parts, const void *terms,
                           uint64_t first, size_t count);

/* The failure for a point of wz_share_points that is unreduced or off the curve. */
wezk_status wz_bad_key_point(wz_error *error, const wz_key_parts *parts, wz_query query,
                             uint64_t index);

static inline const wz_group *wz_query_group(const wz_curve *curve, wz_query query)
{
    return query == WZ_QUERY_B2 ? curve->g2 : curve->g1;
}

#endif
