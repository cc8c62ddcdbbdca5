/* Every base is a known multiple of the generator, so sums can be predicted in the scalar field. */
#include <pthread.h>
#include <stdlib.h>

#include "base/bits.h"
#include "msm/cpu/buckets.h"
#include "msm/cpu/sum.h"
#include "support/arithmetic.h"

static const wz_stretch whole = {.stage = "MSM", .to = 1};

typedef struct {
    const wz_group *g;
    size_t count;
    wz_scalar *logs, *scalars;
    uint64_t *bases;
} problem;

static void make_bases(wezk_context *ctx, const problem *p)
{
    assert_ok(ctx, wz_fixed_base_cpu(ctx, p->g, p->bases, p->logs, p->count));
}

static problem random_problem(wezk_context *ctx, const wz_group *g, size_t count)
{
    uint64_t seed = count;
    problem p = {g, count, .bases = test_alloc(count, wz_affine_bytes(g))};
    p.logs = test_random_scalars(&seed, g->fr, count);
    p.scalars = test_random_scalars(&seed, g->fr, count);
    make_bases(ctx, &p);
    return p;
}

static void free_problem(const problem *p)
{
    free(p->logs);
    free(p->scalars);
    free(p->bases);
}

static void assert_sum_is(const problem *p, const wz_point *sum, size_t count)
{
    wz_scalar total = test_inner_product(p->g->fr, p->logs, p->scalars, count);
    wz_point expected = test_multiple(p->g, &total);
    if (!wz_point_equal(p->g, sum, &expected)) fail_msg("%s, %zu points", p->g->name, count);
}

static void check_first(wezk_context *ctx, const problem *p, size_t count)
{
    wz_point sum;
    assert_ok(ctx, wz_msm_cpu(ctx, p->g, &sum, p->bases, p->scalars, count));
    assert_sum_is(p, &sum, count);
}

static wz_scalar negative(const wz_field *fr, wz_scalar k)
{
    wz_fe_neg(fr, k.limb, k.limb);
    return k;
}

static void signed_digits_add_up(void **state)
{
    (void)state;
    const wz_field *fr = &wz_bls12_381_fr;
    uint64_t seed = 1;
    for (unsigned width = 1; width <= 24; width++) {
        wz_scalar k = negative(fr, (wz_scalar){{1}}), sum = {0};
        if (width % 2) test_random_element(&seed, fr, k.limb);
        for (unsigned window = fr->bits / width + 1; window-- > 0;) {
            int32_t digit = wz_signed_digit(&k, window * width, width);
            assert_true(abs(digit) <= 1 << (width - 1));
            for (unsigned i = 0; i < width; i++) wz_fe_add(fr, sum.limb, sum.limb, sum.limb);
            wz_scalar size = {{abs(digit)}};
            (digit < 0 ? wz_fe_sub : wz_fe_add)(fr, sum.limb, sum.limb, size.limb);
        }
        assert_memory_equal(&sum, &k, sizeof k);
    }
}

static void fixed_base_equals_plain_multiplication(void **state)
{
    (void)state;
    const size_t counts[] = {0, 4, 1024, 1025};
    for (size_t i = 0; i < TEST_GROUPS * WZ_COUNT(counts); i++) {
        wezk_context *ctx = test_cpu_context(2, i % 3 == 1);
        problem p = random_problem(ctx, test_group(i % TEST_GROUPS), counts[i / TEST_GROUPS]);
        for (size_t j = 0; j < wz_min(p.count, 2); j++) p.logs[j] = (wz_scalar){{j}};
        if (p.count > 2) p.logs[2] = negative(p.g->fr, p.logs[1]);
        make_bases(ctx, &p);
        for (size_t j = 0; j < p.count; j += j < 4 || j >= 1020 ? 1 : 127) {
            wz_point point = test_multiple(p.g, &p.logs[j]);
            wz_affine expected;
            wz_point_to_affine(p.g, expected.word, &point);
            assert_memory_equal(p.bases + j * wz_affine_words(p.g), expected.word,
                                wz_affine_bytes(p.g));
        }
        free_problem(&p);
        wezk_context_destroy(ctx);
    }
}

/* A batch holds 512 additions, a block 1024 terms, and a sorting task 16 blocks. */
static void sizes_around_each_boundary(void **state)
{
    const size_t counts[] = {0, 1, 2, 3, 511, 512, 513, 1023, 1024, 1025, 2049};
    for (size_t i = 0; i < TEST_GROUPS; i++) {
        problem p = random_problem(*state, test_group(i), i == 0 ? 16385 : 2049);
        for (size_t j = 0; j < WZ_COUNT(counts); j++)
            if (i == 0 || j < 3 || j % TEST_GROUPS == i) check_first(*state, &p, counts[j]);
        if (i == 0) check_first(*state, &p, p.count);
        free_problem(&p);
    }
}

static void every_width_on_both_instruction_sets(void **state)
{
    for (size_t i = 0; i < TEST_GROUPS; i++) {
        problem p = random_problem(*state, test_group(i), 60);
        p.scalars[0] = negative(p.g->fr, (wz_scalar){{1}});
        for (uint32_t width = 2; width <= 20; width += i == 0 ? 1 : 5) {
            wezk_context *ctx = test_cpu_context(1, width % 2);
            wz_tune(&ctx->tuning, &wz_knob_window_bits, width);
            check_first(ctx, &p, p.count);
            wezk_context_destroy(ctx);
        }
        free_problem(&p);
    }
}

static void many_threads_split_windows_into_ranges(void **state)
{
    problem p = random_problem(*state, test_group(0), 9000);
    wezk_context *ctx = test_cpu_context(64, false);
    wz_tune(&ctx->tuning, &wz_knob_window_bits, 12);
    check_first(ctx, &p, p.count);
    for (size_t i = 5; i < p.count; i++) p.scalars[i] = (wz_scalar){{1}};
    check_first(ctx, &p, p.count);
    wezk_context_destroy(ctx);
    free_problem(&p);
}

/* Windows cover only the bits that some scalar uses. */
static void short_scalars(void **state)
{
    const unsigned lengths[] = {2, 3, 16, 17, 63, 64, 65, 128, 192, 193};
    problem p = random_problem(*state, test_group(0), 1030);
    for (size_t i = 0; i < WZ_COUNT(lengths); i++) {
        for (size_t j = 0; j < p.count; j++) p.scalars[j] = (wz_scalar){{j % 3}};
        for (unsigned bit = 0; bit < lengths[i]; bit++)
            p.scalars[i % 2 ? 0 : p.count - 1].limb[bit / 64] |= wz_pow2(bit % 64);
        check_first(*state, &p, p.count);
    }
    free_problem(&p);
}

static void equal_scalars(void **state)
{
    for (size_t i = 0; i < TEST_GROUPS; i++) {
        problem p = random_problem(*state, test_group(i), 1100);
        wz_scalar one = {{1}}, values[] = {{{0}}, one, {{2}}, negative(p.g->fr, one), p.scalars[0]};
        for (size_t v = 0; v < WZ_COUNT(values); v++) {
            for (size_t j = 0; j < p.count; j++) p.scalars[j] = values[v];
            check_first(*state, &p, p.count);
        }
        free_problem(&p);
    }
}

/* Bases drawn from -2P .. 2P meet their equals and opposites at every depth of the sums. */
static void infinite_equal_and_opposite_points(void **state)
{
    uint64_t seed = 2;
    for (size_t i = 0; i < TEST_GROUPS; i++) {
        problem p = random_problem(*state, test_group(i), 1100);
        for (size_t j = 0; j < p.count; j++) {
            p.logs[j] = (wz_scalar){{test_random(&seed) % 3}};
            if (test_random(&seed) % 2) p.logs[j] = negative(p.g->fr, p.logs[j]);
            if (j % 3 == 0) p.scalars[j] = (wz_scalar){{test_random(&seed) % 4}};
        }
        make_bases(*state, &p);
        check_first(*state, &p, p.count);

        for (size_t j = 0; j < p.count; j++) {
            p.logs[j] = j % 2 ? negative(p.g->fr, p.logs[0]) : (wz_scalar){{7}};
            p.scalars[j] = p.scalars[1];
        }
        make_bases(*state, &p);
        check_first(*state, &p, p.count);
        check_first(*state, &p, p.count - 1);
        free_problem(&p);
    }
}

static void several_jobs_at_once(void **state)
{
    problem problems[TEST_GROUPS];
    wz_msm_job jobs[TEST_GROUPS];
    wz_point sums[TEST_GROUPS];
    for (size_t i = 0; i < TEST_GROUPS; i++) {
        const problem *p = &problems[i];
        problems[i] = random_problem(*state, test_group(i), 400 * (TEST_GROUPS - 1 - i));
        jobs[i] = (wz_msm_job){p->g, p->bases, p->scalars, p->count};
    }
    assert_ok(*state, wz_msm_cpu_many(*state, sums, jobs, TEST_GROUPS, whole));
    for (size_t i = 0; i < TEST_GROUPS; i++) {
        assert_sum_is(&problems[i], &sums[i], problems[i].count);
        free_problem(&problems[i]);
    }
}

typedef struct {
    pthread_t thread;
    uint64_t done, total;
    bool go_on, misused;
} watcher;

static bool watch(void *user, const char *stage, uint64_t done, uint64_t total)
{
    (void)stage;
    watcher *w = user;
    w->misused |= !pthread_equal(w->thread, pthread_self()) || done < w->done || done > total;
    w->done = done;
    w->total = total;
    return w->go_on;
}

static void progress_comes_from_the_caller_and_can_cancel(void **state)
{
    problem p = random_problem(*state, test_group(0), 1500);
    wezk_context *ctx = test_cpu_context(4, false);
    watcher w = {pthread_self(), .go_on = true};
    wezk_set_progress(ctx, watch, &w);
    wz_point sum;
    const wz_msm_job job = {p.g, p.bases, p.scalars, p.count};
    assert_ok(ctx, wz_msm_cpu_many(ctx, &sum, &job, 1, whole));
    assert_sum_is(&p, &sum, p.count);
    assert_true(!w.misused && w.total > 0 && w.done == w.total);

    w = (watcher){pthread_self(), .go_on = false};
    assert_fails(ctx, wz_msm_cpu_many(ctx, &sum, &job, 1, whole), WEZK_ERR_CANCELLED, "MSM");
    wezk_context_destroy(ctx);
    free_problem(&p);
}

static bool count_late_reports(void *user, const char *stage, uint64_t done, uint64_t total)
{
    (void)stage;
    *(int *)user += 10 * done > 9 * total ? 1 : -1;
    return true;
}

/* One long scalar among zeros has more windows than a dense sum, but they are nearly empty. They
 * come last, and each is reported. */
static void progress_counts_work(void **state)
{
    (void)state;
    wezk_context *ctx = test_cpu_context(1, false);
    problem p = random_problem(ctx, test_group(0), 4000);
    wz_scalar *sparse = test_alloc(p.count, sizeof *sparse);
    sparse[0] = p.scalars[0];
    const wz_msm_job jobs[] = {{p.g, p.bases, p.scalars, p.count}, {p.g, p.bases, sparse, p.count}};
    wz_point sums[WZ_COUNT(jobs)];
    int late_majority = 0;
    wezk_set_progress(ctx, count_late_reports, &late_majority);
    assert_ok(ctx, wz_msm_cpu_many(ctx, sums, jobs, WZ_COUNT(jobs), whole));
    assert_true(late_majority > 0);
    free(sparse);
    free_problem(&p);
    wezk_context_destroy(ctx);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(signed_digits_add_up),
        cmocka_unit_test(fixed_base_equals_plain_multiplication),
        ON_CPU(sizes_around_each_boundary),
        ON_CPU(every_width_on_both_instruction_sets),
        ON_CPU(many_threads_split_windows_into_ranges),
        ON_CPU(short_scalars),
        ON_CPU(equal_scalars),
        ON_CPU(infinite_equal_and_opposite_points),
        ON_CPU(several_jobs_at_once),
        ON_CPU(progress_comes_from_the_caller_and_can_cancel),
        ON_CPU(progress_counts_work),
    };
    return RUN_TESTS(tests);
}
