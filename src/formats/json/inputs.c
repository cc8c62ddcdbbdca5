#include "formats/json/inputs.h"

#include <ctype.h>
#include <string.h>

#include "base/memory.h"
#include "formats/json/parse.h"
#include "formats/printable.h"

enum {
    LONGEST_NAME = 1024,
    /* The JSON values that one input may take: enough for a bus of one field in a nested array. */
    VALUES_PER_INPUT = 16
};

/* ---- Numbers ---- */

/* total = total * factor + addend, with a plain total. */
static void shift_in(const wz_field *fr, wz_scalar *total, uint64_t factor, uint64_t addend)
{
    wz_scalar term;
    if (!wz_fe_is_zero(fr, total->limb)) {
        wz_fe_from_u64(fr, term.limb, factor);
        wz_fe_mul(fr, total->limb, term.limb, total->limb);
    }
    term = (wz_scalar){.limb = {addend}};
    wz_fe_add(fr, total->limb, total->limb, term.limb);
}

static unsigned take_base(const char **text)
{
    int letter = (*text)[0] == '0' ? tolower((unsigned char)(*text)[1]) : 0;
    unsigned base = letter == 'x' ? 16 : letter == 'o' ? 8 : letter == 'b' ? 2 : 10;
    if (base != 10) *text += 2;
    return base;
}

static const char *skip_space(const char *text)
{
    return text + strspn(text, " \t\r\n");
}

/* A whole number of any length. Returns NULL, or what is wrong with it. */
static const char *parse_value(const wz_field *fr, wz_scalar *value, const char *text)
{
    static const char digits[] = "0123456789abcdef";
    text = skip_space(text);
    if (!*text) return "is blank";
    bool negative = *text == '-';
    text += negative || *text == '+';
    unsigned base = take_base(&text);

    /* Digits are gathered in a word, and then shifted in together. */
    const char *start = text;
    uint64_t word = 0, factor = 1;
    for (const char *digit; *text && (digit = memchr(digits, tolower((unsigned char)*text), base));
         text++) {
        word = word * base + (uint64_t)(digit - digits);
        factor *= base;
        if (factor <= UINT64_MAX / base) continue;
        shift_in(fr, value, factor, word);
        word = 0;
        factor = 1;
    }
    shift_in(fr, value, factor, word);
    if (negative) wz_fe_neg(fr, value->limb, value->limb);

    /* A program writes a fraction or an exponent only after it has rounded the number. */
    if (base == 10 && text > start && *text && strchr(".eE", *text))
        return "has a fraction or an exponent; write the whole number out in full";
    return text > start && !*skip_space(text) ? NULL : "is not a whole number";
}

/* ---- Signals ---- */

typedef struct {
    wz_error *error;
    const wz_field *fr;
    wz_json_inputs *inputs;
    size_t used; /* scalars */
    char name[LONGEST_NAME];
} reader;

/* Append the numbers in `value` to the latest signal, row by row. */
static wezk_status add_values(reader *r, const json_t *value)
{
    wezk_status status = WEZK_OK;
    for (size_t i = 0; i < json_array_size(value) && status == WEZK_OK; i++)
        status = add_values(r, json_array_get(value, i));
    if (json_is_array(value)) return status;

    wezk_signal *signal = &r->inputs->signals[r->inputs->count - 1];
    wz_scalar number = {.limb = {json_is_true(value)}};
    const char *fault = json_is_string(value)
                            ? parse_value(r->fr, &number, json_string_value(value))
                        : json_is_boolean(value) ? NULL
                        : json_is_null(value)    ? "is null"
                                                 : "is an object among numbers";
    memcpy(&r->inputs->scalars[r->used++], &number, sizeof number);
    wz_wipe(&number, sizeof number);
    if (fault)
        return wz_fail_quoting(r->error, "value %zu of input signal %.200s %s", signal->count,
                               r->name, fault);
    signal->count++;
    return WEZK_OK;
}

static wezk_status add_signal(reader *r, const json_t *value)
{
    wz_json_inputs *inputs = r->inputs;
    inputs->signals[inputs->count++] = (wezk_signal){.scalars = inputs->scalars + r->used};
    wz_text_printf(&inputs->names, "%s%c", r->name, '\0');
    return add_values(r, value);
}

static bool holds_buses(const json_t *value)
{
    while (json_is_array(value)) value = json_array_get(value, 0);
    return json_is_object(value);
}

static wezk_status add_part(reader *r, json_t *value, size_t length);

/* A part whose name is the first `length` bytes of the current one, then `before`, `own` and
 * `after`. */
static wezk_status descend(reader *r, json_t *value, size_t length, const char *before,
                           const char *own, const char *after)
{
    size_t added =
        (size_t)snprintf(r->name + length, sizeof r->name - length, "%s%s%s", before, own, after);
    if (added < sizeof r->name - length) return add_part(r, value, length + added);
    return wz_fail(r->error, WEZK_ERR_FORMAT, "a signal's name must be under %d bytes",
                   LONGEST_NAME);
}

/* A bus is known by its fields: {"p": [{"x": 1}]} gives the signal p[0].x. */
static wezk_status add_part(reader *r, json_t *value, size_t length)
{
    if (!holds_buses(value)) return add_signal(r, value);
    wezk_status status = WEZK_OK;
    for (size_t i = 0; i < json_array_size(value) && status == WEZK_OK; i++) {
        char index[24];
        snprintf(index, sizeof index, "%zu", i);
        status = descend(r, json_array_get(value, i), length, "[", index, "]");
    }
    for (void *at = json_object_iter(value); at && status == WEZK_OK;
         at = json_object_iter_next(value, at))
        status = descend(r, json_object_iter_value(at), length, length ? "." : "",
                         json_object_iter_key(at), "");
    return status;
}

/* ---- The document ---- */

/* Count `value` and all within it, and if asked, wipe its strings. */
static size_t visit(json_t *value, bool wipe)
{
    size_t count = 1;
    for (size_t i = 0; i < json_array_size(value); i++)
        count += visit(json_array_get(value, i), wipe);
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at))
        count += visit(json_object_iter_value(at), wipe);
    if (wipe && json_is_string(value))
        wz_wipe((char *)json_string_value(value), json_string_length(value));
    return count;
}

static wezk_status get_inputs(wz_error *error, wz_json_inputs *inputs, const wz_field *fr,
                              json_t *root)
{
    inputs->capacity = visit(root, false);
    inputs->signals = wz_alloc(inputs->capacity, sizeof *inputs->signals);
    inputs->scalars = wz_alloc(inputs->capacity, sizeof *inputs->scalars);
    if (!inputs->signals || !inputs->scalars) return wz_out_of_memory(error, "the inputs");
    wezk_status status = add_part(&(reader){.error = error, .fr = fr, .inputs = inputs}, root, 0);
    if (inputs->names.failed) return wz_out_of_memory(error, "the inputs");

    const char *name = inputs->names.data; /* Only now has it stopped moving. */
    for (size_t i = 0; i < inputs->count; i++, name += strlen(name) + 1)
        inputs->signals[i].name = name;
    return status;
}

wezk_status wz_json_read_inputs(wz_error *error, wz_json_inputs *inputs, const wz_field *fr,
                                size_t expected, const wz_source *source)
{
    *inputs = (wz_json_inputs){0};
    wz_json_limits limits = {
        .what = "this circuit's inputs", .sure_items = expected, .item_values = VALUES_PER_INPUT};
    json_t *root;
    wezk_status status = wz_json_parse(error, &root, source, limits);
    if (status != WEZK_OK) return status;
    status = get_inputs(error, inputs, fr, root);
    visit(root, true);
    json_decref(root);
    return status;
}

void wz_json_inputs_free(wz_json_inputs *inputs)
{
    wz_free(inputs->signals);
    wz_text_free(&inputs->names);
    wz_free_secret(inputs->scalars, inputs->capacity, sizeof *inputs->scalars);
    *inputs = (wz_json_inputs){0};
}
