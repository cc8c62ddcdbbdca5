/* The steps of Pippenger's method on the GPU, for the sums of one sort. These calls queue work, as
 * in gpu/gpu.h. Those that say so only dispatch, and so can be part of a strand. */
#ifndef WZ_MSM_GPU_STEPS_H
#define WZ_MSM_GPU_STEPS_H

#include "msm/gpu/layout.h"

typedef struct {
    wz_gpu *gpu;
    const wz_workspace *workspace; /* fitted to a layout that covers the shape's */
    const wz_sort_shape *shape;
    unsigned given_buckets; /* if not 0, the part in which its only sum goes on from another's */
    bool fresh;             /* nothing has been added to the buckets yet */
    double idle;            /* the fraction of the digits that are likely to be zero */
} wz_msm_steps;

void wz_msm_clear_counters(const wz_msm_steps *s);
void wz_msm_clear_buckets(const wz_msm_steps *s, size_t sum);

/* Some scalars whose bases are all in one slice. */
typedef struct {
    wz_span scalars;
    uint64_t first;      /* the place of their first base in its slice */
    wz_span report;      /* on the slice, to leave out infinite bases; or empty */
    uint64_t row_length; /* of the bases' table, if the windows use one */
} wz_sort_input;

/* Sort their digits by bucket, with counters that are clear. Only dispatches. */
void wz_msm_sort(const wz_msm_steps *s, const wz_sort_input *input);

/* Add the bases of the scalars that have just been sorted, `terms` of them, to a sum's buckets:
 * directly, which only dispatches, or by way of runs.wgsl. */
void wz_msm_add_bases(const wz_msm_steps *s, size_t sum, wz_span bases, uint64_t terms);
void wz_msm_add_runs(const wz_msm_steps *s, size_t sum, wz_span bases, uint64_t terms);

/* Reduce a sum's buckets to one point for each bit. Only dispatches. */
void wz_msm_fold_buckets(const wz_msm_steps *s, size_t sum);

/* Write those points, in the host's form, at an offset in the part for window sums. */
void wz_msm_export_buckets(const wz_msm_steps *s, size_t sum, uint64_t offset);

#endif
