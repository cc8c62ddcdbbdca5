/* Parsing JSON in memory that follows what the document is for, and not how it is padded. */
#ifndef WZ_FORMATS_JSON_PARSE_H
#define WZ_FORMATS_JSON_PARSE_H

#include <jansson.h>

#include "base/source.h"

/* Any document may have this much. Its one long list, if it has one, earns more with each item. */
enum { WZ_JSON_SPARE_VALUES = 4096, WZ_JSON_SPARE_BYTES = 1 << 20, WZ_JSON_ITEM_BYTES = 1024 };

/* The longest source of a document with that many items. It has room for wide characters, and for
 * NULs after the text. */
static inline uint64_t wz_json_most_bytes(uint64_t items)
{
    return (uint64_t)16 * WZ_JSON_SPARE_BYTES + items * WZ_JSON_ITEM_BYTES;
}

typedef struct {
    const char *what;     /* for messages: "a proof" */
    const char *list;     /* the member that is the list, or NULL if the whole document is */
    uint64_t most_items;  /* 0 if there is no list */
    uint64_t sure_items;  /* earned from the start, by a document whose size is known beforehand */
    unsigned item_values; /* a number is one value, and an array one more than its contents */
    unsigned shortest_item; /* bytes; a list of shorter items earns less */
} wz_json_limits;

/* Bare numbers come back as strings, so that none loses a digit. The text may be secret, so no
 * message quotes it. */
wezk_status wz_json_parse(wz_error *error, json_t **root, const wz_source *source,
                          wz_json_limits limits);

#endif
