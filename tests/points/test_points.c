/* The arithmetic on runs of points. Each point is a known multiple of the generator, so the answers
 * come from the scalar field and from the multiples of msm/, which share no code with it. */
#include <stdlib.h>

#include "curve/coordinate.h"
#include "gpu/device.h"
#include "gpu/tiers.h"
#include "msm/msm.h"
#include "points/points.h"
#include "support/arithmetic.h"

typedef struct {
    wezk_context *ctx;
    const wz_group *g;
    wz_points_job *job;
    size_t count;
    wz_scalar *logs; /* plain */
    uint64_t *points;
    uint64_t seed;
} run;

static uint64_t *point_at(const run *r, size_t i)
{
    return r->points + i * wz_affine_words(r->g);
}

static void make_points(const run *r, uint64_t *points)
{
    wezk_context *quiet = test_cpu_context(1, false);
    assert_ok(quiet, wz_fixed_base_cpu(quiet, r->g, points, r->logs, r->count));
    wezk_context_destroy(quiet);
}

/* Random points, but that every seventh is infinity and every eleventh equals the first. */
static run start(wezk_context *ctx, const wz_group *g, size_t count)
{
    run r = {.ctx = ctx, .g = g, .count = count, .seed = count};
    r.logs = test_random_scalars(&r.seed, g->fr, count);
    for (size_t i = 11; i < count; i += 11) r.logs[i] = r.logs[0];
    for (size_t i = 6; i < count; i += 7) r.logs[i] = (wz_scalar){{0}};
    r.points = test_alloc(count, wz_affine_bytes(g));
    make_points(&r, r.points);
    assert_ok(ctx,
              wz_points_begin(ctx, &r.job, &(wz_points_work){.stage = "test", .curve = g->curve}));
    return r;
}

static void expect_logs(const run *r)
{
    uint64_t *expected = test_alloc(r->count, wz_affine_bytes(r->g));
    make_points(r, expected);
    assert_memory_equal(r->points, expected, r->count * wz_affine_bytes(r->g));
    free(expected);
}

static void end(run *r)
{
    wz_points_end(r->job);
    free(r->points);
    free(r->logs);
}

static bool slow_groups; /* set by an argument */

/* A software adapter takes a second or more over each kernel. So each tier gets only some of the
 * groups, and the slowest to compile wait for `make check`. */
static bool takes_group(const wezk_context *ctx, size_t index)
{
    if (ctx->options.device == WEZK_DEVICE_CPU) return true;
    if (wz_tuned(&ctx->tuning, &wz_knob_tier, 0) == WZ_TIER_F64) return index == slow_groups;
    if (slow_groups) return index == 3;
    return ctx->options.portable ? index == 0 : index == 1 || index == 2;
}

#define FOR_GROUPS(g, ctx)                                                                         \
    for (size_t index = 0; index < TEST_GROUPS; index++)                                           \
        for (const wz_group *(g) = takes_group(ctx, index) ? test_group(index) : NULL; g;          \
             (g) = NULL)

/* ---- Multiples ---- */

static void multiply_by_powers(run *r, uint64_t from)
{
    const wz_field *fr = r->g->fr;
    wz_powers powers;
    test_random_element(&r->seed, fr, powers.first.limb);
    test_random_element(&r->seed, fr, powers.ratio.limb);
    assert_ok(r->ctx, wz_points_multiply(r->job, r->g, r->points, r->count, &powers, from));
    wz_scalar k;
    wz_fe_pow(fr, k.limb, powers.ratio.limb, &from, 1);
    wz_fe_mul(fr, k.limb, k.limb, powers.first.limb);
    for (size_t i = 0; i < r->count; i++) {
        wz_fe_mul(fr, r->logs[i].limb, k.limb, r->logs[i].limb);
        wz_fe_mul(fr, k.limb, k.limb, powers.ratio.limb);
    }
    expect_logs(r);
}

static void powers_of_a_secret(void **state)
{
    wezk_context *ctx = *state;
    FOR_GROUPS(g, ctx)
    {
        run r = start(ctx, g, ctx->options.device == WEZK_DEVICE_CPU ? 601 : 13);
        multiply_by_powers(&r, (1ULL << 33) + 5);
        end(&r);
    }
}

/* The device's buffers and the staging ones are wiped as they are freed. */
static void secrets_leave_the_gpu(void **state)
{
    wz_gpu *gpu = test_gpu(*state);
    uint64_t before = gpu->held;
    run r = start(*state, test_group(1), 3);
    multiply_by_powers(&r, 0);
    assert_true(gpu->held > before && gpu->uploads[0].memory);
    end(&r);
    assert_int_equal(gpu->held, before);
    for (size_t i = 0; i < WZ_UPLOAD_SLOTS; i++) assert_null(gpu->uploads[i].memory);
}

static wz_scalar small(const wz_field *fr, int value)
{
    wz_scalar k = {{(uint64_t)abs(value)}};
    if (value < 0) wz_fe_neg(fr, k.limb, k.limb);
    return k;
}

/* The scalars a + b * lambda for small a and b are those where a sum could meet its term. */
static void scalars_near_the_exceptions(void **state)
{
    wezk_context *ctx = *state;
    int reach = ctx->options.device == WEZK_DEVICE_CPU ? 17 : 2, side = 2 * reach + 1;
    FOR_GROUPS(g, ctx)
    {
        run r = start(ctx, g, (size_t)side * side);
        wz_scalar *scalars = test_alloc(r.count, sizeof *scalars), lambda, k;
        wz_fe_from_plain(g->fr, lambda.limb, g->curve->glv.lambda.limb);
        for (size_t i = 0; i < r.count; i++) r.logs[i] = small(g->fr, 1 + (int)i);
        make_points(&r, r.points);
        for (size_t i = 0; i < r.count; i++) {
            wz_fe_mul(g->fr, k.limb, lambda.limb, small(g->fr, (int)i / side - reach).limb);
            wz_fe_add(g->fr, scalars[i].limb, k.limb, small(g->fr, (int)i % side - reach).limb);
            wz_fe_from_plain(g->fr, k.limb, scalars[i].limb);
            wz_fe_mul(g->fr, r.logs[i].limb, k.limb, r.logs[i].limb);
        }
        assert_ok(ctx, wz_points_multiply_each(r.job, g, r.points, r.count, scalars));
        expect_logs(&r);
        free(scalars);
        end(&r);
    }
}

/* Scalars of `limbs` limbs, onto a sum that is not zero. */
static void add_sum(run *r, size_t limbs)
{
    const wz_field *fr = r->g->fr;
    wz_scalar *scalars = test_random_scalars(&r->seed, fr, r->count);
    for (size_t i = 0; i < r->count; i++)
        for (size_t j = limbs; j < 4; j++) scalars[i].limb[j] = 0;
    wz_point sum = test_multiple(r->g, &scalars[0]);
    assert_ok(r->ctx, wz_points_sum(r->job, r->g, &sum, r->points, r->count, scalars));
    wz_scalar log = test_inner_product(fr, scalars, r->logs, r->count);
    wz_fe_add(fr, log.limb, log.limb, scalars[0].limb);
    wz_point expected = test_multiple(r->g, &log);
    assert_true(wz_point_equal(r->g, &sum, &expected));
    free(scalars);
}

static void sums(void **state)
{
    run r = start(*state, test_group(1), 40);
    add_sum(&r, 2);
    add_sum(&r, 4);
    end(&r);
}

/* ---- Transforms ---- */

static wz_domain domain_of(const wz_field *fr, unsigned log_n)
{
    wz_domain domain = {.field = fr, .log_n = log_n};
    wz_fe_root_of_unity(fr, domain.root.limb, 5, log_n);
    wz_fe_copy(fr, domain.shift.limb, fr->one);
    return domain;
}

static void transform_logs(const run *r, size_t first, unsigned log_n, bool inverse)
{
    wz_transform t = {.domain = domain_of(r->g->fr, log_n), .inverse = inverse};
    assert_ok(r->ctx, wz_ntt_cpu(r->ctx, &t, r->logs + first, 1));
}

static void transform(run *r, bool inverse)
{
    wz_domain domain = domain_of(r->g->fr, wz_log2_floor(r->count));
    assert_ok(r->ctx, wz_points_transform(r->job, r->g, r->points, &domain, inverse));
    transform_logs(r, 0, domain.log_n, inverse);
    expect_logs(r);
}

static void invert_blocks(run *r)
{
    wz_domain domain = domain_of(r->g->fr, wz_log2_floor(r->count));
    assert_ok(r->ctx, wz_points_invert_blocks(r->job, r->g, r->points, &domain));
    for (unsigned log = 0; log <= domain.log_n; log++)
        transform_logs(r, (size_t)wz_pow2(log) - 1, log, true);
    expect_logs(r);
}

static void transforms(void **state)
{
    wezk_context *ctx = *state;
    bool cpu = ctx->options.device == WEZK_DEVICE_CPU;
    FOR_GROUPS(g, ctx)
    {
        for (unsigned log_n = cpu ? 0 : 3; log_n <= (cpu ? 6 : 3); log_n += 1 + log_n / 2) {
            run r = start(ctx, g, (size_t)wz_pow2(log_n));
            transform(&r, false);
            end(&r);
        }
        run r = start(ctx, g, cpu ? 127 : 15);
        invert_blocks(&r);
        end(&r);
    }
}

/* As in a ceremony that nobody has contributed to, where every butterfly doubles and cancels. */
static void equal_points_transform_to_one(void **state)
{
    run r = start(*state, test_group(1), 8);
    for (size_t i = 0; i < r.count; i++) r.logs[i] = r.logs[0];
    make_points(&r, r.points);
    transform(&r, true);
    for (size_t i = 1; i < r.count; i++) assert_true(wz_affine_is_infinity(r.g, point_at(&r, i)));
    end(&r);
}

/* ---- Points from outside ---- */

/* A point of the curve at the next x that has one, which is almost surely outside the subgroup. */
static void put_stray(run *r, size_t i)
{
    do test_random_element(&r->seed, r->g->fq, point_at(r, i));
    while (!wz_affine_solve_y(r->g, point_at(r, i)));
}

static void expect_fault(run *r, bool finite, size_t index, const char *words)
{
    wz_bad_point bad;
    assert_fails(r->ctx, wz_points_check(r->job, &bad, r->g, r->points, r->count, finite),
                 WEZK_ERR_FORMAT, words);
    assert_int_equal(bad.index, index);
    assert_non_null(strstr(bad.fault, words));
}

static void find_the_first_fault(run *r)
{
    wz_bad_point bad;
    size_t last = r->count - 1;
    assert_ok(r->ctx, wz_points_check(r->job, &bad, r->g, r->points, r->count, false));
    assert_null(bad.fault);
    expect_fault(r, true, 6, "is the point at infinity");
    memcpy(point_at(r, last), r->g->fq->modulus, 8 * r->g->fq->limbs);
    expect_fault(r, false, last, "not below");
    if (r->g != wz_bn254.g1) {
        put_stray(r, last - 1);
        put_stray(r, last - 3);
        expect_fault(r, false, last - 3, "not in the prime-order subgroup");
    }
    point_at(r, 2)[0] ^= 1;
    expect_fault(r, false, 2, "is not on the curve");
}

static void faults(void **state)
{
    wezk_context *ctx = *state;
    FOR_GROUPS(g, ctx)
    {
        run r = start(ctx, g, ctx->options.device == WEZK_DEVICE_CPU ? 1030 : 20);
        find_the_first_fault(&r);
        end(&r);
    }
}

/* On BLS12-381, (0, 2) has order 3. Three points that each carry it cancel in a plain sum, and a
 * random sum misses them one time in three. */
static void parts_of_order_three(void **state)
{
    wezk_context *ctx = *state;
    const wz_group *g = wz_bls12_381.g1;
    run r = start(ctx, g, ctx->options.device == WEZK_DEVICE_CPU ? 1024 : 8);
    wz_affine third = {{0}};
    assert_true(wz_affine_solve_y(g, third.word));
    for (size_t i = 7; i >= 5; i--) {
        wz_point sum;
        wz_point_from_affine(g, &sum, point_at(&r, i));
        wz_point_add_affine(g, &sum, &sum, third.word);
        wz_point_to_affine(g, point_at(&r, i), &sum);
        for (int again = 0; again < 4; again++) expect_fault(&r, false, i, "subgroup");
    }
    end(&r);
}

/* A point of order 10069, the least that BN254's twist has: any point times the rest of the order.
 */
static void a_part_of_the_least_order(void **state)
{
    wezk_context *ctx = *state;
    const wz_group *g = wz_bn254.g2;
    run r = start(ctx, g, ctx->options.device == WEZK_DEVICE_CPU ? 1024 : 8);
    wz_scalar order, rest;
    memcpy(order.limb, g->fr->modulus, sizeof order);
    test_from_hex(rest.limb, 4, "13af7a58fce699e28bcf65b5681da207142f7671af4486c3cd334915f1659");
    wz_point part, sum;
    put_stray(&r, 3);
    wz_point_from_affine(g, &part, point_at(&r, 3));
    wz_point_mul(g, &part, &part, &order);
    wz_point_mul(g, &part, &part, &rest);
    wz_point_mul(g, &sum, &part, &(wz_scalar){{10069}});
    assert_true(wz_point_is_infinity(g, &sum) && !wz_point_is_infinity(g, &part));

    wz_point_to_affine(g, point_at(&r, 3), &part);
    expect_fault(&r, false, 3, "subgroup");
    wz_point_add_affine(g, &sum, &part, point_at(&r, 0));
    wz_point_to_affine(g, point_at(&r, 2), &sum);
    expect_fault(&r, false, 2, "subgroup");
    end(&r);
}

/* The definition, on bytes: whether y is above -y, from the most significant end. */
static bool is_high(const wz_group *g, const uint64_t *point)
{
    wz_affine opposite;
    uint8_t plain[2][sizeof opposite];
    wz_affine_neg(g, opposite.word, point);
    wz_affine_to_plain(g, plain[0], point);
    wz_affine_to_plain(g, plain[1], opposite.word);
    size_t i = wz_affine_bytes(g) - 1;
    while (plain[0][i] == plain[1][i]) i--;
    return plain[0][i] > plain[1][i];
}

static void decompress(run *r)
{
    const wz_group *g = r->g;
    uint8_t *high = test_alloc(r->count, 1);
    for (size_t i = 6; i < r->count; i += 7) r->logs[i].limb[0] = i;
    make_points(r, r->points);
    for (size_t i = 0; i < r->count; i++) {
        high[i] = is_high(g, point_at(r, i)) ? 0x80 : 0;
        memset(point_at(r, i) + co_words(g), 0xff, 8 * co_words(g));
    }
    wz_bad_point bad;
    assert_ok(r->ctx, wz_points_decompress(r->job, &bad, g, r->points, high, r->count));
    expect_logs(r);

    for (size_t i = r->count - 2; i < r->count; i++)
        while (wz_affine_solve_y(g, point_at(r, i))) point_at(r, i)[0]++;
    assert_fails(r->ctx, wz_points_decompress(r->job, &bad, g, r->points, high, r->count),
                 WEZK_ERR_FORMAT, "is not on the curve");
    assert_int_equal(bad.index, r->count - 2);
    free(high);
}

static void decompression(void **state)
{
    FOR_GROUPS(g, *state)
    {
        run r = start(*state, g, 20);
        decompress(&r);
        end(&r);
    }
}

/* ---- Pieces, budgets and progress ---- */

static void everything_in_pieces(wezk_context *ctx)
{
    void (*const tests[])(run *) = {invert_blocks, decompress, find_the_first_fault};
    for (size_t i = 0; i < WZ_COUNT(tests); i++) {
        run r = start(ctx, test_group(2), 31);
        tests[i](&r);
        end(&r);
    }
    run r = start(ctx, test_group(2), 32);
    multiply_by_powers(&r, 0);
    transform(&r, true);
    end(&r);
}

/* A workgroup's size also turns lockstep on. */
static void short_slices(void **state)
{
    wezk_context *ctx = test_tuned_context(*state, "slice-log", 3);
    assert_ok(ctx, wezk_tune(ctx, "workgroup-size", 32));
    everything_in_pieces(ctx);
    wezk_context_destroy(ctx);
}

static wezk_context *with_budget(uint64_t bytes)
{
    wezk_context *ctx;
    wezk_options options = {.size = sizeof options, .device = WEZK_DEVICE_GPU, .gpu_memory = bytes};
    assert_int_equal(wezk_context_create(&ctx, &options), WEZK_OK);
    return ctx;
}

static void budgets(void **state)
{
    (void)state;
    wezk_context *ctx = with_budget(6 << 10);
    run r = start(ctx, test_group(2), 16);
    transform(&r, true);
    end(&r);
    wezk_context_destroy(ctx);

    ctx = with_budget(1400 << 10);
    r = start(ctx, test_group(1), 1100);
    add_sum(&r, 2);
    end(&r);
    wezk_context_destroy(ctx);
}

typedef struct {
    uint64_t done, total;
    unsigned reports, stop_at;
} watcher;

static bool watch(void *user, const char *stage, uint64_t done, uint64_t total)
{
    watcher *w = user;
    assert_string_equal(stage, "the work");
    assert_uint_in_range(done, w->done, total);
    w->done = done;
    w->total = total;
    return ++w->reports != w->stop_at;
}

static void progress_and_cancelling(void **state)
{
    wezk_context *ctx = *state;
    run r = start(ctx, test_group(1), 8);
    wz_domain domain = domain_of(r.g->fr, 3);
    wz_points_work work = {.stage = "the work", .curve = r.g->curve, .g2.transformed = 8 * 3};
    for (unsigned stop_at = 0; stop_at <= 2; stop_at += 2) {
        watcher w = {.stop_at = stop_at};
        wz_points_end(r.job);
        assert_ok(ctx, wz_points_begin(ctx, &r.job, &work));
        wezk_set_progress(ctx, watch, &w);
        wezk_status status = wz_points_transform(r.job, r.g, r.points, &domain, true);
        wezk_set_progress(ctx, NULL, NULL);
        assert_int_equal(status, stop_at ? WEZK_ERR_CANCELLED : WEZK_OK);
        assert_int_equal(w.done == w.total, !stop_at);
    }
    make_points(&r, r.points);
    transform(&r, false);
    end(&r);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest slow_tests[] = {ON_GPU(powers_of_a_secret), ON_F64(powers_of_a_secret),
                                            ON_GPU(transforms), ON_GPU(faults),
                                            ON_GPU(decompression)};
    slow_groups = argc > 1 && strcmp(argv[1], "slow-groups") == 0;
    if (slow_groups) return RUN_TESTS(slow_tests);

    const struct CMUnitTest tests[] = {
        ON_ALL(powers_of_a_secret),
        ON_F64(powers_of_a_secret),
        ON_WIDE(secrets_leave_the_gpu),
        ON_ALL(scalars_near_the_exceptions),
        ON_CPU(sums),
        ON_WIDE(sums),
        ON_ALL(transforms),
        ON_CPU(equal_points_transform_to_one),
        ON_WIDE(equal_points_transform_to_one),
        ON_ALL(faults),
        ON_CPU(parts_of_order_three),
        ON_WIDE(parts_of_order_three),
        ON_CPU(a_part_of_the_least_order),
        ON_WIDE(a_part_of_the_least_order),
        ON_ALL(decompression),
        ON_WIDE(short_slices),
        ON_WIDE(budgets),
        ON_CPU(progress_and_cancelling),
        ON_WIDE(progress_and_cancelling),
    };
    return RUN_TESTS(tests);
}
