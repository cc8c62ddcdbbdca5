#include "base/os/system.h"

#include <sched.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <time.h>
#include <unistd.h>

double wz_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

void wz_sleep(double seconds)
{
    struct timespec span = {.tv_sec = (time_t)seconds};
    span.tv_nsec = (long)(1e9 * (seconds - (double)span.tv_sec));
    nanosleep(&span, NULL);
}

uint64_t wz_date(void)
{
    return (uint64_t)time(NULL);
}

bool wz_system_random(void *out, size_t length)
{
    enum { MOST_PER_CALL = 256 };
    for (size_t done = 0; done < length; done += MOST_PER_CALL) {
        size_t step = length - done < MOST_PER_CALL ? length - done : MOST_PER_CALL;
        if (getentropy((char *)out + done, step) != 0) return false;
    }
    return true;
}

unsigned wz_processor_count(void)
{
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return (unsigned)CPU_COUNT(&allowed);
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (unsigned)online : 1;
}

void wz_prefer_huge_pages(void *block, size_t bytes)
{
#ifdef __linux__
    enum { HUGE_PAGE = 2 << 20 };
    size_t skip = -(uintptr_t)block % HUGE_PAGE;
    if (bytes >= skip + HUGE_PAGE)
        madvise((char *)block + skip, (bytes - skip) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
#else
    (void)block, (void)bytes;
#endif
}
