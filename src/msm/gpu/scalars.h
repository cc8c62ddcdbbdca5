/* The scalars of sums on the GPU, and how they reach the sort. */
#ifndef WZ_MSM_GPU_SCALARS_H
#define WZ_MSM_GPU_SCALARS_H

#include "msm/gpu/steps.h"

/* Plain scalars below 2^bits. Bit 255, if set, negates the rest. */
typedef struct {
    const wz_array *array;   /* on the device, in slices no shorter than the bases' */
    const wz_source *source; /* or else on the host */
    uint64_t count;          /* at most the number of bases */
    unsigned bits;
    double density; /* their mean length over `bits`: a hint for choosing the windows */
    bool unreduced; /* the array may hold any 256-bit integers, to be taken modulo r */
    uint64_t first; /* where in the array they start, unless they are unreduced */
} wz_gpu_scalars;

/* The density of `count` scalars in host memory, from a sample. */
double wz_scalar_density(const void *scalars, size_t count);

/* Whether a sort can read these scalars where they are. */
static inline bool wz_bound_in_place(const wz_gpu_scalars *scalars)
{
    return scalars->array && !scalars->first && !scalars->unreduced;
}

/* The terms that are sorted at one time, which lie in one slice. */
typedef struct {
    uint64_t first, count;
    uint64_t prefetched; /* bytes of their scalars */
} wz_portion;

/* Queue what it takes to bind a portion's scalars. They last until the next are asked for. */
wz_span wz_bring_scalars(const wz_msm_steps *s, const wz_gpu_scalars *scalars, wz_portion p);

/* Just after a sort: start on the next portion, if it is on the host, as wz_gpu_prefetch does. */
void wz_prefetch_scalars(const wz_msm_steps *s, const wz_gpu_scalars *scalars, wz_portion *p);

#endif
