#include "groth16/gpu/matrix.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "base/bits.h"
#include "base/memory.h"
#include "field/kernel.h"
#include "msm/gpu/layout.h"
#include "wgsl.h"

enum { QUOTA = 8 /* terms for each invocation */, MAX_SLICE_LOG = 23 };

static const wz_recipe multiply = {
    .shader = {.name = "groth16-terms", .source = wz_wgsl_groth16_gpu_terms},
    .products = 1,
    .includes = {wz_wgsl_segmented_sum, wz_wgsl_segmented_leftovers, wz_wgsl_groth16_gpu_rows}};
static const wz_recipe merge = {
    .shader = {.name = "groth16-merge", .source = wz_wgsl_groth16_gpu_merge},
    .includes = {wz_wgsl_segmented_merge, wz_wgsl_segmented_leftovers, wz_wgsl_groth16_gpu_rows}};

void wz_groth16_list_kernels(wz_catalogue *catalogue)
{
    for (size_t c = 0; wz_curves[c]; c++) {
        const wz_curve *curve = wz_curves[c];
        wz_field_list_kernel(catalogue, &multiply, curve->fr);
        wz_field_list_kernel(catalogue, &merge, curve->fr);
    }
}

void wz_gpu_matrix_prepare(wz_gpu *gpu, const wz_field *f)
{
    wz_field_kernel(gpu, &multiply, f);
    wz_field_kernel(gpu, &merge, f);
}

unsigned wz_gpu_matrix_slice_log(const wz_gpu *gpu)
{
    return wz_gpu_slice_log(gpu, sizeof(wz_term), MAX_SLICE_LOG);
}

wz_shape wz_terms_shape(const wz_key_parts *parts, unsigned slice_log)
{
    return (wz_shape){.count = parts->terms.length / sizeof(wz_term),
                      .item_bytes = sizeof(wz_term),
                      .slice_log = slice_log};
}

wz_workspace_layout wz_gpu_matrix_layout(wz_shape terms, uint64_t streamed)
{
    uint64_t threads = wz_div_up(wz_shape_slice_bytes(terms) / sizeof(wz_term), QUOTA);
    wz_workspace_layout layout =
        wz_stream_layout(wz_shape_drop_first(terms, wz_shape_slices(terms) - streamed));
    wz_layout_cover(&layout, wz_segmented_layout(0, threads, sizeof(wz_scalar)));
    return layout;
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
    /* Staging memory is too slow to read back, so the terms are checked in a copy. That starts one
     * term early, so that the order is checked between pieces too. */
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

static uint64_t terms_in_slice(const wz_gpu_matrix *matrix, size_t index)
{
    uint64_t step = wz_pow2(matrix->terms.shape.slice_log);
    return wz_min(step, matrix->parts->terms.length / sizeof(wz_term) - index * step);
}

static wezk_status upload_slice(wezk_context *ctx, wz_span span, wz_gpu_matrix *matrix,
                                size_t index)
{
    const wz_key_parts *parts = matrix->parts;
    uint64_t count = terms_in_slice(matrix, index);
    atomic_bool unsorted = false;
    slice_reader slice = {.parts = parts,
                          .first = (uint64_t)index << matrix->terms.shape.slice_log,
                          .count = count,
                          .rows = &matrix->rows[index],
                          .unsorted = &unsorted};
    wz_source checked = {.read = read_terms,
                         .state = &slice,
                         .length = count * sizeof(wz_term),
                         .concurrent = parts->terms.concurrent};
    wz_gpu_upload(ctx->gpu, span, &checked, sizeof(wz_term));
    if (!unsorted || wz_gpu_failed(ctx->gpu)) return WEZK_OK;
    return upload_sorted(ctx, span, slice.rows, &checked);
}

static wz_span room_for_slice(const wz_gpu_matrix *matrix, size_t index)
{
    if (!wz_gpu_matrix_streams(matrix, index)) return matrix->terms.slices[index];
    return wz_span_part(wz_workspace_span(matrix->workspace, WZ_PART_STREAMED), 0,
                        terms_in_slice(matrix, index) * sizeof(wz_term));
}

wezk_status wz_gpu_matrix_load(wezk_context *ctx, wz_workspace *workspace, wz_gpu_matrix *matrix,
                               const wz_key_parts *parts, unsigned slice_log, uint64_t streamed)
{
    wz_shape all = wz_terms_shape(parts, slice_log);
    *matrix = (wz_gpu_matrix){.parts = parts,
                              .workspace = workspace,
                              .layout = wz_gpu_matrix_layout(all, streamed),
                              .slice_count = (size_t)wz_shape_slices(all)};
    matrix->terms = wz_array_alloc(ctx->gpu, wz_shape_drop_last(all, streamed), "the matrices");
    if (streamed) wz_workspace_fit(ctx->gpu, workspace, matrix->layout);
    matrix->rows = wz_alloc(matrix->slice_count, sizeof *matrix->rows);
    if (!matrix->rows) return wz_out_of_memory(&ctx->error, "the matrices");

    wezk_status status = WEZK_OK;
    for (size_t i = 0; i < matrix->slice_count && status == WEZK_OK && !wz_gpu_failed(ctx->gpu);
         i++)
        status = upload_slice(ctx, room_for_slice(matrix, i), matrix, i);
    return status;
}

void wz_gpu_matrix_free(wz_gpu *gpu, wz_gpu_matrix *matrix)
{
    wz_array_free(gpu, &matrix->terms);
    wz_free(matrix->rows);
    *matrix = (wz_gpu_matrix){0};
}

wezk_status wz_gpu_matrix_apply(wezk_context *ctx, wz_gpu_matrix *matrix, size_t slice,
                                const wz_array *a, const wz_array *b, const wz_array *witness)
{
    wz_gpu *gpu = ctx->gpu;
    wz_workspace_fit(gpu, matrix->workspace, matrix->layout);
    wz_span terms = room_for_slice(matrix, slice);
    wezk_status status =
        wz_gpu_matrix_streams(matrix, slice) ? upload_slice(ctx, terms, matrix, slice) : WEZK_OK;
    if (status != WEZK_OK || wz_gpu_failed(gpu)) return status;

    const wz_field *f = matrix->parts->curve->fr;
    unsigned workgroup = wz_field_workgroup(wz_gpu_target(gpu));
    uint32_t count = (uint32_t)(terms.length / sizeof(wz_term));
    struct {
        uint32_t threads, count, first_row, first_wire;
    } params = {.threads = (uint32_t)wz_div_up(count, QUOTA), .count = count};
    wz_segmented_sum sum = {
        .add = {.kernel = wz_field_kernel(gpu, &multiply, f),
                .groups = wz_div_up(params.threads, workgroup),
                .params = WZ_PARAMS(params)},
        .threads = params.threads,
        .merge = wz_field_kernel(gpu, &merge, f),
    };
    /* One pass for each slice of the rows that these terms touch, and each slice of the witness. */
    wz_row_range rows = matrix->rows[slice];
    unsigned row_log = a->shape.slice_log;
    for (uint32_t row = rows.first >> row_log; row <= rows.last >> row_log; row++) {
        for (uint32_t wire = 0; wire < witness->slice_count; wire++) {
            params.first_row = row << row_log;
            params.first_wire = wire << witness->shape.slice_log;
            wz_span bound[WZ_MAX_BINDINGS] = {
                [2] = a->slices[row], b->slices[row], terms, witness->slices[wire]};
            memcpy(sum.add.bindings, bound, sizeof bound);
            wz_segmented_queue(gpu, matrix->workspace, sum);
        }
    }
    return WEZK_OK;
}

/* Coefficients carry R^2, and the kernel's product divides by its own radix. */
wz_scalar wz_gpu_matrix_scale(const wz_gpu *gpu, const wz_field *f)
{
    wz_scalar scale;
    wz_device_radix(wz_field_target(gpu, f), f, scale.limb);
    wz_fe_invert(f, scale.limb, scale.limb);
    wz_fe_mul(f, scale.limb, scale.limb, f->r_squared);
    wz_fe_mul(f, scale.limb, scale.limb, f->r_squared);
    return scale;
}
