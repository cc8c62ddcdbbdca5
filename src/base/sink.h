/* A public wezk_sink, opened. A file is written as a draft, and appears when it is whole; a pipe or
 * terminal is written in place. Messages name the file. */
#ifndef WZ_BASE_SINK_H
#define WZ_BASE_SINK_H

#include "base/os/draft.h"
#include "base/source.h"
#include "base/text.h"

/* With neither a draft's file nor a stream, it writes to the callback. */
typedef struct {
    wezk_sink given;
    wz_draft draft;
    FILE *stream;
    uint64_t written;
    uint8_t *copy; /* of the first `kept` bytes, if they are wanted again and there is no draft */
    uint64_t kept;
} wz_writer;

/* A file is no more open than `access`: WZ_ACCESS_PRIVATE for a secret, its source's for a copy,
 * and otherwise WZ_ACCESS_USUAL. */
wezk_status wz_writer_open(wz_writer *writer, wz_error *error, wezk_sink sink, wz_access access);
wezk_status wz_writer_write(wz_writer *writer, wz_error *error, const void *data, size_t length);

/* Before writing, ask to read the first `length` bytes again. Unless they go to a file they are
 * copied in memory, and more than 2 GiB are refused. */
wezk_status wz_writer_keep(wz_writer *writer, wz_error *error, uint64_t length);

/* Those bytes, once they have been written, until the writer is closed. */
wezk_status wz_writer_reread(wz_writer *writer, wz_error *error, wz_source *source);

/* Write out everything, and put the file in place. */
wezk_status wz_writer_commit(wz_writer *writer, wz_error *error);

/* Discards the file unless it was committed. Also right for a zeroed writer or a failed open. */
void wz_writer_close(wz_writer *writer);

/* All of the above at once, for what is not secret. */
wezk_status wz_write_bytes(wz_error *error, wezk_sink sink, const void *data, size_t length);

/* The same for a string, or WEZK_ERR_MEMORY if building it had failed. */
wezk_status wz_write_text(wz_error *error, wezk_sink sink, const wz_text *text);

typedef struct {
    wezk_sink sink;
    const void *data;
    size_t length;
} wz_content;

/* The same for two outputs that belong together. Neither file appears until both are whole, and no
 * signal to this thread comes between them. Named pipes are served as their readers arrive. */
wezk_status wz_write_pair(wz_error *error, const wz_content pair[2]);

#endif
