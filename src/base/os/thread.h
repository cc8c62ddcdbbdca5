/* Threads, locks and condition variables. */
#ifndef WZ_BASE_OS_THREAD_H
#define WZ_BASE_OS_THREAD_H

#include <stdbool.h>
#include <stddef.h>

#ifdef _WIN32
/* These have the layouts of Windows's own types, whose header would claim many ordinary names. */
typedef struct {
    void *handle;
    unsigned id;
} wz_thread;
typedef struct {
    void *state;
} wz_mutex;
typedef struct {
    void *state;
} wz_condition;
#define WZ_STATIC_MUTEX_INIT {NULL}
#define WZ_STATIC_CONDITION_INIT {NULL}
#else
#include <pthread.h>
typedef pthread_t wz_thread;
typedef pthread_mutex_t wz_mutex;
typedef pthread_cond_t wz_condition;
#define WZ_STATIC_MUTEX_INIT PTHREAD_MUTEX_INITIALIZER
#define WZ_STATIC_CONDITION_INIT PTHREAD_COND_INITIALIZER
#endif

/* Assign or initialise with these. Neither kind holds anything that has to be released. */
#define WZ_MUTEX_INIT ((wz_mutex)WZ_STATIC_MUTEX_INIT)
#define WZ_CONDITION_INIT ((wz_condition)WZ_STATIC_CONDITION_INIT)

/* Run work(argument) on a new thread, which leaves all signals to the program's own threads.
 * The stack's size is a multiple of 64 KiB. */
bool wz_thread_start_with_stack(wz_thread *thread, void *(*work)(void *argument), void *argument,
                                size_t stack_bytes);

/* The same with a stack that is enough for the library's own code, whatever the system's default.
 */
static inline bool wz_thread_start(wz_thread *thread, void *(*work)(void *argument), void *argument)
{
    return wz_thread_start_with_stack(thread, work, argument, 8 << 20);
}

void wz_thread_join(wz_thread thread);

/* Only for comparing, by the call below. */
wz_thread wz_this_thread(void);
bool wz_is_this_thread(wz_thread thread);

/* These two are inline, for programs that link the shared library. */
#ifdef _WIN32
struct _RTL_SRWLOCK; /* NOLINT(bugprone-reserved-identifier): Windows's own name */
__declspec(dllimport) void AcquireSRWLockExclusive(struct _RTL_SRWLOCK *SRWLock);
__declspec(dllimport) void ReleaseSRWLockExclusive(struct _RTL_SRWLOCK *SRWLock);
#define WZ_SYSTEM_LOCK AcquireSRWLockExclusive
#define WZ_SYSTEM_UNLOCK ReleaseSRWLockExclusive
#else
#define WZ_SYSTEM_LOCK pthread_mutex_lock
#define WZ_SYSTEM_UNLOCK pthread_mutex_unlock
#endif

static inline void wz_lock(wz_mutex *mutex)
{
    WZ_SYSTEM_LOCK((void *)mutex);
}

static inline void wz_unlock(wz_mutex *mutex)
{
    WZ_SYSTEM_UNLOCK((void *)mutex);
}

/* Release the mutex until the condition is signalled. It may also return for no reason. */
void wz_wait(wz_condition *condition, wz_mutex *mutex);
void wz_wake_one(wz_condition *condition);
void wz_wake_all(wz_condition *condition);

/* Run step(argument) on this thread, and take any signal that comes meanwhile only afterwards. */
void wz_run_uninterrupted(void (*step)(void *argument), void *argument);

#endif
