/* Reading and writing binary data from front to back. Both keep their first failure and then do
 * nothing, so a run of calls needs one check at its end. Integers are little-endian. */
#ifndef WZ_FORMATS_STREAM_H
#define WZ_FORMATS_STREAM_H

#include "base/sink.h"
#include "context/context.h"

typedef struct {
    wz_source source;
    wz_error *error;
    wezk_status status;
    uint64_t offset;   /* of the next byte to take */
    size_t at, filled; /* within the buffer */
    uint8_t buffer[8192];
} wz_cursor;

void wz_cursor_start(wz_cursor *cursor, wz_error *error, const wz_source *source);

/* After a failure these give zeros. */
void wz_take(wz_cursor *cursor, void *out, size_t length);
uint32_t wz_take32(wz_cursor *cursor);
uint64_t wz_take64(wz_cursor *cursor);

static inline uint64_t wz_cursor_left(const wz_cursor *cursor)
{
    return cursor->source.length - cursor->offset;
}

typedef struct {
    wezk_context *ctx;
    wz_writer writer;
    wezk_status status;
} wz_output;

void wz_output_open(wz_output *output, wezk_context *ctx, wezk_sink sink, wz_access access);

void wz_put(wz_output *output, const void *data, size_t length);
void wz_put32(wz_output *output, uint32_t value);
void wz_put64(wz_output *output, uint64_t value);

/* Commit the file if nothing has failed, and return the status. */
wezk_status wz_output_close(wz_output *output);

#endif
