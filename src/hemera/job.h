/* Work for either engine to do: jobs over arrays, and lists of leaves and parents. */
#ifndef WZ_HEMERA_JOB_H
#define WZ_HEMERA_JOB_H

#include "hemera/hemera.h"

/* A chain is permutations that must follow one another. This is the longest that a GPU invocation
 * does in one dispatch; a longer one is resumed in the next. */
enum { WZ_HEMERA_MAX_CHAIN = 256 };

/* The log of the most chunks in a slice, whose bytes the kernels count in 31 bits. */
enum { WZ_HEMERA_MAX_SLICE_LOG = 18 };

/* Bytes from `offset` on, in one of three places. The CPU takes only host memory. */
typedef struct {
    uint8_t *host;
    wz_span span;
    const wz_source *source;
    uint64_t offset;
} wz_hemera_array;

static inline wz_hemera_array wz_hemera_skip(wz_hemera_array array, uint64_t bytes)
{
    array.offset += bytes;
    return array;
}

/* ---- Jobs: the same thing done to each item of an array ---- */

typedef enum { WZ_JOB_PERMUTE, WZ_JOB_SQUEEZE, WZ_JOB_SPONGE, WZ_JOB_NODE } wz_hemera_job_kind;

typedef struct {
    wz_hemera_job_kind kind;
    wz_hemera_array out, in;
    uint64_t count;
    uint64_t out_size, in_size; /* of an item; neither is 0 */
    uint64_t in_length;         /* of all of them: a sponge's last may be short, or empty */
    wz_sponge start;            /* of each sponge or node; its length is a multiple of 4 */
    unsigned leaf_flags;        /* if not 0, each sponge ends as a leaf */
    uint64_t counter;           /* of the first leaf */
} wz_hemera_job;

/* These leave the arrays, `in` and `out`, for the caller to set. */
wz_hemera_job wz_hemera_leaf_job(const wezk_hemera *hemera, uint64_t length, uint64_t piece_size,
                                 uint64_t counter, bool is_root);
wz_hemera_job wz_hemera_node_job(const wezk_hemera *hemera, uint64_t count, bool is_root);

/* Permutations for each item. */
uint64_t wz_hemera_job_permutations(const wezk_hemera *hemera, const wz_hemera_job *job);

/* ---- Listed work: leaves and parents of any shape, over a table of digests ---- */

/* The kernels read both of these as they are. */
typedef struct {
    uint64_t counter;
    uint32_t offset, length; /* of its bytes, which take fewer than WZ_HEMERA_MAX_CHAIN blocks */
    uint32_t flags, out;
} wz_listed_leaf;

typedef struct {
    uint32_t left, right, flags, out;
} wz_listed_node;

typedef struct {
    void *items;
    size_t count, capacity;
} wz_list;

/* The leaves come first and then each level of nodes. No node reads what another of its level
 * writes, but it may overwrite a child of its own. */
typedef struct {
    wz_list digests, bytes, leaves, nodes[WEZK_HEMERA_MAX_DEPTH];
} wz_hemera_lists;

#endif
