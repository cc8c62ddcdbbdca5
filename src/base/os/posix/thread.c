#include "base/os/thread.h"

#include <signal.h>

/* Returns the mask to restore. A signal that the thread's own work raises, such as for a bad
 * address or a closed pipe, must still reach it. */
static sigset_t block_outside_signals(void)
{
    static const int own[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS, SIGPIPE, SIGPROF};
    sigset_t outside, before;
    sigfillset(&outside);
    for (unsigned i = 0; i < sizeof own / sizeof *own; i++) sigdelset(&outside, own[i]);
    pthread_sigmask(SIG_BLOCK, &outside, &before);
    return before;
}

bool wz_thread_start_with_stack(wz_thread *thread, void *(*work)(void *argument), void *argument,
                                size_t stack_bytes)
{
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0) return false;
    pthread_attr_setstacksize(&attributes, stack_bytes);
    sigset_t before = block_outside_signals(); /* The new thread inherits the mask. */
    bool started = pthread_create(thread, &attributes, work, argument) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
    return started;
}

void wz_thread_join(wz_thread thread)
{
    pthread_join(thread, NULL);
}

wz_thread wz_this_thread(void)
{
    return pthread_self();
}

bool wz_is_this_thread(wz_thread thread)
{
    return pthread_equal(thread, pthread_self());
}

void wz_wait(wz_condition *condition, wz_mutex *mutex)
{
    pthread_cond_wait(condition, mutex);
}

void wz_wake_one(wz_condition *condition)
{
    pthread_cond_signal(condition);
}

void wz_wake_all(wz_condition *condition)
{
    pthread_cond_broadcast(condition);
}

void wz_run_uninterrupted(void (*step)(void *argument), void *argument)
{
    sigset_t before = block_outside_signals();
    step(argument);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}
