/* The chain of contributions to a key. Each multiplies the key's delta, which starts as 1, by a
 * secret, and its record proves that its maker knew that secret. */
#ifndef WZ_CEREMONY_KEY_CHAIN_H
#define WZ_CEREMONY_KEY_CHAIN_H

#include "ceremony/knowledge.h"
#include "ceremony/origin.h"

/* The record of one contribution. */
typedef struct {
    wz_affine delta; /* in G1, after it */
    wz_knowledge proof;
    wezk_ceremony_hash transcript; /* of the circuit hash, the earlier links, and its S and xS */
    wz_origin origin;
} wz_link;

/* The points of a link, in the order of both files and of its hash. */
enum { WZ_LINK_POINTS = 4 };

static inline const wz_group *wz_link_group(const wz_curve *curve, int point)
{
    return point == WZ_LINK_POINTS - 1 ? curve->g2 : curve->g1;
}

static inline wz_affine *wz_link_point(wz_link *link, int point)
{
    wz_affine *const points[] = {&link->delta, &link->proof.s, &link->proof.xs, &link->proof.xp};
    return points[point];
}

/* Of those points and the transcript, in either file. */
static inline size_t wz_link_bytes(const wz_curve *curve)
{
    return 3 * wz_affine_bytes(curve->g1) + wz_affine_bytes(curve->g2) + sizeof(wezk_ceremony_hash);
}

typedef struct {
    const wz_curve *curve;
    wezk_ceremony_hash circuit_hash;
    wz_affine delta_1, delta_2; /* as the key's header has them */
    size_t count;
    wz_link *links; /* for wz_free, with room for one more */
} wz_chain;

/* Make room for the `count` links that a file claims to have in its next `bytes`. */
wezk_status wz_chain_reserve(wz_error *error, wz_chain *chain, uint32_t count, uint64_t bytes);

/* Test the points of every link and both deltas, and check that the links lead from 1 to those. */
wezk_status wz_chain_check(wezk_context *ctx, const wz_chain *chain);

/* Check that each beacon's link follows from its bytes, which takes as long as making it did. */
wezk_status wz_chain_check_beacons(wezk_context *ctx, const wz_chain *chain);

/* Draw a secret x, add its link, and multiply both deltas by it. The caller wipes `inverse`, which
 * is 1 / x in Montgomery form. */
wezk_status wz_chain_extend(wezk_context *ctx, wz_chain *chain, wz_scalar *inverse,
                            const wz_origin *origin, const wezk_contribution_options *options);

/* The contribution with this number, from 1. */
wezk_contribution wz_chain_describe(const wz_chain *chain, size_t number);

/* Whether two links have the same points and transcript. */
bool wz_link_equal(const wz_curve *curve, const wz_link *a, const wz_link *b);

#endif
