/* snarkjs's JSON, in which numbers are decimal strings. Here they are little-endian bytes, and
 * points are laid out as in wezk/curve.h. */
#ifndef WZ_FORMATS_JSON_JSON_H
#define WZ_FORMATS_JSON_JSON_H

#include "base/text.h"
#include "curve/curve.h"
#include "formats/json/parse.h"

/* ---- Reading. `value` may be NULL, for one that is missing; `name` is for messages. ---- */

/* Fail unless the object has this member, which tells a document of snarkjs's from any other. */
wezk_status wz_json_require(wz_error *error, json_t *object, const char *member);

/* A whole number, in decimal or after 0x in hexadecimal, that fits `width` bytes. */
wezk_status wz_json_get_number(wz_error *error, uint8_t *out, size_t width, const json_t *value,
                               const char *name);

wezk_status wz_json_get_point(wz_error *error, const wz_group *g, uint8_t *out, const json_t *value,
                              const char *name);

/* Check an object's "protocol" and look up its "curve". Either may be absent, and then `*curve` is
 * NULL. */
wezk_status wz_json_get_scheme(wz_error *error, const wz_curve **curve, const json_t *object);

/* ---- Writing. Each value is NULL when memory runs out, and functions take NULL as such. ---- */

/* The digits of a number no wider than a wz_fe, which end at the end of `room`. */
enum { WZ_DECIMAL_SIZE = 3 * sizeof(wz_fe) };
const char *wz_decimal(char room[WZ_DECIMAL_SIZE], const void *number, size_t width);

json_t *wz_json_numbers(const uint8_t *numbers, size_t width, size_t count);
json_t *wz_json_point(const wz_group *g, const uint8_t *point);

/* These take over both values and return the first. */
json_t *wz_json_append(json_t *array, json_t *item);
json_t *wz_json_set(json_t *object, const char *name, json_t *item);

/* Append `root` to the text as snarkjs lays it out, and release it. */
void wz_json_print(wz_text *text, json_t *root);

#endif
