/* How a key is fitted into the GPU memory budget.
 *
 * The witness, the rows and the transforms' tables always stay on the device. The sums' working
 * memory shrinks to fit, and of the terms and points, what finds no room is streamed: read from the
 * key's source for each proof, a slice at a time. */
#ifndef WZ_GROTH16_GPU_PLAN_H
#define WZ_GROTH16_GPU_PLAN_H

#include "groth16/engine.h"
#include "msm/gpu/sum.h"

/* The rows of A w, B w and C w. */
enum { WZ_ROW_ARRAYS = 3 };

/* A key's sections are its large arrays: the queries and then the terms. */
enum { WZ_TERMS = WZ_QUERIES, WZ_SECTIONS };

typedef struct {
    wz_shape witness, rows; /* of the arrays that a proof fills: one, and WZ_ROW_ARRAYS */
    unsigned slice_log, term_slice_log;
    wz_msm_limits limits;
    uint64_t streamed[WZ_SECTIONS]; /* the number of slices, at the end of each */
    wz_workspace_layout
        working; /* the most that a proof can need; empty if there is room to spare */
} wz_gpu_plan;

/* WEZK_ERR_MEMORY, naming the least budget that would do, if no plan fits. */
wezk_status wz_gpu_plan_key(wezk_context *ctx, wz_gpu_plan *plan, const wz_key_parts *parts);

#endif
