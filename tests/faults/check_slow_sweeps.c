/* A fault at each chance in turn: the sweeps that are too slow for test_sweeps.c. */
#include "base/bits.h"
#include "faults/stories.h"

static void memory_stays_short_on_the_cpu(void **state)
{
    (void)state;
    story *const stories[] = {prove_story, bellman_story, verify_story, setup_story};
    for (size_t i = 0; i < WZ_COUNT(stories); i++)
        assert_all_refused(
            sweep((sweep_plan){stories[i], WEZK_DEVICE_CPU, FAULT_MEMORY, .lasting = true}));
}

static void each_allocation_of_a_keys_ceremony_fails(void **state)
{
    (void)state;
    assert_all_refused(sweep((sweep_plan){key_story, WEZK_DEVICE_CPU, FAULT_MEMORY}));
}

/* Jansson goes on without the character for which it found no room. */
static void no_digit_is_lost_from_json(void **state)
{
    (void)state;
    assert_all_refused(sweep((sweep_plan){verify_story, WEZK_DEVICE_CPU, FAULT_MEMORY}));
}

static void memory_runs_out_in_a_ceremony(void **state)
{
    (void)state;
    assert_all_refused(
        sweep((sweep_plan){powers_story, WEZK_DEVICE_CPU, FAULT_MEMORY, .stride = 5}));
}

static void opening_a_device_fails(void **state)
{
    (void)state;
    const fault kinds[] = {FAULT_MEMORY, FAULT_BUFFER, FAULT_SUBMISSION, FAULT_MAP};
    for (size_t i = 0; i < WZ_COUNT(kinds); i++)
        assert_some_refused(sweep((sweep_plan){buffer_story, WEZK_DEVICE_GPU, kinds[i]}));
}

static void a_kernel_that_failed_is_built_again(void **state)
{
    (void)state;
    assert_none_refused(sweep((sweep_plan){ntt_story, WEZK_DEVICE_GPU, FAULT_PIPELINE}));
    assert_some_refused(
        sweep((sweep_plan){ntt_story, WEZK_DEVICE_GPU, FAULT_PIPELINE, .lasting = true}));
    assert_some_refused(sweep(
        (sweep_plan){ntt_story, WEZK_DEVICE_GPU, FAULT_MEMORY, .lasting = true, .stride = 2}));
}

static void a_proof_fails_on_the_gpu(void **state)
{
    (void)state;
    assert_all_refused(
        sweep((sweep_plan){prove_story, WEZK_DEVICE_GPU, FAULT_MEMORY, .warm = true}));
    assert_all_refused(sweep((sweep_plan){prove_story, WEZK_DEVICE_GPU, FAULT_MAP, .warm = true}));
    assert_some_refused(sweep((sweep_plan){prove_story, WEZK_DEVICE_GPU, FAULT_LOSS, .stride = 3}));
}

static void a_streamed_proof_fails(void **state)
{
    (void)state;
    sweep_plan plan = {larger_proof_story, WEZK_DEVICE_GPU, FAULT_READ, .warm = true};
    unsigned reads_to_load = sweep(plan).struck;
    plan.gpu_memory = least_budget();
    sweep_score score = sweep(plan);
    assert_all_refused(score);
    assert_true(score.struck > reads_to_load);

    const fault kinds[] = {FAULT_BUFFER, FAULT_SUBMISSION, FAULT_MEMORY};
    for (size_t i = 0; i < WZ_COUNT(kinds); i++) {
        plan.kind = kinds[i];
        plan.stride = 1 + 2 * (unsigned)i;
        assert_some_refused(sweep(plan));
    }
}

static void auto_falls_back_to_the_cpu(void **state)
{
    (void)state;
    story *const stories[] = {prove_story, msm_story, ntt_story};
    for (size_t i = 0; i < WZ_COUNT(stories); i++) {
        assert_none_refused(
            sweep((sweep_plan){stories[i], WEZK_DEVICE_AUTO, FAULT_BUFFER, .warm = true}));
        assert_none_refused(
            sweep((sweep_plan){stories[i], WEZK_DEVICE_AUTO, FAULT_SUBMISSION, .warm = true}));
        assert_none_refused(
            sweep((sweep_plan){stories[i], WEZK_DEVICE_AUTO, FAULT_LOSS, .stride = 7}));
        /* The fall-back needs memory too. */
        assert_some_refused(
            sweep((sweep_plan){stories[i], WEZK_DEVICE_AUTO, FAULT_MEMORY, .lasting = true,
                               .warm = true, .stride = i == 0 ? 3 : 1}));
    }
}

static void a_setup_falls_back_too(void **state)
{
    (void)state;
    assert_none_refused(sweep(
        (sweep_plan){setup_story, WEZK_DEVICE_AUTO, FAULT_SUBMISSION, .warm = true, .stride = 7}));
}

static void auto_reports_what_it_cannot_do_again(void **state)
{
    (void)state;
    sweep_plan plan = {sliced_ntt_story, WEZK_DEVICE_AUTO, FAULT_SUBMISSION, .warm = true};
    sweep_score score = sweep(plan);
    assert_true(score.refused > 0 && score.refused < score.struck);
}

static void other_calls_fail_on_the_gpu(void **state)
{
    (void)state;
    story *const stories[] = {msm_story, ntt_story, fft_story, hemera_story};
    const fault kinds[] = {FAULT_MEMORY, FAULT_BUFFER, FAULT_SUBMISSION};
    for (size_t k = 0; k < WZ_COUNT(kinds); k++) {
        sweep_plan plan = {setup_story, WEZK_DEVICE_GPU, kinds[k], .warm = true,
                           .stride = k == 0 ? 19 : 7};
        assert_all_refused(sweep(plan));
        plan.stride = 1;
        for (size_t i = 0; i < WZ_COUNT(stories); i++) {
            plan.tell = stories[i];
            assert_all_refused(sweep(plan));
        }
        /* In a warm context this one allocates nothing. */
        assert_some_refused(sweep((sweep_plan){tower_story, WEZK_DEVICE_GPU, kinds[k]}));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(memory_stays_short_on_the_cpu),
        cmocka_unit_test(each_allocation_of_a_keys_ceremony_fails),
        cmocka_unit_test(no_digit_is_lost_from_json),
        cmocka_unit_test(memory_runs_out_in_a_ceremony),
        cmocka_unit_test(opening_a_device_fails),
        cmocka_unit_test(a_kernel_that_failed_is_built_again),
        cmocka_unit_test(a_proof_fails_on_the_gpu),
        cmocka_unit_test(a_streamed_proof_fails),
        cmocka_unit_test(auto_falls_back_to_the_cpu),
        cmocka_unit_test(a_setup_falls_back_too),
        cmocka_unit_test(auto_reports_what_it_cannot_do_again),
        cmocka_unit_test(other_calls_fail_on_the_gpu),
    };
    return RUN_SWEEPS(tests);
}
