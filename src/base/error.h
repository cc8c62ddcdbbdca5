/* A failure is a status for the program and one line for the person. */
#ifndef WZ_BASE_ERROR_H
#define WZ_BASE_ERROR_H

#include <wezk/core.h>

#include "base/os/printf.h"

typedef struct {
    char message[1024];
} wz_error;

/* Whatever the arguments hold, the message is one line with no control characters. */
void wz_error_set(wz_error *error, const char *format, ...) WZ_PRINTF(2, 3);

/* Put "prefix: " before the message. Does nothing when prefix is NULL. */
void wz_error_prefix(wz_error *error, const char *prefix);

/* Record the cause and yield `status`. A macro, so that analysers see which status comes back. */
#define wz_fail(error, status, ...) (wz_error_set(error, __VA_ARGS__), (wezk_status)(status))

#define wz_null_argument(error, what) wz_fail(error, WEZK_ERR_ARGUMENT, "%s is NULL", what)

#define wz_out_of_memory(error, what) wz_fail(error, WEZK_ERR_MEMORY, "out of memory for %s", what)

#endif
