/* The operations on arrays, and their kernels. */
#ifndef WZ_TOWER_KERNELS_H
#define WZ_TOWER_KERNELS_H

#include <wezk/tower.h>

#include "gpu/gpu.h"

typedef enum {
    WZ_TOWER_COPY,
    WZ_TOWER_XOR,
    WZ_TOWER_AND,
    WZ_TOWER_NOT,
    WZ_TOWER_POPCOUNT,
    WZ_TOWER_INNER_PRODUCT,
    WZ_TOWER_MAP, /* This and those after it work on elements; those before, on bits. */
    WZ_TOWER_MUL,
    WZ_TOWER_INVERT,
    WZ_TOWER_POW
} wz_tower_op;

static inline unsigned wz_tower_operands(wz_tower_op op)
{
    bool two = op == WZ_TOWER_XOR || op == WZ_TOWER_AND || op == WZ_TOWER_INNER_PRODUCT ||
               op == WZ_TOWER_MUL;
    return two ? 2 : 1;
}

static inline bool wz_tower_counts(wz_tower_op op)
{
    return op == WZ_TOWER_POPCOUNT || op == WZ_TOWER_INNER_PRODUCT;
}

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
