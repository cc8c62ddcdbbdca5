/* Phase 1 through the C interface, in memory. */
#include "common.h"

static wezk_status add_beacon(wezk_context *ctx, test_bytes *out, wezk_contribution *made,
                              const char *folder)
{
    wezk_contribution_options beacon = coffee_beacon();
    return wezk_ptau_contribute(ctx, test_sink(out), made, test_file(folder, "pot0.ptau"), &beacon);
}

static void repeat_snarkjs(wezk_context *ctx, const char *folder)
{
    test_bytes file = {0};
    assert_ok(ctx, add_beacon(ctx, &file, NULL, folder));
    test_assert_file(file, folder, "beacon_only.ptau");
    wezk_contribution_options named = {.size = sizeof named, .name = "Zo\xc3\xab"};
    assert_ok(ctx,
              wezk_ptau_import_response(ctx, test_sink(&file), NULL, test_file(folder, "pot1.ptau"),
                                        test_file(folder, "response"), &named));
    test_assert_file(file, folder, "pot2.ptau");
    assert_ok(ctx, wezk_ptau_prepare(ctx, test_sink(&file), test_file(folder, "pot3.ptau")));
    test_assert_file(file, folder, "final.ptau");
    assert_ok(ctx, wezk_ptau_verify(ctx, NULL, test_source(file)));
    assert_fails(ctx, wezk_ptau_verify(ctx, NULL, test_file(folder, "reject/g2-subgroup.ptau")),
                 WEZK_ERR_FORMAT, "point 5 of section 3");
    assert_fails(ctx, wezk_ptau_verify(ctx, NULL, test_file(folder, "reject/tau-g1.ptau")),
                 WEZK_ERR_INVALID, "section 2");
    free(file.data);
}

static void files_are_snarkjs_s_on_bn254(void **state)
{
    repeat_snarkjs(*state, BN254_DATA);
}

static void files_are_snarkjs_s_on_bls12_381(void **state)
{
    repeat_snarkjs(*state, BLS12_381_DATA);
}

static void the_history_lists_what_was_made(void **state)
{
    wezk_context *ctx = *state;
    test_bytes first = {0}, second = {0};
    wezk_contribution made[2];
    wezk_history *history;
    assert_ok(ctx, add_beacon(ctx, &first, &made[0], BN254_DATA));
    assert_ok(ctx, wezk_ptau_verify(ctx, &history, test_source(first)));
    assert_true(history->only_beacons && !history->prepared);
    wezk_history_destroy(history);

    assert_ok(ctx,
              wezk_ptau_contribute(ctx, test_sink(&second), &made[1], test_source(first), NULL));
    assert_ok(ctx, wezk_ptau_verify(ctx, &history, test_source(second)));
    assert_false(history->only_beacons);
    assert_int_equal(history->count, 2);
    for (size_t i = 0; i < 2; i++) {
        const wezk_contribution *listed = &history->contributions[i];
        assert_int_equal(made[i].number, i + 1);
        assert_memory_equal(listed, &made[i], offsetof(wezk_contribution, beacon) + 3);
    }
    assert_memory_equal(made[0].beacon, "\xc0\xff\xee", 3);
    assert_memory_equal(&made[1].challenge, &made[0].next_challenge, WEZK_CEREMONY_HASH_BYTES);
    assert_memory_equal(&made[1].previous_response, &made[0].hash, WEZK_CEREMONY_HASH_BYTES);
    wezk_history_destroy(history);
    free(first.data);
    free(second.data);
}

static bool constant_bytes(void *byte, void *out, size_t length)
{
    memset(out, *(const char *)byte, length);
    return true;
}

static wezk_ceremony_hash response_from(wezk_context *ctx, const char *random, const char *entropy)
{
    wezk_contribution_options options = {
        .size = sizeof options, .entropy = entropy, .entropy_length = strlen(entropy)};
    wezk_contribution made;
    test_bytes response = {0};
    wezk_set_random(ctx, constant_bytes, (void *)random);
    assert_ok(ctx, wezk_ptau_respond(ctx, test_sink(&response), &made, WEZK_BN254,
                                     test_file(BN254_DATA, "challenge"), &options));
    wezk_set_random(ctx, NULL, NULL);
    free(response.data);
    return made.hash;
}

static void secrets_depend_on_the_generator_and_the_entropy(void **state)
{
    wezk_ceremony_hash hashes[] = {response_from(*state, "a", "x"), response_from(*state, "a", "x"),
                                   response_from(*state, "b", "x"),
                                   response_from(*state, "a", "y")};
    assert_memory_equal(&hashes[0], &hashes[1], sizeof *hashes);
    assert_memory_not_equal(&hashes[0], &hashes[2], sizeof *hashes);
    assert_memory_not_equal(&hashes[0], &hashes[3], sizeof *hashes);
}

/* A failure is prefixed with the input's name only if the input is to blame. */
static bool refuse_bytes(void *user, const void *data, size_t length)
{
    (void)data;
    return (*(int64_t *)user -= (int64_t)length) >= 0;
}

static void a_failed_write_is_not_the_input_s_fault(void **state)
{
    wezk_context *ctx = *state;
    for (int64_t allowed = 0; allowed < 13000; allowed += 2500) {
        int64_t left = allowed;
        wezk_sink out = wezk_sink_callback(refuse_bytes, &left);
        assert_int_equal(wezk_ptau_prepare(ctx, out, test_file(BN254_DATA, "pot3.ptau")),
                         WEZK_ERR_IO);
        assert_string_equal(wezk_last_error(ctx), "the write callback failed");
    }
}

static bool count_down(void *reports, const char *stage, uint64_t done, uint64_t total)
{
    assert_true(*stage && done <= total);
    return (*(unsigned *)reports)-- > 0;
}

static wezk_status run_job(wezk_context *ctx, wezk_sink out, int job)
{
    wezk_source old = test_file(BN254_DATA, "pot1.ptau");
    switch (job) {
    case 0: return wezk_ptau_new(ctx, out, NULL, WEZK_BN254, 1);
    case 1: return wezk_ptau_contribute(ctx, out, NULL, old, NULL);
    case 2: return wezk_ptau_export_challenge(ctx, out, NULL, old);
    case 3:
        return wezk_ptau_respond(ctx, out, NULL, WEZK_BN254, test_file(BN254_DATA, "challenge"),
                                 NULL);
    case 4:
        return wezk_ptau_import_response(ctx, out, NULL, old, test_file(BN254_DATA, "response"),
                                         NULL);
    default: return wezk_ptau_prepare(ctx, out, old);
    }
}

static void a_cancelled_job_leaves_no_file(void **state)
{
    wezk_context *ctx = *state;
    char folder[WZ_PATH_SIZE], path[WZ_PATH_SIZE + 8];
    test_make_folder(folder);
    for (int job = 0; job < 6; job++) {
        snprintf(path, sizeof path, "%s/%d", folder, job);
        wezk_status status = WEZK_ERR_CANCELLED;
        unsigned allowed = 0;
        for (; status == WEZK_ERR_CANCELLED; allowed += 1 + allowed / 2) {
            unsigned reports = allowed;
            assert_false(wz_exists(path));
            wezk_set_progress(ctx, count_down, &reports);
            status = run_job(ctx, wezk_sink_file(path), job);
            wezk_set_progress(ctx, NULL, NULL);
        }
        assert_ok(ctx, status);
        assert_true(allowed > 3 && wz_exists(path));
    }
    test_remove_folder(folder);
}

static void a_long_beacon_can_be_cancelled(void **state)
{
    wezk_context *ctx = *state;
    wezk_contribution_options beacon = coffee_beacon();
    beacon.beacon_exponent = WEZK_MAX_BEACON_EXPONENT;
    test_bytes file = {0};
    wezk_set_progress(ctx, count_down, &(unsigned){1});
    wezk_status status = wezk_ptau_contribute(ctx, test_sink(&file), NULL,
                                              test_file(BN254_DATA, "pot0.ptau"), &beacon);
    wezk_set_progress(ctx, NULL, NULL);
    assert_fails(ctx, status, WEZK_ERR_CANCELLED, "hash the beacon");
    free(file.data);
}

static void bad_arguments_are_refused(void **state)
{
    wezk_context *ctx = *state;
    test_bytes file = {0};
    wezk_sink out = test_sink(&file);
    wezk_source final = test_file(BN254_DATA, "final.ptau");
    assert_fails(ctx, wezk_ptau_new(ctx, out, NULL, WEZK_BN254, 29), WEZK_ERR_ARGUMENT, "1 to 28");
    assert_fails(ctx, wezk_ptau_new(ctx, out, NULL, 0, 1), WEZK_ERR_ARGUMENT, "not a curve");
    assert_fails(ctx, wezk_ptau_truncate(ctx, out, final, 0), WEZK_ERR_ARGUMENT, "cut down to 0");
    assert_fails(ctx, wezk_ptau_truncate(ctx, out, final, 3), WEZK_ERR_ARGUMENT, "cut down to 3");

    wezk_contribution_options options = coffee_beacon();
    assert_fails(ctx, wezk_ptau_respond(ctx, out, NULL, WEZK_BN254, final, &options),
                 WEZK_ERR_ARGUMENT, "takes no beacon");
    options.beacon_length = 0;
    assert_fails(ctx, wezk_ptau_contribute(ctx, out, NULL, final, &options), WEZK_ERR_ARGUMENT,
                 "1 to 255 bytes");
    options.beacon = NULL;
    assert_fails(ctx, wezk_ptau_contribute(ctx, out, NULL, final, &options), WEZK_ERR_ARGUMENT,
                 "the beacon is NULL");
    assert_int_equal(file.length, 0);
    free(file.data);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_CPU(files_are_snarkjs_s_on_bn254),
        ON_WIDE(files_are_snarkjs_s_on_bn254),
        ON_CPU(files_are_snarkjs_s_on_bls12_381),
        ON_CPU(the_history_lists_what_was_made),
        ON_CPU(secrets_depend_on_the_generator_and_the_entropy),
        ON_CPU(a_failed_write_is_not_the_input_s_fault),
        ON_CPU(a_cancelled_job_leaves_no_file),
        ON_CPU(a_long_beacon_can_be_cancelled),
        ON_CPU(bad_arguments_are_refused),
    };
    return RUN_TESTS(tests);
}
