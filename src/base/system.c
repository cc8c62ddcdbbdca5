#include "base/system.h"

#include <sys/random.h>
#include <time.h>
#include <unistd.h>

#include "base/bits.h"

double wz_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

bool wz_system_random(void *out, size_t length)
{
    enum { MOST_PER_CALL = 256 };
    for (size_t done = 0; done < length; done += MOST_PER_CALL)
        if (getentropy((char *)out + done, wz_min(length - done, MOST_PER_CALL)) != 0) return false;
    return true;
}
