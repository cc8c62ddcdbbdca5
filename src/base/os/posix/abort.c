#include "base/os/abort.h"

#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>
#include <unistd.h>

static _Thread_local sigjmp_buf *way_out; /* of the wz_try that this thread is in */
static struct sigaction earlier;
static atomic_bool catching, caught;

/* POSIX lets a handler cancel an abort by not returning. One that another process sends is meant to
 * end this one, whatever it is doing. */
static void on_abort(int number, siginfo_t *signal, void *unused)
{
    (void)unused;
    if (signal->si_pid == getpid() && way_out) siglongjmp(*way_out, 1);
    sigaction(number, &earlier, NULL);
    raise(number);
}

static void install(void)
{
    struct sigaction ours = {.sa_sigaction = on_abort, .sa_flags = SA_SIGINFO};
    catching = sigaction(SIGABRT, &ours, &earlier) == 0;
}

void wz_catch_aborts(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, install);
}

bool wz_try(void (*step)(void *argument), void *argument)
{
    sigjmp_buf here;
    sigjmp_buf *outer = way_out;
    if (catching) {
        if (sigsetjmp(here, true)) {
            way_out = outer;
            caught = true;
            return false;
        }
        way_out = &here;
    }
    step(argument);
    way_out = outer;
    return true;
}

bool wz_abort_was_caught(void)
{
    return caught;
}
