#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/memory.h"

static bool reserve(wz_text *text, size_t extra)
{
    size_t needed = text->length + extra + 1;
    if (needed <= text->capacity) return true;
    char *data = wz_resize(text->data, needed, 2);
    if (!data) return false;
    text->data = data;
    text->capacity = 2 * needed;
    return true;
}

void wz_text_append(wz_text *text, const char *string)
{
    wz_text_printf(text, "%s", string);
}

void wz_text_printf(wz_text *text, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    int length = vsnprintf(NULL, 0, format, args);
    va_end(args);
    if (length < 0 || !reserve(text, (size_t)length)) {
        text->failed = true;
        return;
    }
    va_start(args, format);
    vsnprintf(text->data + text->length, (size_t)length + 1, format, args);
    va_end(args);
    text->length += (size_t)length;
}

void wz_text_free(wz_text *text)
{
    wz_free(text->data);
    *text = (wz_text){0};
}
