#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

void wz_error_set(wz_error *error, const char *format, ...)
{
    wz_error next; /* The old message may be one of the arguments. */
    va_list args;
    va_start(args, format);
    vsnprintf(next.message, sizeof next.message, format, args);
    va_end(args);
    *error = next;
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
