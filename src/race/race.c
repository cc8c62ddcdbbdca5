#include "race/race.h"

#include <stdio.h>

#include "base/bits.h"
#include "base/os/system.h"
#include "curve/kernel.h"
#include "field/fq2.h"
#include "gpu/record.h"
#include "wgsl.h"

enum {
    SUBJECTS = 3,
    CHAINS = 32, /* as in race.wgsl */
    TIERS = 3,
    INVOCATIONS_PER_LANE = 32,
    FEWEST_INVOCATIONS = 1 << 10,
    MOST_INVOCATIONS = 1 << 17,
    MOST_STEPS = 1 << 12,
    HEATS = 3,
    /* Whole kernels also add, pack and move elements, which the wide tier does best. So a small
     * lead over it in products is no lead. */
    LEAST_LEAD_PERCENT = 5
};

/* Long enough that the time to submit and wait does not count. */
static const double HEAT_SECONDS = 2e-3;

static const wz_recipe over_group = {.shader = {.name = "race", .source = wz_wgsl_race_race},
                                     .products = 1};
static const wz_recipe over_field = {.shader = {.name = "race", .source = wz_wgsl_race_race},
                                     .products = 1,
                                     .includes = {wz_wgsl_field_degree1}};

/* One subject in one tier. */
typedef struct {
    wz_instance instance;
    unsigned degree;
    wz_tier tier;
    char name[WZ_MEASUREMENT_NAME];
    wz_kernel *kernel;
    uint32_t steps;
    uint64_t rate; /* products a second, or 0 if they are wrong */
} runner;

static runner make_runner(const wz_curve *curve, unsigned subject, wz_tier tier)
{
    const wz_group *g = subject == 0 ? curve->g1 : subject == 1 ? curve->g2 : NULL;
    runner r = {.instance = g ? wz_group_instance(&over_group, g)
                              : wz_field_instance(&over_field, curve->fr),
                .degree = g ? g->degree : 1,
                .tier = tier,
                .steps = 4};
    snprintf(r.name, sizeof r.name, "%s.%s", r.instance.name, wz_tier_name(tier));
    return r;
}

void wz_race_list_kernels(wz_catalogue *catalogue)
{
    for (size_t c = 0; wz_curves[c]; c++)
        for (unsigned subject = 0; subject < SUBJECTS; subject++)
            wz_instance_list_kernel(catalogue,
                                    make_runner(wz_curves[c], subject, WZ_TIER_WIDE).instance);
}

/* ---- The chains, on the host ---- */

/* Elements of F in the host's form, packed. */
typedef struct {
    uint64_t words[(CHAINS + 1) * 2 * WZ_MAX_LIMBS];
} elements;

static elements make_starts(const runner *r)
{
    const wz_field *f = r->instance.field;
    elements starts = {{0}};
    for (size_t i = 0; i < (size_t)(CHAINS + 1) * r->degree; i++)
        wz_fe_from_u64(f, starts.words + i * f->limbs, 0x9e3779b97f4a7c15 * (i + 1));
    return starts;
}

static elements run_on_host(const runner *r)
{
    const wz_field *f = r->instance.field;
    size_t size = (size_t)r->degree * f->limbs;
    elements starts = make_starts(r), ends = {{0}};
    for (size_t chain = 0; chain < CHAINS; chain++) {
        uint64_t latest[2 * sizeof(wz_fq2) / 8]; /* two of them, which take turns */
        memcpy(latest, starts.words + chain * size, 2 * size * 8);
        for (uint32_t step = 0; step < r->steps; step++)
            (r->degree == 2 ? wz_fq2_mul : wz_fe_mul)(f, latest + step % 2 * size, latest,
                                                      latest + size);
        memcpy(ends.words + chain * size, latest + (r->steps - 1) % 2 * size, size * 8);
    }
    return ends;
}

static elements in_device_form(const wz_gpu *gpu, const runner *r, elements given)
{
    const wz_field *f = r->instance.field;
    wz_target target = wz_target_in(*wz_gpu_target(gpu), r->tier);
    wz_fe radix;
    wz_to_device(&target, f, radix.limb, f->one);
    for (size_t i = 0; i < (size_t)(CHAINS + 1) * r->degree; i++)
        wz_fe_mul(f, given.words + i * f->limbs, given.words + i * f->limbs, radix.limb);
    return given;
}

/* The kernel's results may be above p. */
static bool ends_rightly(const wz_gpu *gpu, const runner *r, elements ends)
{
    const wz_field *f = r->instance.field;
    elements expected = in_device_form(gpu, r, run_on_host(r));
    for (size_t i = 0; i < (size_t)CHAINS * r->degree; i++)
        wz_fe_mul(f, ends.words + i * f->limbs, f->one, ends.words + i * f->limbs);
    return memcmp(&ends, &expected, sizeof ends) == 0;
}

/* ---- Racing ---- */

typedef struct {
    wz_gpu *gpu;
    wz_span starts, ends;
    wezk_status status;
} track;

/* Returns the seconds that it took. */
static double run_heat(track *t, runner *r)
{
    const wz_target *target = wz_gpu_target(t->gpu);
    uint64_t filling = wz_pow2(wz_log2_ceil(INVOCATIONS_PER_LANE * wz_gpu_lanes(t->gpu) + 1));
    uint64_t invocations = wz_min(wz_max(filling, FEWEST_INVOCATIONS), MOST_INVOCATIONS);
    elements starts = in_device_form(t->gpu, r, make_starts(r));
    wz_gpu_write(t->gpu, t->starts, &starts, sizeof starts);
    t->status = wz_gpu_finish(t->gpu, t->status);
    double began = wz_now();
    wz_gpu_run(t->gpu, r->kernel, wz_div_up(invocations, wz_field_workgroup(target)),
               WZ_PARAMS(r->steps), {t->starts, t->ends});
    t->status = wz_gpu_finish(t->gpu, t->status);
    double seconds = wz_now() - began;
    r->rate = wz_max(r->rate, (uint64_t)((double)(invocations * r->steps) / seconds));
    return seconds;
}

static void check(track *t, runner *r)
{
    elements ends = {{0}};
    wz_gpu_download(t->gpu, &ends, (size_t)CHAINS * r->degree * r->instance.field->limbs * 8,
                    t->ends);
    t->status = wz_gpu_finish(t->gpu, t->status);
    if (!ends_rightly(t->gpu, r, ends)) r->rate = 0;
}

/* Each runner's chains grow until a heat is long enough. Then the runners take turns, so that a
 * clock that is still rising, or another program's work, favours none. */
static wezk_status race(wz_gpu *gpu, runner *runners, size_t count)
{
    for (size_t i = 0; i < count; i++)
        runners[i].kernel = wz_instance_kernel_in(gpu, runners[i].instance, runners[i].tier);
    track t = {.gpu = gpu,
               .starts = wz_gpu_alloc(gpu, sizeof(elements), "the race"),
               .ends = wz_gpu_alloc(gpu, sizeof(elements), "the race")};
    for (size_t i = 0; i < count && t.status == WEZK_OK; i++) run_heat(&t, &runners[i]);
    for (unsigned heat = 0; heat < HEATS; heat++) {
        for (runner *r = runners; r < runners + count && t.status == WEZK_OK; r++) {
            while (run_heat(&t, r) < HEAT_SECONDS && r->steps < MOST_STEPS && t.status == WEZK_OK)
                r->steps *= 2;
            if (heat + 1 == HEATS) check(&t, r);
        }
    }
    wz_gpu_free(gpu, &t.starts);
    wz_gpu_free(gpu, &t.ends);
    return wz_gpu_finish(gpu, t.status);
}

static bool recall_rates(const wz_record *record, runner *runners, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!wz_record_find(record, runners[i].name)) return false;
    for (size_t i = 0; i < count; i++) runners[i].rate = *wz_record_find(record, runners[i].name);
    return true;
}

static bool some_tier_is_right(const runner *runners, size_t count, const char *subject)
{
    for (size_t i = 0; i < count; i++)
        if (runners[i].rate > 0 && strcmp(runners[i].instance.name, subject) == 0) return true;
    return false;
}

/* The rates of such kernels say nothing about those that other processes will have. */
static bool kernels_are_overridden(const wz_tuning *tuning)
{
    return wz_tuned(tuning, &wz_knob_limb_bits, 0) || wz_tuned(tuning, &wz_knob_unroll, 0) ||
           wz_tuned(tuning, &wz_knob_workgroup_size, 0);
}

/* Fill in the runners' rates. A race that fails leaves them at 0, and one that finds a subject
 * wrong in every tier is an error. Neither is recorded. */
static wezk_status find_rates(wezk_context *ctx, runner *runners, size_t count)
{
    const wezk_adapter *adapter = wz_gpu_adapter(ctx->gpu);
    wz_record record = {0};
    wz_record_load(&record, adapter);
    if (recall_rates(&record, runners, count)) return WEZK_OK;

    const char *stage = ctx->trace.stage;
    wz_stage(ctx, "race the tiers");
    bool raced = race(ctx->gpu, runners, count) == WEZK_OK;
    wz_stage(ctx, stage);
    if (!raced) {
        wz_log(ctx, "no race: %s", ctx->error.message);
        for (size_t i = 0; i < count; i++) runners[i].rate = 0;
        return WEZK_OK;
    }
    for (const runner *r = runners; r < runners + count; r++) {
        if (!some_tier_is_right(runners, count, r->instance.name))
            return wz_fail(&ctx->error, WEZK_ERR_DEVICE,
                           "%s (%s) gave wrong products for %s; update its driver", adapter->name,
                           adapter->driver, r->instance.name);
        wz_record_set(&record, r->name, r->rate);
    }
    if (!kernels_are_overridden(&ctx->tuning)) wz_record_save(&record, adapter);
    return WEZK_OK;
}

/* Write a subject's runners, the wide tier's first, and return how many. None runs alone. */
static size_t enter(const wz_gpu *gpu, runner *runners, const wz_curve *curve, unsigned subject)
{
    const runner wide = runners[0] = make_runner(curve, subject, WZ_TIER_WIDE);
    size_t count = 1;
    if (wz_field_fits_f64(wide.instance.field) &&
        wz_gpu_may_challenge(gpu, wide.instance.name, WZ_TIER_F64))
        runners[count++] = make_runner(curve, subject, WZ_TIER_F64);
    if (wz_gpu_may_challenge(gpu, wide.instance.name, WZ_TIER_PORTABLE))
        runners[count++] = make_runner(curve, subject, WZ_TIER_PORTABLE);
    return count > 1 ? count : 0;
}

static void settle(wezk_context *ctx, const runner *runners, size_t count)
{
    const runner *winner = runners;
    double to_beat = (double)runners->rate * (100 + LEAST_LEAD_PERCENT) / 100;
    char rates[TIERS * 32] = "";
    for (const runner *r = runners; r < runners + count; r++) {
        if ((double)r->rate > to_beat) {
            winner = r;
            to_beat = (double)r->rate;
        }
        size_t length = strlen(rates);
        snprintf(rates + length, sizeof rates - length, "%s%.3g %s", length ? ", " : "",
                 1e-9 * (double)r->rate, wz_tier_name(r->tier));
    }
    wz_gpu_settle_tier(ctx->gpu, winner->instance.name, winner->tier);
    wz_log(ctx, "%s: %s tier (billions of products a second: %s)", winner->instance.name,
           wz_tier_name(winner->tier), rates);
}

static wezk_status settle_tiers(wezk_context *ctx, const wz_curve *curve)
{
    runner runners[TIERS * SUBJECTS];
    size_t ends[SUBJECTS], count = 0;
    for (unsigned subject = 0; subject < SUBJECTS; subject++)
        ends[subject] = count += enter(ctx->gpu, runners + count, curve, subject);
    if (count == 0) return WEZK_OK;

    /* The race's own failures are forgiven, so those of earlier work must come out first. */
    wezk_status status = wz_gpu_finish(ctx->gpu, WEZK_OK);
    if (status != WEZK_OK) return status;
    status = find_rates(ctx, runners, count);
    ctx->no_hardware |= status != WEZK_OK;
    if (status != WEZK_OK) return status;
    for (size_t subject = 0, first = 0; subject < SUBJECTS; first = ends[subject++])
        if (ends[subject] > first) settle(ctx, runners + first, ends[subject] - first);
    return WEZK_OK;
}

wezk_status wz_choose_curve_engine(wezk_context *ctx, wz_gpu **gpu, const wz_curve *curve,
                                   wz_estimate estimate)
{
    wezk_status status = wz_choose_engine(ctx, gpu, estimate);
    if (status != WEZK_OK || !*gpu) return status;
    status = settle_tiers(ctx, curve);
    if (!ctx->no_hardware || estimate.needs_gpu || !wz_fall_back(ctx, estimate.what, status))
        return status;
    *gpu = NULL;
    return WEZK_OK;
}
