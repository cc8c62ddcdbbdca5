/* Arrays of plain scalars from outside, at any alignment, which have yet to be checked. */
#ifndef WZ_FIELD_VALUES_H
#define WZ_FIELD_VALUES_H

#include "base/source.h"
#include "field/field.h"

typedef struct {
    const wz_field *field;
    const char *what; /* for "witness value 7 is not below the field's modulus" */
    const void *data;
    size_t count;
} wz_values;

/* WEZK_ERR_FORMAT for the first from `begin` to `end` that is not reduced. */
wezk_status wz_values_check(const wz_values *values, wz_error *error, size_t begin, size_t end);

/* Reads whole values, checking each while it is in cache. `values` must outlive the source. */
wz_source wz_values_source(const wz_values *values);

#endif
