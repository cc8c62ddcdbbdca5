/* The queries for a job's engine, before and after `auto` has to leave the GPU. */
#include "faults/sweep.h"

static const char folder[] = TEST_DATA "multiplier-bn254";
static const uint8_t generator[64] = {1, [32] = 2};
static const wezk_scalar scalars[2] = {{{2}}, {{3}}};

/* In these programs `auto` always takes the GPU first. */
static wezk_context *context_on(wezk_device device)
{
    wezk_context *ctx;
    wezk_options options = {.size = sizeof options, .device = device, .threads = 2};
    assert_int_equal(wezk_context_create(&ctx, &options), WEZK_OK);
    assert_int_equal(wezk_last_engine(ctx), WEZK_ENGINE_NONE);
    return ctx;
}

static void add_on_the_gpu(wezk_context *ctx)
{
    wezk_scalar out;
    wezk_input in = wezk_from_host(scalars);
    assert_ok(ctx, wezk_packed_xor(ctx, wezk_to_host(&out), in, in, 8 * sizeof out));
    assert_int_equal(wezk_last_engine(ctx), WEZK_ENGINE_GPU);
}

#define assert_engines(ctx, of_object, expected)                                                   \
    (assert_int_equal(of_object, expected), assert_int_equal(wezk_last_engine(ctx), expected))

#define assert_survives_a_fault(ctx, call)                                                         \
    (fault_arm(FAULT_SUBMISSION, 0, false), assert_ok(ctx, call), assert_true(fault_struck()))

static void a_key_names_its_engine(void **state)
{
    (void)state;
    wezk_context *ctx = context_on(WEZK_DEVICE_AUTO);
    test_prover p = test_prover_load(ctx, folder, test_file(folder, "circuit.zkey"), NULL);
    assert_engines(ctx, wezk_key_engine(p.key), WEZK_ENGINE_GPU);
    assert_survives_a_fault(ctx, test_prove(ctx, NULL, &p));
    assert_engines(ctx, wezk_key_engine(p.key), WEZK_ENGINE_CPU);

    add_on_the_gpu(ctx);
    assert_ok(ctx, test_prove(ctx, NULL, &p));
    assert_engines(ctx, wezk_key_engine(p.key), WEZK_ENGINE_CPU);
    test_prover_free(&p);
    wezk_context_destroy(ctx);
}

static void bases_name_their_engine(void **state)
{
    (void)state;
    wezk_context *ctx = context_on(WEZK_DEVICE_AUTO);
    wezk_bases *bases;
    uint8_t sum[64];
    wezk_input in = wezk_from_host(scalars);
    assert_ok(ctx, wezk_bases_create(ctx, &bases, WEZK_BN254, WEZK_G1, generator, 1, NULL));
    assert_ok(ctx, wezk_msm(ctx, sum, bases, in, 1));
    assert_engines(ctx, wezk_bases_engine(bases), WEZK_ENGINE_GPU);
    assert_survives_a_fault(ctx, wezk_msm(ctx, sum, bases, in, 1));
    assert_engines(ctx, wezk_bases_engine(bases), WEZK_ENGINE_CPU);

    add_on_the_gpu(ctx);
    assert_ok(ctx, wezk_msm(ctx, sum, bases, in, 1));
    assert_engines(ctx, wezk_bases_engine(bases), WEZK_ENGINE_CPU);
    wezk_bases_destroy(bases);
    wezk_context_destroy(ctx);
}

static void an_ntt_plan_names_its_latest_engine(void **state)
{
    (void)state;
    wezk_context *ctx = context_on(WEZK_DEVICE_AUTO);
    wezk_ntt_plan *plan;
    wezk_scalar values[2];
    wezk_output out = wezk_to_host(values);
    wezk_input in = wezk_from_host(scalars);
    assert_ok(ctx, wezk_ntt_plan_create(ctx, &plan, WEZK_BN254, 1, NULL));
    assert_engines(ctx, wezk_ntt_plan_engine(plan), WEZK_ENGINE_NONE);
    assert_ok(ctx, wezk_ntt(ctx, out, plan, WEZK_NTT_FORWARD, in, 1));
    assert_engines(ctx, wezk_ntt_plan_engine(plan), WEZK_ENGINE_GPU);
    assert_survives_a_fault(ctx, wezk_ntt(ctx, out, plan, WEZK_NTT_FORWARD, in, 1));
    assert_engines(ctx, wezk_ntt_plan_engine(plan), WEZK_ENGINE_CPU);

    add_on_the_gpu(ctx);
    assert_int_equal(wezk_ntt_plan_engine(plan), WEZK_ENGINE_CPU);
    wezk_ntt_plan_destroy(plan);
    wezk_context_destroy(ctx);
}

static void transform_on(wezk_device device, wezk_engine expected)
{
    wezk_context *ctx = context_on(device);
    wezk_fft_plan *plan;
    float samples[2][2] = {{1, 2}, {3, 4}};
    assert_ok(ctx, wezk_fft_plan_create(ctx, &plan, 2, NULL));
    assert_engines(ctx, wezk_fft_plan_engine(plan), WEZK_ENGINE_NONE);
    assert_ok(ctx, wezk_fft(ctx, wezk_to_host(samples), plan, WEZK_FFT_FORWARD,
                            wezk_from_host(samples), 1));
    assert_engines(ctx, wezk_fft_plan_engine(plan), expected);
    wezk_fft_plan_destroy(plan);
    wezk_context_destroy(ctx);
}

static void an_fft_plan_names_its_latest_engine(void **state)
{
    (void)state;
    transform_on(WEZK_DEVICE_CPU, WEZK_ENGINE_CPU);
    transform_on(WEZK_DEVICE_GPU, WEZK_ENGINE_GPU);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_key_names_its_engine),
        cmocka_unit_test(bases_name_their_engine),
        cmocka_unit_test(an_ntt_plan_names_its_latest_engine),
        cmocka_unit_test(an_fft_plan_names_its_latest_engine),
    };
    return RUN_SWEEPS(tests);
}
