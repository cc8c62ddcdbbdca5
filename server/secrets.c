#include "server/secrets.h"

#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

void secret_free(void *block, size_t length)
{
    /* The compiler cannot know what this points to, so it cannot leave the call out. */
    static void *(*const volatile fill)(void *, int, size_t) = memset;
    if (block) fill(block, 0, length);
    free(block);
}

void secrets_forbid_core_dumps(void)
{
    setrlimit(RLIMIT_CORE, &(struct rlimit){.rlim_cur = 0, .rlim_max = 0});
#ifdef __linux__
    prctl(PR_SET_DUMPABLE, 0); /* A dump that is piped to a program ignores the limit. */
#endif
}
