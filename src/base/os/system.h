/* The machine's clock, random generator, processors and memory.
 *
 * The files in this folder are the only ones that make system calls. They use nothing else of the
 * library, so the programs may call them too. A call that returns false has set errno. */
#ifndef WZ_BASE_OS_SYSTEM_H
#define WZ_BASE_OS_SYSTEM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Seconds on a clock that never goes back. */
double wz_now(void);
void wz_sleep(double seconds);

bool wz_system_random(void *out, size_t length);

/* How many processors this process may run on. */
unsigned wz_processor_count(void);

/* Huge pages spare a large array most of its page faults and TLB misses. This is only advice. */
void wz_prefer_huge_pages(void *block, size_t bytes);

#endif
