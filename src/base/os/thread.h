/* Threads, locks and condition variables. */
#ifndef WZ_BASE_OS_THREAD_H
#define WZ_BASE_OS_THREAD_H

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>

typedef pthread_t wz_thread;
typedef pthread_mutex_t wz_mutex;
typedef pthread_cond_t wz_condition;

/* Assign or initialise with these. Neither kind holds anything that has to be released. */
#define WZ_MUTEX_INIT ((wz_mutex)PTHREAD_MUTEX_INITIALIZER)
#define WZ_STATIC_MUTEX_INIT PTHREAD_MUTEX_INITIALIZER
#define WZ_CONDITION_INIT ((wz_condition)PTHREAD_COND_INITIALIZER)

/* Run work(argument) on a new thread, which leaves all signals to the program's own threads. */
bool wz_thread_start_with_stack(wz_thread *thread, void *(*work)(void *argument), void *argument,
                                size_t stack_bytes);

/* The same with a stack that is enough for the library's own code, whatever the system's default.
 */
static inline bool wz_thread_start(wz_thread *thread, void *(*work)(void *argument), void *argument)
{
    return wz_thread_start_with_stack(thread, work, argument, 8 << 20);
}

static inline void wz_thread_join(wz_thread thread)
{
    pthread_join(thread, NULL);
}

static inline wz_thread wz_this_thread(void)
{
    return pthread_self();
}

static inline bool wz_is_this_thread(wz_thread thread)
{
    return pthread_equal(thread, pthread_self());
}

static inline void wz_lock(wz_mutex *mutex)
{
    pthread_mutex_lock(mutex);
}

static inline void wz_unlock(wz_mutex *mutex)
{
    pthread_mutex_unlock(mutex);
}

/* Release the mutex until the condition is signalled. It may also return for no reason. */
static inline void wz_wait(wz_condition *condition, wz_mutex *mutex)
{
    pthread_cond_wait(condition, mutex);
}

static inline void wz_wake_one(wz_condition *condition)
{
    pthread_cond_signal(condition);
}

static inline void wz_wake_all(wz_condition *condition)
{
    pthread_cond_broadcast(condition);
}

/* Run step(argument) on this thread, and take any signal that comes meanwhile only afterwards. */
void wz_run_uninterrupted(void (*step)(void *argument), void *argument);

#endif
