#include "faults/stories.h"

#include <stdlib.h>
#include <string.h>

#include "base/bits.h"

static const char tiny[] = TEST_DATA "multiplier-bn254", larger[] = TEST_DATA "poly-bn254";

static bool emit(wezk_sink out, const void *data, size_t length)
{
    return out.write(out.user, data, length);
}

/* ---- Groth16 ---- */

static wezk_status prove_fixed(wezk_context *ctx, wezk_proof *proof, const test_prover *prover)
{
    test_fix_blinding(ctx);
    return test_prove(ctx, proof, prover);
}

static bool prove_from(wezk_context *ctx, wezk_sink out, const char *folder, wezk_source key,
                       const wezk_key_options *options)
{
    test_prover p = {0};
    wezk_proof proof;
    bool done = TRY(ctx, wezk_key_load(ctx, &p.key, key, options));
    p.vkey = done ? wezk_key_vkey(p.key) : NULL;
    done = done &&
           TRY(ctx, wezk_witness_load(ctx, &p.witness, wezk_vkey_curve(p.vkey),
                                      test_file(folder, "witness.wtns"))) &&
           TRY(ctx, prove_fixed(ctx, &proof, &p)) &&
           TRY(ctx, wezk_proof_write(ctx, out, out, WEZK_FORMAT_JSON, &proof, p.witness.scalars + 1,
                                     wezk_vkey_publics(p.vkey)));
    test_prover_free(&p);
    return done;
}

bool prove_story(wezk_context *ctx, wezk_sink out)
{
    return prove_from(ctx, out, tiny, test_file(tiny, "circuit.zkey"), NULL);
}

bool larger_proof_story(wezk_context *ctx, wezk_sink out)
{
    FILE *key = fopen(test_path(larger, "circuit.zkey"), "rb");
    if (!key) abort();
    bool done = prove_from(ctx, out, larger, fault_source(key), NULL);
    fclose(key);
    return done;
}

uint64_t least_budget(void)
{
    wezk_context *ctx = test_context(TEST_WIDE);
    ctx->options.gpu_memory = 1;
    uint64_t least = test_least_budget(ctx, test_file(larger, "circuit.zkey"), NULL);
    wezk_context_destroy(ctx);
    return least;
}

bool bellman_story(wezk_context *ctx, wezk_sink out)
{
    static const char folder[] = TEST_DATA "bellman";
    wezk_circuit *circuit = NULL;
    bool done = TRY(ctx, wezk_circuit_load(ctx, &circuit, test_file(folder, "circuit.r1cs"))) &&
                prove_from(ctx, out, folder, test_file(folder, "circuit.params"),
                           &(wezk_key_options){sizeof(wezk_key_options), .circuit = circuit});
    wezk_circuit_destroy(circuit);
    return done;
}

bool verify_story(wezk_context *ctx, wezk_sink out)
{
    wezk_vkey *vkey = NULL;
    wezk_proof proof;
    wezk_values publics = {0};
    bool done = TRY(ctx, wezk_vkey_load(ctx, &vkey, test_file(tiny, "verification_key.json"))) &&
                TRY(ctx, wezk_proof_load(ctx, &proof, vkey, test_file(tiny, "proof.json"))) &&
                TRY(ctx, wezk_publics_load(ctx, &publics, test_file(tiny, "public.json"))) &&
                TRY(ctx, wezk_verify(ctx, vkey, &proof, publics.scalars, publics.count)) &&
                TRY(ctx, wezk_vkey_write(ctx, out, WEZK_FORMAT_JSON, vkey)) &&
                TRY(ctx, wezk_solidity_write(ctx, out, vkey)) &&
                TRY(ctx, wezk_calldata_write(ctx, out, &proof, publics.scalars, publics.count)) &&
                TRY(ctx, wezk_describe(ctx, out, test_file(tiny, "circuit.zkey")));
    wezk_values_destroy(&publics);
    wezk_vkey_destroy(vkey);
    return done;
}

static wezk_status build_square(wezk_context *ctx, wezk_circuit **circuit, wezk_values *witness,
                                wezk_builder *builder)
{
    const wezk_scalar one = {{1}}, three = {{3}}, nine = {{9}};
    wezk_term x = {wezk_builder_private(builder, three), one};
    wezk_term y = {wezk_builder_public(builder, nine), one};
    wezk_builder_enforce(builder, (wezk_sum){&x, 1}, (wezk_sum){&x, 1}, (wezk_sum){&y, 1});
    return wezk_builder_finish(ctx, circuit, witness, builder);
}

static bool seeded_bytes(void *seed, void *out, size_t length)
{
    test_random_bytes(seed, out, length);
    return true;
}

static wezk_status setup_fixed(wezk_context *ctx, wezk_sink out, const wezk_circuit *circuit)
{
    uint64_t seed = 1;
    wezk_set_random(ctx, seeded_bytes, &seed);
    wezk_status status = wezk_setup_insecure(ctx, out, circuit);
    wezk_set_random(ctx, NULL, NULL);
    return status;
}

bool setup_story(wezk_context *ctx, wezk_sink out)
{
    wezk_builder *builder = NULL;
    wezk_circuit *circuit = NULL;
    wezk_values witness = {0};
    test_bytes file = {0}; /* A callback may hear part of a file before a failure. */
    bool done = TRY(ctx, wezk_builder_create(ctx, &builder, WEZK_BN254)) &&
                TRY(ctx, build_square(ctx, &circuit, &witness, builder)) &&
                TRY(ctx, wezk_circuit_check(ctx, circuit, witness.scalars, witness.count)) &&
                TRY(ctx, wezk_circuit_write(ctx, test_sink(&file), circuit)) &&
                emit(out, file.data, file.length) &&
                TRY(ctx, wezk_witness_write(ctx, test_sink(&file), WEZK_BN254, witness.scalars,
                                            witness.count)) &&
                emit(out, file.data, file.length) &&
                TRY(ctx, wezk_setup(ctx, test_sink(&file), circuit,
                                    test_file(TEST_DATA "ptau", "bn254_8.ptau"))) &&
                emit(out, file.data, file.length) &&
                TRY(ctx, setup_fixed(ctx, test_sink(&file), circuit)) &&
                emit(out, file.data, file.length);
    free(file.data);
    wezk_values_destroy(&witness);
    wezk_circuit_destroy(circuit);
    wezk_builder_destroy(builder);
    return done;
}

/* ---- The other capabilities ---- */

static const wezk_scalar scalars[] = {{{2, [30] = 7}}, {{3}}, {{[20] = 5}}, {{1}}};

bool msm_story(wezk_context *ctx, wezk_sink out)
{
    static const uint8_t points[3][64] = {{1, [32] = 2}, {0}, {1, [32] = 2}};
    uint8_t sums[3][64];
    wezk_bases *bases = NULL;
    bool done = TRY(ctx, wezk_bases_create(ctx, &bases, WEZK_BN254, WEZK_G1, points, 3, NULL));
    const wezk_msm_job jobs[] = {{sums[0], bases, wezk_from_host(scalars), 3},
                                 {sums[1], bases, wezk_from_host(scalars + 1), 2}};
    done = done && TRY(ctx, wezk_msm_many(ctx, jobs, WZ_COUNT(jobs))) &&
           TRY(ctx, wezk_msm_once(ctx, sums[2], WEZK_BN254, WEZK_G1, points,
                                  wezk_from_host(scalars + 1), 3, NULL)) &&
           emit(out, sums, sizeof sums);
    wezk_bases_destroy(bases);
    return done;
}

static wezk_status transform_in_place(wezk_context *ctx, wezk_scalar *data, wezk_ntt_plan *plan,
                                      size_t count)
{
    for (size_t i = 0; i < count; i++)
        memcpy(data + i * WZ_COUNT(scalars), scalars, sizeof scalars);
    return wezk_ntt(ctx, wezk_to_host(data), plan, WEZK_NTT_INVERSE, wezk_from_host(data), count);
}

bool ntt_story(wezk_context *ctx, wezk_sink out)
{
    const wezk_ntt_options coset = {sizeof coset, .shift = &(wezk_scalar){{7}}};
    wezk_scalar results[2][WZ_COUNT(scalars)];
    wezk_input in = wezk_from_host(scalars);
    wezk_ntt_plan *plan = NULL;
    bool done = TRY(ctx, wezk_ntt_plan_create(ctx, &plan, WEZK_BN254, 2, &coset)) &&
                TRY(ctx, transform_in_place(ctx, results[0], plan, 1)) &&
                TRY(ctx, wezk_h_polynomial(ctx, wezk_to_host(results[1]), plan, WEZK_H_VALUES, in,
                                           in, wezk_from_host(results[0]))) &&
                emit(out, results, sizeof results);
    wezk_ntt_plan_destroy(plan);
    return done;
}

bool sliced_ntt_story(wezk_context *ctx, wezk_sink out)
{
    enum { COUNT = 20 };
    wezk_scalar data[COUNT * WZ_COUNT(scalars)];
    wezk_ntt_plan *plan = NULL;
    wz_tune(&ctx->tuning, &wz_knob_slice_log, 3);
    bool done = TRY(ctx, wezk_ntt_plan_create(ctx, &plan, WEZK_BN254, 2, NULL)) &&
                TRY(ctx, transform_in_place(ctx, data, plan, COUNT)) &&
                emit(out, data, sizeof data);
    wezk_ntt_plan_destroy(plan);
    return done;
}

bool fft_story(wezk_context *ctx, wezk_sink out)
{
    enum { LENGTH = 17 }; /* a prime, which takes the most tables */
    const float samples[LENGTH][2] = {{1, 2}, {3, 4}};
    float spectrum[LENGTH][2];
    test_bytes file = {0};
    wezk_fft_plan *plan = NULL;
    bool done = TRY(ctx, wezk_fft_plan_create(ctx, &plan, LENGTH, NULL)) &&
                TRY(ctx, wezk_fft(ctx, wezk_to_host(spectrum), plan, WEZK_FFT_FORWARD,
                                  wezk_from_host(samples), 1)) &&
                emit(out, spectrum, sizeof spectrum) &&
                TRY(ctx, wezk_fft_npy(ctx, test_sink(&file), WEZK_FFT_FORWARD,
                                      wezk_source_file("data/fft/c8-fortran.npy"))) &&
                emit(out, file.data, file.length);
    free(file.data);
    wezk_fft_plan_destroy(plan);
    return done;
}

static bool hemera_trees(wezk_context *ctx, wezk_sink out, wezk_hemera *hemera)
{
    static const uint8_t data[2 * WEZK_HEMERA_CHUNK_BYTES + 1] = {1, 2, 3};
    wezk_source source = wezk_source_memory(data, sizeof data);
    uint8_t root[32], siblings[WEZK_HEMERA_MAX_PATH][32];
    wezk_hemera_claim claim = {.root = root, .data = data, .length = WEZK_HEMERA_CHUNK_BYTES};
    wezk_hemera_tree *tree = NULL;
    test_bytes stream = {0}, decoded = {0};
    bool holds = false;
    bool done =
        TRY(ctx, wezk_hemera_encode(hemera, root, test_sink(&stream), source)) &&
        TRY(ctx, wezk_hemera_decode(hemera, test_sink(&decoded), test_source(stream), root)) &&
        TRY(ctx, wezk_hemera_tree_create(hemera, &tree, test_source(decoded))) &&
        TRY(ctx, wezk_hemera_tree_prove(tree, &claim.proof, siblings, 0, 1)) &&
        TRY(ctx, wezk_hemera_verify(hemera, &holds, &claim, 1)) && emit(out, root, sizeof root);
    assert_int_equal(holds, done);
    wezk_hemera_tree_destroy(tree);
    free(stream.data);
    free(decoded.data);
    return done;
}

bool hemera_story(wezk_context *ctx, wezk_sink out)
{
    wezk_hemera *hemera = NULL;
    wezk_hemera_sparse *sparse = NULL;
    uint8_t root[32];
    bool done = TRY(ctx, wezk_hemera_create(ctx, &hemera, WEZK_HEMERA_32)) &&
                hemera_trees(ctx, out, hemera) &&
                TRY(ctx, wezk_hemera_sparse_create(hemera, &sparse, 8)) &&
                TRY(ctx, wezk_hemera_sparse_insert(sparse, &scalars[0], "one", 3)) &&
                TRY(ctx, wezk_hemera_sparse_insert(sparse, &scalars[1], "two", 3)) &&
                TRY(ctx, wezk_hemera_sparse_root(sparse, root)) && emit(out, root, sizeof root);
    wezk_hemera_sparse_destroy(sparse);
    wezk_hemera_destroy(hemera);
    return done;
}

bool tower_story(wezk_context *ctx, wezk_sink out)
{
    const wezk_tower field = {WEZK_TOWER_BINIUS, 8};
    wezk_input a = wezk_from_host(scalars), b = wezk_from_host(scalars + 1);
    uint8_t results[2][32];
    uint64_t ones;
    return TRY(ctx, wezk_tower_mul(ctx, wezk_to_host(results[0]), field, a, b, 32)) &&
           TRY(ctx, wezk_tower_frobenius(ctx, wezk_to_host(results[1]), field, 3, a, 32)) &&
           TRY(ctx, wezk_packed_inner_product(ctx, &ones, a, b, 256)) &&
           emit(out, results, sizeof results) && emit(out, &ones, sizeof ones);
}

bool buffer_story(wezk_context *ctx, wezk_sink out)
{
    uint8_t copy[sizeof scalars];
    wezk_buffer *buffer = NULL;
    test_bytes trace = {0};
    wezk_trace_start(ctx);
    bool done = TRY(ctx, wezk_buffer_create(ctx, &buffer, sizeof copy)) &&
                TRY(ctx, wezk_buffer_write(ctx, buffer, 0, scalars, sizeof copy)) &&
                TRY(ctx, wezk_buffer_read(ctx, copy, sizeof copy, buffer, 0)) &&
                TRY(ctx, wezk_trace_write(ctx, test_sink(&trace))) && emit(out, copy, sizeof copy);
    free(trace.data);
    wezk_buffer_destroy(buffer);
    return done;
}

/* ---- Witnesses ---- */

bool witness_story(wezk_context *ctx, wezk_sink out)
{
    /* The second index reads past the signals, which only the slowest method can do. */
    static const int64_t indices[] = {1, 5000};
    wezk_scalar list[4], index, few = wezk_scalar_from_int(WEZK_BN254, 9);
    for (int64_t i = 0; i < 4; i++) list[i] = wezk_scalar_from_int(WEZK_BN254, INT64_MIN + i);
    const wezk_signal signals[] = {
        {"list", list, 4}, {"index", &index, 1}, {"turns", &few, 1}, {"depth", &few, 1}};
    wezk_source module = test_file("data/witness/loops-2.2.3-bn128-O1", "circuit.wasm");
    wezk_calculator *calculator = NULL;
    bool done = TRY(ctx, wezk_calculator_load(ctx, &calculator, module, NULL));
    for (size_t i = 0; done && i < WZ_COUNT(indices); i++) {
        wezk_values witness;
        index = wezk_scalar_from_int(WEZK_BN254, indices[i]);
        done = TRY(ctx, wezk_witness_compute(ctx, &witness, calculator, signals, 4)) &&
               emit(out, witness.scalars, witness.count * sizeof *witness.scalars);
        wezk_values_destroy(&witness);
    }
    wezk_calculator_destroy(calculator);
    return done;
}

/* ---- Ceremonies ---- */

static wezk_status respond_fixed(wezk_context *ctx, test_bytes *response, test_bytes challenge)
{
    uint64_t seed = 1;
    wezk_set_random(ctx, seeded_bytes, &seed);
    wezk_status status =
        wezk_ptau_respond(ctx, test_sink(response), NULL, WEZK_BN254, test_source(challenge), NULL);
    wezk_set_random(ctx, NULL, NULL);
    return status;
}

bool powers_story(wezk_context *ctx, wezk_sink out)
{
    enum { NEW, BEACON, CHALLENGE, RESPONSE, IMPORTED, PREPARED, FILES };
    const wezk_contribution_options beacon = {
        .size = sizeof beacon, .beacon = "b", .beacon_length = 1, .beacon_exponent = 10};
    test_bytes f[FILES] = {{0}};
    wezk_history *history = NULL;
    bool done =
        TRY(ctx, wezk_ptau_new(ctx, test_sink(&f[NEW]), NULL, WEZK_BN254, 1)) &&
        TRY(ctx,
            wezk_ptau_contribute(ctx, test_sink(&f[BEACON]), NULL, test_source(f[NEW]), &beacon)) &&
        TRY(ctx,
            wezk_ptau_export_challenge(ctx, test_sink(&f[CHALLENGE]), NULL, test_source(f[NEW]))) &&
        TRY(ctx, respond_fixed(ctx, &f[RESPONSE], f[CHALLENGE])) &&
        TRY(ctx, wezk_ptau_import_response(ctx, test_sink(&f[IMPORTED]), NULL, test_source(f[NEW]),
                                           test_source(f[RESPONSE]), NULL)) &&
        TRY(ctx, wezk_ptau_prepare(ctx, test_sink(&f[PREPARED]), test_source(f[IMPORTED]))) &&
        TRY(ctx, wezk_ptau_verify(ctx, &history, test_source(f[PREPARED])));
    wezk_history_destroy(history);
    for (size_t i = 0; i < FILES; i++) {
        done = done && emit(out, f[i].data, f[i].length);
        free(f[i].data);
    }
    return done;
}

bool key_story(wezk_context *ctx, wezk_sink out)
{
    static const char folder[] = "data/ceremony/bn254";
    enum { CHALLENGE, IMPORTED, BEACON, FILES };
    const wezk_contribution_options beacon = {
        .size = sizeof beacon, .beacon = "b", .beacon_length = 1, .beacon_exponent = 10};
    test_bytes f[FILES] = {{0}};
    wezk_history *history = NULL;
    bool done =
        TRY(ctx, wezk_zkey_export_bellman(ctx, test_sink(&f[CHALLENGE]),
                                          test_file(folder, "key1.zkey"))) &&
        TRY(ctx, wezk_zkey_import_bellman(ctx, test_sink(&f[IMPORTED]), NULL,
                                          test_file(folder, "key0.zkey"), test_source(f[CHALLENGE]),
                                          NULL)) &&
        TRY(ctx, wezk_zkey_contribute(ctx, test_sink(&f[BEACON]), NULL, test_source(f[IMPORTED]),
                                      &beacon)) &&
        TRY(ctx, wezk_zkey_verify_init(ctx, &history, test_file(folder, "key0.zkey"),
                                       test_file(folder, "final.ptau"), test_source(f[BEACON])));
    wezk_history_destroy(history);
    for (size_t i = 0; i < FILES; i++) {
        done = done && emit(out, f[i].data, f[i].length);
        free(f[i].data);
    }
    return done;
}
