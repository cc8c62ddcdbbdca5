/* A circuit's input.json: an object of signals, each a number, a nested array or a bus's object. */
#ifndef WZ_FORMATS_JSON_INPUTS_H
#define WZ_FORMATS_JSON_INPUTS_H

#include <wezk/witness.h>

#include "base/source.h"
#include "base/text.h"
#include "field/field.h"

/* Zeroed, it is empty. */
typedef struct {
    wezk_signal *signals;
    size_t count;

    /* What the signals point to. */
    wz_text names;
    wezk_scalar *scalars;
    size_t capacity;
} wz_json_inputs;

/* Read about `expected` values, each taken modulo the field's prime as circom does. Messages name
 * signals, and never show a value. Free the inputs after a failure too. */
wezk_status wz_json_read_inputs(wz_error *error, wz_json_inputs *inputs, const wz_field *fr,
                                size_t expected, const wz_source *source);

/* Wipes the values. */
void wz_json_inputs_free(wz_json_inputs *inputs);

#endif
