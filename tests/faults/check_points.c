/* Faults in the arithmetic on runs of points, which works in place and may move to the CPU. */
#include "faults/sweep.h"
#include "points/points.h"

enum { LOG_N = 7, COUNT = 1 << LOG_N, WORDS = 8 }; /* enough for `auto` to send them to the GPU */

static wezk_status work(wezk_context *ctx, uint64_t *points)
{
    const wz_group *g = wz_bn254.g1;
    const wz_powers powers = {.first = {{1, 2, 3}}, .ratio = {{4, 5, 6}}};
    wz_domain domain = {.field = g->fr, .log_n = LOG_N};
    wz_fe_root_of_unity(g->fr, domain.root.limb, 5, LOG_N);
    for (size_t i = 0; i < COUNT; i++)
        memcpy(points + i * WORDS, g->generator.word, wz_affine_bytes(g));

    wz_points_job *job;
    wezk_status status =
        wz_points_begin(ctx, &job, &(wz_points_work){.stage = "work", .curve = g->curve});
    if (status == WEZK_OK) status = wz_points_multiply(job, g, points, COUNT, &powers, 0);
    if (status == WEZK_OK) status = wz_points_transform(job, g, points, &domain, false);
    wz_points_end(job);
    return status;
}

static bool points_story(wezk_context *ctx, wezk_sink out)
{
    uint64_t points[COUNT * WORDS];
    return TRY(ctx, work(ctx, points)) && out.write(out.user, points, sizeof points);
}

static void allocations_fail_on_the_cpu(void **state)
{
    (void)state;
    assert_all_refused(sweep((sweep_plan){points_story, WEZK_DEVICE_CPU, FAULT_MEMORY}));
}

static void the_gpu_fails(void **state)
{
    (void)state;
    assert_all_refused(sweep(
        (sweep_plan){points_story, WEZK_DEVICE_GPU, FAULT_BUFFER, .warm = true, .stride = 3}));
    sweep_score score = sweep(
        (sweep_plan){points_story, WEZK_DEVICE_AUTO, FAULT_SUBMISSION, .warm = true, .stride = 5});
    assert_true(score.struck > 0);
    assert_none_refused(score);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(allocations_fail_on_the_cpu),
                                       cmocka_unit_test(the_gpu_fails)};
    return RUN_SWEEPS(tests);
}
