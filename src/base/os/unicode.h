/* Between UTF-8 and the wider encodings, by the system's converter. */
#ifndef WZ_BASE_OS_UNICODE_H
#define WZ_BASE_OS_UNICODE_H

#include <stdbool.h>
#include <stddef.h>

/* It converts to UTF-8. */
typedef struct {
    const void *state;
} wz_converter;

/* The encoding is "UTF-16LE", "UTF-16BE", "UTF-32LE" or "UTF-32BE", and outlives the converter. */
bool wz_converter_open(wz_converter *converter, const char *encoding);

/* Convert up to the first character that is cut off or wrong. `out` has room for twice `length`.
 * Returns the bytes written, and sets `*taken` to those read. */
size_t wz_convert(wz_converter converter, char *out, size_t *taken, const char *in, size_t length);

void wz_converter_close(wz_converter converter);

enum { WZ_MOST_UNITS = 256 };

/* Measure the longest start of a UTF-8 text that has at most `most` <= WZ_MOST_UNITS units in
 * UTF-16. False if it meets something that is not UTF-8. */
bool wz_measure_utf16(size_t *bytes, size_t *units, const char *text, size_t most);

#endif
