/* Sums over runs of equal keys, balanced by items: the host's half of runs.wgsl. */
#ifndef WZ_GPU_RUNS_H
#define WZ_GPU_RUNS_H

#include "gpu/gpu.h"

/* The first member of the kernel's parameters. The caller sets `threads` and `items`. */
typedef struct {
    uint32_t threads, items, first_item, first_head;
} wz_runs;

typedef struct {
    wz_kernel *kernel; /* merge.wgsl, for the same totals */
    size_t stored_bytes;
    unsigned workgroup;
    unsigned fan_in; /* heads for each invocation: more means fewer levels, but slower ones */
} wz_merge;

/* The most threads whose heads fit a binding. */
uint32_t wz_runs_max_threads(const wz_gpu *gpu, size_t stored_bytes);

/* The scratch memory that so many threads need. */
uint64_t wz_runs_bytes(uint64_t threads, size_t stored_bytes, unsigned fan_in);

/* Queue `first` and then the merges. This fills in its first two bindings. */
void wz_gpu_sum_runs(wz_gpu *gpu, wz_dispatch first, const wz_merge *merge);

#endif
