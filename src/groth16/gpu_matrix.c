#include "groth16/gpu_matrix.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "base/bits.h"
#include "base/memory.h"
#include "field/kernel.h"
#include "gpu/runs.h"
#include "wgsl.h"

enum { SHARE = 8, FAN_IN = 16, MAX_SLICE_LOG = 23 };

static const wz_recipe multiply = {{"groth16-terms", wz_wgsl_groth16_terms},
                                   1,
                                   .includes = {wz_wgsl_gpu_runs, wz_wgsl_groth16_rows}};
static const wz_recipe merge = {
    {"groth16-merge", wz_wgsl_gpu_merge}, 0, .includes = {wz_wgsl_gpu_runs, wz_wgsl_groth16_rows}};

void wz_groth16_list_kernels(wz_catalogue *catalogue)
{
    const wz_curve *curve;
    for (wezk_curve id = WEZK_BN254; (curve = wz_curve_find(id)); id++) {
        wz_field_list_kernel(catalogue, &multiply, curve->fr);
        wz_field_list_kernel(catalogue, &merge, curve->fr);
    }
}

void wz_gpu_matrix_prepare(wz_gpu *gpu, const wz_field *f)
{
    wz_field_kernel(gpu, &multiply, f);
    wz_field_kernel(gpu, &merge, f);
}

static int compare_terms(const void *left, const void *right)
{
    const wz_term *a = left, *b = right;
    if (a->row != b->row) return a->row < b->row ? -1 : 1;
    return (a->matrix > b->matrix) - (a->matrix < b->matrix);
}

/* A slice of the terms, checked as it is read. */
typedef struct {
    const wz_key_parts *parts;
    uint64_t first, count;
    wz_row_range *rows;
    atomic_bool *unsorted;
} slice_reader;

static wezk_status read_terms(const wz_source *source, wz_error *error, void *out, uint64_t offset,
                              size_t length)
{
    /* Staging memory cannot be read back, so the terms stop here first, with the one before. */
    const slice_reader *slice = source->state;
    size_t lead = offset > 0, count = length / sizeof(wz_term) + lead;
    uint64_t at = offset / sizeof(wz_term) - lead, first = slice->first + at;
    wz_term *terms = wz_resize(NULL, count, sizeof *terms);
    if (!terms) return wz_out_of_memory(error, "the matrices");

    wezk_status status = wz_source_read(&slice->parts->terms, error, terms, first * sizeof *terms,
                                        count * sizeof *terms);
    if (status == WEZK_OK) status = wz_check_terms(error, slice->parts, terms, first, count);
    if (status == WEZK_OK) {
        bool sorted = true;
        for (size_t i = 1; i < count; i++) sorted &= compare_terms(&terms[i - 1], &terms[i]) <= 0;
        if (!sorted) atomic_store(slice->unsorted, true);
        if (offset == 0) slice->rows->first = terms[0].row;
        if (at + count == slice->count) slice->rows->last = terms[count - 1].row;
        memcpy(out, terms + lead, length);
    }
    wz_free(terms);
    return status;
}

/* No known tool writes terms out of order, but the format allows it. */
static wezk_status upload_sorted(wezk_context *ctx, wz_span span, wz_row_range *rows,
                                 const wz_source *checked)
{
    size_t count = (size_t)(checked->length / sizeof(wz_term));
    wz_term *terms = wz_alloc(count, sizeof *terms);
    if (!terms) return wz_out_of_memory(&ctx->error, "sorting the matrices");
    wezk_status status = wz_source_read(checked, &ctx->error, terms, 0, count * sizeof *terms);
    if (status == WEZK_OK) {
        qsort(terms, count, sizeof *terms, compare_terms);
        *rows = (wz_row_range){terms[0].row, terms[count - 1].row};
        wz_gpu_write(ctx->gpu, span, terms, count * sizeof *terms);
    }
    wz_free(terms);
    return status;
}

wezk_status wz_gpu_matrix_load(wezk_context *ctx, wz_gpu_matrix *matrix, const wz_key_parts *parts)
{
    wz_gpu *gpu = ctx->gpu;
    wz_shape shape = {parts->terms.length / sizeof(wz_term), sizeof(wz_term),
                      wz_gpu_slice_log(gpu, sizeof(wz_term), MAX_SLICE_LOG)};
    matrix->field = parts->curve->fr;
    matrix->terms = wz_array_alloc(gpu, shape, "the matrices");
    matrix->rows = wz_alloc(matrix->terms.slice_count, sizeof *matrix->rows);
    if (!matrix->rows) return wz_out_of_memory(&ctx->error, "the matrices");

    wezk_status status = WEZK_OK;
    for (size_t i = 0; i < matrix->terms.slice_count && status == WEZK_OK; i++) {
        wz_span span = matrix->terms.slices[i];
        atomic_bool unsorted = false;
        slice_reader slice = {parts, (uint64_t)i << shape.slice_log, span.length / sizeof(wz_term),
                              &matrix->rows[i], &unsorted};
        wz_source checked = {read_terms, &slice, 0, span.length, parts->terms.concurrent};
        wz_gpu_upload(gpu, span, &checked, sizeof(wz_term));
        if (unsorted && !wz_gpu_failed(gpu))
            status = upload_sorted(ctx, span, slice.rows, &checked);
    }
    return status;
}

void wz_gpu_matrix_free(wz_gpu *gpu, wz_gpu_matrix *matrix)
{
    wz_array_free(gpu, &matrix->terms);
    wz_free(matrix->rows);
    *matrix = (wz_gpu_matrix){0};
}

wz_scalar wz_gpu_matrix_apply(wz_gpu *gpu, const wz_gpu_matrix *matrix, const wz_array *a,
                              const wz_array *b, const wz_array *witness)
{
    const wz_target *target = wz_gpu_target(gpu);
    const wz_field *f = matrix->field;
    wz_merge merging = {wz_field_kernel(gpu, &merge, f), sizeof(wz_scalar),
                        wz_field_workgroup(target), FAN_IN};
    unsigned row_log = a->shape.slice_log;

    for (size_t i = 0; i < matrix->terms.slice_count; i++) {
        wz_span terms = matrix->terms.slices[i];
        uint32_t count = (uint32_t)(terms.length / sizeof(wz_term));
        struct {
            wz_runs runs;
            uint32_t first_row, first_wire;
        } params = {{(uint32_t)wz_div_up(count, SHARE), count}};
        wz_row_range rows = matrix->rows[i];
        for (uint32_t row = rows.first >> row_log; row <= rows.last >> row_log; row++) {
            for (uint32_t wire = 0; wire < witness->slice_count; wire++) {
                params.first_row = row << row_log;
                params.first_wire = wire << witness->shape.slice_log;
                wz_dispatch first = {
                    wz_field_kernel(gpu, &multiply, f),
                    wz_div_up(params.runs.threads, merging.workgroup),
                    WZ_PARAMS(params),
                    {[2] = a->slices[row], b->slices[row], terms, witness->slices[wire]}};
                wz_gpu_sum_runs(gpu, first, &merging);
            }
        }
    }

    /* Coefficients carry R^2, and the kernel's product divides by its own radix. */
    wz_scalar scale;
    wz_device_radix(target, f, scale.limb);
    wz_fe_invert(f, scale.limb, scale.limb);
    wz_fe_mul(f, scale.limb, scale.limb, f->r_squared);
    wz_fe_mul(f, scale.limb, scale.limb, f->r_squared);
    return scale;
}
