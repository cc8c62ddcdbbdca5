/* Bases that stay on the device. */
#include "base/bits.h"
#include "base/memory.h"
#include "msm/gpu.h"
#include "msm/gpu_kernels.h"

unsigned wz_msm_slice_log(const wz_gpu *gpu)
{
    /* The largest point takes 192 bytes, and the sort 8 for each window. Past 2^20 points a slice's
     * scalars and entries no longer fit a cache, and sorting slows down. */
    return wz_gpu_slice_log(gpu, 256, 20);
}

static size_t note_words(const wz_gpu_bases *bases)
{
    return bases->notes.shape.item_bytes / sizeof(uint32_t);
}

wezk_status wz_gpu_bases_load(wezk_context *ctx, wz_gpu_bases *bases, const wz_group *g,
                              const wz_source *points, bool plain, unsigned slice_log)
{
    wz_gpu *gpu = ctx->gpu;
    const wz_target *target = wz_gpu_target(gpu);
    wz_kernel *kernel = wz_group_kernel(gpu, &wz_msm_import, g);

    wz_shape shape = {points->length / wz_affine_bytes(g), wz_affine_bytes(g), slice_log};
    uint64_t slice = wz_min(shape.count, wz_pow2(slice_log));
    wz_shape notes = {wz_div_up(shape.count, wz_pow2(slice_log)), 4 + 4 * wz_div_up(slice, 32), 0};
    bases->group = g;
    bases->host_notes = wz_alloc(notes.count, notes.item_bytes);
    if (!bases->host_notes) return wz_out_of_memory(&ctx->error, "the bases");
    bases->points = wz_array_alloc(gpu, shape, "bases");
    bases->notes = wz_array_alloc(gpu, notes, "notes on bases");
    wz_array_upload(gpu, &bases->points, points);

    /* A coordinate x arrives as x * R or as x, and must become x * radix. */
    struct {
        uint32_t count, padding[3];
        wz_fe factor;
    } params = {0};
    wz_device_radix(target, g->fq, params.factor.limb);
    if (!plain) wz_fe_to_plain(g->fq, params.factor.limb, params.factor.limb);
    wz_to_device(target, g->fq, params.factor.limb, params.factor.limb);

    for (size_t i = 0; i < bases->points.slice_count; i++) {
        wz_span span = bases->points.slices[i];
        params.count = (uint32_t)(span.length / shape.item_bytes);
        wz_gpu_run(gpu, kernel, wz_div_up(params.count, wz_field_workgroup(target)),
                   WZ_PARAMS(params), {span, wz_array_part(&bases->notes, i, 1)},
                   wz_group_cost(target, g, 5 * wz_field_workgroup(target)));
    }
    wz_array_download(gpu, bases->host_notes, &bases->notes);
    return WEZK_OK;
}

uint64_t wz_gpu_bases_review(wz_gpu_bases *bases)
{
    bases->finite = 0;
    for (uint64_t slice = 0; slice < bases->notes.shape.count; slice++) {
        const uint32_t *notes = bases->host_notes + slice * note_words(bases);
        if (notes[0]) return (slice << bases->points.shape.slice_log) + ~notes[0];
        for (size_t i = 1; i < note_words(bases); i++)
            bases->finite += (unsigned)__builtin_popcount(notes[i]);
    }
    return bases->points.shape.count;
}

void wz_gpu_bases_free(wz_gpu *gpu, wz_gpu_bases *bases)
{
    wz_array_free(gpu, &bases->points);
    wz_array_free(gpu, &bases->notes);
    wz_free(bases->host_notes);
    *bases = (wz_gpu_bases){0};
}

/* An infinite base costs as much as any other once it is in the sorted list, since its neighbours
 * keep the lanes beside it busy. A sort costs about an eighth of a G2 sum. */
bool wz_gpu_bases_sparse(const wz_gpu_bases *bases)
{
    return bases->finite < bases->points.shape.count / 8 * 7;
}

bool wz_gpu_bases_share_sort(const wz_gpu_bases *a, const wz_gpu_bases *b)
{
    if (!wz_gpu_bases_sparse(a) && !wz_gpu_bases_sparse(b)) return true;
    return a->finite == b->finite && a->points.shape.count == b->points.shape.count &&
           memcmp(a->host_notes, b->host_notes, a->notes.shape.count * a->notes.shape.item_bytes) ==
               0;
}
