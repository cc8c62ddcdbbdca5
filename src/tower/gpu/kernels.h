/* The kernels of the operations on arrays. */
#ifndef WZ_TOWER_GPU_KERNELS_H
#define WZ_TOWER_GPU_KERNELS_H

#include "tower/tower.h"

/* The uniform of array.wgsl and count.wgsl. */
typedef struct {
    uint32_t last, last_bits, last_kept, mask;
    uint32_t exponent[4], exponent_bits;
} wz_tower_params;

wz_kernel *wz_tower_kernel(wz_gpu *gpu, wz_tower_op op, wezk_tower tower);

/* How many words of each array a workgroup of that kernel takes. */
uint32_t wz_tower_group_words(wz_tower_op op, wezk_tower tower);

/* Compile a `main` that may use names.wgsl. */
wezk_status wz_tower_compile(wz_gpu *gpu, wz_kernel **kernel, const wz_shader *shader,
                             wezk_tower_basis basis);

void wz_tower_list_kernels(wz_catalogue *catalogue);

#endif
