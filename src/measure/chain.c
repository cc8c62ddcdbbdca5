#include "measure/chain.h"

#include <wezk/unstable.h>

#include "base/bits.h"
#include "base/memory.h"
#include "context/context.h"
#include "curve/kernel.h"
#include "race/race.h"
#include "wgsl.h"

enum { POINTS = 32, MAX_CHAINS = 1 << 20 };

enum { PART_POINTS, PART_ENDS };
static const wz_workspace_kind memory = {
    .labels = {[PART_POINTS] = "points", [PART_ENDS] = "chains"}};

static const wz_recipe products = {
    .shader = {.name = "chain-products", .source = wz_wgsl_measure_chain},
    .products = 1,
    .hot = true,
    .includes = {"const ADDITIONS = false;"}};
/* Unrolled as far as the MSM's own kernel is. */
static const wz_recipe additions = {
    .shader = {.name = "chain-additions", .source = wz_wgsl_measure_chain},
    .products = 6,
    .hot = true,
    .includes = {"const ADDITIONS = true;"}};

void wz_chain_list_kernels(wz_catalogue *catalogue)
{
    for (size_t c = 0; wz_curves[c]; c++) {
        const wz_curve *curve = wz_curves[c];
        wz_group_list_kernel(catalogue, &products, curve->g1);
        wz_group_list_kernel(catalogue, &additions, curve->g1);
        wz_group_list_kernel(catalogue, &additions, curve->g2);
    }
}

typedef struct {
    const wz_target *target;
    const wz_group *group;
    bool additions;
    uint32_t steps;
    wz_affine points[POINTS];
} chain;

/* Multiples of the generator that have no small relations between them. */
static void make_points(chain *c, uint64_t *on_device)
{
    const wz_group *g = c->group;
    wz_point point;
    wz_point_from_affine(g, &point, g->generator.word);
    for (size_t i = 0; i < POINTS; i++) {
        wz_point_mul(g, &point, &point, &(wz_scalar){{0x9e3779b97f4a7c15}});
        wz_point_to_affine(g, c->points[i].word, &point);
        for (size_t word = 0; word < wz_affine_words(g); word += g->fq->limbs)
            wz_to_device(c->target, g->fq, on_device + i * wz_affine_words(g) + word,
                         c->points[i].word + word);
    }
}

static bool ends_rightly(const chain *c, size_t index, const uint64_t *end)
{
    const wz_group *g = c->group;
    wz_fe factor; /* from the kernels' Montgomery form to the host's */
    wz_device_radix(c->target, g->fq, factor.limb);
    wz_fe_invert(g->fq, factor.limb, factor.limb);
    wz_fe_from_plain(g->fq, factor.limb, factor.limb);
    wz_point got = {{0}}, expected = {{0}};
    for (size_t word = 0; word < 2 * wz_affine_words(g); word += g->fq->limbs)
        wz_fe_mul(g->fq, got.word + word, factor.limb, end + word);

    const uint64_t *start = c->points[index].word;
    wz_point_from_affine(g, &expected, start);
    for (uint32_t step = 1; step <= c->steps; step++) {
        if (c->additions)
            wz_point_add_affine(g, &expected, &expected, c->points[(index + step) % POINTS].word);
        else
            wz_fe_mul(g->fq, expected.word, expected.word, start + g->fq->limbs);
    }
    return wz_point_equal(g, &got, &expected);
}

/* Chains that start 32 apart are the same chain. */
static bool all_end_rightly(const chain *c, const uint64_t *ends, size_t count)
{
    size_t words = 2 * wz_affine_words(c->group);
    for (size_t i = 0; i < wz_min(count, POINTS); i++)
        if (!ends_rightly(c, i, ends + i * words)) return false;
    return count <= POINTS ||
           memcmp(ends, ends + POINTS * words, (count - POINTS) * words * 8) == 0;
}

wezk_status wezk_run_chains(wezk_context *ctx, wezk_curve curve, wezk_chain kind, uint32_t chains,
                            uint32_t steps)
{
    if (chains > MAX_CHAINS) return wz_fail(&ctx->error, WEZK_ERR_ARGUMENT, "over 2^20 chains");
    const wz_group *g = wz_group_find(curve, kind == WEZK_CHAIN_G2 ? WEZK_G2 : WEZK_G1);
    wz_gpu *gpu;
    wezk_status status = wz_choose_curve_engine(
        ctx, &gpu, g->curve, (wz_estimate){.what = "this benchmark", .needs_gpu = true});
    if (status != WEZK_OK) return status;
    chain c = {.target = wz_group_target(gpu, g),
               .group = g,
               .additions = kind != WEZK_CHAIN_PRODUCT,
               .steps = steps};
    uint64_t points[POINTS * sizeof(wz_affine) / 8],
        *ends = wz_alloc(chains, 2 * wz_affine_bytes(g));
    if (!ends) return wz_out_of_memory(&ctx->error, "the chains");
    make_points(&c, points);

    uint32_t params[] = {chains, steps};
    wz_workspace_layout layout = {
        .kind = &memory,
        .bytes = {[PART_POINTS] = POINTS * wz_affine_bytes(g),
                  [PART_ENDS] = (uint64_t)chains * 2 * wz_affine_bytes(g)}};
    wz_workspace_fit(gpu, &ctx->workspace, layout);
    wz_span in = wz_workspace_span(&ctx->workspace, PART_POINTS);
    wz_span out = wz_workspace_span(&ctx->workspace, PART_ENDS);
    wz_gpu_write(gpu, in, points, in.length);
    wz_gpu_clear(gpu, out);
    wz_gpu_run(gpu, wz_group_kernel(gpu, c.additions ? &additions : &products, g),
               wz_div_up(chains, wz_field_workgroup(c.target)), WZ_PARAMS(params), {in, out},
               wz_group_cost(c.target, g,
                             (uint64_t)steps * (c.additions ? WZ_MIXED_ADDITION_PRODUCTS : 1)) *
                   wz_field_workgroup(c.target));
    wz_gpu_download(gpu, ends, out.length, out);
    status = wz_gpu_finish(gpu, WEZK_OK);
    if (status == WEZK_OK && !all_end_rightly(&c, ends, chains))
        status =
            wz_fail(&ctx->error, WEZK_ERR_DEVICE, "the GPU's arithmetic in %s is wrong", g->name);
    wz_free(ends);
    return status;
}
