/* Calls that go on after an earlier one failed, or that are given a path by mistake. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <wezk/unstable.h>
#include <wezk/wezk.h>

#include "support/groth16.h"

#define assert_refused(call, words) assert_fails(ctx, call, WEZK_ERR_ARGUMENT, words)

static void a_failed_context_can_be_asked_why(void **state)
{
    (void)state;
    wezk_context *ctx;
    assert_int_equal(wezk_context_create(&ctx, &(wezk_options){0}), WEZK_ERR_ARGUMENT);
    assert_non_null(strstr(wezk_last_error(ctx), "there is no context"));
}

static void missing_objects_are_named(void **state)
{
    wezk_context *ctx = *state;
    wezk_proof proof = {WEZK_BN254};
    wezk_partial partial = {WEZK_BN254};
    wezk_scalar one = {{1}};
    test_bytes written = {0};
    wezk_sink out = test_sink(&written);
    wezk_source ptau = test_file(TEST_DATA, "ptau/bn254_8.ptau");

    assert_refused(wezk_prove(ctx, &proof, NULL, &one, 1), "the key is NULL");
    assert_refused(wezk_prove_rows(ctx, &proof, NULL, &one, 1, &one, &one, 1), "the key is NULL");
    assert_refused(wezk_prove_partial(ctx, &partial, NULL, &one, 1, false), "the key is NULL");
    assert_refused(wezk_prove_finish(ctx, &proof, NULL, &partial, 1, &one, 1), "key is NULL");
    assert_refused(wezk_verify(ctx, NULL, &proof, &one, 1), "the verifying key is NULL");
    assert_refused(wezk_vkey_write(ctx, out, WEZK_FORMAT_JSON, NULL), "the verifying key is NULL");
    assert_refused(wezk_circuit_write(ctx, out, NULL), "the circuit is NULL");
    assert_refused(wezk_circuit_check(ctx, NULL, &one, 1), "the circuit is NULL");
    assert_refused(wezk_setup(ctx, out, NULL, ptau), "the circuit is NULL");
    assert_refused(wezk_setup_insecure(ctx, out, NULL), "the circuit is NULL");
    assert_refused(wezk_builder_finish(ctx, NULL, NULL, NULL), "the builder is NULL");
    assert_int_equal(written.length, 0);
}

/* As from getenv of a variable that is not set. */
static void a_null_path_is_not_empty_data(void **state)
{
    wezk_context *ctx = *state;
    wezk_hemera *hemera;
    uint8_t root[WEZK_HEMERA_MAX_DIGEST_BYTES];
    assert_ok(ctx, wezk_hemera_create(ctx, &hemera, WEZK_HEMERA_64));
    assert_refused(wezk_hemera_root_of_source(hemera, root, wezk_source_file(NULL)), "is empty");
    wezk_hemera_destroy(hemera);
}

static void a_proof_and_its_signals_need_a_path_each(void **state)
{
    wezk_context *ctx = *state;
    wezk_proof proof;
    wezk_scalar product = {{33}};
    assert_ok(ctx, wezk_proof_load(ctx, &proof, NULL,
                                   test_file(TEST_DATA, "multiplier-bn254/proof.json")));
    char folder[] = "/tmp/wezk-XXXXXX", path[64];
    assert_non_null(mkdtemp(folder));
    snprintf(path, sizeof path, "%s/proof.json", folder);
    wezk_sink file = wezk_sink_file(path), none = wezk_sink_file(NULL);
    assert_refused(wezk_proof_write(ctx, file, file, WEZK_FORMAT_JSON, &proof, &product, 1),
                   "named for both outputs");
    assert_refused(wezk_proof_write(ctx, file, none, WEZK_FORMAT_JSON, &proof, &product, 1),
                   "no path");
    assert_int_equal(rmdir(folder), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_failed_context_can_be_asked_why),
        ON_CPU(missing_objects_are_named),
        ON_CPU(a_null_path_is_not_empty_data),
        ON_CPU(a_proof_and_its_signals_need_a_path_each),
    };
    return RUN_TESTS(tests);
}
