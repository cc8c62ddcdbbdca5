#include "formats/json/document.h"

#include <inttypes.h>
#include <stdarg.h>

#include "base/memory.h"
#include "formats/json/json.h"

static void flush(wz_document *document)
{
    wz_put(&document->output, document->buffer, document->filled);
    document->filled = 0;
}

static int put_bytes(const char *bytes, size_t length, void *user)
{
    wz_document *document = user;
    if (length > sizeof document->buffer - document->filled) flush(document);
    memcpy(document->buffer + document->filled, bytes, length);
    document->filled += length;
    return 0;
}

static void put(wz_document *document, const char *text)
{
    put_bytes(text, strlen(text), document);
}

void wz_document_open(wz_document *document, wezk_context *ctx, wezk_sink out, wz_access access)
{
    *document = (wz_document){0};
    wz_output_open(&document->output, ctx, out, access);
}

bool wz_document_check(wz_document *document, wezk_status status)
{
    if (document->output.status == WEZK_OK) document->output.status = status;
    return document->output.status == WEZK_OK;
}

wezk_status wz_document_close(wz_document *document)
{
    put(document, "\n");
    flush(document);
    wz_wipe(document->buffer, sizeof document->buffer);
    return wz_output_close(&document->output);
}

void wz_list_line(wz_document *document, const char *name)
{
    if (document->is_started) put(document, document->needs_comma ? ",\n" : "\n");
    document->is_started = document->needs_comma = true;
    if (name) wz_list_text(document, "\"%s\": ", name);
}

void wz_list_begin(wz_document *document, const char *name, const char *bracket)
{
    wz_list_line(document, name);
    put(document, bracket);
    document->needs_comma = false;
}

void wz_list_end(wz_document *document, const char *bracket)
{
    document->needs_comma = false;
    wz_list_line(document, NULL);
    put(document, bracket);
}

void wz_list_count(wz_document *document, const char *name, uint64_t count)
{
    wz_list_line(document, name);
    wz_list_text(document, "%" PRIu64, count);
}

void wz_list_text(wz_document *document, const char *format, ...)
{
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    put(document, text);
}

void wz_list_number(wz_document *document, const void *number, size_t width)
{
    char room[WZ_DECIMAL_SIZE];
    put(document, "\"");
    put(document, wz_decimal(room, number, width));
    put(document, "\"");
}

void wz_list_point(wz_document *document, const wz_group *g, const uint64_t *affine)
{
    uint8_t bytes[WEZK_MAX_G2_BYTES];
    wz_affine_to_plain(g, bytes, affine);
    json_t *point = wz_json_point(g, bytes);
    if (json_dump_callback(point, put_bytes, document, JSON_COMPACT) != 0 &&
        wz_document_check(document, WEZK_OK))
        wz_document_check(document, wz_out_of_memory(&document->output.ctx->error, "a point"));
    json_decref(point);
}
