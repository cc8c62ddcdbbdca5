#include "msm/gpu/bases.h"

#include "base/memory.h"
#include "msm/gpu/kernels.h"

unsigned wz_msm_slice_log(const wz_gpu *gpu)
{
    /* The largest point takes 192 bytes, and the sort 8 for each window. Past 2^20 points a slice's
     * scalars and entries no longer fit a cache, and sorting slows down. */
    return wz_gpu_slice_log(gpu, 256, 20);
}

static size_t report_words(const wz_gpu_bases *bases)
{
    return bases->reports.shape.item_bytes / sizeof(uint32_t);
}

wz_shape wz_bases_shape(const wz_group *g, uint64_t count, unsigned slice_log)
{
    return (wz_shape){.count = count, .item_bytes = wz_affine_bytes(g), .slice_log = slice_log};
}

/* A report is a word and then a bit for each point, and has a buffer to itself. */
wz_shape wz_reports_shape(wz_shape points)
{
    uint64_t bits = wz_min(points.count, wz_pow2(points.slice_log));
    return (wz_shape){.count = wz_shape_slices(points),
                      .item_bytes = (1 + wz_div_up(bits, 32)) * sizeof(uint32_t)};
}

static void import(wz_gpu *gpu, const wz_gpu_bases *bases, wz_span points, uint64_t slice)
{
    const wz_target *target = wz_gpu_target(gpu);
    const wz_group *g = bases->group;
    struct {
        uint32_t count, padding[3];
        wz_fe factor;
    } params = {.count = (uint32_t)(points.length / wz_affine_bytes(g)), .factor = bases->factor};
    wz_gpu_run(gpu, wz_group_kernel(gpu, &wz_msm_import, g),
               wz_div_up(params.count, wz_field_workgroup(target)), WZ_PARAMS(params),
               {points, wz_array_part(&bases->reports, slice, 1)},
               wz_group_cost(target, g, 5 * wz_field_workgroup(target)));
}

wz_workspace_layout wz_gpu_bases_layout(const wz_gpu_bases *bases)
{
    wz_shape all = wz_bases_shape(bases->group, bases->count, bases->points.shape.slice_log);
    return wz_stream_layout(wz_shape_drop_first(all, bases->points.slice_count));
}

wz_span wz_gpu_bases_slice(wz_gpu *gpu, const wz_workspace *workspace, const wz_gpu_bases *bases,
                           uint64_t slice)
{
    if (slice < bases->points.slice_count) return bases->points.slices[slice];
    size_t point = wz_affine_bytes(bases->group);
    uint64_t step = (uint64_t)point << bases->points.shape.slice_log;
    wz_source part = wz_source_part(&bases->source, slice * step,
                                    wz_min(step, bases->source.length - slice * step));
    wz_span span = wz_span_part(wz_workspace_span(workspace, WZ_PART_STREAMED), 0, part.length);
    wz_gpu_upload(gpu, span, &part, point);
    import(gpu, bases, span, slice);
    return span;
}

wezk_status wz_gpu_bases_load(wezk_context *ctx, wz_workspace *workspace, wz_gpu_bases *bases,
                              const wz_bases_request *request)
{
    wz_gpu *gpu = ctx->gpu;
    const wz_group *g = request->group;
    wz_shape all =
        wz_bases_shape(g, request->points.length / wz_affine_bytes(g), request->slice_log);
    wz_shape reports = wz_reports_shape(all);
    *bases = (wz_gpu_bases){.group = g, .count = all.count, .source = request->points};
    bases->host_reports = wz_alloc(reports.count, reports.item_bytes);
    if (!bases->host_reports) return wz_out_of_memory(&ctx->error, "the bases");
    bases->points = wz_array_alloc(gpu, wz_shape_drop_last(all, request->streamed), "bases");
    bases->reports = wz_array_alloc(gpu, reports, "reports on bases");
    wz_array_upload(gpu, &bases->points, &request->points);
    if (request->streamed) wz_workspace_fit(gpu, workspace, wz_gpu_bases_layout(bases));

    /* A coordinate x arrives as x * R or as x, and must become x * radix. */
    uint64_t *factor = bases->factor.limb;
    wz_device_radix(wz_group_target(gpu, g), g->fq, factor);
    if (!request->plain) wz_fe_to_plain(g->fq, factor, factor);
    wz_to_device(wz_group_target(gpu, g), g->fq, factor, factor);

    for (uint64_t slice = 0; slice < reports.count && !wz_gpu_failed(gpu); slice++) {
        wz_span span = wz_gpu_bases_slice(gpu, workspace, bases, slice);
        if (slice < bases->points.slice_count) import(gpu, bases, span, slice);
    }
    wz_array_download(gpu, bases->host_reports, &bases->reports);
    return WEZK_OK;
}

uint64_t wz_gpu_bases_review(wz_gpu_bases *bases)
{
    bases->finite = 0;
    for (uint64_t slice = 0; slice < bases->reports.shape.count; slice++) {
        const uint32_t *report = bases->host_reports + slice * report_words(bases);
        if (report[0]) return (slice << bases->points.shape.slice_log) + ~report[0];
        for (size_t i = 1; i < report_words(bases); i++)
            bases->finite += (unsigned)__builtin_popcount(report[i]);
    }
    return bases->count;
}

void wz_gpu_bases_free(wz_gpu *gpu, wz_gpu_bases *bases)
{
    wz_array_free(gpu, &bases->points);
    wz_array_free(gpu, &bases->reports);
    wz_gpu_free(gpu, &bases->table);
    wz_free(bases->host_reports);
    *bases = (wz_gpu_bases){0};
}

bool wz_gpu_bases_alike(const wz_gpu_bases *a, const wz_gpu_bases *b)
{
    if (a->finite != b->finite || a->count != b->count) return false;
    return a == b || a->finite == a->count ||
           memcmp(a->host_reports, b->host_reports, wz_shape_bytes(a->reports.shape)) == 0;
}
