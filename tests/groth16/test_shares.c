/* Proofs from the partial sums of a key's shares. */
#include <stdlib.h>
#include <string.h>

#include "support/groth16.h"

#define POLY TEST_DATA "poly-bn254"

static wezk_partial partial_of(wezk_context *ctx, const test_prover *whole, wezk_source source,
                               wezk_share share, bool with_b1)
{
    wezk_key *key;
    wezk_partial partial;
    assert_ok(ctx, wezk_key_load_share(ctx, &key, source, NULL, share));
    assert_ok(ctx, wezk_prove_partial(ctx, &partial, key, whole->witness.scalars,
                                      whole->witness.count, with_b1));
    wezk_key_destroy(key);
    return partial;
}

static wezk_status finish(wezk_context *ctx, wezk_proof *proof, const test_prover *whole,
                          const wezk_partial *partials, size_t shares)
{
    return wezk_prove_finish(ctx, proof, whole->vkey, partials, shares, whole->witness.scalars + 1,
                             wezk_vkey_publics(whole->vkey));
}

static void expect_same_proof(wezk_context *ctx, const char *folder, uint32_t shares)
{
    wezk_context *cpu = test_context(TEST_CPU);
    test_prover whole = test_prover_load(cpu, folder, test_file(folder, "circuit.zkey"), NULL);
    wezk_partial *partials = test_alloc(shares, sizeof *partials);
    wezk_proof expected, proof;
    for (int with_b1 = 0; with_b1 < 2; with_b1++) {
        for (uint32_t i = 0; i < shares; i++)
            partials[i] = partial_of(ctx, &whole, test_file(folder, "circuit.zkey"),
                                     (wezk_share){i, shares}, with_b1);
        assert_false(wezk_partials_need_b1(whole.vkey, partials, shares));
        test_fix_blinding(cpu);
        assert_ok(cpu, finish(cpu, &proof, &whole, partials, shares));
    }
    test_fix_blinding(cpu);
    assert_ok(cpu, test_prove(cpu, &expected, &whole));
    assert_memory_equal(&proof, &expected, sizeof proof);
    free(partials);
    test_prover_free(&whole);
    wezk_context_destroy(cpu);
}

static void shares_add_up_to_the_same_proof(void **state)
{
    wezk_context *ctx = *state;
    expect_same_proof(ctx, POLY, 1);
    expect_same_proof(ctx, POLY, 2);
    expect_same_proof(ctx, TEST_DATA "multiplier-bn254", 5); /* Some have no points at all. */
    wz_tune(&ctx->tuning, &wz_knob_slice_log, 4);            /* Shares start within a slice. */
    expect_same_proof(ctx, POLY, 3);
    wz_tune(&ctx->tuning, &wz_knob_slice_log, 0);
}

static void a_share_reads_only_its_own_points(void **state)
{
    wezk_context *ctx = *state;
    test_bytes zkey = test_load(POLY, "circuit.zkey");
    test_section(zkey, 8).data[64 * 90] ^= 1;
    wezk_key *key;
    assert_ok(ctx, wezk_key_load_share(ctx, &key, test_source(zkey), NULL, (wezk_share){0, 2}));
    wezk_key_destroy(key);
    assert_fails(ctx, wezk_key_load_share(ctx, &key, test_source(zkey), NULL, (wezk_share){1, 2}),
                 WEZK_ERR_FORMAT, "point 90 of the key's C section");
    free(zkey.data);
}

static void wrong_shares_are_refused(void **state)
{
    wezk_context *ctx = *state;
    wezk_source source = wezk_source_file(POLY "/circuit.zkey");
    test_prover whole = test_prover_load(ctx, POLY, source, NULL);
    wezk_proof proof;
    wezk_key *key;
    assert_fails(ctx, wezk_key_load_share(ctx, &key, source, NULL, (wezk_share){2, 2}),
                 WEZK_ERR_ARGUMENT, "no share 2 of 2");
    assert_ok(ctx, wezk_key_load_share(ctx, &key, source, NULL, (wezk_share){1, 2}));
    assert_fails(ctx, wezk_prove(ctx, &proof, key, whole.witness.scalars, whole.witness.count),
                 WEZK_ERR_ARGUMENT, "only a share");
    wezk_key_destroy(key);

    wezk_partial partials[] = {partial_of(ctx, &whole, source, (wezk_share){0, 2}, false),
                               partial_of(ctx, &whole, source, (wezk_share){1, 2}, false)};
    assert_fails(ctx, finish(ctx, &proof, &whole, partials, 1), WEZK_ERR_ARGUMENT, "another share");
    assert_fails(ctx, finish(ctx, &proof, &whole, partials, 0), WEZK_ERR_ARGUMENT, "partial sums");

    wezk_vkey *bare;
    assert_ok(ctx, wezk_vkey_load(ctx, &bare, test_file(POLY, "verification_key.json")));
    assert_fails(ctx, finish(ctx, &proof, &(test_prover){NULL, bare, whole.witness}, partials, 2),
                 WEZK_ERR_ARGUMENT, "of a proving key");
    wezk_vkey_destroy(bare);

    memcpy(partials[1].sums, partials[0].sums, sizeof partials->sums[0]);
    assert_fails(ctx, finish(ctx, &proof, &whole, partials, 2), WEZK_ERR_INVALID, "not verify");
    partials[1].sums[0][0] ^= 1;
    assert_fails(ctx, finish(ctx, &proof, &whole, partials, 2), WEZK_ERR_FORMAT,
                 "a sum of share 1 is not on the curve");
    test_prover_free(&whole);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_ALL(shares_add_up_to_the_same_proof),
        ON_ALL(a_share_reads_only_its_own_points),
        ON_CPU(wrong_shares_are_refused),
    };
    return RUN_TESTS(tests);
}
