/* Hemera's working memory on the GPU. */
#ifndef WZ_HEMERA_GPU_LAYOUT_H
#define WZ_HEMERA_GPU_LAYOUT_H

#include "hemera/job.h"

enum {
    WZ_HEMERA_INPUT,  /* a copy of a job's input, or the bytes of listed leaves */
    WZ_HEMERA_OUTPUT, /* results on their way to the host, or the table of digests of listed work */
    WZ_HEMERA_STATES, /* where long chains of permutations wait between dispatches */
    WZ_HEMERA_LIST,   /* the listed leaves, and then the listed nodes */
    WZ_HEMERA_LEVELS  /* two parts: a level of a tree and the one above, by turns */
};

/* The message bytes that a sponge takes in one dispatch. */
enum { WZ_HEMERA_CHAIN_BYTES = WZ_HEMERA_MAX_CHAIN * WZ_HEMERA_BLOCK };

/* An item that is too large for a slice is a job by itself. So where a job has one item, its long
 * side, a sponge's input or a stream's output, has room for only a dispatch's worth. */
wz_workspace_layout wz_hemera_job_layout(const wezk_hemera *hemera, const wz_hemera_job *job);

wz_workspace_layout wz_hemera_lists_layout(const wezk_hemera *hemera, const wz_hemera_lists *lists);

/* For a level of `count` digests. Jobs leave these parts alone. */
wz_workspace_layout wz_hemera_levels_layout(const wezk_hemera *hemera, uint64_t count);

/* The bytes in the lists of all levels' nodes. */
uint64_t wz_hemera_node_list_bytes(const wz_hemera_lists *lists);

/* WebGPU does not let a kernel read a buffer through one binding and write it through another. */
static inline bool wz_hemera_binds_input(const wz_hemera_job *job)
{
    return job->in.span.buffer && job->in.span.buffer != job->out.span.buffer;
}

#endif
