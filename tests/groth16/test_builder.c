/* Circuits built in place, through both setups to a proof. */
#include <stdlib.h>

#include "base/bits.h"
#include "support/arithmetic.h"
#include "support/groth16.h"

static const wezk_sum nothing = {NULL, 0};

static wezk_builder *new_builder(wezk_context *ctx, wezk_curve curve)
{
    wezk_builder *builder;
    assert_ok(ctx, wezk_builder_create(ctx, &builder, curve));
    return builder;
}

static void prove_with(wezk_context *ctx, test_bytes zkey, wezk_values witness)
{
    test_prover prover = {.witness = witness};
    assert_ok(ctx, wezk_key_load(ctx, &prover.key, test_source(zkey), NULL));
    assert_ok(ctx, test_prove(ctx, NULL, &prover));
    wezk_key_destroy(prover.key);
}

/* Finish, check, and prove with a key of each setup, the ptau's from the circuit as read back. */
static void prove_built(wezk_context *ctx, wezk_builder *builder)
{
    wezk_circuit *circuit, *reread;
    wezk_values witness;
    test_bytes r1cs = {0}, zkey = {0};
    assert_ok(ctx, wezk_builder_finish(ctx, &circuit, &witness, builder));
    assert_ok(ctx, wezk_circuit_check(ctx, circuit, witness.scalars, witness.count));
    assert_ok(ctx, wezk_setup_insecure(ctx, test_sink(&zkey), circuit));
    prove_with(ctx, zkey, witness);

    bool bn254 = wezk_circuit_curve(circuit) == WEZK_BN254;
    wezk_source ptau = test_file(TEST_DATA "ptau", bn254 ? "bn254_8.ptau" : "bls12381_8.ptau");
    assert_ok(ctx, wezk_circuit_write(ctx, test_sink(&r1cs), circuit));
    assert_ok(ctx, wezk_circuit_load(ctx, &reread, test_source(r1cs)));
    assert_ok(ctx, wezk_setup(ctx, test_sink(&zkey), reread, ptau));
    prove_with(ctx, zkey, witness);

    free(r1cs.data);
    free(zkey.data);
    wezk_circuit_destroy(reread);
    wezk_circuit_destroy(circuit);
    wezk_values_destroy(&witness);
    wezk_builder_destroy(builder);
}

/* circom stores c <== a * b as (-a) * b = -c. */
static void it_builds_what_circom_does(void **state)
{
    const char *folder = TEST_DATA "multiplier-bn254";
    wezk_context *ctx = *state;
    wezk_builder *builder = new_builder(ctx, WEZK_BN254);
    wezk_scalar one = wezk_scalar_from_int(WEZK_BN254, 1);
    wezk_scalar minus_one = wezk_scalar_from_int(WEZK_BN254, -1);
    wezk_term a = {wezk_builder_private(builder, wezk_scalar_from_int(WEZK_BN254, 3)), minus_one};
    wezk_term b = {wezk_builder_private(builder, wezk_scalar_from_int(WEZK_BN254, 11)), one};
    wezk_term c = {wezk_builder_public(builder, wezk_scalar_from_int(WEZK_BN254, 33)), minus_one};
    wezk_builder_enforce(builder, (wezk_sum){&a, 1}, (wezk_sum){&b, 1}, (wezk_sum){&c, 1});

    wezk_scalar product = wezk_builder_evaluate(builder, (wezk_sum){&a, 1}, (wezk_sum){&b, 1});
    wezk_scalar expected = wezk_scalar_from_int(WEZK_BN254, -33);
    assert_memory_equal(&product, &expected, sizeof product);

    wezk_circuit *circuit;
    wezk_values witness;
    test_bytes bytes = {0};
    assert_ok(ctx, wezk_builder_finish(ctx, &circuit, &witness, builder));
    assert_ok(ctx, wezk_witness_write(ctx, test_sink(&bytes), WEZK_BN254, witness.scalars, 4));
    test_assert_file(bytes, folder, "witness.wtns");
    assert_ok(ctx, wezk_setup(ctx, test_sink(&bytes), circuit,
                              test_file(TEST_DATA, "ptau/bn254_8.ptau")));
    test_assert_file(bytes, folder, "circuit_0000.zkey");

    witness.scalars[1].bytes[0]++;
    assert_fails(ctx, wezk_circuit_check(ctx, circuit, witness.scalars, 4), WEZK_ERR_INVALID,
                 "constraint 0");
    free(bytes.data);
    wezk_values_destroy(&witness);
    wezk_circuit_destroy(circuit);
    wezk_builder_destroy(builder);
}

static wezk_scalar random_coefficient(uint64_t *seed, const wz_curve *curve)
{
    int64_t small = (int64_t)(test_random(seed) % 9) - 4;
    if (small != 4) return wezk_scalar_from_int(curve->id, small);
    wz_scalar wide;
    wezk_scalar bytes;
    test_random_element(seed, curve->fr, wide.limb);
    memcpy(&bytes, &wide, sizeof bytes);
    return bytes;
}

/* Rows of up to `width` terms with repeated wires and zero coefficients. Half of the terms are of
 * the constant, so wide rows give it a long column. Every fifth product is public. */
static void build_random(wezk_builder *builder, const wz_curve *curve, size_t rows, size_t width)
{
    uint64_t seed = rows;
    wezk_variable *made = test_alloc(rows + 1, sizeof *made);
    wezk_term *terms = test_alloc(2 * width, sizeof *terms);
    for (size_t row = 0; row < rows; row++) {
        for (size_t i = 0; i < 2 * width; i++)
            terms[i] = (wezk_term){i % 2 ? WEZK_ONE : made[test_random(&seed) % (row + 1)],
                                   random_coefficient(&seed, curve)};
        wezk_sum a = {terms, test_random(&seed) % (width + 1)};
        wezk_sum b = {terms + width, test_random(&seed) % (width + 1)};
        wezk_scalar value = wezk_builder_evaluate(builder, a, b);
        made[row + 1] = (row % 5 == 4 ? wezk_builder_public : wezk_builder_private)(builder, value);
        wezk_term c = {made[row + 1], {{1}}};
        wezk_builder_enforce(builder, a, b, (wezk_sum){&c, 1});
    }
    free(terms);
    free(made);
}

static void random_circuits_prove(void **state)
{
    /* With the binding rows, 213 constraints fill the ptau's domain of 256 exactly. */
    static const size_t shapes[][2] = {{0, 1}, {1, 2}, {6, 3}, {7, 3}, {45, 8}, {213, 24}};
    for (wezk_curve curve = WEZK_BN254; curve <= WEZK_BLS12_381; curve++) {
        for (size_t i = 0; i < WZ_COUNT(shapes); i++) {
            wezk_builder *builder = new_builder(*state, curve);
            build_random(builder, wz_curve_find(curve), shapes[i][0], shapes[i][1]);
            prove_built(*state, builder);
        }
    }
}

/* Of these ranges of rows each thread takes one, and the earliest failure must win. */
static void check_names_the_first_broken_constraint(void **state)
{
    wezk_context *ctx = *state;
    wezk_builder *builder = new_builder(ctx, WEZK_BN254);
    wezk_term one = {WEZK_ONE, {{1}}};
    for (int row = 0; row < 5000; row++)
        wezk_builder_enforce(builder, nothing, nothing, (wezk_sum){&one, row >= 2047});

    wezk_circuit *circuit;
    test_bytes zkey = {0};
    assert_ok(ctx, wezk_builder_finish(ctx, &circuit, NULL, builder));
    assert_fails(ctx, wezk_circuit_check(ctx, circuit, &one.coefficient, 1), WEZK_ERR_INVALID,
                 "constraint 2047 ");
    assert_fails(
        ctx, wezk_setup(ctx, test_sink(&zkey), circuit, test_file(TEST_DATA, "ptau/bn254_8.ptau")),
        WEZK_ERR_FORMAT, "its power is 8, but the circuit needs at least 13");
    wezk_circuit_destroy(circuit);
    wezk_builder_destroy(builder);
}

static void the_first_mistake_is_kept(void **state)
{
    wezk_context *ctx = *state;
    wezk_builder *builder;
    wezk_circuit *circuit;
    wezk_scalar r;
    memcpy(&r, wz_bn254_fr.modulus, sizeof r);
    /* NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): that is the mistake. */
    assert_fails(ctx, wezk_builder_create(ctx, &builder, 9), WEZK_ERR_ARGUMENT, "not a curve");
    builder = new_builder(ctx, WEZK_BN254);

    wezk_builder_enforce(builder, nothing, nothing, nothing);
    wezk_builder_enforce(builder, nothing, (wezk_sum){&(wezk_term){1, {{1}}}, 1}, nothing);
    wezk_builder_public(builder, r);
    assert_fails(ctx, wezk_builder_finish(ctx, &circuit, NULL, builder), WEZK_ERR_ARGUMENT,
                 "constraint 1 uses an unknown variable");
    assert_null(circuit);

    wezk_builder_private(builder, r);
    assert_fails(ctx, wezk_builder_finish(ctx, &circuit, NULL, builder), WEZK_ERR_ARGUMENT,
                 "private variable 0 is not below r");
    wezk_builder_evaluate(builder, (wezk_sum){&(wezk_term){WEZK_ONE, r}, 1}, nothing);
    assert_fails(ctx, wezk_builder_finish(ctx, &circuit, NULL, builder), WEZK_ERR_ARGUMENT,
                 "coefficient that is not below r");
    prove_built(ctx, builder);
}

static bool cancel(void *user, const char *stage, uint64_t done, uint64_t total)
{
    (void)user, (void)stage, (void)done, (void)total;
    return false;
}

static void setup_can_be_cancelled(void **state)
{
    wezk_context *ctx = *state;
    wezk_circuit *circuit;
    test_bytes zkey = {0};
    assert_ok(ctx,
              wezk_circuit_load(ctx, &circuit, test_file(TEST_DATA, "poly-bn254/circuit.r1cs")));
    wezk_set_progress(ctx, cancel, NULL);
    assert_fails(ctx, wezk_setup_insecure(ctx, test_sink(&zkey), circuit), WEZK_ERR_CANCELLED,
                 NULL);
    assert_fails(
        ctx, wezk_setup(ctx, test_sink(&zkey), circuit, test_file(TEST_DATA, "ptau/bn254_8.ptau")),
        WEZK_ERR_CANCELLED, NULL);
    wezk_set_progress(ctx, NULL, NULL);
    free(zkey.data);
    wezk_circuit_destroy(circuit);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_CPU(it_builds_what_circom_does),
        ON_CPU(random_circuits_prove),
        ON_CPU(check_names_the_first_broken_constraint),
        ON_CPU(the_first_mistake_is_kept),
        ON_CPU(setup_can_be_cancelled),
    };
    return RUN_TESTS(tests);
}
