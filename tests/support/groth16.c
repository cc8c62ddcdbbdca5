#include "support/groth16.h"

#include <jansson.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/bits.h"

#define ON_BOTH_CURVES(name) TEST_DATA name "-bn254", TEST_DATA name "-bls12381"

const char *const test_circuits[] = {
    ON_BOTH_CURVES("multiplier"), ON_BOTH_CURVES("nopublic"), ON_BOTH_CURVES("allpublic"),
    ON_BOTH_CURVES("unused"),     ON_BOTH_CURVES("poly"),     NULL,
};

const char *test_path(const char *folder, const char *name)
{
    static char paths[16][PATH_MAX];
    static unsigned next;
    char *path = paths[next++ % WZ_COUNT(paths)];
    snprintf(path, PATH_MAX, "%s/%s", folder, name);
    return path;
}

test_bytes test_load(const char *folder, const char *name)
{
    test_bytes bytes;
    bytes.data = test_read_file(test_path(folder, name), &bytes.length);
    return bytes;
}

static bool append(void *user, const void *data, size_t length)
{
    test_bytes *bytes = user;
    uint8_t *larger = realloc(bytes->data, bytes->length + length + 1);
    if (!larger) return false;
    memcpy(larger + bytes->length, data, length);
    *bytes = (test_bytes){larger, bytes->length + length};
    larger[bytes->length] = 0;
    return true;
}

wezk_sink test_sink(test_bytes *bytes)
{
    bytes->length = 0;
    return wezk_sink_callback(append, bytes);
}

void test_assert_file(test_bytes bytes, const char *folder, const char *name)
{
    test_bytes expected = test_load(folder, name);
    bool same =
        bytes.length == expected.length && memcmp(bytes.data, expected.data, bytes.length) == 0;
    free(expected.data);
    if (!same) fail_msg("the output differs from %s", test_path(folder, name));
}

test_bytes test_section(test_bytes file, uint32_t id)
{
    for (size_t at = 12; at < file.length; at += 12 + wz_load64(file.data + at + 4))
        if (wz_load32(file.data + at) == id)
            return (test_bytes){file.data + at + 12, wz_load64(file.data + at + 4)};
    fail_msg("there is no section %u", (unsigned)id);
    return file;
}

static bool give_s(void *ctx, void *out, size_t length)
{
    static const uint8_t s[64] = {3, [25] = 2};
    assert_int_equal(length, sizeof s);
    memcpy(out, s, sizeof s);
    wezk_set_random(ctx, NULL, NULL);
    return true;
}

static bool give_r(void *ctx, void *out, size_t length)
{
    static const uint8_t r[64] = {1, [25] = 1};
    assert_int_equal(length, sizeof r);
    memcpy(out, r, sizeof r);
    wezk_set_random(ctx, give_s, ctx);
    return true;
}

void test_fix_blinding(wezk_context *ctx)
{
    wezk_set_random(ctx, give_r, ctx);
}

test_prover test_prover_load(wezk_context *ctx, const char *folder, wezk_source key,
                             const wezk_key_options *options)
{
    test_prover prover;
    assert_ok(ctx, wezk_key_load(ctx, &prover.key, key, options));
    prover.vkey = wezk_key_vkey(prover.key);
    assert_ok(ctx, wezk_witness_load(ctx, &prover.witness, wezk_vkey_curve(prover.vkey),
                                     test_file(folder, "witness.wtns")));
    return prover;
}

wezk_status test_prove(wezk_context *ctx, wezk_proof *proof, const test_prover *prover)
{
    wezk_proof unwanted;
    return wezk_prove(ctx, proof ? proof : &unwanted, prover->key, prover->witness.scalars,
                      prover->witness.count);
}

void test_prover_free(test_prover *prover)
{
    wezk_key_destroy(prover->key);
    wezk_values_destroy(&prover->witness);
}

uint64_t test_least_budget(wezk_context *ctx, wezk_source key, const wezk_key_options *options)
{
    static const char words[] = "the least that would do is ";
    wezk_key *none;
    assert_fails(ctx, wezk_key_load(ctx, &none, key, options), WEZK_ERR_MEMORY, words);
    return strtoull(strstr(wezk_last_error(ctx), words) + strlen(words), NULL, 10);
}

static test_bytes fixed_proof(wezk_context *ctx, const char *folder, test_prover *prover,
                              wezk_format format)
{
    wezk_proof proof;
    test_bytes bytes = {0}, publics = {0};
    test_fix_blinding(ctx);
    assert_ok(ctx, test_prove(ctx, &proof, prover));
    assert_ok(ctx, wezk_proof_write(ctx, test_sink(&bytes), test_sink(&publics), format, &proof,
                                    prover->witness.scalars + 1, wezk_vkey_publics(prover->vkey)));
    test_assert_file(publics, folder, "public.json");
    free(publics.data);
    test_prover_free(prover);
    return bytes;
}

void test_known_answer(wezk_context *ctx, const char *folder)
{
    test_prover prover = test_prover_load(ctx, folder, test_file(folder, "circuit.zkey"), NULL);
    test_bytes proof = fixed_proof(ctx, folder, &prover, WEZK_FORMAT_JSON);
    json_t *answer = json_load_file(test_path(folder, "known_answer.json"), 0, NULL);
    json_t *ours = json_loads((const char *)proof.data, 0, NULL);
    if (!json_equal(ours, json_object_get(answer, "proof")))
        fail_msg("%s: the proof is not the known answer", folder);
    json_decref(answer);
    json_decref(ours);
    free(proof.data);
}

void test_bellman_answer(wezk_context *ctx, const char *folder, const char *parameters)
{
    wezk_circuit *circuit;
    assert_ok(ctx, wezk_circuit_load(ctx, &circuit, test_file(folder, "circuit.r1cs")));
    wezk_key_options options = {.size = sizeof options, .circuit = circuit};
    test_prover prover = test_prover_load(ctx, folder, test_file(folder, parameters), &options);
    wezk_circuit_destroy(circuit);
    test_bytes proof = fixed_proof(ctx, folder, &prover, WEZK_FORMAT_BELLMAN);
    test_assert_file(proof, folder, "proof.bin");
    free(proof.data);
}
