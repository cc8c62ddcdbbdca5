/* The GPU's methods that only large or repeated sums would get by themselves. */
#include <stdlib.h>

#include "field/limbs.h"
#include "msm/gpu/kernels.h"
#include "msm/gpu/reuse.h"
#include "msm/gpu/schedule.h"
#include "problem.h"

/* ---- Inversion ---- */

static const wz_recipe invert = {
    .shader = {.name = "invert",
               .source = "\n@group(0) @binding(1) var<storage, read_write> data: array<Packed>;\n"
                         "@compute @workgroup_size(1)\n"
                         "fn main(@builtin(workgroup_id) id: vec3<u32>) {\n"
                         "    let inverse = fp_invert_by_steps(fp_unpack(data[id.x]));\n"
                         "    data[id.x] = fp_pack(fp_canonical(inverse));\n"
                         "}\n"},
    .write = wz_write_inversion};

/* 0, 1, each power of two and its negation, and random values; then all of them plus p. */
static size_t values_to_invert(const wz_field *f, wz_fe *values)
{
    enum { RANDOM = 200 };
    uint64_t seed = f->bits;
    size_t count = 1;
    for (wz_fe power = {{1}}; count < 2 * f->bits; count += 2) {
        values[count] = power;
        wz_fe_neg(f, values[count + 1].limb, power.limb);
        wz_fe_add(f, power.limb, power.limb, power.limb);
    }
    for (unsigned i = 0; i < RANDOM; i++, count++) {
        test_random_bytes(&seed, &values[count], 8 * f->limbs);
        wz_fe_from_plain(f, values[count].limb, values[count].limb);
    }
    for (size_t i = 0; i < count; i++) {
        wz_u128 sum = 0;
        for (unsigned j = 0; j < f->limbs; j++, sum >>= 64) {
            sum += (wz_u128)values[i].limb[j] + f->modulus[j];
            values[count + i].limb[j] = (uint64_t)sum;
        }
    }
    return 2 * count;
}

static void inverses(problem *p)
{
    enum { ROOM = 2000 };
    wz_gpu *gpu = test_gpu(p->ctx);
    const wz_field *f = p->group->fq;
    wz_fe *values = test_alloc(ROOM, sizeof *values);
    uint64_t *packed = test_alloc(ROOM, sizeof *values);
    size_t count = values_to_invert(f, values), bytes = 8 * f->limbs;
    for (size_t i = 0; i < count; i++) memcpy(packed + i * f->limbs, &values[i], bytes);
    wz_span span = wz_gpu_alloc(gpu, count * bytes, "values");
    wz_gpu_write(gpu, span, packed, span.length);
    wz_gpu_run(gpu, wz_field_kernel(gpu, &invert, f), count, NULL, 0, {span});
    wz_gpu_download(gpu, packed, span.length, span);
    wz_gpu_free(gpu, &span);
    assert_ok(p->ctx, wz_gpu_finish(gpu, WEZK_OK));

    /* The integer v stands for v / radix, so its inverse is the integer radix^2 / v. */
    wz_fe radix, expected;
    wz_device_radix(wz_field_target(gpu, f), f, radix.limb);
    for (size_t i = 0; i < count; i++) {
        wz_fe_from_plain(f, expected.limb, values[i < count / 2 ? i : i - count / 2].limb);
        wz_fe_invert(f, expected.limb, expected.limb);
        wz_fe_mul(f, expected.limb, expected.limb, radix.limb);
        wz_to_device(wz_field_target(gpu, f), f, expected.limb, expected.limb);
        assert_memory_equal(packed + i * f->limbs, &expected, bytes);
    }
    free(packed);
    free(values);
}

static void division_steps_invert(void **state)
{
    in_groups(*state, 2, inverses);
}

/* ---- Runs ---- */

static void tune_for_runs(wezk_context *ctx, uint32_t window_bits, uint32_t slice_log)
{
    wz_tune(&ctx->tuning, &wz_knob_runs, WZ_ALWAYS);
    wz_tune(&ctx->tuning, &wz_knob_glv, WZ_NEVER);
    wz_tune(&ctx->tuning, &wz_knob_window_bits, window_bits);
    wz_tune(&ctx->tuning, &wz_knob_slice_log, slice_log);
}

static void runs_take_equal_opposite_and_infinite_points(void **state)
{
    wezk_context *ctx = *state;
    tune_for_runs(ctx, 4, 0);
    in_groups(ctx, 4, edge_points);
    ctx->tuning = (wz_tuning){0};
}

static void odd_sizes(problem *p)
{
    static const size_t counts[] = {0, 1, 2, 33, 129, 200};
    randomise(p, 200);
    wezk_bases *bases = load(p);
    for (size_t i = 0; i < WZ_COUNT(counts); i++) check_prefix(p, bases, counts[i]);
    wezk_bases_destroy(bases);
}

/* With wide windows most buckets are empty, and with short slices the runs go in several parts. */
static void runs_take_buckets_of_any_length(void **state)
{
    wezk_context *ctx = *state;
    tune_for_runs(ctx, 6, 0);
    in_groups(ctx, 1, edge_scalars);
    in_groups(ctx, 1, uneven_buckets);
    tune_for_runs(ctx, 9, 7);
    in_groups(ctx, 3, odd_sizes);
    ctx->tuning = (wz_tuning){0};
}

/* On BLS12-381, (0, 2) has order 3. Its x is that of infinity, and stays so when it is doubled. */
static void runs_take_a_point_whose_x_is_zero(void **state)
{
    enum { COUNT = 40 };
    wezk_context *ctx = *state;
    uint8_t points[COUNT][WEZK_MAX_G1_BYTES] = {0}, out[WEZK_MAX_G1_BYTES];
    wezk_scalar ones[COUNT] = {0};
    for (size_t i = 0; i < COUNT; i++) {
        points[i][48] = i % 8 == 5 ? 0 : 2;
        ones[i].bytes[0] = 1;
    }
    tune_for_runs(ctx, 0, 0);
    /* The first 39 have 34 finite ones. */
    assert_ok(ctx, wezk_msm_once(ctx, out, WEZK_BLS12_381, WEZK_G1, points, wezk_from_host(ones),
                                 COUNT - 1, NULL));
    assert_memory_equal(out, points[0], sizeof out);
    ctx->tuning = (wz_tuning){0};
}

static void race(problem *p)
{
    randomise(p, 600);
    wezk_bases *bases = load(p);
    for (unsigned due = 0; due < 2; due++) {
        bases->resident.long_sums = WZ_SUMS_BEFORE_RACE - 1 + due;
        check_prefix(p, bases, p->count);
        wz_runs_verdict verdict = bases->resident.runs;
        assert_true(due ? verdict == WZ_RUNS_WON || verdict == WZ_RUNS_LOST
                        : verdict == WZ_RUNS_UNTRIED);
    }
    assert_non_null(bases->workspace.parts[WZ_PART_RUN_STATES]);
    check_prefix(p, bases, p->count);
    wezk_bases_destroy(bases);
}

static void runs_are_raced_when_due(void **state)
{
    in_groups(*state, 1, race);
}

/* ---- Tables ---- */

static void check_with_table(const problem *p)
{
    wezk_bases *bases = load(p);
    wz_tabulate_if_due(p->ctx, &bases->resident, p->group->fr->bits);
    assert_non_null(bases->resident.table.buffer);
    check_prefix(p, bases, p->count);
    check_prefix(p, bases, p->count / 2);
    wezk_bases_destroy(bases);
}

/* Each base is the one before it doubled, negated or infinite, so rows of the table meet. */
static void tabled(problem *p)
{
    randomise(p, 64);
    check_with_table(p);
    wz_scalar power = small(p, 1), shared = small(p, -1);
    for (size_t i = 0; i < p->count; i++) {
        p->logs[i] = i % 7 == 6 ? small(p, 0) : power;
        if (i % 3 == 0) wz_fe_neg(p->group->fr, p->logs[i].limb, p->logs[i].limb);
        wz_fe_add(p->group->fr, power.limb, power.limb, power.limb);
        p->scalars[i] = shared;
    }
    make_points(p);
    check_with_table(p);
}

static void tables_change_no_sum(void **state)
{
    wezk_context *ctx = *state;
    wz_tune(&ctx->tuning, &wz_knob_glv, WZ_NEVER);
    wz_tune(&ctx->tuning, &wz_knob_table, WZ_ALWAYS);
    in_groups(ctx, 2, tabled);
    tune_for_runs(ctx, 5, 0);
    in_groups(ctx, 1, tabled);
    ctx->tuning = (wz_tuning){0};
}

/* A key may have been planned for less room than the device later seems to have. */
static void streamed(problem *p)
{
    enum { SLICE_LOG = 5 };
    wezk_context *ctx = p->ctx;
    randomise(p, 2 << SLICE_LOG);
    wezk_bases *bases = load(p);
    wz_bases_request request = {
        .group = p->group,
        .points = wz_source_memory(p->points, p->count * wz_affine_bytes(p->group)),
        .plain = true,
        .slice_log = SLICE_LOG,
        .streamed = 1};
    wz_gpu_bases_free(ctx->gpu, &bases->resident);
    wezk_status status = wz_gpu_bases_load(ctx, &bases->workspace, &bases->resident, &request);
    assert_ok(ctx, wz_gpu_finish(ctx->gpu, status));
    assert_int_equal(wz_gpu_bases_review(&bases->resident), p->count);

    wz_tabulate_if_due(ctx, &bases->resident, p->group->fr->bits);
    check_prefix(p, bases, p->count);
    assert_null(bases->resident.table.buffer);
    wezk_bases_destroy(bases);
}

static void bases_that_are_partly_streamed_get_no_table(void **state)
{
    wezk_context *ctx = *state;
    wz_tune(&ctx->tuning, &wz_knob_glv, WZ_NEVER);
    wz_tune(&ctx->tuning, &wz_knob_table, WZ_ALWAYS);
    in_groups(ctx, 1, streamed);
    ctx->tuning = (wz_tuning){0};
}

/* ---- Sums that are queued together ---- */

enum { A, C, H, SUMS };

/* As in a proof: two sums of one array of scalars, of which the second may join a third. */
static void sum_three(problem p[SUMS], wz_sum_order order)
{
    wezk_context *ctx = p->ctx;
    wz_gpu *gpu = test_gpu(ctx);
    wezk_bases *bases[SUMS];
    wz_array arrays[SUMS];
    wz_gpu_scalars scalars[SUMS];
    wz_gpu_msm sums[SUMS];
    for (size_t i = 0; i < SUMS; i++) {
        bases[i] = load(&p[i]);
        wz_shape shape = bases[i]->resident.points.shape;
        shape.item_bytes = sizeof(wz_scalar);
        arrays[i] = wz_array_alloc(gpu, shape, "scalars");
        wz_source source = wz_source_memory(p[i].scalars, wz_shape_bytes(shape));
        wz_array_upload(gpu, &arrays[i], &source);
        scalars[i] = (wz_gpu_scalars){
            .array = &arrays[i], .count = p->count, .bits = p->group->fr->bits, .density = 1};
        sums[i] = (wz_gpu_msm){
            .bases = &bases[i]->resident, .scalars = &scalars[i == C ? A : i], .may_join = i == C};
    }
    wz_msm_schedule schedule;
    wz_schedule_sums(gpu, &schedule, &bases[A]->workspace, sums, SUMS, &wz_msm_unlimited);
    /* A has too many infinite bases for C's sort, where dispatches cost nothing. */
    assert_int_equal(schedule.count, wz_gpu_target(gpu)->software ? 3 : 2);
    assert_int_equal(schedule.groups[schedule.count - 1].shape.order, order);
    assert_int_equal(schedule.groups[schedule.count - 2].hands_on, order != WZ_SIDE_BY_SIDE);

    wz_window_sums *room = test_alloc(SUMS, sizeof *room);
    wz_point results[SUMS];
    wz_gpu_msm_queue(gpu, &bases[A]->workspace, sums, room, SUMS, NULL);
    assert_ok(ctx, wz_gpu_send(gpu, wz_gpu_msm_results(ctx, results, sums, SUMS)));
    uint8_t got[WEZK_MAX_G1_BYTES];
    wz_point_to_plain(p->group, got, &results[A]);
    assert_sum(&p[A], got, p->count);
    wz_point_add(p->group, &results[H], &results[H], &results[C]);
    wz_point_to_plain(p->group, got, &results[H]);
    memcpy(p[H].logs + p->count, p[C].logs, p->count * sizeof(wz_scalar));
    memcpy(p[H].scalars + p->count, p[C].scalars, p->count * sizeof(wz_scalar));
    assert_sum(&p[H], got, 2 * p->count);
    for (size_t i = 0; i < SUMS; i++) {
        wz_array_free(gpu, &arrays[i]);
        wezk_bases_destroy(bases[i]);
    }
    free(room);
}

/* H's terms are unrelated to C's, or the same, or their opposites. */
static void three_sums(problem *given)
{
    problem *p = test_alloc(SUMS, sizeof *p);
    randomise(given, 48);
    p[A] = p[C] = p[H] = *given;
    for (size_t i = 0; i < given->count; i += 2) p[A].logs[i] = small(p, 0);
    make_points(&p[A]);
    for (unsigned relation = 0; relation < 3; relation++) {
        if (relation == 0) randomise(&p[H], given->count);
        if (relation == 1) p[H] = p[C];
        for (size_t i = 0; relation == 2 && i < given->count; i++)
            wz_fe_neg(p->group->fr, p[H].logs[i].limb, p[H].logs[i].limb);
        make_points(&p[H]);
        wz_tune(&p->ctx->tuning, &wz_knob_slice_log, 5);
        sum_three(p, WZ_SLICE_BY_SLICE);
        wz_tune(&p->ctx->tuning, &wz_knob_slice_log, 0);
        sum_three(p, WZ_SIDE_BY_SIDE);
    }
    free(p);
}

static void sums_share_buckets_or_run_side_by_side(void **state)
{
    wezk_context *ctx = *state;
    wz_tune(&ctx->tuning, &wz_knob_glv, WZ_NEVER);
    in_groups(ctx, 1, three_sums);
    ctx->tuning = (wz_tuning){0};
}

/* A bucket of 2^15 leftovers takes three levels of merging, and windows of 14 bits take three
 * dispatches of folding. */
static void long_chains(problem *p)
{
    enum { COPIES = 1 << 18 };
    size_t bytes = wz_affine_bytes(p->group);
    uint8_t *points = test_alloc(COPIES, bytes), got[WEZK_MAX_G1_BYTES];
    wezk_scalar *ones = test_alloc(COPIES, sizeof *ones);
    randomise(p, 1024);
    for (size_t i = 0; i < COPIES; i++) {
        memcpy(points + i * bytes, p->points + i % p->count * bytes, bytes);
        ones[i].bytes[0] = 1;
    }
    wz_tune(&p->ctx->tuning, &wz_knob_window_bits, 14);
    check(p);
    wz_tune(&p->ctx->tuning, &wz_knob_window_bits, 0);
    wz_tune(&p->ctx->tuning, &wz_knob_msm_threads, 1 << 15);
    assert_ok(p->ctx, wezk_msm_once(p->ctx, got, WEZK_BN254, WEZK_G1, points, wezk_from_host(ones),
                                    COPIES, NULL));
    for (size_t i = 0; i < p->count; i++) p->scalars[i] = small(p, (int)(COPIES / p->count));
    assert_sum(p, got, p->count);
    p->ctx->tuning = (wz_tuning){0};
    free(ones);
    free(points);
}

static void merging_and_folding_go_over_several_dispatches(void **state)
{
    in_groups(*state, 1, long_chains);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_GPU(division_steps_invert),
        ON_F64(division_steps_invert),
        ON_GPU(runs_take_equal_opposite_and_infinite_points),
        ON_F64(runs_take_equal_opposite_and_infinite_points),
        ON_GPU(runs_take_buckets_of_any_length),
        ON_GPU(runs_take_a_point_whose_x_is_zero),
        ON_GPU(runs_are_raced_when_due),
        ON_GPU(tables_change_no_sum),
        ON_F64(tables_change_no_sum),
        ON_GPU(bases_that_are_partly_streamed_get_no_table),
        ON_GPU(sums_share_buckets_or_run_side_by_side),
        {"merging_and_folding_go_over_several_dispatches (wide)",
         merging_and_folding_go_over_several_dispatches, test_use_wide},
    };
    return RUN_TESTS(tests);
}
