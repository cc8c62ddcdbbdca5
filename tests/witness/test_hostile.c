/* Modules that are damaged, that only look like circom's, or that never end. */
#include <stdlib.h>

#include "base/bits.h"
#include "cases.h"

/* A string of bytes and its length. */
#define BYTES(string) (const uint8_t *)(string), sizeof(string) - 1

/* Load the module and compute with inputs that are right for LOOPS, or for RANDOM. */
static wezk_status try_module(wezk_context *ctx, test_bytes file, wezk_calculator_options options)
{
    static const wezk_scalar few[4] = {{{1}}, {{2}}, {{3}}, {{4}}};
    static const wezk_signal loops[] = {
        {"list", few, 4}, {"index", few, 1}, {"turns", few, 1}, {"depth", few, 1}};
    static const wezk_signal random = {"x", few, 2};
    options.size = sizeof options;
    wezk_calculator *calculator;
    wezk_values witness = {0};
    wezk_status status = wezk_calculator_load(ctx, &calculator, test_source(file), &options);
    assert_true((status == WEZK_OK) == (calculator != NULL));
    if (status == WEZK_OK && wezk_calculator_inputs(calculator) == 2)
        status = wezk_witness_compute(ctx, &witness, calculator, &random, 1);
    else if (status == WEZK_OK)
        status = wezk_witness_compute(ctx, &witness, calculator, loops, WZ_COUNT(loops));
    wezk_values_destroy(&witness);
    wezk_calculator_destroy(calculator);
    return status;
}

/* LOOPS with other code for a function, which is the main template unless it is an export. */
static test_bytes with_code(wezk_context *ctx, wz_export export, const uint8_t *code, size_t length)
{
    test_bytes file = test_load(LOOPS, "circuit.wasm");
    wz_module module;
    assert_ok(ctx, wz_module_decode(ctx, &module, file.data, file.length));
    uint32_t index = export < WZ_EXPORTS ? module.exports[export] : module.functions.count - 1;
    const wz_function *function = &module.functions.items[index];
    uint8_t *at = file.data + (function->code - module.bytes);
    size_t room = (size_t)(function->end - function->code) - 1;
    assert_true(length <= room);
    memset(at, WASM_UNREACHABLE, room);
    memcpy(at, code, length);
    wz_module_free(&module);
    return file;
}

#define MAIN WZ_EXPORTS
#define GROW_FOR_EVER "\x03\x40\x41\x01\x40\x00\x1a\x0c\x00\x0b"
#define LOOP_FOR_EVER "\x03\x40\x0c\x00\x0b"

static void bad_code_gets_a_clear_error(void **state)
{
    static const struct {
        wz_export where;
        wezk_status status;
        const uint8_t *code;
        size_t length;
        const char *words;
    } cases[] = {
        {MAIN, WEZK_ERR_FORMAT, BYTES("\x20\x7f"), "an index is out of range"},     /* a local */
        {MAIN, WEZK_ERR_FORMAT, BYTES("\x10\xff\x7f"), "an index is out of range"}, /* a function */
        {MAIN, WEZK_ERR_FORMAT, BYTES("\x0c\x01"), "an index is out of range"},     /* a label */
        {MAIN, WEZK_ERR_FORMAT, BYTES("\x23\x00"), "an index is out of range"},     /* a global */
        {MAIN, WEZK_ERR_FORMAT, BYTES("\x6a"), "an operand is missing"},
        {MAIN, WEZK_ERR_FORMAT, BYTES("\x42\x00\x45"), "an operand has the wrong type"},
        {MAIN, WEZK_ERR_FORMAT, BYTES("\x02\x40\x41\x00\x0b"), "an operand is left over"},
        {MAIN, WEZK_ERR_FORMAT, BYTES("\x05"), "an operand is missing"},
        {MAIN, WEZK_ERR_FORMAT, BYTES("\x02\x40"), "cut short"},
        {MAIN, WEZK_ERR_FORMAT, BYTES("\x41\x00\x0b"), "code follows the end"},
        {MAIN, WEZK_ERR_FORMAT, BYTES("\x41\x80\x80\x80\x80\x10"), "a number is too large"},
        {MAIN, WEZK_ERR_FORMAT, BYTES("\x43\x00\x00\x00\x00"), "than integer code needs"},
        {MAIN, WEZK_ERR_INVALID, BYTES(""), "unreachable"},
        {MAIN, WEZK_ERR_INVALID, BYTES("\x41\x7f\x28\x02\x00"), "outside its memory"},
        {MAIN, WEZK_ERR_INVALID, BYTES("\x41\x7f\x20\x00\x36\x02\x08"), "outside its memory"},
        {MAIN, WEZK_ERR_INVALID, BYTES("\x41\x00\x41\x00\x41\x7f\xfc\x0b\x00"),
         "outside its memory"},
        {MAIN, WEZK_ERR_INVALID, BYTES("\x41\x01\x41\x00\x6e"), "by zero"},
        {MAIN, WEZK_ERR_INVALID, BYTES("\x20\x00\x41\x3f\x11\x02\x00"), "that it does not have"},
        {MAIN, WEZK_ERR_INVALID, BYTES("\x41\x01\x11\x0b\x00"), "that it does not have"},
        {MAIN, WEZK_ERR_INVALID, BYTES("\x41\x3f\x10\x00"), "Unknown error"},
        {MAIN, WEZK_ERR_ARGUMENT, BYTES(LOOP_FOR_EVER), "limit of 9000000 steps"},
        {MAIN, WEZK_ERR_ARGUMENT, BYTES(GROW_FOR_EVER), "limit of 8388608 bytes"},
        {WZ_INIT, WEZK_ERR_ARGUMENT, BYTES("\x20\x00\x10\x5d"),
         "too deeply"}, /* it is function 0x5d */
        {WZ_GET_MESSAGE_CHAR, WEZK_ERR_INVALID, BYTES("\x10\x01"), "while answering it"},
        {WZ_GET_VERSION, WEZK_ERR_FORMAT, BYTES("\x41\x03"), "comes from circom 3"},
        {WZ_GET_VERSION, WEZK_ERR_FORMAT, BYTES(""), "the module is damaged"},
        {WZ_GET_FIELD_WORDS, WEZK_ERR_FORMAT, BYTES("\x41\x02"), "--prime bn128 or bls12381"},
        {WZ_GET_WITNESS_SIZE, WEZK_ERR_FORMAT, BYTES("\x41\x7f\x0f"), "claims 4294967295 wires"},
    };
    wezk_context *ctx = *state;
    wezk_calculator_options limits = {.max_memory = 8 << 20, .max_steps = 9000000};
    for (size_t i = 0; i < WZ_COUNT(cases); i++) {
        test_bytes file = with_code(ctx, cases[i].where, cases[i].code, cases[i].length);
        assert_fails(ctx, try_module(ctx, file, limits), cases[i].status, cases[i].words);
        free(file.data);
    }
}

static void other_modules_are_named(void **state)
{
    static const struct {
        const uint8_t *bytes;
        size_t length;
        const char *words;
    } cases[] = {
        {BYTES("\0asm\1\0\0\0"), "not a witness calculator of circom 2: it has no getVersion"},
        {BYTES("\0asm\2\0\0\0"), "its header is unknown"},
        {BYTES("\0asm\1\0\0\0\1\4\1\x60\0\0\2\x08\1\1a\2fn\0\0"), "it has other imports"},
        {BYTES("\0asm\1\0\0\0\1\4\1\x60\0\0\2\x1f\2\3env\6memory\2\0\1\7runtime\5error\0\0"),
         "comes from circom 1"},
    };
    for (size_t i = 0; i < WZ_COUNT(cases); i++) {
        test_bytes file = {(uint8_t *)cases[i].bytes, cases[i].length};
        assert_fails(*state, try_module(*state, file, (wezk_calculator_options){0}),
                     WEZK_ERR_FORMAT, cases[i].words);
    }
}

static void a_module_that_is_cut_short_or_changed_does_no_harm(void **state)
{
    wezk_calculator_options limits = {.max_memory = 8 << 20, .max_steps = 1 << 20};
    test_bytes file = test_load(RANDOM, "circuit.wasm");
    for (size_t length = 0; length < file.length; length += 1 + length / 16)
        assert_int_equal(try_module(*state, (test_bytes){file.data, length}, limits),
                         WEZK_ERR_FORMAT);
    uint64_t seed = 3;
    unsigned refused = 0, computed = 0;
    for (unsigned round = 0; round < 1000; round++) {
        uint8_t *byte = &file.data[test_random(&seed) % (round % 2 ? 500 : wz_max(1, file.length))],
                was = *byte;
        *byte ^= (uint8_t)(1 << test_random(&seed) % 8);
        wezk_status status = try_module(*state, file, limits);
        assert_true(status <= WEZK_ERR_INVALID);
        refused += status == WEZK_ERR_FORMAT;
        computed += status == WEZK_OK;
        *byte = was;
    }
    assert_true(refused > 100 && computed > 100);
    free(file.data);
}

static void the_limits_hold_for_a_real_circuit(void **state)
{
    wezk_context *ctx = *state;
    circuit opened;
    circuit_open(ctx, &opened, LOOPS, &(wezk_calculator_options){.max_steps = 1 << 24});
    inputs given = good_inputs(&opened);
    wezk_values witness;
    *input_named(&given, "index") = wezk_scalar_from_int(WEZK_BN254, 0);
    *input_named(&given, "depth") = wezk_scalar_from_int(WEZK_BN254, 3000);
    assert_ok(ctx,
              wezk_witness_compute(ctx, &witness, opened.calculator, given.signals, given.count));
    assert_memory_equal(&witness.scalars[3], input_named(&given, "depth"), sizeof(wezk_scalar));
    wezk_values_destroy(&witness);

    *input_named(&given, "turns") = wezk_scalar_from_int(WEZK_BN254, -1);
    assert_fails(ctx,
                 wezk_witness_compute(ctx, &witness, opened.calculator, given.signals, given.count),
                 WEZK_ERR_ARGUMENT, "steps");
    inputs_free(&given);
    circuit_close(&opened);

    test_bytes file = test_load(LOOPS, "circuit.wasm");
    assert_fails(ctx, try_module(ctx, file, (wezk_calculator_options){.max_memory = 1 << 16}),
                 WEZK_ERR_ARGUMENT, "the limit is 65536");
    free(file.data);
}

static bool stop_at(void *user, const char *stage, uint64_t done, uint64_t total)
{
    assert_true(done <= total);
    return strcmp(stage, user) != 0;
}

static void every_stage_can_be_cancelled(void **state)
{
    wezk_context *ctx = *state;
    char *stages[] = {"check the calculator", "specialise the calculator", "compute the witness"};
    test_bytes file = with_code(ctx, MAIN, BYTES(LOOP_FOR_EVER));
    for (size_t i = 0; i < WZ_COUNT(stages); i++) {
        wezk_set_progress(ctx, stop_at, stages[i]);
        assert_fails(ctx, try_module(ctx, file, (wezk_calculator_options){.witnesses = 1}),
                     WEZK_ERR_CANCELLED, stages[i]);
    }
    wezk_set_progress(ctx, NULL, NULL);
    free(file.data);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_CPU(bad_code_gets_a_clear_error),
        ON_CPU(other_modules_are_named),
        ON_CPU(a_module_that_is_cut_short_or_changed_does_no_harm),
        ON_CPU(the_limits_hold_for_a_real_circuit),
        ON_CPU(every_stage_can_be_cancelled),
    };
    return RUN_TESTS(tests);
}
