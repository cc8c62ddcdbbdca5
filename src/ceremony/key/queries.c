#include "ceremony/key/queries.h"

#include "base/bits.h"
#include "ceremony/knowledge.h"

/* ---- Fingerprints ---- */

typedef struct {
    wz_runner *runner;
    wz_point *sum;
    wz_spectrum weights; /* only its z, for a plain fingerprint */
} summing;

static wezk_status add_powers(void *user, const wz_run *run)
{
    const summing *s = user;
    return wz_add_powers(s->runner, s->sum, run, &s->weights.z);
}

static wezk_status add_spectrum(void *user, const wz_run *run)
{
    const summing *s = user;
    return wz_add_spectrum(s->runner, s->sum, run, &s->weights);
}

wezk_status wz_fingerprint(wz_runner *runner, wz_point *print, const wz_point_list *list,
                           const wz_scalar *z)
{
    *print = (wz_point){{0}};
    return wz_for_each_run(runner, list, add_powers,
                           &(summing){.runner = runner, .sum = print, .weights.z = *z});
}

/* Value j counts -2 times the sum of (z * eta * w^j)^i over the n - 1 powers. */
wezk_status wz_fingerprint_values(wz_runner *runner, wz_point *print, const wz_point_list *values,
                                  const wz_domain *coset, const wz_scalar *z)
{
    *print = (wz_point){{0}};
    summing s = {.runner = runner,
                 .sum = print,
                 .weights = {.root = coset->root, .terms = wz_pow2(coset->log_n) - 1}};
    wz_fe_mul(coset->field, s.weights.z.limb, z->limb, coset->shift.limb);
    wezk_status status = wz_for_each_run(runner, values, add_spectrum, &s);
    wz_point_double(values->g, print, print);
    wz_point_neg(values->g, print, print);
    return status;
}

bool wz_same_but_for_delta(const wz_curve *curve, const wz_divided *a, const wz_divided *b)
{
    /* A list may be empty, or hold nothing but infinity. */
    if (wz_point_is_infinity(curve->g1, &a->print))
        return wz_point_is_infinity(curve->g1, &b->print);
    wz_affine of_a, of_b;
    wz_point_to_affine(curve->g1, of_a.word, &a->print);
    wz_point_to_affine(curve->g1, of_b.word, &b->print);
    return wz_same_ratio(curve, &of_a, &of_b, &b->delta, &a->delta);
}

static wezk_status refuse_own_result(wz_runner *runner)
{
    return wz_fail(&runner->ctx->error, WEZK_ERR_DEVICE,
                   "the points that were just computed are wrong, so the device or its memory is "
                   "faulty");
}

/* ---- Dividing ---- */

typedef struct {
    wz_runner *runner;
    const wz_division *division;
    wz_scalar z;
    wz_divided before, after;
    wz_run_fn take;
    void *user;
} dividing;

static wezk_status divide_run(void *user, const wz_run *run)
{
    dividing *d = user;
    wezk_status status = wz_add_powers(d->runner, &d->before.print, run, &d->z);
    if (status == WEZK_OK)
        status = wz_points_multiply(d->runner->job, run->g, run->points, run->count,
                                    &d->division->inverse, run->first);
    if (status == WEZK_OK) status = wz_check_own_run(d->runner, run);
    if (status == WEZK_OK) status = wz_add_powers(d->runner, &d->after.print, run, &d->z);
    return status == WEZK_OK ? d->take(d->user, run) : status;
}

wezk_status wz_divide_list(wz_runner *runner, const wz_point_list *list,
                           const wz_division *division, wz_run_fn take, void *user)
{
    dividing d = {.runner = runner,
                  .division = division,
                  .before.delta = division->delta_before,
                  .after.delta = division->delta_after,
                  .take = take,
                  .user = user};
    wezk_status status = wz_draw_weight(runner->ctx, runner->curve->fr, &d.z);
    if (status == WEZK_OK) status = wz_for_each_run(runner, list, divide_run, &d);
    if (status != WEZK_OK || wz_same_but_for_delta(runner->curve, &d.before, &d.after))
        return status;
    return refuse_own_result(runner);
}

/* ---- Between the forms of H ---- */

static wezk_status fingerprint_form(wz_runner *runner, wz_point *print, const uint64_t *points,
                                    const wz_domain *coset, bool are_powers, const wz_scalar *z)
{
    const wz_group *g1 = runner->curve->g1;
    uint64_t count = wz_pow2(coset->log_n) - are_powers;
    wz_point_list list = {.name = "H",
                          .g = g1,
                          .source = wz_source_memory(points, count * wz_affine_bytes(g1)),
                          .tested = true};
    return are_powers ? wz_fingerprint(runner, print, &list, z)
                      : wz_fingerprint_values(runner, print, &list, coset, z);
}

static wezk_status transform(wz_runner *runner, uint64_t *points, const wz_domain *coset,
                             wz_h_direction direction)
{
    const wz_group *g1 = runner->curve->g1;
    const wz_field *fr = coset->field;
    size_t n = (size_t)wz_pow2(coset->log_n);
    wz_powers factors = {.ratio = coset->shift};
    wz_fe_from_u64(fr, factors.first.limb, 2);
    wz_fe_neg(fr, factors.first.limb, factors.first.limb);
    if (direction == WZ_TO_POWERS) {
        wezk_status status = wz_points_transform(runner->job, g1, points, coset, false);
        return status == WEZK_OK ? wz_points_multiply(runner->job, g1, points, n, &factors, 0)
                                 : status;
    }
    wz_fe_invert(fr, factors.first.limb, factors.first.limb);
    wz_fe_invert(fr, factors.ratio.limb, factors.ratio.limb);
    wezk_status status = wz_points_multiply(runner->job, g1, points, n, &factors, 0);
    return status == WEZK_OK ? wz_points_transform(runner->job, g1, points, coset, true) : status;
}

wezk_status wz_convert_h(wz_runner *runner, uint64_t *points, const wz_domain *coset,
                         wz_h_direction direction)
{
    const wz_group *g1 = runner->curve->g1;
    wz_run all = {.g = g1, .count = (size_t)wz_pow2(coset->log_n), .points = points};
    wz_scalar z;
    wz_point before, after;
    wezk_status status = wz_draw_weight(runner->ctx, coset->field, &z);
    if (status == WEZK_OK)
        status = fingerprint_form(runner, &before, points, coset, direction == WZ_TO_VALUES, &z);
    if (status == WEZK_OK) status = transform(runner, points, coset, direction);
    if (status == WEZK_OK) status = wz_check_own_run(runner, &all);
    if (status == WEZK_OK)
        status = fingerprint_form(runner, &after, points, coset, direction == WZ_TO_POWERS, &z);
    if (status != WEZK_OK || wz_point_equal(g1, &before, &after)) return status;
    return refuse_own_result(runner);
}

wz_points_counts wz_convert_h_work(const wz_domain *coset)
{
    uint64_t n = wz_pow2(coset->log_n);
    return (wz_points_counts){
        .checked = n, .multiplied = n, .summed = 2 * n, .transformed = n * coset->log_n};
}
