/* Numbers, points and names out of parsed JSON. */
#include <ctype.h>
#include <string.h>

#include "formats/json/json.h"
#include "formats/printable.h"

wezk_status wz_json_require(wz_error *error, json_t *object, const char *member)
{
    if (json_object_get(object, member)) return WEZK_OK;
    const char *name;
    json_t *value;
    json_object_foreach(object, name, value) if (
        json_object_get(value,
                        member)) return wz_fail_quoting(error,
                                                        "%s is missing, but what is under "
                                                        "\"%.20s\" has it; give that part alone",
                                                        member, name);
    return wz_fail(error, WEZK_ERR_FORMAT, "%s is missing, so this is not in snarkjs's layout",
                   member);
}

/* NULL, or why the text is not a number of `width` bytes. */
static const char *parse_number(uint8_t *out, size_t width, const char *text)
{
    static const char digits[] = "0123456789abcdef";
    if (text[0] == '-' && isdigit((unsigned char)text[1])) return "is negative";
    unsigned base = text[0] == '0' && tolower((unsigned char)text[1]) == 'x' ? 16 : 10;
    text += base == 16 ? 2 : 0;

    memset(out, 0, width);
    do {
        const char *digit = memchr(digits, tolower((unsigned char)*text), base);
        if (!digit) return "is not a whole number written out in full";
        unsigned carry = (unsigned)(digit - digits);
        for (size_t i = 0; i < width; i++, carry >>= 8) {
            carry += out[i] * base;
            out[i] = (uint8_t)carry;
        }
        if (carry) return "is too large for its field";
    } while (*++text);
    return NULL;
}

wezk_status wz_json_get_number(wz_error *error, uint8_t *out, size_t width, const json_t *value,
                               const char *name)
{
    const char *text = json_string_value(value);
    const char *fault = text ? parse_number(out, width, text) : "is not a number";
    return fault ? wz_fail(error, WEZK_ERR_FORMAT, "%s %s", name, fault) : WEZK_OK;
}

static wezk_status get_coordinate(wz_error *error, const wz_group *g, uint8_t *out,
                                  const json_t *value, const char *name)
{
    size_t width = 8 * g->fq->limbs;
    char label[80];
    snprintf(label, sizeof label, "a coordinate of %s", name);
    if (g->degree == 1) return wz_json_get_number(error, out, width, value, label);
    if (json_array_size(value) != 2)
        return wz_fail(error, WEZK_ERR_FORMAT, "%s is not a pair of numbers", label);
    wezk_status status = wz_json_get_number(error, out, width, json_array_get(value, 0), label);
    if (status != WEZK_OK) return status;
    return wz_json_get_number(error, out + width, width, json_array_get(value, 1), label);
}

wezk_status wz_json_get_point(wz_error *error, const wz_group *g, uint8_t *out, const json_t *value,
                              const char *name)
{
    enum { X, Y, Z, WIDEST = WEZK_MAX_G2_BYTES / 2 };
    static const uint8_t infinity[3][WIDEST] = {{0}, {1}, {0}};
    size_t count = json_array_size(value);
    if (!value) return wz_fail(error, WEZK_ERR_FORMAT, "%s is missing", name);
    if (count != 2 && count != 3)
        return wz_fail(error, WEZK_ERR_FORMAT, "%s is not an array of 2 or 3 coordinates", name);

    uint8_t point[3][WIDEST] = {[Z] = {1}};
    for (size_t i = 0; i < count; i++) {
        wezk_status status = get_coordinate(error, g, point[i], json_array_get(value, i), name);
        if (status != WEZK_OK) return status;
    }
    if (memcmp(point, infinity, sizeof point) == 0)
        point[Y][0] = 0;
    else if (memcmp(point[Z], infinity[Y], WIDEST) != 0)
        return wz_fail(error, WEZK_ERR_FORMAT, "the third coordinate of %s is not 1", name);

    size_t width = wz_affine_bytes(g) / 2;
    memcpy(out, point[X], width);
    memcpy(out + width, point[Y], width);
    return WEZK_OK;
}

/* Programs that rebuild a proof from its numbers leave null or "" for a name that they lack. */
static const json_t *stated_name(const json_t *object, const char *member)
{
    const json_t *value = json_object_get(object, member);
    bool is_empty = json_is_string(value) && json_string_length(value) == 0;
    return is_empty || json_is_null(value) ? NULL : value;
}

wezk_status wz_json_get_scheme(wz_error *error, const wz_curve **curve, const json_t *object)
{
    *curve = NULL;
    const json_t *protocol = stated_name(object, "protocol");
    const char *name = json_is_string(protocol) ? json_string_value(protocol) : "?";
    if (protocol && !wz_spells(name, "groth16") && !wz_spells(name, "groth")) /* its older name */
        return wz_fail_quoting(error, "its protocol is %.20s, not groth16", name);

    const json_t *value = stated_name(object, "curve");
    name = json_is_string(value) ? json_string_value(value) : "?";
    *curve = wz_curve_spelt(name);
    if (*curve || !value) return WEZK_OK;
    char known[WZ_CURVE_NAMES_BYTES];
    return wz_fail_quoting(error, "its curve is %.20s, not %s", name,
                           wz_curve_names(known, true, " or "));
}
