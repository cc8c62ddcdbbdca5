/* The part of Jansson's interface that reads, served by the host's own parser (src/json.js). So
 * keys and proofs pass the same checks here as on the command line, and no parser is shipped. */
#ifndef WEZK_WEB_JANSSON_H
#define WEZK_WEB_JANSSON_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

#define JSON_IMPORT(name) __attribute__((import_module("json"), import_name(#name))) json_##name

typedef struct json_t json_t;
typedef long long json_int_t;

typedef struct {
    int line;
    const char *text;
} json_error_t;

enum { JSON_REJECT_DUPLICATES, json_error_invalid_syntax, json_error_out_of_memory };

json_t *JSON_IMPORT(parse)(const char *text, size_t length);
void JSON_IMPORT(decref)(json_t *root);
json_t *JSON_IMPORT(object_get)(const json_t *object, const char *name);
json_t *JSON_IMPORT(array_get)(const json_t *array, size_t index);
size_t JSON_IMPORT(array_size)(const json_t *array);
const char *JSON_IMPORT(string_value)(const json_t *string);

#define json_is_string(value) (json_string_value(value) != NULL)
#define json_error_code(error) json_error_invalid_syntax

/* The text comes from JSON.stringify, so it has one line and no name twice. */
static inline json_t *json_loadb(const char *text, size_t length, size_t flags, json_error_t *error)
{
    (void)flags;
    *error = (json_error_t){1, "the parser refused it"};
    return json_parse(text, length);
}

/* For the library's writers, which the linker drops. */
json_t *json_array(void);
json_t *json_string(const char *text);
json_t *json_pack(const char *format, ...);
json_t *json_object(void);

#endif
