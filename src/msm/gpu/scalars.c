#include "msm/gpu/scalars.h"

#include "msm/gpu/kernels.h"

static unsigned bit_length(const wz_scalar *k)
{
    for (unsigned i = WZ_COUNT(k->limb); i-- > 0;)
        if (k->limb[i]) return 64 * i + wz_log2_floor(k->limb[i]) + 1;
    return 0;
}

/* A scalar's first bit is not counted, since its digit is there whatever the windows. */
double wz_scalar_density(const void *scalars, size_t count)
{
    enum { SAMPLES = 256, FULL = 252 };
    unsigned bits = FULL; /* Some long ones may have been missed. */
    for (uint64_t i = 0; i < SAMPLES && count > 0; i++) {
        size_t at = (size_t)((i * 0x9e3779b97f4a7c15 >> 24) % count);
        wz_scalar k;
        memcpy(&k, (const char *)scalars + at * sizeof k, sizeof k);
        bits += (unsigned)wz_max(bit_length(&k), 1) - 1;
    }
    return (double)bits / (FULL * (SAMPLES + 1));
}

/* ---- A portion of them ---- */

static void reduce(wz_gpu *gpu, const wz_field *fr, wz_span to, wz_span given)
{
    uint32_t count = (uint32_t)(given.length / sizeof(wz_scalar));
    wz_gpu_run(gpu, wz_field_kernel(gpu, &wz_msm_reduce, fr),
               wz_div_up(count, wz_field_workgroup(wz_gpu_target(gpu))), WZ_PARAMS(count),
               {given, to});
}

/* Scalars that start anywhere in their array may straddle two of its slices. */
static void gather(wz_gpu *gpu, wz_span to, const wz_array *from, uint64_t first, uint64_t count)
{
    for (uint64_t done = 0; done < count && !wz_gpu_failed(gpu);) {
        wz_span part = wz_array_part(from, first + done, count - done);
        wz_gpu_copy(gpu, wz_span_part(to, done * sizeof(wz_scalar), part.length), part);
        done += part.length / sizeof(wz_scalar);
    }
}

enum { UPLOAD_UNIT = 2 * sizeof(wz_scalar) }; /* GLV's halves come in pairs. */

static wz_source host_scalars(const wz_gpu_scalars *scalars, wz_portion p)
{
    return wz_source_part(scalars->source, p.first * sizeof(wz_scalar) + p.prefetched,
                          p.count * sizeof(wz_scalar) - p.prefetched);
}

wz_span wz_bring_scalars(const wz_msm_steps *s, const wz_gpu_scalars *scalars, wz_portion p)
{
    if (wz_bound_in_place(scalars)) return wz_array_part(scalars->array, p.first, p.count);
    wz_span copy = wz_span_part(wz_workspace_span(s->workspace, WZ_PART_SCALARS), 0,
                                p.count * sizeof(wz_scalar));
    if (!scalars->array) {
        wz_source rest = host_scalars(scalars, p);
        wz_gpu_upload(s->gpu, wz_span_part(copy, p.prefetched, rest.length), &rest, UPLOAD_UNIT);
    } else if (scalars->unreduced) {
        reduce(s->gpu, s->shape->sums[0].group->fr, copy,
               wz_array_part(scalars->array, p.first, p.count));
    } else {
        gather(s->gpu, copy, scalars->array, scalars->first + p.first, p.count);
    }
    return copy;
}

void wz_prefetch_scalars(const wz_msm_steps *s, const wz_gpu_scalars *scalars, wz_portion *p)
{
    if (scalars->array || p->count == 0) return;
    wz_source source = host_scalars(scalars, *p);
    p->prefetched = wz_gpu_prefetch(s->gpu, wz_workspace_span(s->workspace, WZ_PART_SCALARS),
                                    &source, UPLOAD_UNIT);
}
