#include "formats/stream.h"

#include "base/bits.h"

void wz_cursor_start(wz_cursor *cursor, wz_error *error, const wz_source *source)
{
    *cursor = (wz_cursor){.source = *source, .error = error};
}

/* Asking for at least `needed` bytes lets the source report that they are not there. */
static void refill(wz_cursor *cursor, size_t needed)
{
    size_t length = (size_t)wz_min(sizeof cursor->buffer, wz_max(needed, wz_cursor_left(cursor)));
    cursor->status =
        wz_source_read(&cursor->source, cursor->error, cursor->buffer, cursor->offset, length);
    cursor->at = 0;
    cursor->filled = cursor->status == WEZK_OK ? length : 0;
}

void wz_take(wz_cursor *cursor, void *out, size_t length)
{
    for (size_t done = 0; done < length && cursor->status == WEZK_OK;) {
        if (cursor->at == cursor->filled) refill(cursor, length - done);
        size_t step = (size_t)wz_min(length - done, cursor->filled - cursor->at);
        memcpy((char *)out + done, cursor->buffer + cursor->at, step);
        cursor->at += step;
        cursor->offset += step;
        done += step;
    }
    if (cursor->status != WEZK_OK) memset(out, 0, length);
}

uint32_t wz_take32(wz_cursor *cursor)
{
    uint32_t value = 0;
    wz_take(cursor, &value, sizeof value);
    return value;
}

uint64_t wz_take64(wz_cursor *cursor)
{
    uint64_t value = 0;
    wz_take(cursor, &value, sizeof value);
    return value;
}

void wz_output_open(wz_output *output, wezk_context *ctx, wezk_sink sink, wz_access access)
{
    output->ctx = ctx;
    output->status = wz_writer_open(&output->writer, &ctx->error, sink, access);
}

void wz_put(wz_output *output, const void *data, size_t length)
{
    if (output->status == WEZK_OK)
        output->status = wz_writer_write(&output->writer, &output->ctx->error, data, length);
}

void wz_put32(wz_output *output, uint32_t value)
{
    wz_put(output, &value, sizeof value);
}

void wz_put64(wz_output *output, uint64_t value)
{
    wz_put(output, &value, sizeof value);
}

wezk_status wz_output_close(wz_output *output)
{
    if (output->status == WEZK_OK)
        output->status = wz_writer_commit(&output->writer, &output->ctx->error);
    wz_writer_close(&output->writer);
    return output->status;
}
