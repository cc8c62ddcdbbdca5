/* The path from a sparse tree's slot to its root, which needs no tree to follow. Levels count up
 * from the slots, and the key's bits down from the root. */
#ifndef WZ_HEMERA_PROOF_SPARSE_PATH_H
#define WZ_HEMERA_PROOF_SPARSE_PATH_H

#include "hemera/proof/plan.h"

/* Whether the key's node at `level` is a right child. */
static inline bool wz_sparse_goes_right(const uint8_t *key, unsigned level, unsigned depth)
{
    unsigned bit = depth - 1 - level;
    return key[bit / 8] >> (7 - bit % 8) & 1;
}

wezk_status wz_sparse_check_depth(wezk_hemera *hemera, uint32_t depth);

/* A sentinel: the digest of an empty subtree whose top is at `level`, below the root. */
const uint8_t *wz_sparse_sentinel(wezk_hemera *hemera, unsigned level);

/* Put the sentinels first in an empty plan, so that each one's slot is its level. */
void wz_plan_sentinels(wz_plan *plan, unsigned depth);

/* Of hashing that many whole paths. */
wz_hemera_cost wz_sparse_cost(const wezk_hemera *hemera, const char *what, uint64_t paths,
                              unsigned depth);

#endif
