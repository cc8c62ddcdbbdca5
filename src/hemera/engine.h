/* The work that both engines do. Wherever a `gpu` is taken, NULL stands for the CPU. */
#ifndef WZ_HEMERA_ENGINE_H
#define WZ_HEMERA_ENGINE_H

#include "hemera/hemera.h"

/* The most permutations that one GPU invocation does in a dispatch. Longer chains are resumed. */
enum { WZ_HEMERA_TURNS = 256 };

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

/* Jobs without their arrays. */
wz_hemera_job wz_hemera_leaf_job(const wezk_hemera *hemera, uint64_t length, uint64_t piece_size,
                                 uint64_t counter, bool is_root);
wz_hemera_job wz_hemera_node_job(const wezk_hemera *hemera, uint64_t count, bool is_root);

/* Permutations for each item. */
uint64_t wz_hemera_job_turns(const wezk_hemera *hemera, const wz_hemera_job *job);

/* Do a job slice by slice, or on the GPU queue it. Progress is reported if there is a `stage`. */
wezk_status wz_hemera_run(wezk_hemera *hemera, wz_gpu *gpu, const wz_hemera_job *job,
                          const char *stage);

/* ---- Listed work: leaves and parents of any shape, over a table of digests ---- */

/* The kernels read both of these as they are. */
typedef struct {
    uint64_t counter;
    uint32_t offset, length; /* of its bytes, which take fewer than WZ_HEMERA_TURNS blocks */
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

/* ---- The engines ---- */

typedef struct {
    const char *what;
    double permutations;
    double chain;      /* the most of them that must follow one another */
    double host_bytes; /* that the GPU would have to be sent or send back */
    bool needs_gpu;
} wz_hemera_cost;

/* Choose the engine for a public call, which then ends with wz_hemera_end on every path. */
wezk_status wz_hemera_begin(wezk_hemera *hemera, wz_gpu **gpu, wz_hemera_cost cost);

/* Waits for downloads, and returns `status` or else the GPU's failure. */
wezk_status wz_hemera_end(wezk_hemera *hemera, wz_gpu *gpu, wezk_status status);

/* The log of how many chunks to work on at a time. */
unsigned wz_hemera_slice_log(const wezk_hemera *hemera, const wz_gpu *gpu);

void wz_hemera_cpu_job(const wezk_hemera *hemera, const wz_hemera_job *job);
void wz_hemera_cpu_lists(const wezk_hemera *hemera, const wz_hemera_lists *lists);

/* These queue their work, with a download for what belongs on the host. A job is one slice: at most
 * wz_hemera_gpu_items items. */
uint64_t wz_hemera_gpu_items(const wezk_hemera *hemera, const wz_gpu *gpu,
                             const wz_hemera_job *job);
void wz_hemera_gpu_job(wezk_hemera *hemera, wz_gpu *gpu, const wz_hemera_job *job);
void wz_hemera_gpu_lists(wezk_hemera *hemera, wz_gpu *gpu, const wz_hemera_lists *lists);

/* The kernel for a kind of job, which starts compiling if it is new. */
wz_kernel *wz_hemera_kernel(const wezk_hemera *hemera, wz_gpu *gpu, wz_hemera_job_kind kind);
unsigned wz_hemera_workgroup(const wz_target *target);

#endif
