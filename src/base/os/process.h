/* This process. */
#ifndef WZ_BASE_OS_PROCESS_H
#define WZ_BASE_OS_PROCESS_H

#include <stdint.h>

/* A number that differs in a child of fork, which has none of its parent's other threads. */
typedef uint32_t wz_process;
wz_process wz_this_process(void);

/* ---- For programs only: the library leaves the state of the process alone. ---- */

/* Call this first. Afterwards no file can take the place of a closed standard stream, a file that
 * outgrows `ulimit -f` is an error like a full disk, and the two calls below work. */
void wz_program_start(void);

/* main's arguments, in UTF-8 on Windows. They last until the program ends. */
char **wz_arguments(char **argv);

/* Between these, SIGINT, SIGTERM and SIGHUP, or Ctrl-C on Windows, do not end the program; the last
 * thread to resume then ends it. Once one has come, a thread that would postpone it further waits
 * for the end. */
void wz_postpone_exit(void);
void wz_resume_exit(void);

/* The most bytes that have been resident since the start or the last reset; 0 if unknown.
 * Only Linux can reset it. */
uint64_t wz_peak_memory(void);
void wz_reset_peak_memory(void);

#endif
