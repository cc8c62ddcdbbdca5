/* Marks a function whose arguments the compiler should check as it does printf's. */
#ifndef WZ_BASE_OS_PRINTF_H
#define WZ_BASE_OS_PRINTF_H

#include <stdio.h>

/* On Windows, GCC would otherwise check against Microsoft's old printf, which has no %zu. */
#ifdef __MINGW_PRINTF_FORMAT
#define WZ_PRINTF(format_at, first) __attribute__((format(__MINGW_PRINTF_FORMAT, format_at, first)))
#else
#define WZ_PRINTF(format_at, first) __attribute__((format(printf, format_at, first)))
#endif

#endif
