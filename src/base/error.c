#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* A driver's report runs over several indented lines, which are joined. A line end with no blank
 * beside it is more likely part of a name, so it is marked like any other control character. */
static void copy_as_one_line(char *line, const char *text)
{
    char *end = line;
    while (*text) {
        size_t gap = strspn(text, " \t\r\n");
        if (memchr(text, '\n', gap) && (gap > 1 || !text[gap])) {
            text += gap;
            if (end > line && *text) *end++ = ' ';
        } else {
            *end++ = (unsigned char)*text < ' ' || *text == '\x7f' ? '?' : *text;
            text++;
        }
    }
    *end = '\0';
}

void wz_error_set(wz_error *error, const char *format, ...)
{
    wz_error next; /* The old message may be one of the arguments. */
    va_list args;
    va_start(args, format);
    vsnprintf(next.message, sizeof next.message, format, args);
    va_end(args);
    copy_as_one_line(error->message, next.message);
}

void wz_error_prefix(wz_error *error, const char *prefix)
{
    if (prefix) wz_error_set(error, "%s: %s", prefix, error->message);
}

const char *wezk_status_text(wezk_status status)
{
    switch (status) {
    case WEZK_OK: return "done";
    case WEZK_ERR_ARGUMENT: return "bad argument";
    case WEZK_ERR_FORMAT: return "malformed data";
    case WEZK_ERR_INVALID: return "check failed";
    case WEZK_ERR_IO: return "input or output failed";
    case WEZK_ERR_MEMORY: return "out of memory";
    case WEZK_ERR_DEVICE: return "GPU failure";
    case WEZK_ERR_CANCELLED: return "cancelled";
    case WEZK_ERR_INSECURE: return "forgeable key";
    case WEZK_STATUS_ROOM: break;
    }
    return "unknown status";
}
