/* A fault at each chance in turn: the quick sweeps. check_slow_sweeps.c has the slower ones. */
#include "base/bits.h"
#include "faults/stories.h"

static void each_allocation_fails_on_the_cpu(void **state)
{
    (void)state;
    story *const stories[] = {prove_story, setup_story,  msm_story,   ntt_story,
                              fft_story,   hemera_story, tower_story, witness_story};
    for (size_t i = 0; i < WZ_COUNT(stories); i++)
        assert_all_refused(sweep((sweep_plan){stories[i], WEZK_DEVICE_CPU, FAULT_MEMORY}));
}

static void each_read_of_a_key_fails_on_the_cpu(void **state)
{
    (void)state;
    assert_all_refused(sweep((sweep_plan){larger_proof_story, WEZK_DEVICE_CPU, FAULT_READ}));
}

static void work_goes_on_without_threads(void **state)
{
    (void)state;
    assert_none_refused(
        sweep((sweep_plan){prove_story, WEZK_DEVICE_CPU, FAULT_THREAD, .lasting = true}));
    assert_none_refused(sweep((sweep_plan){buffer_story, WEZK_DEVICE_GPU, FAULT_THREAD}));
}

static void each_gpu_buffer_of_a_proof_fails(void **state)
{
    (void)state;
    /* After most of them the key loads again in less memory, but the first leave it too little. */
    sweep_score score =
        sweep((sweep_plan){prove_story, WEZK_DEVICE_GPU, FAULT_BUFFER, .warm = true});
    assert_true(score.refused > 0 && score.refused < score.struck);
}

static void each_submission_of_a_proof_fails(void **state)
{
    (void)state;
    assert_all_refused(
        sweep((sweep_plan){prove_story, WEZK_DEVICE_GPU, FAULT_SUBMISSION, .warm = true}));
}

static void a_corrupt_result_is_refused(void **state)
{
    (void)state;
    sweep_score score =
        sweep((sweep_plan){prove_story, WEZK_DEVICE_GPU, FAULT_RESULT, .warm = true});
    assert_true(score.refused >= 1); /* Its sums come back together. The rest are only hints. */
    score = sweep((sweep_plan){buffer_story, WEZK_DEVICE_GPU, FAULT_RESULT, .stride = 100});
    assert_int_equal(score.refused, 1); /* The first download is the known-answer test's. */
}

static void auto_survives_the_loss_of_its_device(void **state)
{
    (void)state;
    assert_none_refused(
        sweep((sweep_plan){prove_story, WEZK_DEVICE_AUTO, FAULT_LOSS, .stride = 17}));
}

static void a_device_is_destroyed_under_its_context(void **state)
{
    (void)state;
    assert_some_refused(sweep((sweep_plan){buffer_story, WEZK_DEVICE_GPU, FAULT_DESTROY}));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_allocation_fails_on_the_cpu),
        cmocka_unit_test(each_read_of_a_key_fails_on_the_cpu),
        cmocka_unit_test(work_goes_on_without_threads),
        cmocka_unit_test(each_gpu_buffer_of_a_proof_fails),
        cmocka_unit_test(each_submission_of_a_proof_fails),
        cmocka_unit_test(a_corrupt_result_is_refused),
        cmocka_unit_test(auto_survives_the_loss_of_its_device),
        cmocka_unit_test(a_device_is_destroyed_under_its_context),
    };
    return RUN_SWEEPS(tests);
}
