/* Long use, GPU contexts side by side, and a device that really dies in mid-proof. */
#include "faults/rounds.h"

static void two_threads_prove_on_the_gpu(void **state)
{
    (void)state;
    prove_on_threads(TEST_WIDE, 2, 8);
}

static void a_thousand_rounds_stay_flat(void **state)
{
    (void)state;
    faults_share_device(); /* so that WebGPU's objects are counted */
    assert_flat_rounds(TEST_CPU, 1000);
    assert_flat_rounds(TEST_WIDE, 1000);
}

static uint64_t chances_in_a_warm_proof(wezk_context *ctx, const test_prover *prover)
{
    assert_ok(ctx, test_prove(ctx, NULL, prover));
    fault_arm(FAULT_DESTROY, UINT32_MAX, false);
    assert_ok(ctx, test_prove(ctx, NULL, prover));
    return UINT32_MAX - fault_chances_left();
}

static void destroy_in_mid_proof(wezk_device device, unsigned percent)
{
    const char *folder = TEST_DATA "multiplier-bn254";
    wezk_context *ctx = test_context(TEST_WIDE);
    ctx->options.device = device;
    test_prover prover = test_prover_load(ctx, folder, test_file(folder, "circuit.zkey"), NULL);
    fault_arm(FAULT_DESTROY, chances_in_a_warm_proof(ctx, &prover) * percent / 100, false);
    for (int proofs = 0; proofs < 2; proofs++) {
        wezk_status status = test_prove(ctx, NULL, &prover);
        assert_true(fault_struck());
        assert_fails(ctx, status, device == WEZK_DEVICE_AUTO ? WEZK_OK : WEZK_ERR_DEVICE,
                     device == WEZK_DEVICE_AUTO ? NULL : "the device was lost");
    }
    fault_disarm();
    test_prover_free(&prover);
    wezk_context_destroy(ctx);
    faults_drop_device();
    census left = faults_census();
    assert_true(left.blocks == 0 && left.gpu_bytes == 0 && left.gpu_objects == 0);
}

/* Each point costs a new device, and seconds to build its kernels. */
static void the_device_is_destroyed_in_mid_proof(void **state)
{
    (void)state;
    faults_share_device();
    destroy_in_mid_proof(WEZK_DEVICE_GPU, 10);
    destroy_in_mid_proof(WEZK_DEVICE_AUTO, 40);
    destroy_in_mid_proof(WEZK_DEVICE_GPU, 70);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_threads_prove_on_the_gpu),
        cmocka_unit_test(a_thousand_rounds_stay_flat),
        cmocka_unit_test(the_device_is_destroyed_in_mid_proof),
    };
    return RUN_TESTS(tests);
}
