/* signals CURVE COUNT OUT.r1cs OUT.wtns: write a circuit whose public signals are x^2, x^3 and so
 * on, and its witness. CURVE is a number of wezk_curve. */
#include <stdlib.h>

#include "support/support.h"

int main(int argc, char **argv)
{
    if (argc != 5) return 2;
    wezk_curve curve = (wezk_curve)strtol(argv[1], NULL, 10);
    wezk_context *ctx = test_context(TEST_CPU);
    wezk_builder *builder;
    assert_ok(ctx, wezk_builder_create(ctx, &builder, curve));
    const wezk_scalar one = {{1}};
    wezk_term x = {wezk_builder_private(builder, wezk_scalar_from_int(curve, -1000003)), one};
    wezk_term power = x;
    for (long left = strtol(argv[2], NULL, 10); left > 0; left--) {
        wezk_sum a = {&power, 1}, b = {&x, 1};
        wezk_term next = {wezk_builder_public(builder, wezk_builder_evaluate(builder, a, b)), one};
        wezk_builder_enforce(builder, a, b, (wezk_sum){&next, 1});
        power = next;
    }

    wezk_circuit *circuit;
    wezk_values witness;
    assert_ok(ctx, wezk_builder_finish(ctx, &circuit, &witness, builder));
    assert_ok(ctx, wezk_circuit_write(ctx, wezk_sink_file(argv[3]), circuit));
    assert_ok(ctx, wezk_witness_write(ctx, wezk_sink_file(argv[4]), curve, witness.scalars,
                                      witness.count));
    wezk_values_destroy(&witness);
    wezk_circuit_destroy(circuit);
    wezk_builder_destroy(builder);
    wezk_context_destroy(ctx);
    return 0;
}
