#include "field/values.h"

#include <string.h>

wezk_status wz_values_check(const wz_values *values, wz_error *error, size_t begin, size_t end)
{
    if (begin == end) return WEZK_OK;
    const char *first = (const char *)values->data + begin * sizeof(wz_scalar);
    size_t bad = begin + wz_fe_find_unreduced(values->field, first, end - begin);
    if (bad == end) return WEZK_OK;
    return wz_fail(error, WEZK_ERR_FORMAT, "%s value %zu is not below the field's modulus",
                   values->what, bad);
}

static wezk_status read_values(const wz_source *source, wz_error *error, void *out, uint64_t offset,
                               size_t length)
{
    const wz_values *values = source->state;
    memcpy(out, (const char *)values->data + offset, length);
    size_t begin = (size_t)(offset / sizeof(wz_scalar));
    return wz_values_check(values, error, begin, begin + length / sizeof(wz_scalar));
}

wz_source wz_values_source(const wz_values *values)
{
    return (wz_source){.read = read_values,
                       .state = values,
                       .length = (uint64_t)values->count * sizeof(wz_scalar),
                       .concurrent = true};
}
