/* Sums on the GPU. These calls queue work, as in gpu/gpu.h. */
#ifndef WZ_MSM_GPU_SUM_H
#define WZ_MSM_GPU_SUM_H

#include "msm/gpu/bases.h"

/* Plain scalars below 2^bits. Bit 255, if set, negates the rest. */
typedef struct {
    const wz_array *array;   /* on the device, in slices no shorter than the bases' */
    const wz_source *source; /* or else on the host */
    uint64_t count;          /* at most the number of bases */
    unsigned bits;
    double density; /* the fraction that is not tiny: a hint for choosing the windows */
    bool unreduced; /* the array may hold any 256-bit integers, to be taken modulo r */
    uint64_t first; /* where in the array they start, unless they are unreduced */
} wz_gpu_scalars;

/* The density of `count` scalars in host memory, from a sample. */
double wz_scalar_density(const void *scalars, size_t count);

/* For sums that keep to a budget, and so may take long. */
typedef struct {
    wz_msm_limits limits;
    bool (*proceed)(void *user); /* asked before each streamed slice; false abandons the sums */
    void *user;
} wz_msm_rules;

/* One sum under way. It is large, and must stay where it is until its result has been taken. */
typedef struct {
    const wz_gpu_bases *bases;
    wz_windows windows;
    uint64_t ticket;
    uint64_t window_sums[WZ_MAX_WINDOW_SUMS * sizeof(wz_point) / sizeof(uint64_t)];
} wz_gpu_msm;

/* Start compiling what sums in this group need. */
void wz_gpu_msm_prepare(wz_gpu *gpu, const wz_group *g);

/* Queue up to WZ_SUMS_PER_SORT sums of the same scalars; the caller has set their bases.
 * `rules` may be NULL. */
void wz_gpu_msm_queue(wz_gpu *gpu, wz_workspace *workspace, wz_gpu_msm *sums, size_t count,
                      const wz_gpu_scalars *scalars, const wz_msm_rules *rules);

/* Wait for one sum and no later work, and combine its windows. */
wezk_status wz_gpu_msm_result(wz_gpu *gpu, wz_point *out, wz_gpu_msm *sum);

#endif
