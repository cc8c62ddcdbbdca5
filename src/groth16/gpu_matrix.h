/* The A and B matrices on the GPU. These calls queue work, as in gpu/gpu.h. */
#ifndef WZ_GROTH16_GPU_MATRIX_H
#define WZ_GROTH16_GPU_MATRIX_H

#include "gpu/array.h"
#include "groth16/engine.h"

typedef struct {
    uint32_t first, last;
} wz_row_range;

/* Each slice of the terms is sorted by row. */
typedef struct {
    const wz_field *field;
    wz_array terms;
    wz_row_range *rows; /* that each slice touches */
} wz_gpu_matrix;

/* Start compiling what the products need. */
void wz_gpu_matrix_prepare(wz_gpu *gpu, const wz_field *f);

/* Check and upload the key's terms. `matrix` starts zeroed. */
wezk_status wz_gpu_matrix_load(wezk_context *ctx, wz_gpu_matrix *matrix, const wz_key_parts *parts);
void wz_gpu_matrix_free(wz_gpu *gpu, wz_gpu_matrix *matrix);

/* Add A w to `a` and B w to `b`. Returns the field element by which those values are scaled. */
wz_scalar wz_gpu_matrix_apply(wz_gpu *gpu, const wz_gpu_matrix *matrix, const wz_array *a,
                              const wz_array *b, const wz_array *witness);

#endif
