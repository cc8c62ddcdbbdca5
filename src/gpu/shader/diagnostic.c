#include "gpu/shader/diagnostic.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/bits.h"
#include "base/text.h"

enum { MAX_CLAUSE = 240 };

typedef struct {
    unsigned long line, column;
} position;

/* The first ":LINE:COLUMN", or zeros. */
static position find_position(const char *report)
{
    for (const char *at = strchr(report, ':'); at; at = strchr(at + 1, ':')) {
        char *end;
        unsigned long line = strtoul(at + 1, &end, 10);
        if (line && *end == ':') return (position){line, strtoul(end + 1, NULL, 10)};
    }
    return (position){0};
}

static unsigned long count_lines(const char *text)
{
    unsigned long lines = 1;
    for (; (text = strchr(text, '\n')); text++) lines++;
    return lines;
}

/* Keep the cause and the notes, which start with "= ". A report with no marked cause has no
 * excerpts either, so all of its lines are kept but for wgpu's preamble. */
static void write_clauses(wz_text *out, const char *report)
{
    static const char marker[] = "error: ", preamble[] = "In wgpu";
    const char *cause = strstr(report, marker), *at = strstr(report, preamble);
    at = cause ? cause + strlen(marker) : at ? at + strcspn(at, "\n") : report;
    for (; *(at += strspn(at, " \n")); at += strcspn(at, "\n")) {
        bool note = strncmp(at, "= ", 2) == 0;
        if (cause && out->length > 0 && !note) continue;
        if (note) at += 2;
        int length = (int)wz_min(strcspn(at, "\n"), MAX_CLAUSE);
        wz_text_printf(out, "%s%.*s", out->length ? "; " : "", length, at);
    }
}

void wz_condense_diagnostic(wz_error *error, const char *name, const char *text, size_t indent)
{
    position at = find_position(error->message);
    char place[64] = "";
    if (at.line > count_lines(text))
        snprintf(place, sizeof place, ", at its end");
    else if (at.line > 0)
        snprintf(place, sizeof place, ", line %lu, column %lu", at.line,
                 at.line > 1 ? at.column : (unsigned long)(wz_max(at.column, indent + 1) - indent));

    wz_text clauses = {0};
    write_clauses(&clauses, error->message);
    if (clauses.data && !clauses.failed) wz_error_set(error, "%s%s: %s", name, place, clauses.data);
    wz_text_free(&clauses);
}
