/* A sparse Merkle tree: changing it, hashing the changes and making proofs.
 *
 * Only filled slots and the forks between them are stored. Each keeps its digest as lifted, through
 * empty siblings, to just below the fork above it. */
#include "base/memory.h"
#include "hemera/proof/sparse_path.h"

enum { KEY = WEZK_HEMERA_SPARSE_KEY_BYTES };

typedef struct branch branch;
struct branch {
    branch *children[2]; /* of a fork */
    unsigned level;      /* 0 for a slot */
    bool stale;          /* `lifted` is out of date, and so are those above it */
    uint8_t key[KEY];    /* of a fork, any key that leads to it */
    uint8_t lifted[WEZK_HEMERA_MAX_DIGEST_BYTES];
    uint8_t leaf[]; /* of a slot */
};

struct wezk_hemera_sparse {
    wezk_hemera *hemera;
    unsigned depth;
    branch *top;
    uint64_t changes; /* since it was last hashed */
};

/* The lowest level at which two keys share a node. */
static unsigned meeting_level(const uint8_t *a, const uint8_t *b, unsigned depth)
{
    unsigned byte = 0;
    while (byte < KEY && a[byte] == b[byte]) byte++;
    unsigned bit = byte == KEY ? depth : 8 * byte + 7 - wz_log2_floor(a[byte] ^ b[byte]);
    return bit < depth ? depth - bit : 0;
}

/* ---- Changing a tree ---- */

wezk_status wezk_hemera_sparse_create(wezk_hemera *hemera, wezk_hemera_sparse **tree,
                                      uint32_t depth)
{
    *tree = NULL;
    wezk_status status = wz_sparse_check_depth(hemera, depth);
    if (status != WEZK_OK) return status;
    *tree = wz_alloc(1, sizeof **tree);
    if (!*tree) return wz_out_of_memory(&hemera->ctx->error, "a sparse tree");
    **tree = (wezk_hemera_sparse){.hemera = hemera, .depth = depth};
    return WEZK_OK;
}

static void free_branch(branch *at)
{
    if (!at) return;
    free_branch(at->children[0]);
    free_branch(at->children[1]);
    wz_free(at);
}

void wezk_hemera_sparse_destroy(wezk_hemera_sparse *tree)
{
    if (tree) free_branch(tree->top);
    wz_free(tree);
}

static branch **toward(branch *fork, const uint8_t *key, unsigned depth)
{
    return &fork->children[wz_sparse_goes_right(key, fork->level - 1, depth)];
}

/* The key's slot, made if need be, with everything on the way to it marked stale. */
static branch *open_slot(wezk_hemera_sparse *tree, const uint8_t *key)
{
    branch **link = &tree->top;
    unsigned meeting = 0;
    for (; *link; link = toward(*link, key, tree->depth)) {
        (*link)->stale = true;
        meeting = meeting_level(key, (*link)->key, tree->depth);
        if (meeting > (*link)->level) break;
        if ((*link)->level == 0) return *link;
    }

    branch *slot = wz_alloc(1, sizeof *slot + tree->hemera->digest_size);
    if (!slot) return NULL;
    slot->stale = true;
    if (*link) {
        branch *fork = wz_alloc(1, sizeof *fork);
        if (!fork) {
            wz_free(slot);
            return NULL;
        }
        fork->children[0] = fork->children[1] = *link;
        fork->level = meeting;
        fork->stale = true;
        memcpy(fork->key, key, KEY);
        *link = fork;
        link = toward(fork, key, tree->depth);
    }
    return *link = slot;
}

wezk_status wezk_hemera_sparse_insert(wezk_hemera_sparse *tree, const void *key, const void *value,
                                      size_t length)
{
    wezk_hemera *hemera = tree->hemera;
    if (!key || (!value && length))
        return wz_null_argument(&hemera->ctx->error, "the key or the value");
    branch *slot = open_slot(tree, key);
    if (!slot) return wz_out_of_memory(&hemera->ctx->error, "a sparse tree");
    memcpy(slot->key, key, KEY);
    wz_sponge sponge = {0};
    wz_sponge_absorb(hemera, &sponge, key, KEY);
    wz_sponge_absorb(hemera, &sponge, value, length);
    wz_hemera_leaf(hemera, slot->leaf, &sponge, 0, false);
    tree->changes++;
    return WEZK_OK;
}

static bool remove_key(branch **link, const uint8_t *key, unsigned depth)
{
    branch *at = *link;
    if (at->level == 0) {
        if (memcmp(at->key, key, KEY) != 0) return false;
        *link = NULL;
        wz_free(at);
        return true;
    }
    branch **child = toward(at, key, depth);
    if (!remove_key(child, key, depth)) return false;
    if (!*child) {
        *link = at->children[child == &at->children[0]];
        wz_free(at);
    }
    (*link)->stale = true;
    return true;
}

bool wezk_hemera_sparse_delete(wezk_hemera_sparse *tree, const void *key)
{
    bool removed = tree->top && remove_key(&tree->top, key, tree->depth);
    tree->changes += removed;
    return removed;
}

/* ---- Hashing the changes ---- */

typedef struct {
    branch *at;
    wz_slot slot;
} planned_branch;

typedef struct {
    wz_plan plan;
    wz_list planned;
    unsigned depth;
    uint64_t slots; /* that have been planned, for the progress report */
} refresher;

/* The slot for a branch lifted to `level`, or WZ_NO_SLOT if the plan filled up first. */
static wz_slot plan_branch(refresher *r, branch *at, unsigned level)
{
    wz_plan *plan = &r->plan;
    if (!at->stale) return wz_plan_digest(plan, at->lifted);
    if (r->planned.count > 0 && wz_plan_is_full(plan)) return WZ_NO_SLOT;

    wz_slot slot = wz_plan_digest(plan, at->level == 0 ? at->leaf : NULL);
    r->slots += at->level == 0;
    if (at->level > 0) {
        wz_slot left = plan_branch(r, at->children[0], at->level - 1);
        wz_slot right = plan_branch(r, at->children[1], at->level - 1);
        if (left == WZ_NO_SLOT || right == WZ_NO_SLOT) return WZ_NO_SLOT;
        wz_plan_node(plan, at->level - 1, slot, left, right, at->level == r->depth);
    }
    for (unsigned l = at->level; l < level; l++)
        wz_plan_climb(plan, l, slot, l, wz_sparse_goes_right(at->key, l, r->depth),
                      l + 1 == r->depth);

    planned_branch *entry = wz_plan_extend(plan, &r->planned, 1, sizeof *entry);
    if (!entry) return WZ_NO_SLOT;
    *entry = (planned_branch){.at = at, .slot = slot};
    return slot;
}

/* Hash as many stale branches as one plan holds. */
static void refresh_some(refresher *r, branch *top)
{
    wz_plan_sentinels(&r->plan, r->depth);
    plan_branch(r, top, r->depth);
    if (!wz_plan_run(&r->plan)) return;
    for (size_t i = 0; i < r->planned.count; i++) {
        const planned_branch *entry = (const planned_branch *)r->planned.items + i;
        memcpy(entry->at->lifted, wz_plan_result(&r->plan, entry->slot),
               r->plan.hemera->digest_size);
        entry->at->stale = false;
    }
    r->planned.count = 0;
    wz_plan_clear(&r->plan);
}

static wezk_status refresh(wezk_hemera_sparse *tree)
{
    if (!tree->top || !tree->top->stale) return WEZK_OK;
    refresher r = {.depth = tree->depth};
    wz_hemera_cost cost =
        wz_sparse_cost(tree->hemera, "the sparse tree", tree->changes, tree->depth);
    wz_plan_begin(&r.plan, tree->hemera, cost);
    while (r.plan.status == WEZK_OK && tree->top->stale) {
        refresh_some(&r, tree->top);
        uint64_t done = tree->top->stale ? wz_min(r.slots, tree->changes) : tree->changes;
        if (r.plan.status == WEZK_OK)
            r.plan.status = wz_progress(tree->hemera->ctx, cost.what, done, tree->changes);
    }
    if (!tree->top->stale) tree->changes = 0;
    wz_free(r.planned.items);
    return wz_plan_end(&r.plan);
}

wezk_status wezk_hemera_sparse_root(wezk_hemera_sparse *tree, void *root)
{
    wezk_hemera *hemera = tree->hemera;
    if (!tree->top) {
        const uint8_t *empty = wz_sparse_sentinel(hemera, tree->depth - 1);
        wz_hemera_node(hemera, root, empty, empty, true);
        return WEZK_OK;
    }
    wezk_status status = refresh(tree);
    if (status == WEZK_OK) memcpy(root, tree->top->lifted, hemera->digest_size);
    return status;
}

/* ---- Proofs ---- */

/* A branch's digest as lifted to a level below the root: that at which it is a sibling on an absent
 * key's path. */
static void lift(const wezk_hemera_sparse *tree, uint8_t *digest, const branch *at, unsigned level)
{
    wezk_hemera *hemera = tree->hemera;
    if (at->level == 0)
        memcpy(digest, at->leaf, hemera->digest_size);
    else
        wz_hemera_node(hemera, digest, at->children[0]->lifted, at->children[1]->lifted, false);
    for (unsigned l = at->level; l < level; l++) {
        const uint8_t *empty = wz_sparse_sentinel(hemera, l);
        bool right = wz_sparse_goes_right(at->key, l, tree->depth);
        wz_hemera_node(hemera, digest, right ? empty : digest, right ? digest : empty, false);
    }
}

/* List the siblings within a branch, lowest first. */
static void list_siblings(const wezk_hemera_sparse *tree, wezk_hemera_sparse_proof *proof,
                          uint8_t *siblings, const branch *at)
{
    size_t size = tree->hemera->digest_size;
    unsigned meeting = meeting_level(proof->key, at->key, tree->depth);
    unsigned fork_level = meeting > at->level ? meeting : at->level;
    if (fork_level == 0) return;
    unsigned level = fork_level - 1;
    if (meeting > at->level) {
        lift(tree, siblings, at, level);
    } else {
        bool right = wz_sparse_goes_right(proof->key, level, tree->depth);
        list_siblings(tree, proof, siblings, at->children[right]);
        memcpy(siblings + proof->sibling_count * size, at->children[!right]->lifted, size);
    }
    proof->mask[level / 8] |= (uint8_t)(1 << level % 8);
    proof->sibling_count++;
}

wezk_status wezk_hemera_sparse_prove(wezk_hemera_sparse *tree, wezk_hemera_sparse_proof *proof,
                                     void *siblings, const void *key)
{
    if (!siblings || !key)
        return wz_fail(&tree->hemera->ctx->error, WEZK_ERR_ARGUMENT,
                       "the siblings or the key are NULL");
    wezk_status status = refresh(tree);
    if (status != WEZK_OK) return status;
    wezk_hemera_sparse_proof made = {.siblings = siblings};
    memcpy(made.key, key, KEY);
    if (tree->top) list_siblings(tree, &made, siblings, tree->top);
    *proof = made;
    return WEZK_OK;
}
