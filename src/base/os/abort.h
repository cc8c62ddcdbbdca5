/* Living through an abort in code that is not ours. wgpu-native aborts when it finds its device
 * lost in certain calls, at a point where it holds no lock. */
#ifndef WZ_BASE_OS_ABORT_H
#define WZ_BASE_OS_ABORT_H

#include <stdbool.h>

/* Make wz_try work. This takes over SIGABRT for the whole process, so it is done only when a
 * program asks. Any other abort still goes where it went before. It does nothing on Windows, where
 * Rust's abort is no signal. */
void wz_catch_aborts(void);

/* Run step(argument), and return false if it aborted. Whatever it had made is then leaked. */
bool wz_try(void (*step)(void *argument), void *argument);

/* Whether that has happened, on any thread. */
bool wz_abort_was_caught(void);

#endif
