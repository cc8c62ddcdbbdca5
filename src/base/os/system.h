/* The machine's clock, random generator, processors and memory.
 *
 * The files in this folder are the only ones that make system calls: those in posix/ on Linux,
 * macOS and WebAssembly, and those in windows/ there. They use nothing else of the library, so the
 * programs may call them too. A call that returns false has set errno. */
#ifndef WZ_BASE_OS_SYSTEM_H
#define WZ_BASE_OS_SYSTEM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* What to tell a user for whom no GPU is found. */
#ifdef __APPLE__
#define WZ_NO_ADAPTER "no GPU adapter was found; on macOS this needs a GPU with Metal"
#elif defined(_WIN32)
#define WZ_NO_ADAPTER "no GPU adapter was found; on Windows this needs the card's Vulkan driver"
#else
#define WZ_NO_ADAPTER                                                                              \
    "no GPU adapter was found; on Linux this needs a Vulkan driver and libvulkan.so.1, and "       \
    "NVIDIA's driver also needs libEGL.so.1"
#endif

/* Seconds on a clock that never goes back. */
double wz_now(void);
void wz_sleep(double seconds);

/* Seconds since 1970, by a clock that the user can set. */
uint64_t wz_date(void);

bool wz_system_random(void *out, size_t length);

/* How many processors this process may run on. */
unsigned wz_processor_count(void);

/* Huge pages spare a large array most of its page faults and TLB misses. This is only advice. */
void wz_prefer_huge_pages(void *block, size_t bytes);

#endif
