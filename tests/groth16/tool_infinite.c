/* infinite OUT.zkey OUT.wtns: write a key, and the witness whose unblinded A is the point at
 * infinity under it.
 *
 * The circuit is x * x = y, so the domain is 1 and -1, with x in the first row of A and the
 * constant 1 in the second. At tau = 3 their Lagrange polynomials are 2 and -1, and A is
 * alpha + 2x - 1 times the generator. That is zero for alpha = 5 and x = -2. */
#include <string.h>

#include "support/support.h"

/* Setup draws tau, alpha, beta and delta in that order. */
static bool give_odd_numbers(void *next, void *out, size_t length)
{
    memset(out, 0, length);
    *(uint8_t *)out = *(uint8_t *)next += 2;
    return true;
}

int main(int argc, char **argv)
{
    if (argc != 3) return 2;
    wezk_context *ctx = test_context(TEST_CPU);
    wezk_builder *builder;
    assert_ok(ctx, wezk_builder_create(ctx, &builder, WEZK_BN254));
    wezk_scalar one = {{1}};
    wezk_term x = {wezk_builder_private(builder, wezk_scalar_from_int(WEZK_BN254, -2)), one};
    wezk_term y = {wezk_builder_private(builder, wezk_scalar_from_int(WEZK_BN254, 4)), one};
    wezk_builder_enforce(builder, (wezk_sum){&x, 1}, (wezk_sum){&x, 1}, (wezk_sum){&y, 1});

    wezk_circuit *circuit;
    wezk_values witness;
    assert_ok(ctx, wezk_builder_finish(ctx, &circuit, &witness, builder));
    wezk_set_random(ctx, give_odd_numbers, &(uint8_t){1});
    assert_ok(ctx, wezk_setup_insecure(ctx, wezk_sink_file(argv[1]), circuit));
    assert_ok(ctx, wezk_witness_write(ctx, wezk_sink_file(argv[2]), WEZK_BN254, witness.scalars,
                                      witness.count));
    wezk_values_destroy(&witness);
    wezk_circuit_destroy(circuit);
    wezk_builder_destroy(builder);
    wezk_context_destroy(ctx);
    return 0;
}
