/* A caller's buffer for the reason of a failure. */
#ifndef WZ_COMPAT_MESSAGE_H
#define WZ_COMPAT_MESSAGE_H

#include <stdio.h>

typedef struct {
    char *text;
    unsigned long long size;
} wz_message;

/* Returns `code`. */
static inline int wz_tell(wz_message message, int code, const char *reason)
{
    enum { LONGEST = 4096 };
    if (message.text)
        snprintf(message.text, message.size < LONGEST ? (size_t)message.size : LONGEST, "%s",
                 reason);
    return code;
}

#endif
