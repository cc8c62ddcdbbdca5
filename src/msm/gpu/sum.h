/* MSM on the GPU. These calls queue work, as in gpu/gpu.h. */
#ifndef WZ_MSM_GPU_SUM_H
#define WZ_MSM_GPU_SUM_H

#include "gpu/array.h"
#include "msm/gpu/plan.h"
#include "msm/msm.h"

/* ---- Bases ---- */

/* The scratch buffer that every streamed slice passes through. */
#define WZ_STREAMED "a streamed slice"

typedef struct {
    unsigned slice_log;
    uint64_t streamed; /* slices at the end that do not stay, but are read again for each sum */
    bool plain;        /* the points are not in the host's Montgomery form */
} wz_bases_layout;

typedef struct {
    const wz_group *group;
    uint64_t count, finite;
    wz_array points;  /* those that stay on the device */
    wz_source source; /* for the others */
    wz_fe factor;     /* that takes a coordinate from the source's form to the device's */
    /* For each slice, what import.wgsl noted: on the device, and a copy. */
    wz_array notes;
    uint32_t *host_notes;
} wz_gpu_bases;

/* The slices of all bases, whatever their group, so that they can share a sort. */
unsigned wz_msm_slice_log(const wz_gpu *gpu);

/* Upload and check packed affine points. `bases` starts zeroed. */
wezk_status wz_gpu_bases_load(wezk_context *ctx, wz_gpu_bases *bases, const wz_group *g,
                              const wz_source *points, wz_bases_layout layout);

/* The memory that `count` bases take besides the points themselves. */
uint64_t wz_gpu_bases_overhead(uint64_t count, unsigned slice_log);

/* A slice of the points. One that is streamed lasts until the next is asked for. */
wz_span wz_gpu_bases_slice(wz_gpu *gpu, const wz_gpu_bases *bases, uint64_t slice);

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

/* For sums that keep to a budget, and so may take long. */
typedef struct {
    wz_msm_limits limits;
    bool (*proceed)(void *user); /* asked before each streamed slice; false abandons the sums */
    void *user;
} wz_msm_rules;

/* One sum under way. It is large, and must stay where it is until its result has been taken. */
typedef struct {
    const wz_gpu_bases *bases;
    const wz_msm_rules *rules; /* optional, and the same for sums that are queued together */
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
