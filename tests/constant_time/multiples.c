/* Multiplying points by the powers of a secret, which is marked as undefined memory. Valgrind then
 * reports every branch and every address that depends on it. */
#include <valgrind/memcheck.h>

#include "points/points.h"
#include "support/arithmetic.h"

static void multiply_generators(wezk_context *ctx, const wz_group *g)
{
    enum { COUNT = 3 };
    uint64_t seed = 1, points[COUNT * sizeof(wz_affine) / sizeof(uint64_t)];
    for (size_t i = 0; i < COUNT; i++)
        memcpy(points + i * wz_affine_words(g), g->generator.word, wz_affine_bytes(g));
    wz_powers powers;
    test_random_element(&seed, g->fr, powers.first.limb);
    test_random_element(&seed, g->fr, powers.ratio.limb);
    VALGRIND_MAKE_MEM_UNDEFINED(&powers, sizeof powers);

    wz_points_job *job;
    assert_ok(ctx, wz_points_begin(ctx, &job, &(wz_points_work){.stage = "", .curve = g->curve}));
    assert_ok(ctx, wz_points_multiply(job, g, points, COUNT, &powers, 1000));
    wz_points_end(job);

    /* This fails without Valgrind, or if it has lost track of the secrets on the way. */
    uint8_t undefined_bits = 0;
    assert_int_equal(VALGRIND_GET_VBITS(points, &undefined_bits, 1), 1);
    assert_int_equal(undefined_bits, 0xff);
}

static void multiply_in_every_group(void **state)
{
    for (size_t i = 0; i < TEST_GROUPS; i++) multiply_generators(*state, test_group(i));
}

int main(void)
{
    const struct CMUnitTest tests[] = {ON_CPU(multiply_in_every_group)};
    return RUN_TESTS(tests);
}
