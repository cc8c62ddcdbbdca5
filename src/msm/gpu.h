/* MSM on the GPU. These calls queue work, as in gpu/gpu.h. */
#ifndef WZ_MSM_GPU_H
#define WZ_MSM_GPU_H

#include "gpu/array.h"
#include "msm/msm.h"

/* ---- Resident bases ---- */

typedef struct {
    const wz_group *group;
    wz_array points;
    /* For each slice, what import.wgsl noted: on the device, and a copy. */
    wz_array notes;
    uint32_t *host_notes;
    uint64_t finite;
} wz_gpu_bases;

/* The slices of all bases, whatever their group, so that they can share a sort. */
unsigned wz_msm_slice_log(const wz_gpu *gpu);

/* Upload packed affine points, plain or in the host's Montgomery form. `bases` starts zeroed. */
wezk_status wz_gpu_bases_load(wezk_context *ctx, wz_gpu_bases *bases, const wz_group *g,
                              const wz_source *points, bool plain, unsigned slice_log);

/* After the load has been waited for, and before any use: the index of the first point that is
 * unreduced or off the curve, or the number of points if all are good. */
uint64_t wz_gpu_bases_review(wz_gpu_bases *bases);

void wz_gpu_bases_free(wz_gpu *gpu, wz_gpu_bases *bases);

/* Whether enough bases are infinite to be worth a sort that leaves them out. */
bool wz_gpu_bases_sparse(const wz_gpu_bases *bases);

bool wz_gpu_bases_share_sort(const wz_gpu_bases *a, const wz_gpu_bases *b);

/* ---- Sums ---- */

/* Plain scalars below 2^bits. Bit 255, if set, negates the rest. */
typedef struct {
    const wz_array *array;   /* on the device, in slices no shorter than the bases' */
    const wz_source *source; /* or else on the host */
    uint64_t count;          /* at most the number of bases */
    unsigned bits;
    double density; /* the share that is not tiny: a hint for choosing the windows */
    bool unreduced; /* the array holds any 256-bit integers instead, to be taken modulo r */
    uint64_t first; /* where in the array they start, unless they are unreduced */
} wz_gpu_scalars;

/* The density of `count` scalars in host memory, from a sample. */
double wz_scalar_density(const void *scalars, size_t count);

/* The first `wide` windows have `width` bits and the others one less, so that none is left with
 * only a few, which would crowd its points into a few buckets. */
typedef struct {
    unsigned count, width, wide;
} wz_windows;

enum { WZ_MAX_WINDOW_SUMS = 384, WZ_MAX_SHARED_SUMS = 4 };

/* One sum under way. It is large, and must stay where it is until its result has been taken. */
typedef struct {
    const wz_gpu_bases *bases;
    wz_windows windows;
    uint64_t ticket;
    uint64_t window_sums[WZ_MAX_WINDOW_SUMS * sizeof(wz_point) / sizeof(uint64_t)];
} wz_gpu_msm;

/* Start compiling what sums in this group need. */
void wz_gpu_msm_prepare(wz_gpu *gpu, const wz_group *g);

/* Queue up to WZ_MAX_SHARED_SUMS sums of the same scalars; the caller has set their bases. */
void wz_gpu_msm_queue(wz_gpu *gpu, wz_gpu_msm *sums, size_t count, const wz_gpu_scalars *scalars);

/* Wait for one sum and no later work, and combine its windows. */
wezk_status wz_gpu_msm_result(wz_gpu *gpu, wz_point *out, wz_gpu_msm *sum);

#endif
