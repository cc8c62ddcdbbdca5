/* The A and B matrices on the GPU. These calls queue work, as in gpu/gpu.h. */
#ifndef WZ_GROTH16_GPU_MATRIX_H
#define WZ_GROTH16_GPU_MATRIX_H

#include "gpu/workspace.h"
#include "groth16/engine.h"

typedef struct {
    uint32_t first, last;
} wz_row_range;

/* On the device, each slice of the terms is sorted by row. */
typedef struct {
    const wz_key_parts *parts;
    wz_workspace *workspace;
    wz_workspace_layout layout;
    size_t slice_count;
    wz_array terms;     /* the slices that stay; the others are read again for each product */
    wz_row_range *rows; /* that each slice touches */
} wz_gpu_matrix;

static inline bool wz_gpu_matrix_streams(const wz_gpu_matrix *matrix, size_t slice)
{
    return slice >= matrix->terms.slice_count;
}

/* Start compiling what the products need. */
void wz_gpu_matrix_prepare(wz_gpu *gpu, const wz_field *f);

/* The log of the terms in a slice, where no budget asks for fewer. */
unsigned wz_gpu_matrix_slice_log(const wz_gpu *gpu);

wz_shape wz_terms_shape(const wz_key_parts *parts, unsigned slice_log);

/* The working memory for products with terms of this shape, if the last `streamed` slices are not
 * on the device. It is of the sums' kind, since the two take turns. */
wz_workspace_layout wz_gpu_matrix_layout(wz_shape terms, uint64_t streamed);

/* Check the key's terms, and upload all but the last `streamed` slices. `matrix` starts zeroed, and
 * the workspace outlives it. */
wezk_status wz_gpu_matrix_load(wezk_context *ctx, wz_workspace *workspace, wz_gpu_matrix *matrix,
                               const wz_key_parts *parts, unsigned slice_log, uint64_t streamed);
void wz_gpu_matrix_free(wz_gpu *gpu, wz_gpu_matrix *matrix);

/* Add A w to `a` and B w to `b`, for the terms of one slice. */
wezk_status wz_gpu_matrix_apply(wezk_context *ctx, wz_gpu_matrix *matrix, size_t slice,
                                const wz_array *a, const wz_array *b, const wz_array *witness);

/* Those rows hold their values times this field element. */
wz_scalar wz_gpu_matrix_scale(const wz_gpu *gpu, const wz_field *f);

#endif
