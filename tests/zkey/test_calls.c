/* Phase 2 through the C interface, in memory: on each engine, in many runs, and cancelled. */
#include <stdlib.h>

#include "ceremony/key/queries.h"
#include "groth16/key.h"
#include "support/groth16.h"

#define CEREMONY "data/ceremony/"

static const uint8_t beacon_bytes[] = {0xc0, 0xff, 0xee};
static const wezk_contribution_options beacon = {.size = sizeof beacon,
                                                 .beacon = beacon_bytes,
                                                 .beacon_length = sizeof beacon_bytes,
                                                 .beacon_exponent = 10};

static void assert_same(test_bytes a, test_bytes b)
{
    assert_int_equal(a.length, b.length);
    assert_memory_equal(a.data, b.data, a.length);
}

static void matches_snarkjs(void **state)
{
    static const char folder[] = CEREMONY "bn254";
    uint8_t counting[31];
    for (size_t i = 0; i < sizeof counting; i++) counting[i] = (uint8_t)(i + 1);
    wezk_contribution_options options = {.size = sizeof options, .name = "Zoë"};
    wezk_context *ctx = *state;
    test_bytes file = {0}, last = {0};
    wezk_contribution made;

    assert_ok(ctx, wezk_zkey_export_bellman(ctx, test_sink(&file), test_file(folder, "key1.zkey")));
    test_assert_file(file, folder, "challenge.mpcparams");
    assert_ok(ctx,
              wezk_zkey_import_bellman(ctx, test_sink(&file), NULL, test_file(folder, "key1.zkey"),
                                       test_file(folder, "response.mpcparams"), &options));
    test_assert_file(file, folder, "key2.zkey");
    options = beacon;
    options.name = "Final beacon";
    options.beacon = counting;
    options.beacon_length = sizeof counting;
    assert_ok(ctx, wezk_zkey_contribute(ctx, test_sink(&last), &made, test_source(file), &options));
    test_assert_file(last, folder, "key3.zkey");

    wezk_history *history;
    assert_ok(ctx, wezk_zkey_verify_init(ctx, &history, test_file(folder, "key0.zkey"),
                                         test_file(folder, "final.ptau"), test_source(last)));
    assert_int_equal(history->count, 3);
    assert_false(history->only_beacons);
    assert_string_equal(history->contributions[0].name, "Alice");
    assert_memory_equal(&history->contributions[2].hash, &made.hash, sizeof made.hash);
    assert_int_equal(made.number, 3);
    wezk_history_destroy(history);
    free(file.data);
    free(last.data);
}

/* A ceremony by every call. The files of a beacon, and of an export and import, repeat. */
static test_bytes run_ceremony(wezk_context *ctx, const char *folder, const char *ptau)
{
    test_bytes challenge = {0}, response = {0}, key = {0}, repeatable = {0};
    wezk_circuit *circuit;
    assert_ok(ctx, wezk_circuit_load(ctx, &circuit, test_file(folder, "circuit.r1cs")));
    assert_ok(ctx, wezk_zkey_contribute(ctx, test_sink(&key), NULL,
                                        test_file(folder, "circuit.zkey"), &beacon));
    assert_ok(ctx, wezk_zkey_export_bellman(ctx, test_sink(&challenge), test_source(key)));
    assert_ok(ctx, wezk_zkey_import_bellman(ctx, test_sink(&repeatable), NULL,
                                            test_file(folder, "circuit.zkey"),
                                            test_source(challenge), NULL));
    assert_ok(ctx, wezk_zkey_respond(ctx, test_sink(&response), NULL, wezk_circuit_curve(circuit),
                                     test_source(challenge), NULL));
    assert_ok(ctx, wezk_zkey_import_bellman(ctx, test_sink(&key), NULL, test_source(repeatable),
                                            test_source(response), NULL));
    assert_ok(ctx, wezk_zkey_verify(ctx, NULL, circuit, test_file(TEST_DATA "ptau", ptau),
                                    test_source(key)));

    test_prover prover = test_prover_load(ctx, folder, test_source(key), NULL);
    assert_ok(ctx, test_prove(ctx, NULL, &prover));
    test_prover_free(&prover);
    wezk_circuit_destroy(circuit);
    free(challenge.data);
    free(response.data);
    free(key.data);
    return repeatable;
}

static void short_runs_change_nothing(void **state)
{
    wezk_context *sliced = test_tuned_context(*state, "slice-log", 3);
    test_bytes whole = run_ceremony(*state, TEST_DATA "poly-bls12381", "bls12381_8.ptau");
    test_bytes in_runs = run_ceremony(sliced, TEST_DATA "poly-bls12381", "bls12381_8.ptau");
    assert_same(whole, in_runs);
    free(whole.data);
    free(in_runs.data);
    wezk_context_destroy(sliced);
}

static void lists_may_be_empty(void **state)
{
    free(run_ceremony(*state, TEST_DATA "allpublic-bn254", "bn254_8.ptau").data);
    free(run_ceremony(*state, TEST_DATA "nopublic-bn254", "bn254_8.ptau").data);
}

/* ---- Failing ---- */

static bool count_down(void *left, const char *stage, uint64_t done, uint64_t total)
{
    (void)stage;
    assert_true(done <= total);
    return (*(int *)left)-- > 0;
}

static wezk_status make_call(wezk_context *ctx, int call, wezk_sink out)
{
    static const char folder[] = CEREMONY "bn254";
    wezk_source key = test_file(folder, "key1.zkey"),
                response = test_file(folder, "response.mpcparams");
    switch (call) {
    case 0: return wezk_zkey_contribute(ctx, out, NULL, key, NULL);
    case 1: return wezk_zkey_export_bellman(ctx, out, key);
    case 2: return wezk_zkey_respond(ctx, out, NULL, WEZK_BN254, response, NULL);
    case 3: return wezk_zkey_import_bellman(ctx, out, NULL, key, response, NULL);
    default:
        return wezk_zkey_verify_init(ctx, NULL, test_file(folder, "key0.zkey"),
                                     test_file(folder, "final.ptau"), key);
    }
}

static void cancelling_at_any_report_leaves_no_file(void **state)
{
    wezk_context *ctx = *state;
    char folder[WZ_PATH_SIZE];
    test_make_folder(folder);
    for (int call = 0; call < 5; call++) {
        wezk_status status;
        int reports = 0;
        for (;; reports++) {
            int left = reports;
            wezk_set_progress(ctx, count_down, &left);
            status = make_call(ctx, call, wezk_sink_file(test_path(folder, "out")));
            assert_int_equal(status, left < 0 ? WEZK_ERR_CANCELLED : WEZK_OK);
            if (status == WEZK_OK) break;
            assert_false(wz_exists(test_path(folder, "out")));
        }
        assert_true(reports >= 5);
        remove(test_path(folder, "out"));
    }
    wezk_set_progress(ctx, NULL, NULL);
    test_remove_folder(folder);
}

static bool refuse_bytes(void *user, const void *data, size_t length)
{
    (void)user, (void)data, (void)length;
    return false;
}

static bool refuse_random(void *user, void *out, size_t length)
{
    return refuse_bytes(user, out, length);
}

static void failures_outside_name_no_input(void **state)
{
    wezk_context *ctx = *state;
    for (int call = 0; call < 4; call++) {
        assert_int_equal(make_call(ctx, call, wezk_sink_callback(refuse_bytes, NULL)), WEZK_ERR_IO);
        assert_string_equal(wezk_last_error(ctx), "the write callback failed");
    }
    test_bytes file = {0};
    wezk_set_random(ctx, refuse_random, NULL);
    assert_fails(ctx, make_call(ctx, 0, test_sink(&file)), WEZK_ERR_IO, "random");
    assert_int_equal(file.length, 0);
    wezk_set_random(ctx, NULL, NULL);
    free(file.data);
}

/* A wrong root stands for a device that gives valid points, but the wrong ones. */
static void a_wrong_transform_is_refused(void **state)
{
    enum { LOG_N = 3, N = 1 << LOG_N, H = 9 };
    wezk_context *ctx = *state;
    test_bytes key = test_load(CEREMONY "bn254", "key1.zkey");
    uint64_t points[N * 8];
    memcpy(points, test_section(key, H).data, sizeof points);
    wz_runner runner;
    assert_ok(ctx,
              wz_runner_begin(ctx, &runner, &(wz_points_work){.stage = "", .curve = &wz_bn254}, N));
    wz_domain coset = wz_snarkjs_quotient(wz_bn254.fr, LOG_N).coset;
    assert_ok(ctx, wz_convert_h(&runner, points, &coset, WZ_TO_POWERS));
    coset.root = coset.shift;
    assert_fails(ctx, wz_convert_h(&runner, points, &coset, WZ_TO_VALUES), WEZK_ERR_DEVICE,
                 "faulty");
    wz_runner_end(&runner);
    free(key.data);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_CPU(matches_snarkjs),
        ON_WIDE(matches_snarkjs),
        ON_CPU(short_runs_change_nothing),
        ON_CPU(lists_may_be_empty),
        ON_CPU(cancelling_at_any_report_leaves_no_file),
        ON_CPU(failures_outside_name_no_input),
        ON_CPU(a_wrong_transform_is_refused),
    };
    return RUN_TESTS(tests);
}
