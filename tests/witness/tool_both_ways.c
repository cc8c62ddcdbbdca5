/* both_ways CIRCUIT.wasm INPUT.json SPECIALISED.wtns NATIVE.wtns: the witness by each of the two
 * fast methods. It fails if either gives up, or if the main component has no program. */
#include "cases.h"

int main(int argc, char **argv)
{
    assert_int_equal(argc, 5);
    wezk_context *ctx = test_context(TEST_CPU);
    wezk_calculator *calculator;
    wezk_calculator_options options = {.size = sizeof options, .witnesses = 1};
    assert_ok(ctx, wezk_calculator_load(ctx, &calculator, wezk_source_file(argv[1]), &options));
    assert_int_equal(calculator->method, WZ_SPECIALISED);
    assert_non_null(program_of_main(calculator));

    json_t *object = json_load_file(argv[2], 0, NULL);
    inputs given = inputs_from_json(object);
    for (wz_method method = WZ_SPECIALISED; method <= WZ_NATIVE; method++) {
        wezk_values witness;
        assert_ok(ctx, wz_witness_compute_by(ctx, &witness, calculator, given.signals, given.count,
                                             method));
        assert_ok(ctx, wezk_witness_write(ctx, wezk_sink_file(argv[3 + method]),
                                          wezk_calculator_curve(calculator), witness.scalars,
                                          witness.count));
        wezk_values_destroy(&witness);
    }
    inputs_free(&given);
    json_decref(object);
    wezk_calculator_destroy(calculator);
    wezk_context_destroy(ctx);
    return 0;
}
