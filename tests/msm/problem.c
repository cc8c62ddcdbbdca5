#include "problem.h"

#include <stdlib.h>

wz_scalar random_scalar(problem *p)
{
    wz_scalar k;
    test_random_bytes(&p->seed, &k, sizeof k);
    wz_fe_from_plain(p->group->fr, k.limb, k.limb);
    return k;
}

wz_scalar small(const problem *p, int value)
{
    wz_scalar k = {{(uint64_t)abs(value)}};
    if (value < 0) wz_fe_neg(p->group->fr, k.limb, k.limb);
    return k;
}

void multiple(const wz_group *g, void *bytes, const wz_scalar *k)
{
    wz_point point;
    wz_affine affine;
    wz_point_from_affine(g, &point, g->generator.word);
    wz_point_mul(g, &point, &point, k);
    wz_point_to_affine(g, affine.word, &point);
    wz_affine_to_plain(g, bytes, affine.word);
}

void make_points(problem *p)
{
    wezk_context *cpu = test_context(TEST_CPU);
    assert_ok(cpu, wezk_generator_multiples(cpu, p->points, p->group->curve->id, p->which,
                                            (const wezk_scalar *)p->logs, p->count));
    wezk_context_destroy(cpu);
}

void randomise(problem *p, size_t count)
{
    p->count = count;
    for (size_t i = 0; i < count; i++) {
        p->logs[i] = random_scalar(p);
        p->scalars[i] = random_scalar(p);
    }
    make_points(p);
}

wezk_bases *load(const problem *p)
{
    wezk_bases *bases;
    assert_ok(p->ctx, wezk_bases_create(p->ctx, &bases, p->group->curve->id, p->which, p->points,
                                        p->count, NULL));
    return bases;
}

void assert_sum(const problem *p, const void *got, size_t count)
{
    wz_scalar sum = {{0}}, term;
    for (size_t i = 0; i < count; i++) {
        wz_fe_from_plain(p->group->fr, term.limb, p->logs[i].limb);
        wz_fe_mul(p->group->fr, term.limb, term.limb, p->scalars[i].limb);
        wz_fe_add(p->group->fr, sum.limb, sum.limb, term.limb);
    }
    uint8_t expected[WEZK_MAX_G2_BYTES];
    multiple(p->group, expected, &sum);
    assert_memory_equal(got, expected, wz_affine_bytes(p->group));
}

void check_prefix(const problem *p, const wezk_bases *bases, size_t count)
{
    uint8_t got[WEZK_MAX_G2_BYTES];
    assert_ok(p->ctx, wezk_msm(p->ctx, got, bases, wezk_from_host(p->scalars), count));
    assert_sum(p, got, count);
}

void check(const problem *p)
{
    wezk_bases *bases = load(p);
    check_prefix(p, bases, p->count);
    wezk_bases_destroy(bases);
}

void in_groups(wezk_context *ctx, unsigned groups, void (*run)(problem *p))
{
    problem *p = test_alloc(1, sizeof *p);
    for (unsigned i = 0; i < groups; i++) {
        p->ctx = ctx;
        p->which = i < 2 ? WEZK_G1 : WEZK_G2;
        p->group = wz_group_find(i % 2 ? WEZK_BLS12_381 : WEZK_BN254, p->which);
        run(p);
    }
    free(p);
}

void edge_scalars(problem *p)
{
    randomise(p, 300);
    wezk_bases *bases = load(p);
    check_prefix(p, bases, p->count);
    const wz_scalar same[] = {small(p, 0), small(p, 1), small(p, -1), random_scalar(p)};
    for (size_t k = 0; k < WZ_COUNT(same); k++) {
        for (size_t i = 0; i < p->count; i++) p->scalars[i] = same[k];
        check_prefix(p, bases, p->count);
    }
    /* A lone bit, or a run of ones, across every boundary between windows. */
    for (unsigned ones = 0; ones < 2; ones++) {
        wz_scalar power = small(p, 1);
        for (size_t i = 0; i < p->count; i++) {
            wz_fe_sub(p->group->fr, p->scalars[i].limb, power.limb, small(p, (int)ones).limb);
            wz_fe_add(p->group->fr, power.limb, power.limb, power.limb);
        }
        check_prefix(p, bases, p->count);
    }
    wezk_bases_destroy(bases);
}

void edge_points(problem *p)
{
    /* All equal, so every addition and merge doubles; cancelling; mostly infinite; all infinite. */
    static const int patterns[][4] = {
        {1, 1, 1, 1}, {3, -3, 3, -3}, {1, 1, -2, 0}, {0, 0, 5, 0}, {0}};
    p->count = 128;
    for (size_t k = 0; k < 2 * WZ_COUNT(patterns); k++) {
        wz_scalar shared = random_scalar(p);
        for (size_t i = 0; i < p->count; i++) {
            p->logs[i] = small(p, patterns[k / 2][i % 4]);
            p->scalars[i] = k % 2 ? random_scalar(p) : shared;
        }
        make_points(p);
        check(p);
    }
}

/* Buckets that span from one share of the additions to fourteen, and start anywhere in a share. */
void uneven_buckets(problem *p)
{
    enum { VALUES = 16, STEP = 7 };
    randomise(p, STEP * VALUES * (VALUES + 1) / 2);
    for (unsigned round = 0; round < 4; round++) {
        size_t i = 0;
        for (unsigned value = 1; value <= VALUES; value++) {
            wz_scalar k = round ? random_scalar(p) : small(p, (int)value);
            for (unsigned copy = 0; copy < STEP * value; copy++) p->scalars[i++] = k;
        }
        check(p);
    }
}
