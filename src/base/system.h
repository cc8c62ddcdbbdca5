/* The operating system's clock and random generator. */
#ifndef WZ_BASE_SYSTEM_H
#define WZ_BASE_SYSTEM_H

#include <stdbool.h>
#include <stddef.h>

/* Seconds on a clock that never goes back. */
double wz_now(void);

/* On failure errno says why. */
bool wz_system_random(void *out, size_t length);

#endif
