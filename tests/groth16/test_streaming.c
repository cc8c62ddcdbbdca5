/* Keys that do not fit the GPU memory budget. */
#include <stdlib.h>
#include <string.h>

#include "base/bits.h"
#include "gpu/device.h"
#include "support/groth16.h"

#define POLY TEST_DATA "poly-bn254"

/* As the option does, but sparing the context its kernels' compilation. */
static void set_budget(wezk_context *ctx, uint64_t bytes)
{
    wz_gpu *gpu = test_gpu(ctx);
    ctx->options.gpu_memory = gpu->options.budget = bytes;
    gpu->peak = 0;
}

static uint64_t least_budget(wezk_context *ctx, wezk_source source, const wezk_key_options *options)
{
    set_budget(ctx, 1);
    uint64_t least = test_least_budget(ctx, source, options);
    set_budget(ctx, least - 1);
    assert_int_equal(test_least_budget(ctx, source, options), least);
    set_budget(ctx, least);
    return least;
}

typedef struct {
    test_bytes bytes;
    uint64_t read, allowed;
} metered;

static bool read_metered(void *user, void *out, uint64_t offset, size_t length)
{
    metered *m = user;
    memcpy(out, m->bytes.data + offset, length);
    m->read += length;
    return m->allowed == 0 || m->read <= m->allowed;
}

/* x[i + 1] = (x[i] + 1) * x[i], but every third row takes x[0] instead, to leave gaps in B. */
static test_bytes chain_key(wezk_context *cpu, wezk_values *witness, unsigned rows)
{
    wezk_builder *builder;
    assert_ok(cpu, wezk_builder_create(cpu, &builder, WEZK_BN254));
    wezk_scalar one = wezk_scalar_from_int(WEZK_BN254, 1);
    wezk_term x = {wezk_builder_public(builder, wezk_scalar_from_int(WEZK_BN254, 3)), one};
    for (wezk_term first = x; rows > 0; rows--) {
        wezk_term terms[] = {x, {0, one}};
        wezk_sum a = {terms, 2}, b = {rows % 3 ? terms : &first, 1};
        x.variable = wezk_builder_private(builder, wezk_builder_evaluate(builder, a, b));
        wezk_builder_enforce(builder, a, b, (wezk_sum){&x, 1});
    }
    wezk_circuit *circuit;
    test_bytes zkey = {0};
    assert_ok(cpu, wezk_builder_finish(cpu, &circuit, witness, builder));
    assert_ok(cpu, wezk_setup_insecure(cpu, test_sink(&zkey), circuit));
    wezk_circuit_destroy(circuit);
    wezk_builder_destroy(builder);
    return zkey;
}

/* Returns the bytes that the proof read from the key. */
static uint64_t prove_from(wezk_context *ctx, wezk_proof *proof, test_bytes zkey,
                           wezk_values witness)
{
    metered key = {zkey};
    test_prover prover = {.witness = witness};
    test_fix_blinding(ctx);
    assert_ok(ctx, wezk_key_load(ctx, &prover.key,
                                 wezk_source_callback(read_metered, &key, zkey.length), NULL));
    key.read = 0;
    assert_ok(ctx, test_prove(ctx, proof, &prover));
    wezk_key_destroy(prover.key);
    return key.read;
}

static void every_budget_gives_the_same_proof(void **state)
{
    wezk_context *ctx = *state, *cpu = test_context(TEST_CPU);
    wezk_values witness;
    wezk_proof expected, proof;
    test_bytes zkey = chain_key(cpu, &witness, 2500);
    prove_from(cpu, &expected, zkey, witness);

    test_fix_blinding(ctx);
    uint64_t least = least_budget(ctx, test_source(zkey), NULL), read[3];
    const uint64_t budgets[] = {least, least + zkey.length / 2, 8 * least};
    for (size_t i = 0; i < WZ_COUNT(budgets); i++) {
        set_budget(ctx, budgets[i]);
        read[i] = prove_from(ctx, &proof, zkey, witness);
        assert_memory_equal(&proof, &expected, sizeof proof);
        assert_true(wezk_peak_gpu_memory(ctx) <= budgets[i]);
    }
    assert_true(read[0] > zkey.length * 9 / 10);
    assert_true(read[1] > zkey.length / 3 && read[1] < zkey.length * 2 / 3);
    assert_int_equal(read[2], 0);

    set_budget(ctx, 0);
    free(zkey.data);
    wezk_values_destroy(&witness);
    wezk_context_destroy(cpu);
}

static void tiny_slices_stream_to_the_known_answers(void **state)
{
    wezk_context *ctx = *state;
    wz_tune(&ctx->tuning, &wz_knob_slice_log, 4);
    least_budget(ctx, test_file(POLY, "circuit.zkey"), NULL);
    test_known_answer(ctx, POLY);

    const char *bellman = TEST_DATA "bellman";
    wezk_circuit *circuit;
    assert_ok(ctx, wezk_circuit_load(ctx, &circuit, test_file(bellman, "circuit.r1cs")));
    wezk_key_options options = {.size = sizeof options, .circuit = circuit};
    least_budget(ctx, test_file(bellman, "circuit.params"), &options);
    test_bellman_answer(ctx, bellman, "circuit.params");
    wezk_circuit_destroy(circuit);
    wz_tune(&ctx->tuning, &wz_knob_slice_log, 0);
    set_budget(ctx, 0);
}

static bool count_down(void *steps, const char *stage, uint64_t done, uint64_t total)
{
    (void)stage;
    assert_true(done <= total);
    return --*(int *)steps > 0;
}

static void a_stream_may_break_off(void **state)
{
    wezk_context *ctx = *state;
    metered key = {test_load(POLY, "circuit.zkey")};
    wezk_source source = wezk_source_callback(read_metered, &key, key.bytes.length);
    wz_tune(&ctx->tuning, &wz_knob_slice_log, 5);
    least_budget(ctx, source, NULL);
    test_prover prover = test_prover_load(ctx, POLY, source, NULL);

    for (int steps = 1; steps < 20; steps += 6) {
        wezk_set_progress(ctx, count_down, &(int){steps});
        assert_fails(ctx, test_prove(ctx, NULL, &prover), WEZK_ERR_CANCELLED, "cancelled");
    }
    wezk_set_progress(ctx, NULL, NULL);
    key.allowed = key.read + key.bytes.length / 2;
    assert_fails(ctx, test_prove(ctx, NULL, &prover), WEZK_ERR_IO, "the key: the read callback");
    key.allowed = 0;

    uint8_t *first_matrix = test_section(key.bytes, 4).data + 4;
    *first_matrix ^= 2;
    assert_fails(ctx, test_prove(ctx, NULL, &prover), WEZK_ERR_IO, "the key: it has changed");
    *first_matrix ^= 2;

    uint8_t *last_h = test_section(key.bytes, 9).data + 64 * 63;
    *last_h ^= 1;
    assert_fails(ctx, test_prove(ctx, NULL, &prover), WEZK_ERR_INVALID, "the key is damaged");
    *last_h ^= 1;
    assert_ok(ctx, test_prove(ctx, NULL, &prover));
    test_prover_free(&prover);

    *last_h ^= 1;
    assert_fails(ctx, wezk_key_load(ctx, &prover.key, source, NULL), WEZK_ERR_FORMAT, "point 63");
    free(key.bytes.data);
    wz_tune(&ctx->tuning, &wz_knob_slice_log, 0);
    set_budget(ctx, 0);
}

static void keys_and_other_jobs_share_a_budget(void **state)
{
    wezk_context *ctx = *state;
    wezk_source source = wezk_source_file(POLY "/circuit.zkey");
    uint64_t least = least_budget(ctx, source, NULL);
    test_prover first = test_prover_load(ctx, POLY, source, NULL);
    assert_true(least_budget(ctx, source, NULL) > least * 3 / 2);
    test_prover second = test_prover_load(ctx, POLY, source, NULL);

    /* Another kind of job takes all the room that is left. */
    static const wz_workspace_kind kind = {.labels = {"another job"}};
    wz_workspace other = {0};
    uint64_t room = ctx->options.gpu_memory - ctx->gpu->held;
    wz_workspace_fit(ctx->gpu, &other, (wz_workspace_layout){.kind = &kind, .bytes = {room}});
    assert_ok(ctx, wz_gpu_finish(ctx->gpu, WEZK_OK));
    assert_ok(ctx, test_prove(ctx, NULL, &first));
    assert_ok(ctx, test_prove(ctx, NULL, &second));
    wz_workspace_destroy(ctx->gpu, &other);
    test_prover_free(&first);
    test_prover_free(&second);
    assert_int_equal(least_budget(ctx, source, NULL), least);
    set_budget(ctx, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_GPU(every_budget_gives_the_same_proof),
        ON_GPU(tiny_slices_stream_to_the_known_answers),
        ON_GPU(a_stream_may_break_off),
        ON_GPU(keys_and_other_jobs_share_a_budget),
    };
    return RUN_TESTS(tests);
}
