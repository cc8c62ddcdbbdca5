#include <ctype.h>
#include <errno.h>
#include <strings.h>

#include "base/bits.h"
#include "base/memory.h"
#include "formats/json/json.h"
#include "formats/printable.h"

/* A verifying key of this size has about a million public signals. */
enum { MAX_JSON_BYTES = 1 << 28 };

/* ---- Text ---- */

/* Rewrite the text in place as bytes without a byte-order mark, and return its new length. All that
 * we read is ASCII, so other UTF-16 characters need not survive. */
static size_t to_bytes(uint8_t *text, size_t length)
{
    if (length < 3) return length;
    bool big = text[0] == 0 || text[0] == 0xfe, little = text[1] == 0 || text[0] == 0xff;
    if (!big && !little) {
        size_t mark = memcmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
        memmove(text, text + mark, length - mark);
        return length - mark;
    }
    for (size_t i = 0; i < length / 2; i++) {
        unsigned unit = text[2 * i + big] | (unsigned)text[2 * i + !big] << 8;
        text[i] = (uint8_t)(unit == 0xfeff ? ' ' : unit < 0x80 ? unit : '?');
    }
    return length / 2;
}

static bool continues_number(uint8_t c)
{
    return isalnum(c) || c == '.' || c == '+' || c == '-';
}

/* Copy the text with each bare number in quotes, which at most doubles it and adds one byte. */
static size_t quote_numbers(uint8_t *out, const uint8_t *text, size_t length)
{
    size_t written = 0;
    bool in_string = false;
    for (size_t at = 0; at < length;) {
        if (!in_string && (isdigit(text[at]) || text[at] == '-')) {
            out[written++] = '"';
            while (at < length && continues_number(text[at])) out[written++] = text[at++];
            out[written++] = '"';
            continue;
        }
        if (text[at] == '"') in_string = !in_string;
        if (text[at] == '\\' && at + 1 < length) out[written++] = text[at++];
        out[written++] = text[at++];
    }
    return written;
}

static wezk_status parse_text(wz_error *error, json_t **root, uint8_t *text, size_t length)
{
    length = to_bytes(text, length);
    /* A program that saves its whole output buffer leaves NULs after the text. */
    while (length > 0 && text[length - 1] == 0) length--;
    uint8_t *quoted = wz_alloc(length + 1, 2);
    if (!quoted) return wz_out_of_memory(error, "the JSON text");

    json_error_t why;
    errno = 0;
    *root = json_loadb((const char *)quoted, quote_numbers(quoted, text, length),
                       JSON_REJECT_DUPLICATES, &why);
    /* Jansson reports most failed allocations as bad syntax, and for some it only drops a digit. */
    bool exhausted = errno == ENOMEM;
    wz_free(quoted);
    if (exhausted) {
        json_decref(*root);
        *root = NULL;
        return wz_out_of_memory(error, "the JSON values");
    }
    if (*root) return WEZK_OK;
    return wz_fail_quoting(error, "not valid JSON at line %d: %s", why.line, why.text);
}

wezk_status wz_json_parse(wz_error *error, json_t **root, const wz_source *source)
{
    *root = NULL;
    if (source->length > MAX_JSON_BYTES)
        return wz_fail(error, WEZK_ERR_FORMAT, "JSON is limited to %d MiB", MAX_JSON_BYTES >> 20);
    uint8_t *text = wz_alloc(source->length, 1);
    if (!text) return wz_out_of_memory(error, "the JSON text");
    wezk_status status = wz_source_read_all(source, error, NULL, text);
    if (status == WEZK_OK) status = parse_text(error, root, text, (size_t)source->length);
    wz_free(text);
    return status;
}

/* ---- Values ---- */

/* NULL, or why the text is not a number of `width` bytes. */
static const char *parse_number(uint8_t *out, size_t width, const char *text)
{
    static const char digits[] = "0123456789abcdef";
    if (text[0] == '-' && isdigit((unsigned char)text[1])) return "is negative";
    unsigned base = strncasecmp(text, "0x", 2) == 0 ? 16 : 10;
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

/* As snarkjs compares names: ignoring case and punctuation. */
static bool spells(const char *text, const char *name)
{
    for (; *text; text++)
        if (isalnum((unsigned char)*text) && tolower((unsigned char)*text) != *name++) return false;
    return !*name;
}

static const wz_curve *find_spelling(const char *text)
{
    for (size_t i = 0; wz_curves[i]; i++)
        for (const char *const *name = wz_curves[i]->spellings; *name; name++)
            if (spells(text, *name)) return wz_curves[i];
    return NULL;
}

wezk_status wz_json_get_scheme(wz_error *error, const wz_curve **curve, const json_t *object)
{
    *curve = NULL;
    const json_t *protocol = json_object_get(object, "protocol");
    const char *name = json_is_string(protocol) ? json_string_value(protocol) : "?";
    if (protocol && !spells(name, "groth16"))
        return wz_fail_quoting(error, "its protocol is %.20s, not groth16", name);

    const json_t *value = json_object_get(object, "curve");
    name = json_is_string(value) ? json_string_value(value) : "?";
    *curve = find_spelling(name);
    if (*curve || !value) return WEZK_OK;
    char known[WZ_CURVE_NAMES_BYTES];
    return wz_fail_quoting(error, "its curve is %.20s, not %s", name,
                           wz_curve_names(known, true, " or "));
}
