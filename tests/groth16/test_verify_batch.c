/* wezk_verify_batch, whose verdicts must be those of wezk_verify. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/bits.h"
#include "curve/curve.h"
#include "support/groth16.h"

enum {
    COUNT = 53, /* three whole bundles and part of a fourth */
    DISTINCT = 5,
    MOST_SIGNALS = 8
};

typedef struct {
    wezk_context *ctx;
    test_prover prover;
    size_t signals;
    wezk_proof proofs[COUNT];
    wezk_scalar publics[COUNT * MOST_SIGNALS];
    bool holds[COUNT];
} batch;

/* The first proof is snarkjs's. */
static batch make_batch(wezk_context *ctx, const char *folder)
{
    batch b = {.ctx = ctx,
               .prover = test_prover_load(ctx, folder, test_file(folder, "circuit.zkey"), NULL)};
    b.signals = wezk_vkey_publics(b.prover.vkey);
    assert_true(b.signals <= MOST_SIGNALS);
    assert_ok(ctx, wezk_proof_load(ctx, b.proofs, b.prover.vkey, test_file(folder, "proof.json")));
    for (size_t i = 0; i < COUNT; i++) {
        b.proofs[i] = b.proofs[i % DISTINCT];
        if (i > 0 && i < DISTINCT) assert_ok(ctx, test_prove(ctx, &b.proofs[i], &b.prover));
        memcpy(b.publics + i * b.signals, b.prover.witness.scalars + 1,
               b.signals * sizeof *b.publics);
    }
    return b;
}

static wezk_status verify(batch *b, size_t count)
{
    return wezk_verify_batch(b->ctx, b->holds, b->prover.vkey, b->proofs,
                             b->signals ? b->publics : NULL, count);
}

/* Bit i of `false_ones` stands for proof i. */
static void expect_false(batch *b, uint64_t false_ones, const char *reason)
{
    assert_fails(b->ctx, verify(b, COUNT), WEZK_ERR_INVALID, reason);
    for (size_t i = 0; i < COUNT; i++) assert_int_equal(b->holds[i], !(false_ones >> i & 1));
}

static void true_proofs_hold(void **state)
{
    static const size_t counts[] = {0, 1, 16, 17, COUNT};
    for (size_t c = 0; test_circuits[c]; c++) {
        batch b = make_batch(*state, test_circuits[c]);
        for (size_t k = 0; k < WZ_COUNT(counts); k++) {
            memset(b.holds, 0, sizeof b.holds);
            assert_ok(b.ctx, verify(&b, counts[k]));
            for (size_t i = 0; i < COUNT; i++) assert_int_equal(b.holds[i], i < counts[k]);
        }
        test_prover_free(&b.prover);
    }
}

static void spoil(batch *b, size_t i, uint64_t how)
{
    wezk_proof *proof = &b->proofs[i];
    switch (how % 6) {
    case 0: memcpy(proof->a, proof->c, sizeof proof->a); break;
    case 1: b->publics[i * b->signals + how / 6 % b->signals].bytes[0] ^= 1; break;
    case 2: b->publics[i * b->signals].bytes[31] = 0xff; break;
    case 3: proof->b[0] ^= 1; break;
    case 4: memset(proof->c, 0, sizeof proof->c); break;
    default: proof->curve = proof->curve == WEZK_BN254 ? WEZK_BLS12_381 : WEZK_BN254;
    }
}

static const char *const polynomials[] = {TEST_DATA "poly-bn254", TEST_DATA "poly-bls12381"};

static void each_false_proof_is_found(void **state)
{
    uint64_t seed = 20;
    for (size_t c = 0; c < WZ_COUNT(polynomials); c++) {
        batch whole = make_batch(*state, polynomials[c]);
        for (unsigned round = 0; round < 8; round += 2) {
            /* From all of them false, down to one. */
            uint64_t false_ones = UINT64_MAX;
            for (unsigned i = 0; i < round; i++) false_ones &= test_random(&seed);
            false_ones |= wz_pow2((unsigned)(test_random(&seed) % COUNT));
            batch b = whole;
            for (size_t i = 0; i < COUNT; i++)
                if (false_ones >> i & 1) spoil(&b, i, test_random(&seed));
            char reason[32];
            snprintf(reason, sizeof reason, "proof %d: ", __builtin_ctzll(false_ones));
            expect_false(&b, false_ones, reason);
        }
        test_prover_free(&whole.prover);
    }
}

static bool same_bytes(void *user, void *out, size_t length)
{
    (void)user;
    memset(out, 1, length);
    return true;
}

/* Exchanging two proofs' pi_c leaves the sum unchanged, so it would pass under equal weights. */
static void errors_that_cancel_are_found(void **state)
{
    for (size_t c = 0; c < WZ_COUNT(polynomials); c++) {
        batch b = make_batch(*state, polynomials[c]);
        wezk_proof kept = b.proofs[3];
        memcpy(b.proofs[3].c, b.proofs[9].c, sizeof kept.c);
        memcpy(b.proofs[9].c, kept.c, sizeof kept.c);
        wezk_set_random(b.ctx, same_bytes, NULL);
        expect_false(&b, 1 << 3 | 1 << 9, "proof 3: the pairing check fails");
        wezk_set_random(b.ctx, NULL, NULL);
        test_prover_free(&b.prover);
    }
}

static void points_outside_their_subgroups_are_found(void **state)
{
    static const struct {
        size_t circuit;
        const char *file, *reason;
    } cases[] = {{0, "poly-bn254.b-outside-subgroup.proof.json", "proof 20: pi_b is"},
                 {1, "poly-bls12381.b-outside-subgroup.proof.json", "proof 20: pi_b is"},
                 {1, "poly-bls12381.a-outside-subgroup.proof.json", "proof 20: pi_a is"}};
    for (size_t i = 0; i < WZ_COUNT(cases); i++) {
        batch b = make_batch(*state, polynomials[cases[i].circuit]);
        assert_ok(b.ctx, wezk_proof_load(b.ctx, &b.proofs[20], b.prover.vkey,
                                         test_file(TEST_DATA "reject", cases[i].file)));
        expect_false(&b, 1 << 20, cases[i].reason);
        test_prover_free(&b.prover);
    }
}

static bool cancel(void *user, const char *stage, uint64_t done, uint64_t total)
{
    (void)user, (void)stage;
    return done < total;
}

static void no_proof_holds_after_another_failure(void **state)
{
    batch b = make_batch(*state, polynomials[0]);
    const bool none[COUNT] = {false};
    wezk_set_progress(b.ctx, cancel, NULL);
    assert_fails(b.ctx, verify(&b, COUNT), WEZK_ERR_CANCELLED, "cancel");
    wezk_set_progress(b.ctx, NULL, NULL);
    assert_memory_equal(b.holds, none, sizeof none);

    wezk_vkey *forgeable;
    assert_ok(b.ctx,
              wezk_vkey_load(b.ctx, &forgeable, test_file(polynomials[0], "circuit_0000.zkey")));
    assert_ok(b.ctx, verify(&b, COUNT));
    assert_fails(b.ctx, wezk_verify_batch(b.ctx, b.holds, forgeable, b.proofs, b.publics, COUNT),
                 WEZK_ERR_INSECURE, "forge");
    assert_memory_equal(b.holds, none, sizeof none);
    assert_fails(b.ctx, wezk_verify_batch(b.ctx, b.holds, b.prover.vkey, b.proofs, NULL, COUNT),
                 WEZK_ERR_ARGUMENT, "NULL");
    wezk_vkey_destroy(forgeable);
    test_prover_free(&b.prover);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_CPU(true_proofs_hold),
        ON_CPU(each_false_proof_is_found),
        ON_CPU(errors_that_cancel_are_found),
        ON_CPU(points_outside_their_subgroups_are_found),
        ON_CPU(no_proof_holds_after_another_failure),
    };
    return RUN_TESTS(tests);
}
