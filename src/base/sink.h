/* A public wezk_sink, opened. A file is written as a draft, and gets its name when it is whole.
 * Until then it has none, or where the file system insists, .wezk-*.tmp. Messages name the file. */
#ifndef WZ_BASE_SINK_H
#define WZ_BASE_SINK_H

#include <stdio.h>

#include "base/text.h"

typedef struct {
    wezk_sink given;
    FILE *file;
    wz_text target, draft; /* paths; empty for a callback, and for a pipe or terminal */
    bool draft_is_named, flushed;
} wz_writer;

wezk_status wz_writer_open(wz_writer *writer, wz_error *error, wezk_sink sink);
wezk_status wz_writer_write(wz_writer *writer, wz_error *error, const void *data, size_t length);

/* Write out everything, so that only the naming is left. With several outputs, flush them all
 * before committing any, and a full disk leaves every older file as it was. */
wezk_status wz_writer_flush(wz_writer *writer, wz_error *error);

/* Flush if need be, and put the file in place. */
wezk_status wz_writer_commit(wz_writer *writer, wz_error *error);

/* Discards the file unless it was committed. Also right for a zeroed writer or a failed open. */
void wz_writer_close(wz_writer *writer);

/* All of the above at once. */
wezk_status wz_write_bytes(wz_error *error, wezk_sink sink, const void *data, size_t length);

/* The same for a string, or WEZK_ERR_MEMORY if building it had failed. */
wezk_status wz_write_text(wz_error *error, wezk_sink sink, const wz_text *text);

#endif
