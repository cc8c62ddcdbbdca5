/* A JSON document that may be too long for memory. Each member or item is written on a line of its
 * own, as are the brackets around them. The first failure is kept until the document is closed. */
#ifndef WZ_FORMATS_JSON_DOCUMENT_H
#define WZ_FORMATS_JSON_DOCUMENT_H

#include "curve/curve.h"
#include "formats/stream.h"

typedef struct {
    wz_output output;
    bool is_started, needs_comma;
    size_t filled;
    char buffer[16384];
} wz_document;

void wz_document_open(wz_document *document, wezk_context *ctx, wezk_sink out, wz_access access);

/* Fails with `status` unless that is WEZK_OK. Returns whether all is still well. */
bool wz_document_check(wz_document *document, wezk_status status);

wezk_status wz_document_close(wz_document *document);

/* Start a line, for the member of that name or, with NULL, for an item. */
void wz_list_line(wz_document *document, const char *name);

/* Whole lines: the bracket that opens or closes an object or a list, and a count. */
void wz_list_begin(wz_document *document, const char *name, const char *bracket);
void wz_list_end(wz_document *document, const char *bracket);
void wz_list_count(wz_document *document, const char *name, uint64_t count);

/* Parts of a line. Text is JSON already, and of at most 255 bytes. A number is a plain one, and is
 * written as a string. A point has been checked. */
void wz_list_text(wz_document *document, const char *format, ...) WZ_PRINTF(2, 3);
void wz_list_number(wz_document *document, const void *number, size_t width);
void wz_list_point(wz_document *document, const wz_group *g, const uint64_t *affine);

#endif
