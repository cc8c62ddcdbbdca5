#include "base/os/system.h"

#include <errno.h>
#include <math.h>
#include <time.h>

#include "base/os/windows/win32.h"

#include <bcrypt.h>

double wz_now(void)
{
    LARGE_INTEGER ticks, per_second;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&per_second);
    return (double)ticks.QuadPart / (double)per_second.QuadPart;
}

void wz_sleep(double seconds)
{
    Sleep((DWORD)ceil(1e3 * seconds));
}

uint64_t wz_date(void)
{
    return (uint64_t)time(NULL);
}

bool wz_system_random(void *out, size_t length)
{
    enum { MOST_PER_CALL = 1 << 30 };
    for (size_t done = 0; done < length; done += MOST_PER_CALL) {
        ULONG step = length - done < MOST_PER_CALL ? (ULONG)(length - done) : MOST_PER_CALL;
        if (BCryptGenRandom(NULL, (UCHAR *)out + done, step, BCRYPT_USE_SYSTEM_PREFERRED_RNG) !=
            0) {
            errno = EIO;
            return false;
        }
    }
    return true;
}

/* A mask covers one group of 64 processors, so it is the answer only if it leaves some out. */
unsigned wz_processor_count(void)
{
    DWORD_PTR allowed, all;
    if (GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all) && allowed && allowed != all)
        return (unsigned)__builtin_popcountll(allowed);
    DWORD count = GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
    return count > 0 ? count : 1;
}

/* Windows gives large pages only to a user with a special privilege. */
void wz_prefer_huge_pages(void *block, size_t bytes)
{
    (void)block, (void)bytes;
}
