/* The kernels of src/msm/. */
#ifndef WZ_MSM_GPU_KERNELS_H
#define WZ_MSM_GPU_KERNELS_H

#include "curve/kernel.h"

/* Over a group. */
extern const wz_recipe wz_msm_import, wz_msm_accumulate, wz_msm_fold, wz_msm_fixed;
/* Over G1; and over G1 and G2 in turn. */
extern const wz_recipe wz_msm_table, wz_msm_runs[2];
/* Over its Fq, and over its Fr. */
extern const wz_recipe wz_msm_export, wz_msm_reduce;

typedef enum {
    WZ_SORT_COUNT,
    WZ_SORT_TOTALS,
    WZ_SORT_OFFSETS,
    WZ_SORT_SCATTER,
    WZ_SORT_STEPS
} wz_sort_step;
enum { WZ_SORT_WORKGROUP = 256, WZ_OFFSETS_BLOCK = 1024, WZ_RUN_LANES = 128 };

wz_kernel *wz_msm_sort_kernel(wz_gpu *gpu, wz_sort_step step);

/* Write invert.wgsl and its generated part. */
void wz_write_inversion(wz_text *out, const wz_target *target, const wz_field *f);

#endif
