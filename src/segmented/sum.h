/* Sums over runs of equal keys, balanced by items: the host's half of runs.wgsl and heads.wgsl. */
#ifndef WZ_SEGMENTED_SUM_H
#define WZ_SEGMENTED_SUM_H

#include "gpu/gpu.h"

typedef struct {
    wz_kernel *kernel; /* for the same totals; its parameters are a Merge and then zeros */
    size_t stored_bytes;
    unsigned workgroup;
} wz_merge;

/* The most threads whose heads fit a binding. */
uint32_t wz_runs_max_threads(const wz_gpu *gpu, size_t stored_bytes);

/* The scratch memory that so many threads need. */
uint64_t wz_runs_bytes(uint64_t threads, size_t stored_bytes);

/* Make that memory the first two bindings of a kernel that includes heads.wgsl. */
void wz_bind_heads(wz_gpu *gpu, wz_dispatch *dispatch, uint64_t threads, size_t stored_bytes);

/* Bind the heads of `first`, and queue it and then the merges. */
void wz_gpu_sum_runs(wz_gpu *gpu, wz_dispatch first, uint32_t threads, const wz_merge *merge);

#endif
