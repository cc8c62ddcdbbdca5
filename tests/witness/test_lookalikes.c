/* A module that differs from circom's in one place must get its own meaning, not circom's. */
#include <stdlib.h>

#include "cases.h"

/* The operand of the function's nth instruction with this opcode. */
static uint8_t *operand_at(test_bytes file, const wz_module *module, uint32_t function,
                           uint8_t opcode, unsigned nth)
{
    for (wz_cursor in = wz_code_of(module, function); in.at < in.end;) {
        size_t at = (size_t)(in.at - module->bytes);
        if (wz_skip_instruction(&in).opcode == opcode && nth-- == 0) return file.data + at + 1;
    }
    abort();
}

/* With that byte changed, the outcome changes too, and is the literal method's. */
static void check_change(wezk_context *ctx, circuit *original, test_bytes file, uint8_t *byte,
                         uint8_t mask, bool still_recognised)
{
    inputs given = good_inputs(original);
    outcome before = outcome_of(ctx, original, &given, ANY_METHOD);
    circuit changed = {0};
    *byte ^= mask;
    /* Some changes make the library loop for ever. */
    wezk_calculator_options options = {.size = sizeof options, .max_steps = 1 << 25};
    assert_ok(ctx, wezk_calculator_load(ctx, &changed.calculator, test_source(file), &options));
    *byte ^= mask;
    assert_int_equal(changed.calculator->method != WZ_LITERAL, still_recognised);
    outcome got = outcome_of(ctx, &changed, &given, ANY_METHOD);
    outcome literal = outcome_of(ctx, &changed, &given, WZ_LITERAL);
    assert_string_equal(got.text, literal.text);
    assert_string_not_equal(got.text, before.text);
    circuit_close(&changed);
    inputs_free(&given);
}

static void one_changed_byte_changes_the_witness(void **state)
{
    enum { F1M_ADD = 16, F1M_MUL = 20, R_SQUARED_AT = 672 };
    wezk_context *ctx = *state;
    circuit original;
    circuit_open(ctx, &original, PATHS, NULL);
    const wz_module *module = &original.calculator->module;
    const wz_layout *layout = &original.calculator->layout;
    test_bytes file = test_load(PATHS, "circuit.wasm");
#define CHANGE(byte, mask, recognised) check_change(ctx, &original, file, byte, mask, recognised)
#define OPERAND(function, opcode, nth) operand_at(file, module, function, WASM_##opcode, nth)

    /* The library: a constant, a callee (a sum becomes a difference), and its data. */
    CHANGE(OPERAND(module->imports + F1M_MUL, I64_CONST, 0), 2, false);
    CHANGE(OPERAND(module->imports + F1M_ADD, CALL, 0), 11 ^ 12, false);
    CHANGE(data_at(ctx, file, R_SQUARED_AT), 1, false);

    /* The functions that the host does without: the shared buffer's address, and a wire's. */
    CHANGE(OPERAND(module->exports[WZ_WRITE_SHARED], I32_CONST, 0), 4, false);
    CHANGE(OPERAND(module->exports[WZ_GET_WITNESS], I32_CONST, 1), 2, false);

    /* An idiom: an input that is short is stored with other flags. */
    uint8_t *flags = OPERAND(module->exports[WZ_SET_INPUT], I32_STORE, 3) + 1;
    CHANGE(flags, 4, true);

    /* A wire list that is out of order, and a constant whose two forms disagree. */
    CHANGE(data_at(ctx, file, layout->wire_list + 4), 8, false);
    uint32_t two = 0;
    while (layout->constant_values[two] != wz_small(2)) two++;
    CHANGE(data_at(ctx, file, layout->constants + two * WZ_CELL_BYTES), 1, true);

    free(file.data);
    circuit_close(&original);
}

int main(void)
{
    const struct CMUnitTest tests[] = {ON_CPU(one_changed_byte_changes_the_witness)};
    return RUN_TESTS(tests);
}
