/* The public MSM on every engine. */
#include "msm/gpu/kernels.h"
#include "problem.h"

static void scalars_at_the_edges(void **state)
{
    in_groups(*state, 4, edge_scalars);
}

static void infinite_equal_and_opposite_points(void **state)
{
    in_groups(*state, 4, edge_points);
}

static void buckets_of_every_length(void **state)
{
    in_groups(*state, 1, uneven_buckets);
}

static void edge_sizes(problem *p)
{
    static const size_t counts[] = {0, 1, 2, 7, 8, 9, 31, 32, 33, 63, 64, 65, 255, 256, 257, 1025};
    randomise(p, 1025);
    wezk_bases *bases = load(p);
    for (size_t i = 0; i < WZ_COUNT(counts); i++) check_prefix(p, bases, counts[i]);
    wezk_bases_destroy(bases);
    for (p->count = 0; p->count < 2; p->count++) check(p);
}

static void sizes_around_workgroups(void **state)
{
    in_groups(*state, 1, edge_sizes);
}

static void few_points(problem *p)
{
    static const size_t counts[] = {7, 8, 9, 16, 17, 70};
    randomise(p, 70);
    for (size_t i = 0; i < 70; i += 3) p->logs[i] = small(p, 0);
    p->scalars[1] = small(p, -1);
    make_points(p);
    for (size_t i = 0; i < WZ_COUNT(counts); i++) {
        p->count = counts[i];
        check(p);
    }
}

static void tuning_changes_no_sum(void **state)
{
    static const struct {
        uint32_t slice_log, window_bits, threads, glv;
    } plans[] = {{3, 0, 0, 1}, {3, 0, 3, 2}, {0, 2, 1, 1}, {0, 13, 100000, 1}, {0, 0, 0, 2}};
    /* Only the kernels' text is fixed when the device opens, so these can share their kernels. */
    wezk_context *ctx = *state;
    for (size_t i = 0; i < WZ_COUNT(plans); i++) {
        wz_tune(&ctx->tuning, &wz_knob_slice_log, plans[i].slice_log);
        wz_tune(&ctx->tuning, &wz_knob_window_bits, plans[i].window_bits);
        wz_tune(&ctx->tuning, &wz_knob_msm_threads, plans[i].threads);
        wz_tune(&ctx->tuning, &wz_knob_glv, plans[i].glv);
        in_groups(ctx, 2, few_points);
    }
    ctx->tuning = (wz_tuning){0};
}

static void batch(problem *p)
{
    enum { JOBS = 7 };
    randomise(p, 40);
    wezk_bases *bases = load(p);
    uint8_t sums[JOBS][WEZK_MAX_G2_BYTES];
    wezk_msm_job jobs[JOBS];
    for (size_t i = 0; i < JOBS; i++)
        jobs[i] = (wezk_msm_job){sums[i], bases, wezk_from_host(p->scalars), 6 * i};
    assert_ok(p->ctx, wezk_msm_many(p->ctx, jobs, JOBS));
    for (size_t i = 0; i < JOBS; i++) assert_sum(p, sums[i], 6 * i);
    wezk_bases_destroy(bases);

    const wz_group *g = p->group;
    for (size_t i = 0; i < p->count; i++) {
        wz_affine affine;
        uint8_t *bytes = p->points + i * wz_affine_bytes(g);
        assert_int_equal(wz_affine_from_plain(g, affine.word, bytes, false), WZ_POINT_VALID);
        memcpy(bytes, &affine, wz_affine_bytes(g));
    }
    wezk_bases_options options = {sizeof options, .montgomery = true};
    assert_ok(p->ctx, wezk_msm_once(p->ctx, sums[0], g->curve->id, p->which, p->points,
                                    wezk_from_host(p->scalars), p->count, &options));
    assert_sum(p, sums[0], p->count);
}

static void several_sums_and_one_shot_sums(void **state)
{
    in_groups(*state, 4, batch);
}

static void bad_input(problem *p)
{
    wezk_context *ctx = p->ctx;
    wezk_curve curve = p->group->curve->id;
    size_t bytes = wz_affine_bytes(p->group);
    uint8_t out[WEZK_MAX_G2_BYTES];
    randomise(p, 40);
    wezk_bases *bases = load(p);
    wezk_input scalars = wezk_from_host(p->scalars);
    assert_fails(ctx, wezk_msm(ctx, out, bases, scalars, 41), WEZK_ERR_ARGUMENT, "only 40 bases");
    assert_fails(ctx, wezk_msm(ctx, out, bases, wezk_from_host(NULL), 1), WEZK_ERR_ARGUMENT,
                 "scalars is NULL");
    memcpy(&p->scalars[39], p->group->fr->modulus, sizeof *p->scalars);
    assert_fails(ctx, wezk_msm(ctx, out, bases, scalars, 40), WEZK_ERR_FORMAT, "scalar value 39");
    check_prefix(p, bases, 39);
    wezk_bases_destroy(bases);

    p->points[35 * bytes] ^= 1;
    p->points[38 * bytes] ^= 1;
    assert_fails(ctx, wezk_bases_create(ctx, &bases, curve, p->which, p->points, 40, NULL),
                 WEZK_ERR_FORMAT, "base 35 is not on the curve");
    /* x + q is on the curve, modulo q. */
    unsigned carry = 0;
    for (size_t i = 0; i < 8 * p->group->fq->limbs; i++, carry >>= 8) {
        carry += p->points[2 * bytes + i] + ((const uint8_t *)p->group->fq->modulus)[i];
        p->points[2 * bytes + i] = (uint8_t)carry;
    }
    assert_fails(ctx, wezk_bases_create(ctx, &bases, curve, p->which, p->points, 40, NULL),
                 WEZK_ERR_FORMAT, wz_point_fault_text(WZ_POINT_UNREDUCED));
    assert_null(bases);
}

static void bad_input_is_named(void **state)
{
    in_groups(*state, 4, bad_input);
}

/* (0, 2) on BLS12-381 has order 3, so neither GLV nor reducing modulo r would be right for it. */
static void a_base_outside_the_subgroup_is_summed_exactly(void **state)
{
    wezk_context *ctx = *state;
    uint8_t point[WEZK_MAX_G1_BYTES] = {[48] = 2}, out[WEZK_MAX_G1_BYTES];
    wezk_bases *bases;
    assert_ok(ctx, wezk_bases_create(ctx, &bases, WEZK_BLS12_381, WEZK_G1, point, 1, NULL));
    assert_false(bases->glv);
    const wezk_scalar one_mod_three = {{[31] = 0x40}};
    assert_ok(ctx, wezk_msm(ctx, out, bases, wezk_from_host(&one_mod_three), 1));
    assert_memory_equal(out, point, sizeof out);
    wezk_bases_destroy(bases);
}

static void on_device(problem *p)
{
    enum { COUNT = 20 };
    randomise(p, COUNT);
    memset(&p->scalars[3], 0xff, sizeof *p->scalars);
    wezk_buffer *buffer;
    assert_ok(p->ctx, wezk_buffer_create(p->ctx, &buffer, 256 + COUNT * sizeof *p->scalars));
    assert_ok(p->ctx,
              wezk_buffer_write(p->ctx, buffer, 256, p->scalars, COUNT * sizeof *p->scalars));
    for (uint32_t glv = 1; glv <= 2; glv++) {
        wz_tune(&p->ctx->tuning, &wz_knob_slice_log, 3);
        wz_tune(&p->ctx->tuning, &wz_knob_glv, glv);
        wezk_bases *bases = load(p);
        uint8_t got[WEZK_MAX_G2_BYTES];
        assert_ok(p->ctx, wezk_msm(p->ctx, got, bases, wezk_from_buffer(buffer, 256), COUNT));
        assert_sum(p, got, COUNT);
        assert_fails(p->ctx, wezk_msm(p->ctx, got, bases, wezk_from_buffer(buffer, 512), COUNT),
                     WEZK_ERR_ARGUMENT, "do not fit");
        wezk_bases_destroy(bases);
    }
    p->ctx->tuning = (wz_tuning){0};
    wezk_buffer_destroy(buffer);
}

static void scalars_in_a_device_buffer(void **state)
{
    in_groups(*state, 2, on_device);
}

/* One invocation's quota, part of a workgroup, and several with buckets that run across them. */
static void lockstep_sizes(problem *p)
{
    static const size_t counts[] = {1, 33, 300};
    randomise(p, 300);
    for (size_t i = 0; i < 100; i++) p->scalars[3 * i] = small(p, 1);
    wezk_bases *bases = load(p);
    for (size_t i = 0; i < WZ_COUNT(counts); i++) check_prefix(p, bases, counts[i]);
    wezk_bases_destroy(bases);
}

/* Every real GPU runs this form of the kernel. A software adapter does only when it is given the
 * size of their workgroups. */
static void accumulating_in_lockstep(void **state)
{
    wezk_context *ctx = test_tuned_context(*state, "workgroup-size", 256);
    assert_true(wz_recipe_in_lockstep(wz_gpu_target(test_gpu(ctx)), &wz_msm_accumulate));
    in_groups(ctx, 4, lockstep_sizes);
    wezk_context_destroy(ctx);
}

static bool stop_after_one(void *user, const char *stage, uint64_t done, uint64_t total)
{
    (void)user, (void)total;
    return strcmp(stage, "sums") != 0 || done == 0;
}

static void cancel(problem *p)
{
    enum { JOBS = 4 };
    randomise(p, MOST);
    wezk_bases *bases = load(p);
    uint8_t sums[JOBS][WEZK_MAX_G2_BYTES];
    wezk_msm_job jobs[JOBS];
    for (size_t i = 0; i < JOBS; i++)
        jobs[i] = (wezk_msm_job){sums[i], bases, wezk_from_host(p->scalars), MOST - i};
    /* Often enough for the abandoned downloads' slots to come round again. */
    for (size_t round = 0; round < 3; round++) {
        wezk_set_progress(p->ctx, stop_after_one, NULL);
        assert_fails(p->ctx, wezk_msm_many(p->ctx, jobs, JOBS), WEZK_ERR_CANCELLED, "cancelled");
        wezk_set_progress(p->ctx, NULL, NULL);
        assert_ok(p->ctx, wezk_msm_many(p->ctx, jobs, JOBS));
        for (size_t i = 0; i < JOBS; i++) assert_sum(p, sums[i], MOST - i);
    }
    wezk_bases_destroy(bases);
}

static void a_cancelled_call_spoils_no_later_one(void **state)
{
    in_groups(*state, 1, cancel);
}

static void fixed_base(problem *p)
{
    enum { COUNT = 65 };
    randomise(p, COUNT);
    for (int i = 0; i < 4; i++) p->logs[i] = small(p, i - 1);
    wz_tune(&p->ctx->tuning, &wz_knob_slice_log, 6);
    assert_ok(p->ctx, wezk_generator_multiples(p->ctx, p->points, p->group->curve->id, p->which,
                                               (const wezk_scalar *)p->logs, COUNT));
    wz_tune(&p->ctx->tuning, &wz_knob_slice_log, 0);
    for (size_t i = 0; i < COUNT; i++) {
        uint8_t expected[WEZK_MAX_G2_BYTES];
        size_t bytes = wz_affine_bytes(p->group);
        multiple(p->group, expected, &p->logs[i]);
        assert_memory_equal(p->points + i * bytes, expected, bytes);
    }
}

static void multiples_of_the_generator(void **state)
{
    in_groups(*state, 4, fixed_base);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_ALL(scalars_at_the_edges),
        ON_ALL(infinite_equal_and_opposite_points),
        ON_F64(infinite_equal_and_opposite_points),
        ON_ALL(buckets_of_every_length),
        ON_ALL(sizes_around_workgroups),
        ON_GPU(tuning_changes_no_sum),
        ON_ALL(several_sums_and_one_shot_sums),
        ON_GPU(scalars_in_a_device_buffer),
        ON_GPU(accumulating_in_lockstep),
        ON_ALL(a_cancelled_call_spoils_no_later_one),
        ON_ALL(bad_input_is_named),
        ON_ALL(a_base_outside_the_subgroup_is_summed_exactly),
        ON_ALL(multiples_of_the_generator),
        ON_F64(multiples_of_the_generator),
    };
    return RUN_TESTS(tests);
}
