/* Bases on the device: all at once, or some of them a slice at a time. */
#include "base/bits.h"
#include "base/memory.h"
#include "msm/gpu/kernels.h"
#include "msm/gpu/sum.h"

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

static wz_shape notes_shape(uint64_t count, unsigned slice_log)
{
    uint64_t slice = wz_min(count, wz_pow2(slice_log));
    return (wz_shape){wz_div_up(count, wz_pow2(slice_log)), 4 + 4 * wz_div_up(slice, 32), 0};
}

uint64_t wz_gpu_bases_overhead(uint64_t count, unsigned slice_log)
{
    wz_shape notes = notes_shape(count, slice_log);
    return notes.count * notes.item_bytes;
}

static void import(wz_gpu *gpu, const wz_gpu_bases *bases, wz_span points, uint64_t slice)
{
    const wz_target *target = wz_gpu_target(gpu);
    const wz_group *g = bases->group;
    struct {
        uint32_t count, padding[3];
        wz_fe factor;
    } params = {(uint32_t)(points.length / wz_affine_bytes(g)), .factor = bases->factor};
    wz_gpu_run(gpu, wz_group_kernel(gpu, &wz_msm_import, g),
               wz_div_up(params.count, wz_field_workgroup(target)), WZ_PARAMS(params),
               {points, wz_array_part(&bases->notes, slice, 1)},
               wz_group_cost(target, g, 5 * wz_field_workgroup(target)));
}

wz_span wz_gpu_bases_slice(wz_gpu *gpu, const wz_gpu_bases *bases, uint64_t slice)
{
    if (slice < bases->points.slice_count) return bases->points.slices[slice];
    size_t point = wz_affine_bytes(bases->group);
    uint64_t step = (uint64_t)point << bases->points.shape.slice_log;
    wz_source part = wz_source_part(&bases->source, slice * step,
                                    wz_min(step, bases->source.length - slice * step));
    wz_span span = wz_gpu_scratch(gpu, part.length, WZ_STREAMED, 0);
    wz_gpu_upload(gpu, span, &part, point);
    import(gpu, bases, span, slice);
    return span;
}

wezk_status wz_gpu_bases_load(wezk_context *ctx, wz_gpu_bases *bases, const wz_group *g,
                              const wz_source *points, wz_bases_layout layout)
{
    wz_gpu *gpu = ctx->gpu;
    *bases = (wz_gpu_bases){g, points->length / wz_affine_bytes(g), .source = *points};
    wz_shape notes = notes_shape(bases->count, layout.slice_log);
    wz_shape kept = {wz_min(bases->count, (notes.count - layout.streamed) << layout.slice_log),
                     wz_affine_bytes(g), layout.slice_log};
    bases->host_notes = wz_alloc(notes.count, notes.item_bytes);
    if (!bases->host_notes) return wz_out_of_memory(&ctx->error, "the bases");
    bases->points = wz_array_alloc(gpu, kept, "bases");
    bases->notes = wz_array_alloc(gpu, notes, "notes on bases");
    wz_array_upload(gpu, &bases->points, points);

    /* A coordinate x arrives as x * R or as x, and must become x * radix. */
    uint64_t *factor = bases->factor.limb;
    wz_device_radix(wz_gpu_target(gpu), g->fq, factor);
    if (!layout.plain) wz_fe_to_plain(g->fq, factor, factor);
    wz_to_device(wz_gpu_target(gpu), g->fq, factor, factor);

    for (uint64_t slice = 0; slice < notes.count && !wz_gpu_failed(gpu); slice++) {
        wz_span span = wz_gpu_bases_slice(gpu, bases, slice);
        if (slice < bases->points.slice_count) import(gpu, bases, span, slice);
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
    return bases->count;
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
    return bases->finite < bases->count / 8 * 7;
}

bool wz_gpu_bases_share_sort(const wz_gpu_bases *a, const wz_gpu_bases *b)
{
    if (!wz_gpu_bases_sparse(a) && !wz_gpu_bases_sparse(b)) return true;
    return a->finite == b->finite && a->count == b->count &&
           memcmp(a->host_notes, b->host_notes, a->notes.shape.count * a->notes.shape.item_bytes) ==
               0;
}
