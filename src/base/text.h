/* A growing string. Zeroed, it is empty. Appending cannot fail: check `failed` once, at the end. */
#ifndef WZ_BASE_TEXT_H
#define WZ_BASE_TEXT_H

#include "base/error.h"

typedef struct {
    char *data; /* NUL-terminated once anything has been appended */
    size_t length, capacity;
    bool failed; /* memory ran out, and some text is missing */
} wz_text;

void wz_text_append(wz_text *text, const char *string);
void wz_text_printf(wz_text *text, const char *format, ...) WZ_PRINTF(2, 3);
void wz_text_free(wz_text *text);

#endif
