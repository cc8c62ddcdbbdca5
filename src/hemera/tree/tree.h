/* The shape of a tree over chunks, and a tree that is kept in memory. */
#ifndef WZ_HEMERA_TREE_TREE_H
#define WZ_HEMERA_TREE_TREE_H

#include "hemera/engine.h"

enum { WZ_CHUNK_PERMUTATIONS = WEZK_HEMERA_CHUNK_BYTES / WZ_HEMERA_BLOCK + 2 };

static inline uint64_t wz_hemera_chunks(uint64_t length)
{
    return wz_max(wz_div_up(length, WEZK_HEMERA_CHUNK_BYTES), 1);
}

/* Where the right child of a span of two or more chunks starts. */
static inline uint64_t wz_hemera_middle(uint64_t start, uint64_t end)
{
    return start + wz_pow2(wz_log2_floor(end - start - 1));
}

/* Of hashing `length` bytes from the host into a tree. */
wz_hemera_cost wz_hemera_tree_cost(const char *what, uint64_t length);

/* Level l has an entry for every 2^l chunks. An odd last entry is repeated on the level above. */
struct wezk_hemera_tree {
    wezk_hemera *hemera;
    uint64_t length, chunks;
    uint8_t *levels[WEZK_HEMERA_MAX_PATH]; /* parts of one block */
};

/* The digest of a span that is known to be a node. */
static inline const uint8_t *wz_hemera_tree_digest(const wezk_hemera_tree *tree, uint64_t start,
                                                   uint64_t end)
{
    unsigned level = wz_log2_ceil(end - start);
    return tree->levels[level] + (start >> level) * tree->hemera->digest_size;
}

/* Open a source, naming its file in any message. */
wezk_status wz_hemera_open(wezk_hemera *hemera, wz_reader *reader, wezk_source source);

/* Hash all of the data, giving its root and filling in the levels of `kept`. Either may be NULL. */
wezk_status wz_hemera_hash_tree(wezk_hemera *hemera, void *root, wezk_hemera_tree *kept,
                                const wz_reader *reader);

/* wezk_hemera_tree_create for a source that is open. */
wezk_status wz_hemera_tree_read(wezk_hemera *hemera, wezk_hemera_tree **tree,
                                const wz_reader *reader);

#endif
