/* Trees that are kept in memory. */
#include "hemera/tree/tree.h"

#include "base/memory.h"

static wezk_hemera_tree *new_tree(wezk_hemera *hemera, uint64_t length)
{
    uint64_t chunks = wz_hemera_chunks(length);
    unsigned height = wz_log2_ceil(chunks);
    wezk_hemera_tree *tree = wz_alloc(1, sizeof *tree);
    uint8_t *digests = tree ? wz_alloc(2 * chunks + height, hemera->digest_size) : NULL;
    if (!digests) {
        wz_free(tree);
        return NULL;
    }
    *tree = (wezk_hemera_tree){.hemera = hemera, .length = length, .chunks = chunks};
    for (unsigned level = 0; level <= height; level++) {
        tree->levels[level] = digests;
        digests += wz_div_up(chunks, wz_pow2(level)) * hemera->digest_size;
    }
    return tree;
}

wezk_status wz_hemera_tree_read(wezk_hemera *hemera, wezk_hemera_tree **tree,
                                const wz_reader *reader)
{
    *tree = new_tree(hemera, reader->source.length);
    if (!*tree) return wz_out_of_memory(&hemera->ctx->error, "the tree");
    wezk_status status = wz_hemera_hash_tree(hemera, NULL, *tree, reader);
    if (status != WEZK_OK) {
        wezk_hemera_tree_destroy(*tree);
        *tree = NULL;
    }
    return status;
}

wezk_status wezk_hemera_tree_create(wezk_hemera *hemera, wezk_hemera_tree **tree, wezk_source data)
{
    *tree = NULL;
    wz_reader reader;
    wezk_status status = wz_hemera_open(hemera, &reader, data);
    if (status == WEZK_OK) status = wz_hemera_tree_read(hemera, tree, &reader);
    wz_reader_close(&reader);
    return status;
}

void wezk_hemera_tree_destroy(wezk_hemera_tree *tree)
{
    if (tree) wz_free(tree->levels[0]);
    wz_free(tree);
}

uint64_t wezk_hemera_tree_length(const wezk_hemera_tree *tree)
{
    return tree->length;
}

uint64_t wezk_hemera_tree_chunks(const wezk_hemera_tree *tree)
{
    return tree->chunks;
}

const void *wezk_hemera_tree_node(const wezk_hemera_tree *tree, uint64_t start, uint64_t end)
{
    if (start >= end || end > tree->chunks) return NULL;
    uint64_t width = wz_pow2(wz_log2_ceil(end - start));
    if (start % width != 0 || end != wz_min(start + width, tree->chunks)) return NULL;
    return wz_hemera_tree_digest(tree, start, end);
}
