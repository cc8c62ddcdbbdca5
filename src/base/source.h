/* Bytes that can be read in any order and more than once: a file, memory, the caller's callback, a
 * part of one of those, or something decoded from one on demand. */
#ifndef WZ_BASE_SOURCE_H
#define WZ_BASE_SOURCE_H

#include "base/os/path.h"
#include "base/pool.h"

typedef struct wz_source wz_source;

/* A plain value, free to copy; copies and parts work as long as what they came from. */
struct wz_source {
    /* `offset` already includes `start`, and the range has been checked. */
    wezk_status (*read)(const wz_source *source, wz_error *error, void *out, uint64_t offset,
                        size_t length);
    const void *state;
    uint64_t start, length;
    bool concurrent; /* several threads may read at once */
};

wz_source wz_source_memory(const void *data, uint64_t length);

/* The caller has checked that the range lies within the source. */
wz_source wz_source_part(const wz_source *source, uint64_t offset, uint64_t length);

/* A range past the end is WEZK_ERR_FORMAT. */
wezk_status wz_source_read(const wz_source *source, wz_error *error, void *out, uint64_t offset,
                           size_t length);

/* Read all of the source, on several threads if it allows that. */
wezk_status wz_source_read_all(const wz_source *source, wz_error *error, wz_pool *pool, void *out);

/* The same for a source that computes whole items, and if it cannot share that out, does it best
 * at one go. */
wezk_status wz_source_read_items(const wz_source *source, wz_error *error, wz_pool *pool, void *out,
                                 size_t item_bytes);

/* A public wezk_source, opened. It must not move while `source` is in use. */
typedef struct {
    wz_source source;
    char *path; /* for messages; NULL unless it is a file */
    wezk_source given;
    wz_access access; /* who may read a copy of it */
    FILE *file;
    uint64_t file_start; /* where standard input stood, if it is a file */
    void *spooled;       /* the contents of a pipe, which can be read only once */
} wz_reader;

/* Messages from opening and reading leave the path out; callers add it with wz_error_prefix. */
wezk_status wz_reader_open(wz_reader *reader, wz_error *error, wezk_source source);

/* The same for a caller who will refuse a source of over `most` bytes. A pipe is then read only
 * until it is seen to be longer. */
wezk_status wz_reader_open_within(wz_reader *reader, wz_error *error, wezk_source source,
                                  uint64_t most);

/* Also right for a zeroed reader, and after a failed open. */
void wz_reader_close(wz_reader *reader);

#endif
