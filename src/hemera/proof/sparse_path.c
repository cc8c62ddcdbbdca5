#include "hemera/proof/sparse_path.h"

const uint8_t *wz_sparse_sentinel(wezk_hemera *hemera, unsigned level)
{
    for (; hemera->sentinel_count <= level; hemera->sentinel_count++) {
        unsigned next = hemera->sentinel_count;
        if (next == 0)
            wz_hemera_leaf(hemera, hemera->sentinels[0], &(wz_sponge){0}, 0, false);
        else
            wz_hemera_node(hemera, hemera->sentinels[next], hemera->sentinels[next - 1],
                           hemera->sentinels[next - 1], false);
    }
    return hemera->sentinels[level];
}

wezk_status wz_sparse_check_depth(wezk_hemera *hemera, uint32_t depth)
{
    if (depth >= 1 && depth <= WEZK_HEMERA_MAX_DEPTH) return WEZK_OK;
    return wz_fail(&hemera->ctx->error, WEZK_ERR_ARGUMENT, "the depth must be from 1 to %d, not %u",
                   WEZK_HEMERA_MAX_DEPTH, depth);
}

void wz_plan_sentinels(wz_plan *plan, unsigned depth)
{
    if (plan->lists.digests.count > 0) return;
    for (unsigned level = 0; level < depth; level++)
        wz_plan_digest(plan, wz_sparse_sentinel(plan->hemera, level));
}

wz_hemera_cost wz_sparse_cost(const wezk_hemera *hemera, const char *what, uint64_t paths,
                              unsigned depth)
{
    double chain = depth * wz_hemera_node_permutations(hemera);
    return (wz_hemera_cost){.what = what,
                            .permutations = (double)paths * chain,
                            .chain = chain,
                            .host_bytes = (double)paths * depth * sizeof(wz_listed_node)};
}

/* ---- Checking proofs ---- */

typedef struct {
    const wezk_hemera_sparse_claim *claims;
    unsigned depth;
} claim_list;

static bool is_listed(const wezk_hemera_sparse_proof *proof, unsigned level)
{
    return proof->mask[level / 8] >> level % 8 & 1;
}

static wz_slot add_claim(wz_plan *plan, const void **root, const void *claims, size_t index)
{
    const claim_list *list = claims;
    const wezk_hemera_sparse_claim *claim = &list->claims[index];
    const wezk_hemera_sparse_proof *proof = &claim->proof;
    unsigned depth = list->depth, level = 0;
    size_t listed = 0;
    for (unsigned l = 0; l < depth; l++) listed += is_listed(proof, l);
    if (listed != proof->sibling_count) return WZ_NO_SLOT;

    wz_plan_sentinels(plan, depth);
    /* Up to its first listed sibling, the path from an empty slot has only sentinels. */
    while (!claim->present && level + 1 < depth && !is_listed(proof, level)) level++;
    wz_slot slot = claim->present
                       ? wz_plan_leaf(plan, proof->key, claim->value, claim->length, 0, false)
                       : wz_plan_digest(plan, wz_sparse_sentinel(plan->hemera, level));
    for (size_t taken = 0; level < depth; level++) {
        wz_slot sibling = level;
        if (is_listed(proof, level))
            sibling = wz_plan_digest(plan, (const uint8_t *)proof->siblings +
                                               taken++ * plan->hemera->digest_size);
        wz_plan_climb(plan, level, slot, sibling, wz_sparse_goes_right(proof->key, level, depth),
                      level + 1 == depth);
    }
    *root = claim->root;
    return slot;
}

wezk_status wezk_hemera_sparse_verify(wezk_hemera *hemera, bool *verdicts,
                                      const wezk_hemera_sparse_claim *claims, size_t count,
                                      uint32_t depth)
{
    wezk_status status = wz_plan_check_claims(hemera, verdicts, claims, count);
    if (status == WEZK_OK) status = wz_sparse_check_depth(hemera, depth);
    if (status != WEZK_OK) return status;
    wz_hemera_cost cost = wz_sparse_cost(hemera, "the sparse proofs", count, depth);
    for (size_t i = 0; i < count; i++) {
        const wezk_hemera_sparse_claim *claim = &claims[i];
        size_t blocks = claim->present ? wz_div_up(claim->length, WZ_HEMERA_BLOCK) : 0;
        if (!claim->root || (!claim->proof.siblings && claim->proof.sibling_count) ||
            (!claim->value && blocks))
            return wz_fail(&hemera->ctx->error, WEZK_ERR_ARGUMENT,
                           "claim %zu has NULL for its root, siblings or value", i);
        cost.permutations += (double)blocks;
        if (blocks >= WZ_HEMERA_MAX_CHAIN) cost.chain += (double)blocks;
    }
    return wz_plan_judge(hemera, verdicts, &(claim_list){.claims = claims, .depth = depth}, count,
                         add_claim, cost);
}
