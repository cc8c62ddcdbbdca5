/* The kernels of the GPU engine. */
#ifndef WZ_POINTS_GPU_KERNELS_H
#define WZ_POINTS_GPU_KERNELS_H

#include "curve/kernel.h"

typedef enum {
    WZ_CONVERT,
    WZ_MULTIPLY,
    WZ_BUTTERFLIES,
    WZ_SUBGROUP,
    WZ_SOLVE,
    WZ_POINTS_KERNELS
} wz_points_kernel;

/* A dispatch of so many invocations, with its cost, but with no parameters or bindings yet. */
wz_dispatch wz_points_dispatch(wz_gpu *gpu, wz_points_kernel which, const wz_group *g,
                               size_t invocations);

#endif
