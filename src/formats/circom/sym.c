#include "formats/circom/sym.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/decoder.h"

typedef struct {
    wz_error *error;
    wz_symbol *symbols;
    size_t count, missing;
    uint32_t wires;
    uint64_t lines, signals; /* so far */
} search;

/* The number at the start of `*text`, which moves past it and its comma; NULL if they are not
 * there. */
static long long take_field(const char **text)
{
    char *end = NULL;
    long long number = *text ? strtoll(*text, &end, 10) : 0;
    *text = end && end != *text && *end == ',' ? end + 1 : NULL;
    return number;
}

static wezk_status read_line(search *s, const char *line)
{
    s->lines++;
    if (!line[strspn(line, " \t")]) return WEZK_OK;
    s->signals++;
    take_field(&line);
    long long wire = take_field(&line);
    take_field(&line);
    if (!line)
        return wz_fail(s->error, WEZK_ERR_FORMAT,
                       "line %" PRIu64 " is not label,wire,component,name as in a .sym file",
                       s->lines);
    if (wire >= s->wires)
        return wz_fail(s->error, WEZK_ERR_FORMAT,
                       "line %" PRIu64 " has a wire that the circuit lacks, so it is for another",
                       s->lines);
    for (wz_symbol *symbol = s->symbols; symbol < s->symbols + s->count; symbol++) {
        if (symbol->wire != wire || *symbol->name) continue;
        snprintf(symbol->name, sizeof symbol->name, "%s", line);
        s->missing -= *symbol->name != '\0';
    }
    return WEZK_OK;
}

static bool is_done(const search *s)
{
    return s->missing == 0 && s->signals > 0;
}

wezk_status wz_sym_look_up(wz_error *error, wz_symbol *symbols, size_t count, uint32_t wires,
                           const wz_source *source)
{
    search s = {
        .error = error, .symbols = symbols, .count = count, .missing = count, .wires = wires};
    char line[sizeof symbols->name + 64];
    size_t length = 0;
    char previous = '\0';
    wz_decoder text;
    wezk_status status = wz_decoder_open(&text, error, source);
    while (status == WEZK_OK && !is_done(&s) &&
           (status = wz_decoder_next(&text, error)) == WEZK_OK) {
        bool ended = text.length == 0;
        if (ended) text.piece[text.length++] = '\n'; /* The last line may lack its own. */
        for (size_t i = 0; i < text.length && status == WEZK_OK; i++) {
            char c = text.piece[i];
            if (c == '\r' || (c == '\n' && previous != '\r')) {
                line[length] = '\0';
                length = 0;
                status = read_line(&s, line);
            } else if (c != '\n' && length + 1 < sizeof line) {
                line[length++] = c;
            }
            previous = c;
        }
        if (ended) break;
    }
    wz_decoder_close(&text);
    return status;
}
