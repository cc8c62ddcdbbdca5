/* Inclusion proofs for a span of chunks, and batch proofs for several chunks. */
#include <inttypes.h>

#include "hemera/proof/plan.h"
#include "hemera/tree/tree.h"

enum { CHUNK = WEZK_HEMERA_CHUNK_BYTES };

typedef struct {
    uint64_t start, end;
} span;

/* The level of a plan at which the parent over a span is hashed. */
static unsigned level_of(span parent)
{
    return wz_log2_ceil(parent.end - parent.start) - 1;
}

/* Whether `length` bytes are `count` chunks, of which only the tree's last may be short. */
static bool bytes_fit(size_t length, uint64_t count, uint64_t end, uint64_t chunks)
{
    if (length == 0) return chunks == 1;
    return wz_div_up(length, CHUNK) == count && (length % CHUNK == 0 || end == chunks);
}

/* The leaf of the chunk that comes `position` chunks into the data. */
static wz_slot plan_chunk(wz_plan *plan, const uint8_t *data, size_t length, size_t position,
                          uint64_t counter, uint64_t chunks)
{
    size_t offset = position * CHUNK;
    return wz_plan_leaf(plan, NULL, length ? data + offset : NULL, wz_min(length - offset, CHUNK),
                        counter, chunks == 1);
}

/* ---- One span ---- */

typedef struct {
    size_t count;
    uint64_t left_marks;
    span siblings[WEZK_HEMERA_MAX_PATH];
} path;

/* The way down from the root to a span. False if that is not a node. */
static bool find_path(path *way, span wanted, uint64_t chunks)
{
    way->count = 0;
    way->left_marks = 0;
    if (wanted.start >= wanted.end || wanted.end > chunks) return false;
    for (span at = {0, chunks}; at.start != wanted.start || at.end != wanted.end;) {
        uint64_t middle = wz_hemera_middle(at.start, at.end);
        span left = {at.start, middle}, right = {middle, at.end};
        bool go_right = wanted.start >= middle;
        if (!go_right && wanted.end > middle) return false;
        way->left_marks |= (uint64_t)go_right << way->count;
        way->siblings[way->count++] = go_right ? left : right;
        at = go_right ? right : left;
    }
    return true;
}

wezk_status wezk_hemera_tree_prove(const wezk_hemera_tree *tree, wezk_hemera_proof *proof,
                                   void *siblings, uint64_t start, uint64_t end)
{
    path way;
    if (!find_path(&way, (span){start, end}, tree->chunks))
        return wz_fail(&tree->hemera->ctx->error, WEZK_ERR_ARGUMENT,
                       "[%" PRIu64 "..%" PRIu64 ") is not a node of a tree of %" PRIu64 " chunks",
                       start, end, tree->chunks);
    size_t size = tree->hemera->digest_size;
    for (size_t i = 0; i < way.count; i++)
        memcpy((uint8_t *)siblings + i * size,
               wz_hemera_tree_digest(tree, way.siblings[i].start, way.siblings[i].end), size);
    *proof = (wezk_hemera_proof){.start = start,
                                 .end = end,
                                 .chunks = tree->chunks,
                                 .left_marks = way.left_marks,
                                 .siblings = siblings,
                                 .sibling_count = way.count};
    return WEZK_OK;
}

static wz_slot plan_span(wz_plan *plan, const wezk_hemera_claim *claim, span at)
{
    const wezk_hemera_proof *proof = &claim->proof;
    if (at.end - at.start == 1)
        return plan_chunk(plan, claim->data, claim->length, at.start - proof->start, at.start,
                          proof->chunks);
    uint64_t middle = wz_hemera_middle(at.start, at.end);
    wz_slot left = plan_span(plan, claim, (span){at.start, middle});
    wz_slot right = plan_span(plan, claim, (span){middle, at.end});
    wz_plan_node(plan, level_of(at), left, left, right, at.end - at.start == proof->chunks);
    return left;
}

static wz_slot add_claim(wz_plan *plan, const void **root, const void *claims, size_t index)
{
    const wezk_hemera_claim *claim = (const wezk_hemera_claim *)claims + index;
    const wezk_hemera_proof *proof = &claim->proof;
    span wanted = {proof->start, proof->end};
    path way;
    if (!find_path(&way, wanted, proof->chunks) || way.count != proof->sibling_count ||
        way.left_marks != proof->left_marks)
        return WZ_NO_SLOT;
    uint64_t width = wanted.end - wanted.start;
    if (!claim->digest && !bytes_fit(claim->length, width, wanted.end, proof->chunks))
        return WZ_NO_SLOT;

    wz_slot slot =
        claim->digest ? wz_plan_digest(plan, claim->digest) : plan_span(plan, claim, wanted);
    unsigned level = claim->digest ? 0 : wz_log2_ceil(width);
    for (size_t i = way.count; i-- > 0;) {
        const uint8_t *sibling = (const uint8_t *)proof->siblings + i * plan->hemera->digest_size;
        wz_plan_climb(plan, level++, slot, wz_plan_digest(plan, sibling), way.left_marks >> i & 1,
                      i == 0);
    }
    *root = claim->root;
    return slot;
}

wezk_status wezk_hemera_verify(wezk_hemera *hemera, bool *verdicts, const wezk_hemera_claim *claims,
                               size_t count)
{
    wezk_status status = wz_plan_check_claims(hemera, verdicts, claims, count);
    if (status != WEZK_OK) return status;
    uint64_t length = 0, siblings = 0;
    for (size_t i = 0; i < count; i++) {
        const wezk_hemera_claim *claim = &claims[i];
        if (!claim->root || (!claim->proof.siblings && claim->proof.sibling_count) ||
            (!claim->digest && !claim->data && claim->length))
            return wz_fail(&hemera->ctx->error, WEZK_ERR_ARGUMENT,
                           "claim %zu has NULL for its root, siblings or data", i);
        length += claim->digest ? 0 : claim->length;
        siblings += wz_min(claim->proof.sibling_count, WEZK_HEMERA_MAX_PATH);
    }
    wz_hemera_cost cost = wz_hemera_tree_cost("the inclusion proofs", length);
    cost.permutations += (double)(siblings * wz_hemera_node_permutations(hemera));
    cost.host_bytes += (double)(2 * siblings * hemera->digest_size);
    return wz_plan_judge(hemera, verdicts, claims, count, add_claim, cost);
}

/* ---- Several chunks ---- */

/* A node, and the wanted chunks under it as a range of positions in the proof's indices. */
typedef struct {
    span node;
    size_t first, last;
} branch;

/* Returns whether the wanted chunks are all on one side. That side is then `sides[0]`. */
static bool split_branch(branch sides[2], branch at, const uint64_t *indices)
{
    uint64_t middle = wz_hemera_middle(at.node.start, at.node.end);
    size_t cut = at.first;
    while (cut < at.last && indices[cut] < middle) cut++;
    bool only_right = cut == at.first;
    sides[only_right] = (branch){.node = {at.node.start, middle}, .first = at.first, .last = cut};
    sides[!only_right] = (branch){.node = {middle, at.node.end}, .first = cut, .last = at.last};
    return only_right || cut == at.last;
}

/* Returns `count` plus the siblings under a branch, and writes them out if there is a tree. */
static size_t list_siblings(uint8_t *out, size_t count, const wezk_hemera_tree *tree, branch at,
                            const uint64_t *indices)
{
    if (at.node.end - at.node.start == 1) return count;
    branch sides[2];
    if (!split_branch(sides, at, indices))
        return list_siblings(out, list_siblings(out, count, tree, sides[0], indices), tree,
                             sides[1], indices);
    if (tree)
        memcpy(out + count * tree->hemera->digest_size,
               wz_hemera_tree_digest(tree, sides[1].node.start, sides[1].node.end),
               tree->hemera->digest_size);
    return list_siblings(out, count + 1, tree, sides[0], indices);
}

/* Check the indices, failing with `status`, and count the siblings that they need. */
static wezk_status count_siblings(wz_error *error, size_t *needed,
                                  const wezk_hemera_batch_proof *proof, wezk_status status)
{
    const uint64_t *indices = proof->indices;
    if (proof->index_count == 0) return wz_fail(error, status, "there are no chunk indices");
    if (!indices) return wz_fail(error, WEZK_ERR_ARGUMENT, "the chunk indices are NULL");
    for (size_t i = 0; i < proof->index_count; i++) {
        if (indices[i] >= proof->chunks)
            return wz_fail(error, status, "there is no chunk %" PRIu64 " in a tree of %" PRIu64,
                           indices[i], proof->chunks);
        if (i > 0 && indices[i] <= indices[i - 1])
            return wz_fail(error, status, "chunk %" PRIu64 " is repeated or out of order",
                           indices[i]);
    }
    *needed = list_siblings(
        NULL, 0, NULL, (branch){.node = {0, proof->chunks}, .first = 0, .last = proof->index_count},
        indices);
    return WEZK_OK;
}

wezk_status wezk_hemera_tree_prove_batch(const wezk_hemera_tree *tree,
                                         wezk_hemera_batch_proof *proof, void *siblings,
                                         size_t capacity, const uint64_t *indices,
                                         size_t index_count)
{
    wz_error *error = &tree->hemera->ctx->error;
    wezk_hemera_batch_proof made = {.chunks = tree->chunks,
                                    .indices = indices,
                                    .index_count = index_count,
                                    .siblings = siblings,
                                    .sibling_count = 0};
    wezk_status status = count_siblings(error, &made.sibling_count, &made, WEZK_ERR_ARGUMENT);
    if (status != WEZK_OK) return status;
    if (siblings && capacity < made.sibling_count)
        return wz_fail(error, WEZK_ERR_ARGUMENT, "the proof has %zu siblings, but room for %zu",
                       made.sibling_count, capacity);
    if (siblings)
        list_siblings(siblings, 0, tree,
                      (branch){.node = {0, tree->chunks}, .first = 0, .last = index_count},
                      indices);
    *proof = made;
    return WEZK_OK;
}

typedef struct {
    wz_plan plan;
    const wezk_hemera_batch_proof *proof;
    const uint8_t *data;
    size_t length;
    size_t siblings_taken;
} batch_walk;

static wz_slot plan_branch(batch_walk *walk, branch at)
{
    wz_plan *plan = &walk->plan;
    const wezk_hemera_batch_proof *proof = walk->proof;
    uint64_t width = at.node.end - at.node.start;
    if (width == 1)
        return plan_chunk(plan, walk->data, walk->length, at.first, at.node.start, proof->chunks);

    branch sides[2];
    wz_slot other = WZ_NO_SLOT;
    if (split_branch(sides, at, proof->indices))
        other = wz_plan_digest(plan, (const uint8_t *)proof->siblings +
                                         walk->siblings_taken++ * plan->hemera->digest_size);
    wz_slot slot = plan_branch(walk, sides[0]);
    if (other == WZ_NO_SLOT) other = plan_branch(walk, sides[1]);
    wz_plan_climb(plan, level_of(at.node), slot, other, sides[1].node.start == at.node.start,
                  width == proof->chunks);
    return slot;
}

wezk_status wezk_hemera_verify_batch(wezk_hemera *hemera, const wezk_hemera_batch_proof *proof,
                                     const void *data, size_t length, const void *root)
{
    wz_error *error = &hemera->ctx->error;
    if (!root || (!data && length) || (!proof->siblings && proof->sibling_count))
        return wz_fail(error, WEZK_ERR_ARGUMENT, "the root, siblings or data are NULL");
    size_t needed, count = proof->index_count;
    wezk_status status = count_siblings(error, &needed, proof, WEZK_ERR_INVALID);
    if (status != WEZK_OK) return status;
    if (needed != proof->sibling_count)
        return wz_fail(error, WEZK_ERR_INVALID, "the proof needs %zu siblings, but has %zu", needed,
                       proof->sibling_count);
    if (!bytes_fit(length, count, proof->indices[count - 1] + 1, proof->chunks))
        return wz_fail(error, WEZK_ERR_INVALID, "%zu bytes are not the proof's %zu chunks", length,
                       count);

    batch_walk walk = {.proof = proof, .data = data, .length = length};
    wz_plan_begin(&walk.plan, hemera, wz_hemera_tree_cost("the batch proof", length));
    wz_slot top =
        plan_branch(&walk, (branch){.node = {0, proof->chunks}, .first = 0, .last = count});
    if (wz_plan_run(&walk.plan) &&
        memcmp(wz_plan_result(&walk.plan, top), root, hemera->digest_size) != 0)
        walk.plan.status = wz_fail(error, WEZK_ERR_INVALID, "the proof leads to another root");
    return wz_plan_end(&walk.plan);
}
