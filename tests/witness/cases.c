#include "cases.h"

#include <stdlib.h>

#include "base/blake2b.h"
#include "formats/json/json.h"

static size_t flatten(wezk_scalar *out, const json_t *value)
{
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(value); i++)
        count += flatten(out ? out + count : NULL, json_array_get(value, i));
    if (json_is_array(value)) return count;
    wz_error error;
    if (out && json_is_integer(value))
        *out = wezk_scalar_from_int(WEZK_BN254, json_integer_value(value));
    else if (out)
        assert_int_equal(wz_json_get_number(&error, out->bytes, sizeof *out, value, "it"), WEZK_OK);
    return 1;
}

inputs inputs_from_json(json_t *object)
{
    inputs given = {0};
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        assert_true(given.count < MAX_SIGNALS);
        const json_t *value = json_object_iter_value(at);
        wezk_scalar *scalars = test_alloc(flatten(NULL, value), sizeof *scalars);
        given.signals[given.count++] =
            (wezk_signal){json_object_iter_key(at), scalars, flatten(scalars, value)};
    }
    return given;
}

void inputs_free(inputs *given)
{
    for (size_t i = 0; i < given->count; i++) free((void *)given->signals[i].scalars);
}

wezk_scalar *input_named(inputs *given, const char *name)
{
    for (size_t i = 0; i < given->count; i++)
        if (strcmp(given->signals[i].name, name) == 0)
            return (wezk_scalar *)given->signals[i].scalars;
    abort();
}

static void keep_line(void *user, const char *line)
{
    wz_text_printf(user, "%s\n", line);
}

void circuit_open(wezk_context *ctx, circuit *opened, const char *folder,
                  const wezk_calculator_options *options)
{
    *opened = (circuit){.cases = json_load_file(test_path(folder, "cases.json"), 0, NULL)};
    assert_true(json_array_size(opened->cases) > 0);
    wezk_calculator_options logging = options ? *options : (wezk_calculator_options){0};
    logging.size = sizeof logging;
    logging.log = keep_line;
    logging.log_user = &opened->log;
    assert_ok(ctx, wezk_calculator_load(ctx, &opened->calculator, test_file(folder, "circuit.wasm"),
                                        &logging));
}

void circuit_close(circuit *opened)
{
    wezk_calculator_destroy(opened->calculator);
    json_decref(opened->cases);
    wz_text_free(&opened->log);
}

inputs good_inputs(const circuit *opened)
{
    for (size_t i = 0; i < json_array_size(opened->cases); i++) {
        const json_t *recorded = json_array_get(opened->cases, i);
        if (json_object_get(recorded, "witness"))
            return inputs_from_json(json_object_get(recorded, "inputs"));
    }
    abort();
}

outcome outcome_of(wezk_context *ctx, circuit *opened, const inputs *given, int method)
{
    enum { DIGEST_BYTES = 16 };
    wz_text_free(&opened->log);
    wezk_values witness;
    const wezk_calculator *calculator = opened->calculator;
    wezk_status status =
        method == ANY_METHOD
            ? wezk_witness_compute(ctx, &witness, calculator, given->signals, given->count)
            : wz_witness_compute_by(ctx, &witness, calculator, given->signals, given->count,
                                    method);
    outcome got = {""};
    if (status == WZ_GIVE_UP && method != ANY_METHOD) return got;
    if (status == WEZK_OK) {
        assert_int_equal(witness.count, wezk_calculator_wires(calculator));
        wz_blake2b hash;
        uint8_t digest[WZ_BLAKE2B_BYTES];
        wz_blake2b_start(&hash);
        wz_blake2b_update(&hash, witness.scalars, witness.count * sizeof *witness.scalars);
        wz_blake2b_finish(&hash, digest);
        for (size_t i = 0; i < DIGEST_BYTES; i++) wz_text_printf(&opened->log, "%02x", digest[i]);
    } else {
        assert_true(status == WEZK_ERR_INVALID || status == WEZK_ERR_ARGUMENT);
        assert_null(witness.scalars);
        wz_text_append(&opened->log, wezk_last_error(ctx));
    }
    wezk_values_destroy(&witness);
    snprintf(got.text, sizeof got.text, "%s", opened->log.data);
    return got;
}

void assert_answer(const outcome *got, const json_t *recorded)
{
    const json_t *log = json_object_get(recorded, "log");
    const char *rest = got->text;
    for (size_t i = 0; i < json_array_size(log); i++) {
        const char *line = json_string_value(json_array_get(log, i));
        if (strncmp(rest, line, strlen(line)) != 0 || rest[strlen(line)] != '\n')
            fail_msg("expected the line '%s' in:\n%s", line, got->text);
        rest += strlen(line) + 1;
    }
    const char *witness = json_string_value(json_object_get(recorded, "witness"));
    const char *error = json_string_value(json_object_get(recorded, "error"));
    /* The words for a trap are our own. */
    if (witness || strstr(error, "Assert"))
        assert_string_equal(rest, witness ? witness : error);
    else if (!strstr(rest, error) || strchr(rest, '\n'))
        fail_msg("expected the error '%s' in:\n%s", error, got->text);
}

const wz_program *program_of_main(const wezk_calculator *calculator)
{
    const wz_numbers *table = &calculator->module.table;
    return calculator->programs[table->items[table->count - 1]];
}

uint8_t *data_at(wezk_context *ctx, test_bytes file, uint32_t address)
{
    wz_module module;
    assert_ok(ctx, wz_module_decode(ctx, &module, file.data, file.length));
    const wz_segment *segment = module.segments.items;
    while (address - segment->address >= segment->length) segment++;
    uint8_t *byte = file.data + (segment->bytes - file.data) + (address - segment->address);
    wz_module_free(&module);
    return byte;
}
