/* Multiples of the generator on the GPU. */
#include "base/bits.h"
#include "base/memory.h"
#include "msm/gpu/bases.h"
#include "msm/gpu/kernels.h"

enum { PLACES = 32, DIGITS = 256, TABLE_LOG = 13, TABLE_SIZE = PLACES * DIGITS };

static void table_scalars(const wz_field *fr, wz_scalar *scalars)
{
    wz_scalar unit = {{1}};
    for (size_t place = 0; place < PLACES; place++) {
        wz_scalar multiple = {{0}};
        for (size_t digit = 0; digit < DIGITS; digit++) {
            scalars[place * DIGITS + digit] = multiple;
            wz_fe_add(fr, multiple.limb, multiple.limb, unit.limb);
        }
        unit = multiple;
    }
}

static wezk_status load_table(wezk_context *ctx, wz_gpu_bases *table, const wz_group *g)
{
    wz_scalar *scalars = wz_alloc(TABLE_SIZE, sizeof *scalars);
    uint64_t *points = wz_alloc(TABLE_SIZE, wz_affine_bytes(g));
    wezk_status status = WEZK_OK;
    if (!scalars || !points) status = wz_out_of_memory(&ctx->error, "a table of points");
    if (status == WEZK_OK) {
        table_scalars(g->fr, scalars);
        status = wz_fixed_base_cpu(ctx, g, points, scalars, TABLE_SIZE);
    }
    if (status == WEZK_OK) {
        wz_bases_request request = {.group = g,
                                    .points =
                                        wz_source_memory(points, TABLE_SIZE * wz_affine_bytes(g)),
                                    .slice_log = TABLE_LOG};
        status = wz_gpu_bases_load(ctx, NULL, table, &request);
    }
    wz_free(points);
    wz_free(scalars);
    return status;
}

wezk_status wz_fixed_base_gpu(wezk_context *ctx, const wz_group *g, uint64_t *points,
                              const wz_scalar *scalars, size_t count)
{
    if (count == 0) return WEZK_OK;
    wz_gpu *gpu = ctx->gpu;
    const wz_target *target = wz_gpu_target(gpu);
    wz_kernel *kernel = wz_group_kernel(gpu, &wz_msm_fixed, g);
    wz_gpu_bases table = {0};
    wezk_status status = load_table(ctx, &table, g);

    size_t step = wz_min(count, wz_pow2(wz_gpu_slice_log(gpu, wz_affine_bytes(g), 18)));
    wz_span in = wz_gpu_alloc(gpu, step * sizeof *scalars, "scalars");
    wz_span out = wz_gpu_alloc(gpu, step * wz_affine_bytes(g), "multiples");
    uint64_t cost =
        wz_group_cost(target, g, WZ_MIXED_ADDITION_PRODUCTS * PLACES + 2 * g->fq->bits) *
        wz_field_workgroup(target);
    for (size_t first = 0; first < count && status == WEZK_OK; first += step) {
        uint32_t part = (uint32_t)wz_min(step, count - first);
        wz_gpu_write(gpu, in, scalars + first, part * sizeof *scalars);
        wz_gpu_run(gpu, kernel, wz_div_up(part, wz_field_workgroup(target)), WZ_PARAMS(part),
                   {in, wz_array_part(&table.points, 0, TABLE_SIZE), out}, cost);
        wz_gpu_download(gpu, points + first * wz_affine_words(g), part * wz_affine_bytes(g), out);
    }
    wz_gpu_free(gpu, &in);
    wz_gpu_free(gpu, &out);
    status = wz_gpu_finish(gpu, status);
    wz_gpu_bases_free(gpu, &table);
    return status;
}
