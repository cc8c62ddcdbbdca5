#include "hemera/proof/plan.h"

#include "base/memory.h"

void wz_plan_begin(wz_plan *plan, wezk_hemera *hemera, wz_hemera_cost cost)
{
    *plan = (wz_plan){.hemera = hemera};
    plan->status = wz_hemera_begin(hemera, &plan->gpu, cost);
    plan->limit = WEZK_HEMERA_CHUNK_BYTES * wz_pow2(wz_hemera_slice_log(hemera, plan->gpu));
    if (plan->gpu) wz_hemera_kernel(hemera, plan->gpu, WZ_JOB_NODE);
}

wezk_status wz_plan_end(wz_plan *plan)
{
    wezk_status status = wz_hemera_end(plan->hemera, plan->gpu, plan->status);
    wz_hemera_lists *lists = &plan->lists;
    wz_free(lists->digests.items);
    wz_free(lists->bytes.items);
    wz_free(lists->leaves.items);
    for (size_t i = 0; i < WZ_COUNT(lists->nodes); i++) wz_free(lists->nodes[i].items);
    return status;
}

void *wz_plan_extend(wz_plan *plan, wz_list *list, size_t count, size_t size)
{
    if (plan->status != WEZK_OK) return NULL;
    uint64_t needed = (uint64_t)list->count + count;
    if (needed > list->capacity || !list->items) {
        void *items = needed < INT32_MAX ? wz_resize(list->items, 2 * needed + 8, size) : NULL;
        if (!items) {
            plan->status = wz_out_of_memory(&plan->hemera->ctx->error, "the proofs");
            return NULL;
        }
        list->items = items;
        list->capacity = 2 * needed + 8;
    }
    list->count = needed;
    return (char *)list->items + (needed - count) * size;
}

wz_slot wz_plan_digest(wz_plan *plan, const void *digest)
{
    static const uint8_t zeros[WEZK_HEMERA_MAX_DIGEST_BYTES];
    size_t size = plan->hemera->digest_size;
    void *entry = wz_plan_extend(plan, &plan->lists.digests, 1, size);
    if (!entry) return 0;
    memcpy(entry, digest ? digest : zeros, size);
    return (wz_slot)(plan->lists.digests.count - 1);
}

/* A message too long for a list is a job of its own. */
static wz_slot long_leaf(wz_plan *plan, wz_hemera_job job, const uint8_t *key, const void *data)
{
    uint8_t digest[WEZK_HEMERA_MAX_DIGEST_BYTES] = {0};
    if (key) wz_sponge_absorb(plan->hemera, &job.start, key, WEZK_HEMERA_SPARSE_KEY_BYTES);
    job.in.host = (uint8_t *)data;
    job.out.host = digest;
    if (plan->status == WEZK_OK)
        plan->status = wz_hemera_complete(plan->hemera, &plan->gpu, &job, NULL);
    return wz_plan_digest(plan, digest);
}

wz_slot wz_plan_leaf(wz_plan *plan, const uint8_t *key, const void *data, size_t length,
                     uint64_t counter, bool is_root)
{
    size_t key_length = key ? WEZK_HEMERA_SPARSE_KEY_BYTES : 0;
    if (length >= WZ_HEMERA_MAX_CHAIN * WZ_HEMERA_BLOCK - key_length)
        return long_leaf(plan, wz_hemera_leaf_job(plan->hemera, length, length, counter, is_root),
                         key, data);
    wz_hemera_lists *lists = &plan->lists;
    if (lists->bytes.count + key_length + length > plan->limit) wz_plan_run(plan);

    wz_listed_leaf leaf = {.counter = counter,
                           .offset = (uint32_t)lists->bytes.count,
                           .length = (uint32_t)(key_length + length),
                           .flags = WZ_FLAG_CHUNK | is_root,
                           .out = wz_plan_digest(plan, NULL)};
    uint8_t *bytes = wz_plan_extend(plan, &lists->bytes, leaf.length, 1);
    wz_listed_leaf *entry = wz_plan_extend(plan, &lists->leaves, 1, sizeof leaf);
    if (!bytes || !entry) return 0;
    if (key) memcpy(bytes, key, key_length);
    if (length) memcpy(bytes + key_length, data, length);
    *entry = leaf;
    return leaf.out;
}

void wz_plan_node(wz_plan *plan, unsigned level, wz_slot out, wz_slot left, wz_slot right,
                  bool is_root)
{
    wz_listed_node *entry = wz_plan_extend(plan, &plan->lists.nodes[level], 1, sizeof *entry);
    if (entry)
        *entry = (wz_listed_node){
            .left = left, .right = right, .flags = WZ_FLAG_PARENT | is_root, .out = out};
    plan->nodes++;
}

/* At half the limit, so that one more path still fits. */
bool wz_plan_is_full(const wz_plan *plan)
{
    uint64_t digests = (uint64_t)plan->lists.digests.count * plan->hemera->digest_size;
    return plan->status != WEZK_OK ||
           wz_max(digests, plan->nodes * sizeof(wz_listed_node)) > plan->limit / 2;
}

/* This may leave the plan to the CPU, unless results have begun to replace its digests. */
static wezk_status run_on_gpu(wz_plan *plan)
{
    uint64_t before = wz_gpu_arrivals(plan->gpu);
    wz_hemera_gpu_lists(plan->hemera, plan->gpu, &plan->lists);
    wezk_status status = wz_hemera_send(plan->hemera, plan->gpu, WEZK_OK);
    bool intact = wz_gpu_arrivals(plan->gpu) == before;
    return intact && wz_hemera_fall_back(plan->hemera, &plan->gpu, status) ? WEZK_OK : status;
}

bool wz_plan_run(wz_plan *plan)
{
    wz_hemera_lists *lists = &plan->lists;
    if (plan->status != WEZK_OK) return false;
    if (plan->gpu) plan->status = run_on_gpu(plan);
    if (!plan->gpu) wz_hemera_cpu_lists(plan->hemera, lists);
    lists->bytes.count = lists->leaves.count = 0;
    for (size_t i = 0; i < WZ_COUNT(lists->nodes); i++) lists->nodes[i].count = 0;
    plan->nodes = 0;
    return plan->status == WEZK_OK;
}

const uint8_t *wz_plan_result(const wz_plan *plan, wz_slot slot)
{
    return (const uint8_t *)plan->lists.digests.items + slot * plan->hemera->digest_size;
}

void wz_plan_clear(wz_plan *plan)
{
    plan->lists.digests.count = 0;
}

wezk_status wz_plan_check_claims(wezk_hemera *hemera, bool *verdicts, const void *claims,
                                 size_t count)
{
    if (verdicts) memset(verdicts, 0, count * sizeof *verdicts);
    if (claims || count == 0) return WEZK_OK;
    return wz_fail(&hemera->ctx->error, WEZK_ERR_ARGUMENT, "the claims are NULL");
}

typedef struct {
    size_t index;
    const void *root;
    wz_slot slot;
} open_claim;

typedef struct {
    wz_plan plan;
    wz_list open; /* the claims whose paths are in the plan, in order */
    bool *verdicts;
    size_t holding; /* how many hold before the first that does not */
} judge;

static void give_verdicts(judge *j)
{
    if (!wz_plan_run(&j->plan)) return;
    for (size_t i = 0; i < j->open.count; i++) {
        const open_claim *claim = (const open_claim *)j->open.items + i;
        bool holds = memcmp(wz_plan_result(&j->plan, claim->slot), claim->root,
                            j->plan.hemera->digest_size) == 0;
        if (j->verdicts) j->verdicts[claim->index] = holds;
        j->holding += holds && claim->index == j->holding;
    }
    j->open.count = 0;
    wz_plan_clear(&j->plan);
}

wezk_status wz_plan_judge(wezk_hemera *hemera, bool *verdicts, const void *claims, size_t count,
                          wz_claim_fn add_claim, wz_hemera_cost cost)
{
    if (count == 0) return WEZK_OK;
    judge j = {.verdicts = verdicts};
    wz_plan *plan = &j.plan;
    wz_plan_begin(plan, hemera, cost);
    for (size_t i = 0; i < count && plan->status == WEZK_OK; i++) {
        const void *root;
        wz_slot slot = add_claim(plan, &root, claims, i);
        open_claim *entry =
            slot == WZ_NO_SLOT ? NULL : wz_plan_extend(plan, &j.open, 1, sizeof *entry);
        if (entry) *entry = (open_claim){.index = i, .root = root, .slot = slot};
        if (i + 1 < count && !wz_plan_is_full(plan)) continue;
        give_verdicts(&j);
        if (plan->status == WEZK_OK)
            plan->status = wz_progress(hemera->ctx, cost.what, i + 1, count);
    }
    wz_free(j.open.items);
    wezk_status status = wz_plan_end(plan);
    if (status != WEZK_OK && verdicts) memset(verdicts, 0, count * sizeof *verdicts);
    if (status != WEZK_OK || j.holding == count) return status;
    return wz_fail(&hemera->ctx->error, WEZK_ERR_INVALID, "claim %zu does not hold", j.holding);
}
