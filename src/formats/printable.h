/* A message that quotes a file must stay one line, and must not steer the terminal that shows it.
 */
#ifndef WZ_FORMATS_PRINTABLE_H
#define WZ_FORMATS_PRINTABLE_H

#include "base/error.h"

static inline wezk_status wz_make_printable(wz_error *error)
{
    for (char *c = error->message; *c; c++)
        if (*c < ' ' || *c > '~') *c = '?';
    return WEZK_ERR_FORMAT;
}

/* As wz_fail with WEZK_ERR_FORMAT, for arguments that come from the file. */
#define wz_fail_quoting(error, ...) (wz_error_set(error, __VA_ARGS__), wz_make_printable(error))

#endif
