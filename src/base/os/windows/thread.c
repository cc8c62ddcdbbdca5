#include "base/os/thread.h"

#include <process.h>
#include <stdlib.h>

#include "base/os/windows/win32.h"

_Static_assert(sizeof(wz_mutex) == sizeof(SRWLOCK), "a mutex is an SRWLOCK");
_Static_assert(sizeof(wz_condition) == sizeof(CONDITION_VARIABLE), "a condition is Windows's");

typedef struct {
    void *(*work)(void *argument);
    void *argument;
} task;

static unsigned WINAPI run_task(void *block)
{
    task given = *(task *)block;
    free(block);
    given.work(given.argument);
    return 0;
}

bool wz_thread_start_with_stack(wz_thread *thread, void *(*work)(void *argument), void *argument,
                                size_t stack_bytes)
{
    task *block = malloc(sizeof *block);
    if (!block) return false;
    *block = (task){.work = work, .argument = argument};
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the C library keeps handles as integers. */
    thread->handle = (HANDLE)_beginthreadex(NULL, (unsigned)stack_bytes, run_task, block,
                                            STACK_SIZE_PARAM_IS_A_RESERVATION, &thread->id);
    if (!thread->handle) free(block);
    return thread->handle;
}

void wz_thread_join(wz_thread thread)
{
    WaitForSingleObject(thread.handle, INFINITE);
    CloseHandle(thread.handle);
}

wz_thread wz_this_thread(void)
{
    return (wz_thread){.id = GetCurrentThreadId()};
}

bool wz_is_this_thread(wz_thread thread)
{
    return thread.id == GetCurrentThreadId();
}

void wz_wait(wz_condition *condition, wz_mutex *mutex)
{
    SleepConditionVariableSRW((CONDITION_VARIABLE *)condition, (SRWLOCK *)mutex, INFINITE, 0);
}

void wz_wake_one(wz_condition *condition)
{
    WakeConditionVariable((CONDITION_VARIABLE *)condition);
}

void wz_wake_all(wz_condition *condition)
{
    WakeAllConditionVariable((CONDITION_VARIABLE *)condition);
}

/* Ctrl-C comes on a thread of its own, so only a program's handler can make it wait. */
void wz_run_uninterrupted(void (*step)(void *argument), void *argument)
{
    wz_begin_step();
    step(argument);
    wz_end_step();
}
