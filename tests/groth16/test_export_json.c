/* Files' contents as JSON. The npm package's tests compare whole documents with snarkjs's. */
#include <stdlib.h>
#include <string.h>

#include <jansson.h>

#include "support/groth16.h"

#define POLY TEST_DATA "poly-bn254"

static json_t *exported(wezk_context *ctx, wezk_source source)
{
    test_bytes text = {0};
    assert_ok(ctx, wezk_export_json(ctx, test_sink(&text), source));
    json_t *root = json_loadb((char *)text.data, text.length, JSON_REJECT_DUPLICATES, NULL);
    assert_non_null(root);
    free(text.data);
    return root;
}

static void the_numbers_are_those_of_snarkjs(void **state)
{
    json_t *witness = exported(*state, test_file(POLY, "witness.wtns"));
    json_t *publics = json_load_file(POLY "/public.json", 0, NULL);
    assert_int_equal(json_array_size(witness), 99);
    for (size_t i = 0; i < 4; i++)
        assert_true(json_equal(json_array_get(witness, i + 1), json_array_get(publics, i)));

    json_t *key = exported(*state, test_file(POLY, "circuit.zkey"));
    json_t *vkey = json_load_file(POLY "/verification_key.json", 0, NULL);
    json_t *ptau = exported(*state, test_file(TEST_DATA "ptau", "bn254_8.ptau"));
    assert_true(json_equal(json_object_get(key, "IC"), json_object_get(vkey, "IC")));
    assert_true(json_equal(json_array_get(json_object_get(ptau, "betaG2"), 0),
                           json_object_get(vkey, "vk_beta_2")));

    json_t *all[] = {witness, publics, key, vkey, ptau};
    for (size_t i = 0; i < 5; i++) json_decref(all[i]);
}

static void the_terms_of_one_wire_are_added_up(void **state)
{
    wezk_context *ctx = *state;
    wezk_builder *builder;
    assert_ok(ctx, wezk_builder_create(ctx, &builder, WEZK_BN254));
    wezk_variable x = wezk_builder_private(builder, wezk_scalar_from_int(WEZK_BN254, 0));
    wezk_term terms[] = {
        {.variable = x, .coefficient = wezk_scalar_from_int(WEZK_BN254, 1000000007)},
        {.variable = WEZK_ONE, .coefficient = wezk_scalar_from_int(WEZK_BN254, 5)},
        {.variable = x, .coefficient = wezk_scalar_from_int(WEZK_BN254, -7)}};
    wezk_sum none = {0};
    wezk_builder_enforce(builder, (wezk_sum){.terms = terms, .count = 3}, none, none);
    wezk_circuit *circuit;
    test_bytes r1cs = {0};
    assert_ok(ctx, wezk_builder_finish(ctx, &circuit, NULL, builder));
    assert_ok(ctx, wezk_circuit_write(ctx, test_sink(&r1cs), circuit));

    json_t *root = exported(ctx, test_source(r1cs));
    json_t *expected = json_loads("[[{\"0\": \"5\", \"1\": \"1000000000\"}, {}, {}]]", 0, NULL);
    assert_true(json_equal(json_object_get(root, "constraints"), expected));
    json_decref(expected);
    json_decref(root);
    free(r1cs.data);
    wezk_circuit_destroy(circuit);
    wezk_builder_destroy(builder);
}

static void any_damage_gives_json_or_a_refusal(void **state)
{
    static const char *const names[] = {"witness.wtns", "circuit.r1cs", "circuit.zkey"};
    uint64_t seed = 19;
    for (size_t round = 0; round < 600; round++) {
        test_bytes file = test_load(TEST_DATA "multiplier-bn254", names[round % 3]), text = {0};
        file.data[test_random(&seed) % file.length] ^= (uint8_t)(1 << round % 8);
        wezk_status status = wezk_export_json(*state, test_sink(&text), test_source(file));
        if (status == WEZK_OK)
            json_decref(exported(*state, test_source(file)));
        else
            assert_int_equal(status, WEZK_ERR_FORMAT);
        free(text.data);
        free(file.data);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_CPU(the_numbers_are_those_of_snarkjs),
        ON_CPU(the_terms_of_one_wire_are_added_up),
        ON_CPU(any_damage_gives_json_or_a_refusal),
    };
    return RUN_TESTS(tests);
}
