/* Proving and setup on every engine. */
#include <stdlib.h>
#include <string.h>

#include "base/bits.h"
#include "gpu/device.h"
#include "groth16/circuit/witness.h"
#include "groth16/engine.h"
#include "msm/msm.h"
#include "support/groth16.h"

#define POLY TEST_DATA "poly-bn254"
#define BELLMAN TEST_DATA "bellman"

static void known_answers(void **state)
{
    for (const char *const *folder = test_circuits; *folder; folder++)
        test_known_answer(*state, *folder);
    test_bellman_answer(*state, BELLMAN, "circuit.params");
}

static void tiny_slices_change_nothing(void **state)
{
    wezk_context *ctx = test_tuned_context(*state, "slice-log", 3);
    test_known_answer(ctx, TEST_DATA "unused-bn254");
    test_known_answer(ctx, POLY);
    test_bellman_answer(ctx, BELLMAN, "circuit.params");
    wezk_context_destroy(ctx);
}

/* The key with its coefficients shuffled, and `extra` more that cancel within one row. */
static test_bytes with_tangled_terms(test_bytes zkey, uint32_t extra)
{
    test_bytes old = test_section(zkey, 4);
    uint32_t given = wz_load32(old.data), count = given + extra;
    uint64_t seed = 5, length = 4 + (uint64_t)count * sizeof(wz_term);
    wz_term *terms = test_alloc(count, sizeof *terms);
    memcpy(terms, old.data + 4, given * sizeof *terms);
    for (uint32_t i = given; i < count; i += 2) {
        wz_scalar value = {{test_random(&seed)}};
        terms[i] = terms[i + 1] = (wz_term){1, 9, i % 99};
        memcpy(terms[i].coefficient, &value, sizeof value);
        wz_fe_neg(&wz_bn254_fr, value.limb, value.limb);
        memcpy(terms[i + 1].coefficient, &value, sizeof value);
    }

    /* The old section gets an unknown id, and the new one follows the rest. */
    test_bytes made = {test_alloc(zkey.length + 12 + length, 1), zkey.length + 12 + length};
    uint8_t *next = memcpy(made.data, zkey.data, zkey.length);
    next[8]++;
    next[old.data - zkey.data - 12] = 99;
    next += zkey.length;
    next[0] = 4;
    memcpy(next + 4, &length, 8);
    memcpy(next + 12, &count, 4);
    for (next += 16; count > 0; next += sizeof *terms) {
        wz_term *chosen = &terms[test_random(&seed) % count];
        memcpy(next, chosen, sizeof *chosen);
        *chosen = terms[--count];
    }
    free(terms);
    return made;
}

/* The long row's leftovers take three levels to merge. */
static void terms_may_come_in_any_order_and_rows_be_long(void **state)
{
    wezk_context *ctx = *state;
    test_bytes zkey = test_load(POLY, "circuit.zkey");
    const test_bytes keys[] = {zkey, with_tangled_terms(zkey, 140000)};
    wezk_proof proofs[2];
    for (size_t i = 0; i < 2; i++) {
        test_prover prover = test_prover_load(ctx, POLY, test_source(keys[i]), NULL);
        test_fix_blinding(ctx);
        assert_ok(ctx, test_prove(ctx, &proofs[i], &prover));
        test_prover_free(&prover);
        free(keys[i].data);
    }
    assert_memory_equal(&proofs[0], &proofs[1], sizeof *proofs);
}

/* A table is made after a key's first proof, and the second uses it. */
static void a_table_of_h_changes_no_proof(void **state)
{
    wezk_context *ctx = *state;
    wz_tune(&ctx->tuning, &wz_knob_table, WZ_ALWAYS);
    test_prover prover = test_prover_load(ctx, POLY, test_file(POLY, "circuit.zkey"), NULL);
    wezk_proof proofs[2];
    for (size_t i = 0; i < 2; i++) {
        test_fix_blinding(ctx);
        assert_ok(ctx, test_prove(ctx, &proofs[i], &prover));
    }
    assert_memory_equal(&proofs[0], &proofs[1], sizeof *proofs);
    bool made = false;
    for (const wz_kernel *kernel = ctx->gpu->kernels; kernel; kernel = kernel->next)
        made |= strcmp(kernel->name, "msm-table.bn254-g1") == 0;
    assert_true(made);
    test_prover_free(&prover);
    wz_tune(&ctx->tuning, &wz_knob_table, 0);
}

static void proofs_differ_in_all_three_points(void **state)
{
    wezk_context *ctx = *state;
    test_prover prover = test_prover_load(ctx, POLY, test_file(POLY, "circuit.zkey"), NULL);
    wezk_proof first, second;
    assert_ok(ctx, test_prove(ctx, &first, &prover));
    assert_ok(ctx, test_prove(ctx, &second, &prover));
    assert_memory_not_equal(first.a, second.a, sizeof first.a);
    assert_memory_not_equal(first.b, second.b, sizeof first.b);
    assert_memory_not_equal(first.c, second.c, sizeof first.c);
    test_prover_free(&prover);
}

static void b1_is_not_read_until_a_proof_needs_it(void **state)
{
    wezk_context *ctx = *state;
    test_bytes zkey = test_load(POLY, "circuit.zkey"), b1 = test_section(zkey, 6);
    b1.data[64 * 3] ^= 1;
    test_prover prover = test_prover_load(ctx, POLY, test_source(zkey), NULL);
    assert_ok(ctx, test_prove(ctx, NULL, &prover));

    test_fix_blinding(ctx);
    assert_fails(ctx, test_prove(ctx, NULL, &prover), WEZK_ERR_IO, "point 3 of the key's B1");
    b1.data[64 * 3] ^= 1;
    assert_ok(ctx, test_prove(ctx, NULL, &prover));
    assert_ok(ctx, test_prove(ctx, NULL, &prover));
    test_prover_free(&prover);
    free(zkey.data);
}

static void add_modulus(wezk_scalar *value, const wz_field *f)
{
    unsigned carry = 0;
    for (size_t i = 0; i < sizeof value->bytes; i++, carry >>= 8) {
        carry += value->bytes[i] + ((const uint8_t *)f->modulus)[i];
        value->bytes[i] = (uint8_t)carry;
    }
}

static void a_bad_witness_fails_alone(void **state)
{
    static const wezk_proof untouched;
    wezk_context *ctx = *state;
    test_prover prover = test_prover_load(ctx, POLY, test_file(POLY, "circuit.zkey"), NULL);
    wezk_scalar *values = prover.witness.scalars, good = values[50];
    wezk_proof proof = untouched;

    values[50].bytes[0] ^= 1;
    assert_fails(ctx, test_prove(ctx, &proof, &prover), WEZK_ERR_INVALID, "the witness breaks");
    const wezk_adapter *adapter = wezk_adapter_in_use(ctx);
    assert_non_null(strstr(wezk_last_error(ctx), adapter ? adapter->name : "the CPU"));

    values[50] = good;
    add_modulus(&values[50], &wz_bn254_fr);
    assert_fails(ctx, test_prove(ctx, &proof, &prover), WEZK_ERR_FORMAT, "value 50");
    values[50] = good;

    values[0].bytes[0] = 2;
    assert_fails(ctx, test_prove(ctx, &proof, &prover), WEZK_ERR_FORMAT, "not the constant 1");
    values[0].bytes[0] = 1;

    assert_fails(ctx, wezk_prove(ctx, &proof, prover.key, values, 98), WEZK_ERR_ARGUMENT,
                 "Invalid witness length. Circuit: 99, witness: 98");
    assert_memory_equal(&proof, &untouched, sizeof proof);
    assert_ok(ctx, test_prove(ctx, &proof, &prover));
    test_prover_free(&prover);
}

static void a_damaged_key_is_refused(void **state)
{
    static const struct {
        uint32_t section;
        size_t offset;
        const char *words;
    } flips[] = {
        {2, 84 + 5, "vk_alpha_1"},
        {3, 64 + 5, "IC[1]"},
        {4, 4 + 1, "coefficient 0"},
        {4, 4 + 44 + 6, "coefficient 1"},
        {4, 4 + 88 + 10, "coefficient 2"},
        {5, 64 * 3, "point 3"},
        {6, 64 * 3, "point 3"},
        {7, 128 * 3, "point 3"},
        {8, 64 * 7, "point 7"},
        {9, 64 * 63, "point 63"},
    };
    wezk_context *ctx = *state;
    test_bytes zkey = test_load(POLY, "circuit.zkey");
    test_fix_blinding(ctx); /* so that B1 is loaded too */
    for (size_t i = 0; i < WZ_COUNT(flips); i++) {
        uint8_t *byte = test_section(zkey, flips[i].section).data + flips[i].offset;
        wezk_key *key;
        *byte ^= 1;
        assert_fails(ctx, wezk_key_load(ctx, &key, test_source(zkey), NULL), WEZK_ERR_FORMAT,
                     flips[i].words);
        assert_null(key);
        *byte ^= 1;
    }

    /* A good point in the wrong place shows only in the proof. */
    uint8_t *h = test_section(zkey, 9).data;
    memcpy(h, h + 64, 64);
    test_prover prover = test_prover_load(ctx, POLY, test_source(zkey), NULL);
    assert_fails(ctx, test_prove(ctx, NULL, &prover), WEZK_ERR_INVALID, "the key is damaged");
    test_prover_free(&prover);
    free(zkey.data);
}

static bool read_bytes(void *user, void *out, uint64_t offset, size_t length)
{
    const test_bytes *bytes = user;
    assert_true(offset + length <= bytes->length);
    memcpy(out, bytes->data + offset, length);
    return true;
}

static void keys_come_from_memory_and_callbacks(void **state)
{
    wezk_context *ctx = *state;
    test_bytes zkey = test_load(POLY, "circuit.zkey");
    uint8_t *odd = test_alloc(zkey.length + 1, 1);
    memcpy(odd + 1, zkey.data, zkey.length);
    const wezk_source sources[] = {wezk_source_memory(odd + 1, zkey.length),
                                   wezk_source_callback(read_bytes, &zkey, zkey.length)};
    for (size_t i = 0; i < WZ_COUNT(sources); i++) {
        test_prover prover = test_prover_load(ctx, POLY, sources[i], NULL);
        assert_ok(ctx, test_prove(ctx, NULL, &prover));
        test_prover_free(&prover);
    }
    free(odd);
    free(zkey.data);
}

static void evaluate(wezk_scalar *rows, uint8_t *density, const wezk_circuit *circuit, int matrix,
                     const wezk_scalar *witness)
{
    const wz_field *fr = circuit->curve->fr;
    for (uint32_t row = 0; row < circuit->matrices[matrix].rows; row++) {
        wezk_sum sum = wz_row(&circuit->matrices[matrix], row);
        wz_scalar total = {{0}};
        for (const wezk_term *term = sum.terms; term < sum.terms + sum.count; term++) {
            wz_accumulate(fr, &total, &term->coefficient, &witness[term->variable]);
            density[term->variable / 8] |= (uint8_t)(1 << term->variable % 8);
        }
        wz_fe_from_plain(fr, total.limb, total.limb);
        memcpy(&rows[row], &total, sizeof total);
    }
}

static void evaluated_rows_give_the_same_proof(void **state)
{
    enum { WIRES = 99, ROWS = 62 };
    wezk_context *ctx = *state;
    wezk_circuit *circuit;
    wezk_values w;
    wezk_scalar a[ROWS], b[ROWS];
    uint8_t a_density[WIRES / 8 + 1] = {0}, b_density[WIRES / 8 + 1] = {0};
    assert_ok(ctx, wezk_circuit_load(ctx, &circuit, test_file(BELLMAN, "circuit.r1cs")));
    assert_ok(ctx, wezk_witness_load(ctx, &w, WEZK_BLS12_381, test_file(BELLMAN, "witness.wtns")));
    evaluate(a, a_density, circuit, WZ_A, w.scalars);
    evaluate(b, b_density, circuit, WZ_B, w.scalars);

    wezk_key *key;
    wezk_proof proof, expected;
    wezk_key_options options = {sizeof options, 1, NULL, a_density, b_density, WIRES};
    assert_ok(ctx, wezk_key_load(ctx, &key, test_file(BELLMAN, "circuit.params"), &options));
    test_fix_blinding(ctx);
    assert_ok(ctx, wezk_prove_rows(ctx, &proof, key, w.scalars, WIRES, a, b, ROWS));
    assert_ok(ctx, wezk_proof_load(ctx, &expected, NULL, test_file(BELLMAN, "proof.bin")));
    assert_memory_equal(&proof, &expected, sizeof proof);

    assert_fails(ctx, wezk_prove(ctx, &proof, key, w.scalars, WIRES), WEZK_ERR_ARGUMENT,
                 "wezk_prove_rows");
    assert_fails(ctx, wezk_prove_rows(ctx, &proof, key, w.scalars, WIRES, a, b, 65),
                 WEZK_ERR_ARGUMENT, "from 5 to 64");
    assert_fails(ctx, wezk_prove_rows(ctx, &proof, key, w.scalars, WIRES, a, b, ROWS - 1),
                 WEZK_ERR_INVALID, "does not verify");
    wezk_key_destroy(key);

    /* A .zkey takes rows too. */
    assert_ok(ctx,
              wezk_key_load(ctx, &key, test_file(TEST_DATA, "poly-bls12381/circuit.zkey"), NULL));
    assert_ok(ctx, wezk_prove_rows(ctx, &proof, key, w.scalars, WIRES, a, b, ROWS));
    wezk_key_destroy(key);
    wezk_values_destroy(&w);
    wezk_circuit_destroy(circuit);
}

static bool seeded(void *seed, void *out, size_t length)
{
    test_random_bytes(seed, out, length);
    return true;
}

static test_bytes seeded_key(wezk_context *ctx, const wezk_circuit *circuit)
{
    test_bytes zkey = {0};
    wezk_set_random(ctx, seeded, &(uint64_t){7});
    assert_ok(ctx, wezk_setup_insecure(ctx, test_sink(&zkey), circuit));
    wezk_set_random(ctx, NULL, NULL);
    return zkey;
}

static void every_engine_makes_the_same_key(void **state)
{
    wezk_context *ctx = *state, *cpu = test_context(TEST_CPU);
    for (const char *const *folder = test_circuits; *folder; folder++) {
        wezk_circuit *circuit;
        assert_ok(cpu, wezk_circuit_load(cpu, &circuit, test_file(*folder, "circuit.r1cs")));
        test_bytes ours = seeded_key(ctx, circuit), reference = seeded_key(cpu, circuit);
        assert_int_equal(ours.length, reference.length);
        assert_memory_equal(ours.data, reference.data, ours.length);

        test_prover prover = test_prover_load(cpu, *folder, test_source(ours), NULL);
        assert_ok(cpu, test_prove(cpu, NULL, &prover));
        test_prover_free(&prover);
        free(ours.data);
        free(reference.data);
        wezk_circuit_destroy(circuit);
    }
    wezk_context_destroy(cpu);
}

static bool give_zeros(void *succeeds, void *out, size_t length)
{
    memset(out, 0, length);
    return *(bool *)succeeds;
}

static bool refuse(void *user, const char *stage, uint64_t done, uint64_t total)
{
    (void)user, (void)stage, (void)done, (void)total;
    return false;
}

static void a_cancelled_proof_spoils_no_later_one(void **state)
{
    wezk_context *ctx = *state;
    const char *folder = TEST_DATA "poly-bn254";
    test_prover prover = test_prover_load(ctx, folder, test_file(folder, "circuit.zkey"), NULL);
    for (int round = 0; round < 3; round++) {
        wezk_set_progress(ctx, refuse, NULL);
        assert_fails(ctx, test_prove(ctx, NULL, &prover), WEZK_ERR_CANCELLED, "cancelled");
        wezk_set_progress(ctx, NULL, NULL);
        assert_ok(ctx, test_prove(ctx, NULL, &prover));
    }
    test_prover_free(&prover);
}

static void auto_moves_a_key_that_fits_but_cannot_prove(void **state)
{
    (void)state;
    wezk_context *ctx;
    wezk_options options = {sizeof options, WEZK_DEVICE_GPU, .gpu_memory = 4 << 20};
    assert_int_equal(wezk_context_create(&ctx, &options), WEZK_OK);
    const char *folder = TEST_DATA "poly-bn254";
    test_prover prover = test_prover_load(ctx, folder, test_file(folder, "circuit.zkey"), NULL);
    wezk_buffer *hog;
    assert_ok(ctx, wezk_buffer_create(ctx, &hog, options.gpu_memory - (128 << 10)));
    assert_fails(ctx, test_prove(ctx, NULL, &prover), WEZK_ERR_MEMORY, "budget");
    ctx->options.device = WEZK_DEVICE_AUTO;
    assert_ok(ctx, test_prove(ctx, NULL, &prover));
    wezk_buffer_destroy(hog);
    test_prover_free(&prover);
    wezk_context_destroy(ctx);
}

static void no_proof_goes_unblinded(void **state)
{
    wezk_context *ctx = *state, *other = test_context(TEST_CPU);
    test_prover prover = test_prover_load(ctx, POLY, test_file(POLY, "circuit.zkey"), NULL);
    wezk_proof proof;
    wezk_set_random(ctx, give_zeros, &(bool){false});
    assert_fails(ctx, test_prove(ctx, &proof, &prover), WEZK_ERR_IO, "generator failed");
    wezk_set_random(ctx, give_zeros, &(bool){true});
    assert_fails(ctx, test_prove(ctx, &proof, &prover), WEZK_ERR_IO, "generator gave zero");
    wezk_set_random(ctx, NULL, NULL);
    assert_fails(other, test_prove(other, &proof, &prover), WEZK_ERR_ARGUMENT, "another context");
    test_prover_free(&prover);
    wezk_context_destroy(other);

    test_bytes zkey = test_load(POLY, "circuit.zkey");
    memset(test_section(zkey, 2).data + 84 + 64 + 64 + 128 + 128, 0, 64);
    assert_fails(ctx, wezk_key_load(ctx, &prover.key, test_source(zkey), NULL), WEZK_ERR_FORMAT,
                 "vk_delta_1 is the point at infinity");
    free(zkey.data);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_ALL(known_answers),
        ON_ALL(tiny_slices_change_nothing),
        ON_ALL(terms_may_come_in_any_order_and_rows_be_long),
        ON_GPU(a_table_of_h_changes_no_proof),
        ON_ALL(proofs_differ_in_all_three_points),
        ON_ALL(b1_is_not_read_until_a_proof_needs_it),
        ON_ALL(a_bad_witness_fails_alone),
        ON_ALL(a_damaged_key_is_refused),
        ON_ALL(keys_come_from_memory_and_callbacks),
        ON_ALL(evaluated_rows_give_the_same_proof),
        ON_ALL(every_engine_makes_the_same_key),
        ON_ALL(a_cancelled_proof_spoils_no_later_one),
        ON_WIDE(auto_moves_a_key_that_fits_but_cannot_prove),
        ON_CPU(no_proof_goes_unblinded),
    };
    return RUN_TESTS(tests);
}
