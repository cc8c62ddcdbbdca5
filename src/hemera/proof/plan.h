/* Irregular work, such as the paths of many proofs, written down so that an engine can do it all at
 * once. A digest is named by its slot, its place in the plan's table, which has nothing to do with
 * the slots of a sparse tree.
 *
 * The first failure is kept in `status`, and whatever is added after it is dropped. */
#ifndef WZ_HEMERA_PROOF_PLAN_H
#define WZ_HEMERA_PROOF_PLAN_H

#include "hemera/engine.h"

typedef uint32_t wz_slot;
#define WZ_NO_SLOT UINT32_MAX

typedef struct {
    wezk_hemera *hemera;
    wz_gpu *gpu;
    wezk_status status;
    wz_hemera_lists lists;
    uint64_t nodes; /* in all the levels */
    uint64_t limit; /* bytes in a list */
} wz_plan;

/* Choose the engine. Every plan that is begun is ended, which returns its status. */
void wz_plan_begin(wz_plan *plan, wezk_hemera *hemera, wz_hemera_cost cost);
wezk_status wz_plan_end(wz_plan *plan);

/* Room for `count` more items at the end of a list, or NULL. */
void *wz_plan_extend(wz_plan *plan, wz_list *list, size_t count, size_t size);

/* A new slot that holds `digest`, or zeros if that is NULL. */
wz_slot wz_plan_digest(wz_plan *plan, const void *digest);

/* A new slot for the leaf of `key` and then `data`. `key` is a sparse tree's, or NULL.
 * To bound its memory this may run the plan so far. */
wz_slot wz_plan_leaf(wz_plan *plan, const uint8_t *key, const void *data, size_t length,
                     uint64_t counter, bool is_root);

/* Each child must be a leaf, a given digest or the result of a lower level. */
void wz_plan_node(wz_plan *plan, unsigned level, wz_slot out, wz_slot left, wz_slot right,
                  bool is_root);

/* Replace what is in `slot` by its parent. */
static inline void wz_plan_climb(wz_plan *plan, unsigned level, wz_slot slot, wz_slot sibling,
                                 bool sibling_is_left, bool is_root)
{
    wz_plan_node(plan, level, slot, sibling_is_left ? sibling : slot,
                 sibling_is_left ? slot : sibling, is_root);
}

/* Whether it is time to run the plan and start afresh. */
bool wz_plan_is_full(const wz_plan *plan);

/* Do what is written down. If this returns true, every slot holds its digest. */
bool wz_plan_run(wz_plan *plan);
const uint8_t *wz_plan_result(const wz_plan *plan, wz_slot slot);

/* Forget the slots, once the plan has been run. */
void wz_plan_clear(wz_plan *plan);

/* ---- Verdicts ---- */

/* Write down the path of claim `index` and give the root it should reach. Returns the slot where
 * the path ends, or WZ_NO_SLOT if the claim is false by its shape. */
typedef wz_slot (*wz_claim_fn)(wz_plan *plan, const void **root, const void *claims, size_t index);

/* Gives the status and the verdicts of wezk_hemera_verify. */
wezk_status wz_plan_judge(wezk_hemera *hemera, bool *verdicts, const void *claims, size_t count,
                          wz_claim_fn add_claim, wz_hemera_cost cost);

/* Clears the verdicts, if any, and refuses claims that are NULL. */
wezk_status wz_plan_check_claims(wezk_hemera *hemera, bool *verdicts, const void *claims,
                                 size_t count);

#endif
