/* Powers of tau: the points of phase 1, wherever they are stored. With N = 2^power they are five
 * lists, and once prepared, the Lagrange points of the first four. */
#ifndef WZ_CEREMONY_POWERS_POWERS_H
#define WZ_CEREMONY_POWERS_POWERS_H

#include <wezk/ceremony.h>

#include "base/bits.h"
#include "ceremony/runs.h"

typedef enum {
    WZ_TAU_G1,   /* tau^j for j < 2N - 1 */
    WZ_TAU_G2,   /* tau^j for j < N */
    WZ_ALPHA_G1, /* alpha * tau^j for j < N */
    WZ_BETA_G1,  /* beta * tau^j for j < N */
    WZ_BETA_G2,  /* beta alone */
    WZ_POWER_LISTS,
    WZ_LAGRANGE_LISTS = WZ_BETA_G2
} wz_power_list;

static inline const wz_group *wz_list_group(const wz_curve *curve, wz_power_list list)
{
    return list == WZ_TAU_G2 || list == WZ_BETA_G2 ? curve->g2 : curve->g1;
}

static inline uint64_t wz_list_points(wz_power_list list, unsigned power)
{
    return list == WZ_TAU_G1 ? wz_pow2(power + 1) - 1 : list == WZ_BETA_G2 ? 1 : wz_pow2(power);
}

/* A list's Lagrange points come in *blocks* of 1, 2, 4 and so on, each the inverse NTT of that many
 * powers. This is the log of the top block's size. For tau in G1, it takes one power too many. */
static inline unsigned wz_top_block(wz_power_list list, unsigned power)
{
    return power + (list == WZ_TAU_G1);
}

typedef struct {
    const wz_curve *curve;
    unsigned power;
    wz_point_list lists[WZ_POWER_LISTS];
} wz_powers_of_tau;

/* The points in all five lists that belong to one group. */
uint64_t wz_points_in_group(const wz_powers_of_tau *powers, const wz_group *g);

/* The size of all five lists. */
uint64_t wz_powers_bytes(const wz_curve *curve, unsigned power, wz_encoding encoding);

/* The *heads* are the one point of each list that shows its secret: tau, alpha or beta alone. */
typedef struct {
    wz_affine of[WZ_POWER_LISTS];
} wz_heads;

/* Those of a new ceremony, which are the generators. */
wz_heads wz_first_heads(const wz_curve *curve);

/* For messages: "tau in G1". */
const char *wz_head_name(wz_power_list list);

/* Copy point `index` of a list, if it is in this run. */
void wz_pick_point(wz_affine *out, const wz_run *run, uint64_t index);
void wz_pick_head(wz_heads *heads, wz_power_list list, const wz_run *run);

/* ---- Hashes. Challenges and responses alternate, and each begins with the hash of the last. ----
 */

wz_blake2b wz_hash_after(const wezk_ceremony_hash *previous);

static inline bool wz_same_hash(const wezk_ceremony_hash *a, const wezk_ceremony_hash *b)
{
    return memcmp(a->bytes, b->bytes, sizeof a->bytes) == 0;
}

#endif
