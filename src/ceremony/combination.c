#include "ceremony/combination.h"

#include "ceremony/generator.h"

enum { GRAIN = 1024 };

wezk_status wz_draw_weight(wezk_context *ctx, const wz_field *fr, wz_scalar *z)
{
    uint8_t seed[WZ_SEED_BYTES];
    wezk_status status = wz_random(ctx, seed, sizeof seed);
    if (status != WEZK_OK) return status;
    wz_generator generator;
    wz_generator_start(&generator, seed);
    wz_draw_element(&generator, fr, z->limb);
    return WEZK_OK;
}

wz_scalar wz_scalar_power(const wz_field *fr, const wz_scalar *base, uint64_t exponent)
{
    wz_scalar power;
    wz_fe_pow(fr, power.limb, base->limb, &exponent, 1);
    return power;
}

typedef struct {
    const wz_field *fr;
    wz_scalar *weights; /* plain */
    uint64_t first;
    wz_spectrum of;
} weighing;

static wezk_status add_weighted(wz_runner *runner, wz_point *sum, const wz_run *run,
                                wz_range_task weigh, const wz_spectrum *of)
{
    weighing w = {.fr = run->g->fr, .weights = runner->weights, .first = run->first, .of = *of};
    wz_parallel_ranges(runner->ctx->pool, run->count, GRAIN, weigh, &w);
    return wz_points_sum(runner->job, run->g, sum, run->points, run->count, runner->weights);
}

static void weigh_powers(void *user, size_t begin, size_t end)
{
    const weighing *w = user;
    wz_scalar power = wz_scalar_power(w->fr, &w->of.z, w->first + begin);
    wz_fe_to_plain(w->fr, w->weights[begin].limb, power.limb);
    for (size_t i = begin + 1; i < end; i++)
        wz_fe_mul(w->fr, w->weights[i].limb, w->of.z.limb, w->weights[i - 1].limb);
}

wezk_status wz_add_powers(wz_runner *runner, wz_point *sum, const wz_run *run, const wz_scalar *z)
{
    return add_weighted(runner, sum, run, weigh_powers, &(wz_spectrum){.z = *z});
}

/* With x = z * root^j, the entry is (x^terms - 1) / (x - 1). The divisions share one inversion: on
 * the way up each entry takes the product of the divisors before it, and on the way down the
 * inverse of the product that includes its own. */
static void weigh_spectrum(void *user, size_t begin, size_t end)
{
    const weighing *w = user;
    const wz_field *fr = w->fr;
    wz_scalar divisors[GRAIN], product, x = wz_scalar_power(fr, &w->of.root, w->first + begin);
    wz_fe_mul(fr, x.limb, x.limb, w->of.z.limb);
    wz_scalar top = wz_scalar_power(fr, &x, w->of.terms);
    wz_scalar top_step = wz_scalar_power(fr, &w->of.root, w->of.terms);
    wz_fe_copy(fr, product.limb, fr->one);

    for (size_t i = begin; i < end; i++) {
        uint64_t *weight = w->weights[i].limb, *divisor = divisors[i - begin].limb;
        wz_fe_sub(fr, weight, top.limb, fr->one);
        wz_fe_mul(fr, weight, weight, product.limb);
        wz_fe_sub(fr, divisor, x.limb, fr->one);
        wz_fe_mul(fr, product.limb, product.limb, divisor);
        wz_fe_mul(fr, x.limb, x.limb, w->of.root.limb);
        wz_fe_mul(fr, top.limb, top.limb, top_step.limb);
    }
    wz_fe_invert(fr, product.limb, product.limb);
    wz_fe_to_plain(fr, product.limb, product.limb);
    for (size_t i = end; i-- > begin;) {
        wz_fe_mul(fr, w->weights[i].limb, w->weights[i].limb, product.limb);
        wz_fe_mul(fr, product.limb, divisors[i - begin].limb, product.limb);
    }
}

wezk_status wz_add_spectrum(wz_runner *runner, wz_point *sum, const wz_run *run,
                            const wz_spectrum *spectrum)
{
    return add_weighted(runner, sum, run, weigh_spectrum, spectrum);
}
