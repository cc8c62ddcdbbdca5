/* The text reaches Jansson through a filter, which puts bare numbers in quotes and counts what has
 * passed. So no copy of the text is held, and an oversized document is refused near its start. */
#include "formats/json/parse.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>

#include "base/bits.h"
#include "base/decoder.h"

/* An object takes Jansson as much memory as several numbers. */
enum { OBJECT_VALUES = 8 };

typedef struct {
    wz_error *error;
    wezk_status status;
    wz_json_limits limits;
    wz_decoder text;
    size_t at; /* in the decoder's piece */

    bool in_string, escaped, in_number, in_list;
    unsigned depth;
    const char *list_name; /* what the latest string has not matched of it; NULL if it differs */
    uint64_t bytes, values, items;
} filter;

static void note_string(filter *f, char c)
{
    if (c == '"' && !f->escaped)
        f->in_string = false;
    else if (f->list_name)
        f->list_name = c && c == *f->list_name ? f->list_name + 1 : NULL;
    f->escaped = c == '\\' && !f->escaped;
}

static void note_structure(filter *f, char c)
{
    unsigned list_depth = f->limits.list ? 2 : 1;
    if (c == '"') {
        f->in_string = true;
        f->list_name = f->limits.list;
    } else if (c == '[' || c == '{') {
        f->values += c == '{' ? OBJECT_VALUES : 1;
        if (++f->depth == list_depth)
            f->in_list = c == '[' && (!f->limits.list || (f->list_name && !*f->list_name));
    } else if (c == ']' || c == '}') {
        f->depth -= f->depth > 0;
    } else if (c == ',') {
        f->values++;
        f->items += f->in_list && f->depth == list_depth;
    }
}

/* Write what stands for `c`, and return its length, which is at most 2. */
static size_t pass(filter *f, char *out, char c)
{
    size_t length = 0;
    bool digit = isdigit((unsigned char)c) || c == '-';
    bool in_number =
        !f->in_string &&
        (digit || (f->in_number && (isalpha((unsigned char)c) || c == '.' || c == '+')));
    if (in_number != f->in_number) out[length++] = '"';
    f->in_number = in_number;
    if (f->in_string)
        note_string(f, c);
    else
        note_structure(f, c);
    /* A program that saves its whole output buffer leaves NULs after the text. */
    if (c || f->depth > 0) out[length++] = c;
    f->bytes += c || f->depth > 0;
    return length;
}

static wezk_status too_large(wz_error *error, const wz_json_limits *limits)
{
    return wz_fail(error, WEZK_ERR_FORMAT,
                   "it is too large for %s: the limit is %d MiB and %d values%s", limits->what,
                   WZ_JSON_SPARE_BYTES >> 20, WZ_JSON_SPARE_VALUES,
                   limits->item_values ? " beyond what its numbers need" : "");
}

static wezk_status check_limits(const filter *f)
{
    const wz_json_limits *limits = &f->limits;
    if (limits->most_items && f->items >= limits->most_items + WZ_JSON_SPARE_VALUES)
        return wz_fail(f->error, WEZK_ERR_FORMAT,
                       "it is too large for %s: the limit is %" PRIu64 " items", limits->what,
                       limits->most_items);
    uint64_t earning = limits->most_items ? wz_min(f->items, f->bytes / limits->shortest_item)
                                          : limits->sure_items;
    if (f->values <= WZ_JSON_SPARE_VALUES + earning * limits->item_values &&
        f->bytes <= WZ_JSON_SPARE_BYTES + earning * WZ_JSON_ITEM_BYTES)
        return WEZK_OK;
    return too_large(f->error, limits);
}

/* Jansson reports most failed allocations as bad syntax. For some it only drops a character, and
 * asks again for each one that follows. */
static void note_memory(filter *f)
{
    if (f->status == WEZK_OK && errno == ENOMEM)
        f->status = wz_out_of_memory(f->error, "the JSON values");
}

static size_t feed(void *buffer, size_t capacity, void *state)
{
    filter *f = state;
    size_t length = 0;
    note_memory(f); /* before reading changes errno */
    while (f->status == WEZK_OK && length + 2 <= capacity) {
        if (f->at < f->text.length) {
            length += pass(f, (char *)buffer + length, f->text.piece[f->at++]);
            continue;
        }
        f->at = 0;
        f->status = wz_decoder_next(&f->text, f->error);
        if (f->text.length == 0) break;
    }
    if (f->status == WEZK_OK) f->status = check_limits(f);
    return f->status == WEZK_OK ? length : (size_t)-1;
}

/* Jansson's reason, up to where it starts to show the text. */
static wezk_status refuse_syntax(wz_error *error, json_error_t *why)
{
    static const char *const quotations[] = {" near ", " 0x", " '\\"};
    for (size_t i = 0; i < WZ_COUNT(quotations); i++) {
        char *start = strstr(why->text, quotations[i]);
        if (start) *start = '\0';
    }
    bool cut_short = json_error_code(why) == json_error_premature_end_of_input;
    return wz_fail(error, WEZK_ERR_FORMAT, "not valid JSON at line %d: %s", why->line,
                   cut_short ? "it ends too soon" : why->text);
}

wezk_status wz_json_parse(wz_error *error, json_t **root, const wz_source *source,
                          wz_json_limits limits)
{
    *root = NULL;
    if (source->length > wz_json_most_bytes(limits.most_items + limits.sure_items))
        return too_large(error, &limits);
    filter f = {.error = error, .limits = limits};
    f.status = wz_decoder_open(&f.text, error, source);
    json_error_t why;
    errno = 0;
    *root = json_load_callback(feed, &f, JSON_REJECT_DUPLICATES, &why);
    note_memory(&f);
    wz_decoder_close(&f.text);
    if (f.status == WEZK_OK) return *root ? WEZK_OK : refuse_syntax(error, &why);
    json_decref(*root);
    *root = NULL;
    return f.status;
}
