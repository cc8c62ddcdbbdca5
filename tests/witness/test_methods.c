/* The faster methods against the slower ones, on far more inputs than circom has answered. One
 * calculator serves them all, whichever paths they take. */
#include "base/bits.h"
#include "cases.h"
#include "support/arithmetic.h"
#include "witness/program/program.h"
#include "witness/values/wide.h"

/* Mostly next to a power of two, to 0 or to r/2, on either side of zero. */
static wz_scalar edge_value(uint64_t *seed, const wz_field *fr)
{
    static const unsigned powers[] = {0, 0, 5, 8, 31, 32, 61, 62, 63, 64, 127, 128, 192, 253};
    wz_scalar value, one = {{1}}, nudge = {{test_random(seed) % 3}};
    test_random_element(seed, fr, value.limb);
    switch (test_random(seed) % 8) {
    case 0: return value;
    case 1: return wz_wide_shift_right(&value, (unsigned)(test_random(seed) % 254));
    case 2: value = (wz_scalar){{test_random(seed) % 258}}; break;
    case 3:
        memcpy(&value, fr->modulus, sizeof value);
        value = wz_wide_shift_right(&value, 1);
        break;
    default: value = wz_wide_shift_left(&one, powers[test_random(seed) % WZ_COUNT(powers)]);
    }
    wz_fe_add(fr, value.limb, value.limb, nudge.limb);
    wz_fe_sub(fr, value.limb, value.limb, one.limb);
    if (test_random(seed) % 3 == 0) wz_fe_neg(fr, value.limb, value.limb);
    return value;
}

/* Arrays get edge values and small ones. Single values count turns or index, so they stay small. */
static void draw(inputs *given, uint64_t *seed, const wz_field *fr)
{
    for (size_t s = 0; s < given->count; s++) {
        wezk_scalar *values = input_named(given, given->signals[s].name);
        size_t count = given->signals[s].count;
        for (size_t i = 0; i < count; i++) {
            wz_scalar value = {{test_random(seed) % (test_random(seed) % 8 ? 4 : 16)}};
            if (count > 1 && test_random(seed) % 4) value = edge_value(seed, fr);
            memcpy(&values[i], &value, sizeof value);
        }
    }
}

static void compare(wezk_context *ctx, const char *folder, unsigned rounds, unsigned literal_rounds)
{
    circuit opened;
    circuit_open(ctx, &opened, folder, NULL);
    inputs given = good_inputs(&opened);
    uint64_t seed = 1;
    unsigned compared = 0;
    for (unsigned round = 0; round < rounds; round++) {
        draw(&given, &seed, opened.calculator->curve->fr);
        outcome native = outcome_of(ctx, &opened, &given, WZ_NATIVE);
        outcome specialised = outcome_of(ctx, &opened, &given, WZ_SPECIALISED);
        if (*specialised.text) assert_string_equal(specialised.text, native.text);
        compared += *specialised.text != '\0';
        if (round >= literal_rounds || !*native.text) continue;
        outcome literal = outcome_of(ctx, &opened, &given, WZ_LITERAL);
        assert_string_equal(native.text, literal.text);
    }
    assert_true(compared > rounds / 2);
    inputs_free(&given);
    circuit_close(&opened);
}

static void operators_agree_at_their_edges(void **state)
{
    compare(*state, OPERATORS, 600, 6);
    compare(*state, "data/witness/operators-2.1.6-bls12381-O2", 600, 6);
}

static void paths_agree(void **state)
{
    compare(*state, PATHS, 2000, 30);
    compare(*state, LOOPS, 1000, 30);
    compare(*state, OLD_LOOPS, 1000, 30);
    compare(*state, BUSES, 1000, 30);
}

/* Otherwise the comparisons above could pass with no program in them. */
static void main_has_a_program_unless_its_own_loops_depend_on_inputs(void **state)
{
    circuit paths, loops;
    circuit_open(*state, &paths, PATHS, &(wezk_calculator_options){.witnesses = 1});
    circuit_open(*state, &loops, LOOPS, NULL);
    const wz_program *program = program_of_main(paths.calculator);
    assert_non_null(program);
    assert_true(program->depth >= 3); /* programs call programs that call programs */
    assert_null(program_of_main(loops.calculator));
    circuit_close(&paths);
    circuit_close(&loops);
}

static void values_survive_the_collection_of_garbage(void **state)
{
    circuit opened;
    circuit_open(*state, &opened, PATHS, NULL);
    inputs given = good_inputs(&opened);
    *input_named(&given, "rounds") = wezk_scalar_from_int(WEZK_BN254, 9000);
    outcome literal = outcome_of(*state, &opened, &given, WZ_LITERAL);
    for (int method = WZ_SPECIALISED; method < WZ_LITERAL; method++) {
        outcome got = outcome_of(*state, &opened, &given, method);
        assert_string_equal(got.text, literal.text);
    }
    inputs_free(&given);
    circuit_close(&opened);
}

static void quotients_and_inverses_multiply_back(void **state)
{
    (void)state;
    uint64_t seed = 2;
    for (unsigned round = 0; round < 40000; round++) {
        const wz_field *fr = round % 2 ? &wz_bn254_fr : &wz_bls12_381_fr;
        wz_scalar a = edge_value(&seed, fr), b = edge_value(&seed, fr), quotient, rest;
        if (wz_wide_length(&b) == 0) continue;
        wz_wide_divide(&quotient, &rest, &a, &b);
        assert_true(wz_wide_less(rest.limb, b.limb));
        assert_true(wz_wide_bits(&quotient) + wz_wide_bits(&b) <= 256);
        wz_scalar product = wz_wide_multiply(&quotient, &b);
        assert_false(wz_words_add(WZ_WIDE_LIMBS, product.limb, product.limb, rest.limb));
        assert_memory_equal(&product, &a, sizeof a);

        wz_scalar inverse = wz_wide_invert(fr, &b);
        assert_true(wz_wide_less(inverse.limb, fr->modulus));
        wz_fe_mul(fr, product.limb, inverse.limb, b.limb);
        assert_memory_equal(&product, &(wz_scalar){{1}}, sizeof product);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_CPU(operators_agree_at_their_edges),
        ON_CPU(paths_agree),
        ON_CPU(main_has_a_program_unless_its_own_loops_depend_on_inputs),
        ON_CPU(values_survive_the_collection_of_garbage),
        cmocka_unit_test(quotients_and_inverses_multiply_back),
    };
    return RUN_TESTS(tests);
}
