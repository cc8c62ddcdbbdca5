/* A client of rapidsnark's interface, linked with the shared library. */
#include <prover.h>
#include <verifier.h>

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "support/groth16.h"

#define POLY TEST_DATA "poly-bn254"

typedef struct {
    char proof[2000], publics[2000], message[200];
    unsigned long long proof_size, public_size;
} result;

#define OUTPUTS(r) (r).proof, &(r).proof_size, (r).publics, &(r).public_size, MESSAGE(r)
#define MESSAGE(r) (r).message, sizeof(r).message

static result with_room(unsigned long long proof_size, unsigned long long public_size)
{
    return (result){"untouched", "untouched", "untouched", proof_size, public_size};
}

static void assert_valid(result *r, const char *folder)
{
    test_bytes vkey = test_load(folder, "verification_key.json");
    assert_int_equal(r->proof_size, strlen(r->proof));
    assert_int_equal(r->public_size, strlen(r->publics));
    assert_null(strpbrk(r->proof, " \n"));
    assert_int_equal(groth16_verify(r->proof, r->publics, (char *)vkey.data, MESSAGE(*r)),
                     VERIFIER_VALID_PROOF);
    assert_string_equal(r->message, "untouched");
    free(vkey.data);
}

static void every_route_proves_every_circuit(void **state)
{
    (void)state;
    for (const char *const *folder = test_circuits; *folder; folder++) {
        test_bytes zkey = test_load(*folder, "circuit.zkey"),
                   wtns = test_load(*folder, "witness.wtns");
        const char *path = test_path(*folder, "circuit.zkey");
        unsigned long long proof_size, public_size, from_file;
        groth16_proof_size(&proof_size);
        assert_int_equal(
            groth16_public_size_for_zkey_buf(zkey.data, zkey.length, &public_size, NULL, 0),
            PROVER_OK);
        assert_int_equal(groth16_public_size_for_zkey_file(path, &from_file, NULL, 0), PROVER_OK);
        assert_int_equal(public_size, from_file);

        void *handles[2];
        result r[4];
        for (int i = 0; i < 4; i++) r[i] = with_room(proof_size, public_size);
        assert_int_equal(groth16_prover_create(&handles[0], zkey.data, zkey.length, NULL, 0),
                         PROVER_OK);
        assert_int_equal(groth16_prover_create_zkey_file(&handles[1], path, NULL, 0), PROVER_OK);
        for (int i = 0; i < 2; i++) {
            assert_int_equal(
                groth16_prover_prove(handles[i], wtns.data, wtns.length, OUTPUTS(r[i])), PROVER_OK);
            groth16_prover_destroy(handles[i]);
        }
        assert_int_equal(
            groth16_prover(zkey.data, zkey.length, wtns.data, wtns.length, OUTPUTS(r[2])),
            PROVER_OK);
        assert_int_equal(groth16_prover_zkey_file(path, wtns.data, wtns.length, OUTPUTS(r[3])),
                         PROVER_OK);
        for (int i = 0; i < 4; i++) assert_valid(&r[i], *folder);
        if (strstr(*folder, "nopublic")) assert_string_equal(r[0].publics, "[]");
        free(zkey.data);
        free(wtns.data);
    }
}

static int prove_folder(result *r, const char *key_folder, const char *witness_folder)
{
    test_bytes wtns = test_load(witness_folder, "witness.wtns");
    int code = groth16_prover_zkey_file(test_path(key_folder, "circuit.zkey"), wtns.data,
                                        wtns.length, OUTPUTS(*r));
    free(wtns.data);
    return code;
}

static void short_buffers_learn_sizes_that_are_enough(void **state)
{
    (void)state;
    const char *small = TEST_DATA "multiplier-bn254", *wide = TEST_DATA "poly-bls12381";
    result r = with_room(810, sizeof "[\"33\"]" - 1);
    assert_int_equal(prove_folder(&r, small, small), PROVER_ERROR_SHORT_BUFFER);
    assert_string_equal(r.proof, "untouched");
    assert_string_equal(r.publics, "untouched");
    assert_int_equal(r.proof_size, 810);
    assert_int_equal(r.public_size, 82 + 4);
    r = with_room(810, sizeof "[\"33\"]");
    assert_int_equal(prove_folder(&r, small, small), PROVER_OK);
    assert_string_equal(r.publics, "[\"33\"]");

    r = with_room(810, 0);
    assert_int_equal(prove_folder(&r, wide, wide), PROVER_ERROR_SHORT_BUFFER);
    r = with_room(r.proof_size, r.public_size);
    assert_int_equal(prove_folder(&r, wide, wide), PROVER_OK);
    assert_valid(&r, wide);
}

static void failures_have_codes_and_messages(void **state)
{
    (void)state;
    result r = with_room(810, 810);
    assert_int_equal(prove_folder(&r, POLY, TEST_DATA "unused-bn254"),
                     PROVER_INVALID_WITNESS_LENGTH);
    assert_string_equal(r.message, "Invalid witness length. Circuit: 99, witness: 13");
    assert_int_equal(prove_folder(&r, TEST_DATA "allpublic-bn254", TEST_DATA "multiplier-bls12381"),
                     PROVER_ERROR);
    assert_non_null(strstr(r.message, "bls12-381"));

    void *handle = &r;
    assert_int_equal(
        groth16_prover_create_zkey_file(&handle, TEST_DATA "wrong-protocol/plonk.zkey", MESSAGE(r)),
        PROVER_ERROR);
    assert_non_null(strstr(r.message, "zkey file is not groth16"));
    assert_null(handle);
    assert_int_equal(groth16_prover_create_zkey_file(&handle, NULL, NULL, 99), PROVER_ERROR);
    assert_int_equal(groth16_prover_create(&handle, NULL, 99, r.message, 4), PROVER_ERROR);
    assert_int_equal(strlen(r.message), 3);
    assert_int_equal(groth16_prover_prove(NULL, "", 0, OUTPUTS(r)), PROVER_ERROR);
    groth16_prover_destroy(NULL);

    test_bytes wtns = test_load(POLY, "witness.wtns");
    assert_int_equal(groth16_prover_create_zkey_file(&handle, POLY "/circuit.zkey", NULL, 0),
                     PROVER_OK);
    assert_int_equal(groth16_prover_prove(handle, NULL, wtns.length, OUTPUTS(r)), PROVER_ERROR);
    assert_int_equal(groth16_prover_prove(handle, wtns.data, wtns.length, NULL, &r.proof_size,
                                          r.publics, &r.public_size, NULL, 0),
                     PROVER_ERROR);
    wtns.data[wtns.length - 32] ^= 1;
    assert_int_equal(groth16_prover_prove(handle, wtns.data, wtns.length, OUTPUTS(r)),
                     PROVER_ERROR);
    assert_non_null(strstr(r.message, "does not verify"));
    assert_string_equal(r.proof, "untouched");
    groth16_prover_destroy(handle);
    free(wtns.data);
}

static void the_environment_chooses_the_device(void **state)
{
    (void)state;
    result r = with_room(810, 810);
    setenv("WEZK_DEVICE", "gpu:99", 1);
    assert_int_equal(prove_folder(&r, POLY, POLY), PROVER_ERROR);
    assert_non_null(strstr(r.message, "99"));
    setenv("WEZK_DEVICE", "gpu:", 1);
    assert_int_equal(prove_folder(&r, POLY, POLY), PROVER_ERROR);
    assert_non_null(strstr(r.message, "WEZK_DEVICE"));
    setenv("WEZK_DEVICE", "cpu", 1);
    assert_int_equal(prove_folder(&r, POLY, POLY), PROVER_OK);
}

static void the_verifier_tells_invalid_from_unreadable(void **state)
{
    (void)state;
    const char *folder = TEST_DATA "multiplier-bn254";
    char *proof = (char *)test_load(folder, "proof.json").data;
    char *vkey = (char *)test_load(folder, "verification_key.json").data;
    char message[8];
    assert_int_equal(groth16_verify(proof, "[\"33\"]", vkey, NULL, 0), VERIFIER_VALID_PROOF);
    assert_int_equal(groth16_verify(proof, "[\"34\"]", vkey, NULL, 0), VERIFIER_INVALID_PROOF);
    assert_int_equal(groth16_verify(proof, NULL, vkey, NULL, 0), VERIFIER_ERROR);
    assert_int_equal(groth16_verify(proof, "[33", vkey, message, sizeof message), VERIFIER_ERROR);
    assert_int_equal(strlen(message), sizeof message - 1);
    free(proof);
    free(vkey);
}

typedef struct {
    void *handle;
    test_bytes wtns;
    result r;
    int code;
} task;

static void *prove_in_thread(void *user)
{
    task *t = user;
    t->code = groth16_prover_prove(t->handle, t->wtns.data, t->wtns.length, OUTPUTS(t->r));
    return NULL;
}

static void threads_share_a_handle(void **state)
{
    enum { THREADS = 4 };
    (void)state;
    void *handle;
    test_bytes wtns = test_load(POLY, "witness.wtns");
    assert_int_equal(groth16_prover_create_zkey_file(&handle, POLY "/circuit.zkey", NULL, 0),
                     PROVER_OK);
    task tasks[THREADS];
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++) {
        tasks[i] = (task){handle, wtns, with_room(810, 810), -1};
        assert_int_equal(pthread_create(&threads[i], NULL, prove_in_thread, &tasks[i]), 0);
    }
    for (int i = 0; i < THREADS; i++) pthread_join(threads[i], NULL);
    for (int i = 0; i < THREADS; i++) {
        assert_int_equal(tasks[i].code, PROVER_OK);
        assert_valid(&tasks[i].r, POLY);
    }
    groth16_prover_destroy(handle);
    free(wtns.data);
}

static void a_forgeable_key_needs_the_environment_to_allow_it(void **state)
{
    (void)state;
    const char *folder = TEST_DATA "multiplier-bn254";
    test_bytes wtns = test_load(folder, "witness.wtns"), text = {0};
    result r = with_room(2000, 2000);
    assert_int_equal(groth16_prover_zkey_file(test_path(folder, "circuit_0000.zkey"), wtns.data,
                                              wtns.length, OUTPUTS(r)),
                     PROVER_OK);
    wezk_context *ctx;
    wezk_vkey *vkey;
    assert_int_equal(
        wezk_context_create(&ctx, &(wezk_options){.size = sizeof(wezk_options), .insecure = true}),
        WEZK_OK);
    assert_ok(ctx, wezk_vkey_load(ctx, &vkey, test_file(folder, "circuit_0000.zkey")));
    assert_ok(ctx, wezk_vkey_write(ctx, test_sink(&text), WEZK_FORMAT_JSON, vkey));

    char message[256];
    const char *const settings[] = {"", "0", "1"};
    for (int i = 0; i < 3; i++) {
        assert_int_equal(setenv("WEZK_INSECURE", settings[i], true), 0);
        assert_int_equal(
            groth16_verify(r.proof, r.publics, (char *)text.data, message, sizeof message),
            i == 2 ? VERIFIER_VALID_PROOF : VERIFIER_ERROR);
        assert_non_null(strstr(message, "anyone can forge"));
        assert_non_null(strstr(message, "WEZK_INSECURE=1"));
    }
    assert_int_equal(unsetenv("WEZK_INSECURE"), 0);
    wezk_vkey_destroy(vkey);
    wezk_context_destroy(ctx);
    free(text.data);
    free(wtns.data);
}

int main(void)
{
    setenv("WEZK_DEVICE", "cpu", 1);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_route_proves_every_circuit),
        cmocka_unit_test(a_forgeable_key_needs_the_environment_to_allow_it),
        cmocka_unit_test(short_buffers_learn_sizes_that_are_enough),
        cmocka_unit_test(failures_have_codes_and_messages),
        cmocka_unit_test(the_environment_chooses_the_device),
        cmocka_unit_test(the_verifier_tells_invalid_from_unreadable),
        cmocka_unit_test(threads_share_a_handle),
    };
    return RUN_TESTS(tests);
}
