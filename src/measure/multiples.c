/* The hooks with which a benchmark makes bases of known logarithm, and so knows its sums. */
#include <wezk/unstable.h>

#include "base/bits.h"
#include "base/memory.h"
#include "field/values.h"
#include "msm/msm.h"
#include "race/race.h"

wezk_scalar wezk_scalar_mul_add(wezk_curve curve, wezk_scalar a, wezk_scalar b, wezk_scalar c)
{
    const wz_field *f = wz_curve_find(curve)->fr;
    wz_scalar x, y, z;
    memcpy(&x, &a, sizeof x);
    memcpy(&y, &b, sizeof y);
    memcpy(&z, &c, sizeof z);
    wz_fe_from_plain(f, x.limb, x.limb);
    wz_fe_mul(f, x.limb, x.limb, y.limb);
    wz_fe_add(f, x.limb, x.limb, z.limb);
    memcpy(&a, &x, sizeof a);
    return a;
}

typedef struct {
    const wz_group *group;
    const uint64_t *from;
    char *to;
} conversion;

static void convert(void *user, size_t begin, size_t end)
{
    const conversion *job = user;
    const wz_group *g = job->group;
    for (size_t i = begin; i < end; i++)
        wz_affine_to_plain(g, job->to + i * wz_affine_bytes(g), job->from + i * wz_affine_words(g));
}

wezk_status wezk_generator_multiples(wezk_context *ctx, void *points, wezk_curve curve,
                                     wezk_group group, const wezk_scalar *scalars, size_t count)
{
    const wz_group *g = wz_group_find(curve, group);
    wz_values values = {.field = g->fr, .what = "scalar", .data = scalars, .count = count};
    wz_source source = wz_values_source(&values);
    wz_scalar *aligned = wz_alloc(count, sizeof *aligned);
    uint64_t *multiples = wz_alloc(count, wz_affine_bytes(g));
    wz_estimate estimate = {.what = "the multiples",
                            .cpu_seconds = 300 * (double)count * wz_product_seconds(ctx),
                            .gpu = {.products = 1000 * (double)count,
                                    .chain = 1e5,
                                    .bytes = 200 * (double)count,
                                    .waits = 1}};
    wz_gpu *gpu = NULL;

    wezk_status status = aligned && multiples
                             ? wz_choose_curve_engine(ctx, &gpu, g->curve, estimate)
                             : wz_out_of_memory(&ctx->error, "the multiples");
    if (status == WEZK_OK) status = wz_source_read_all(&source, &ctx->error, ctx->pool, aligned);
    if (status == WEZK_OK)
        status = (gpu ? wz_fixed_base_gpu : wz_fixed_base_cpu)(ctx, g, multiples, aligned, count);
    if (status == WEZK_OK)
        wz_parallel_ranges(ctx->pool, count, 1 << 12, convert,
                           &(conversion){.group = g, .from = multiples, .to = points});
    wz_free(multiples);
    wz_free(aligned);
    return status;
}
