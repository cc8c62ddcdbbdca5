/* An input, opened and known to be of a kind that its reader takes. */
#ifndef WZ_FORMATS_FILE_H
#define WZ_FORMATS_FILE_H

#include "formats/kind.h"

/* It must not move while it is open. */
typedef struct {
    wz_reader reader;
    wz_identity is;
} wz_file;

/* Fails unless the file is one of the `accepted` kinds, which `wanted` describes: "a proof". Close
 * the file after a failure too. */
wezk_status wz_file_open(wz_file *file, wz_error *error, wezk_source source, unsigned accepted,
                         const char *wanted);

/* The same, with `most` as for wz_reader_open_within. */
wezk_status wz_file_open_within(wz_file *file, wz_error *error, wezk_source source, uint64_t most,
                                unsigned accepted, const char *wanted);

static inline bool wz_file_is(const wz_file *file, unsigned kinds)
{
    return kinds & WZ_KIND(file->is.kind);
}

/* Put the file's name before the message, if the file is to blame for this status. */
void wz_file_blame(const wz_file *file, wz_error *error, wezk_status status);

void wz_file_close(wz_file *file);

/* Blame, close, and return `status`. */
wezk_status wz_file_finish(wz_file *file, wz_error *error, wezk_status status);

#endif
