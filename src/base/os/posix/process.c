#include "base/os/process.h"

#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

/* Counting forks spares a system call, which under some sandboxes takes microseconds. */
static _Atomic wz_process forks;

static void count_fork(void)
{
    forks++;
}

static void watch_forks(void)
{
    pthread_atfork(NULL, NULL, count_fork);
}

wz_process wz_this_process(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, watch_forks);
    return forks;
}

/* ---- Ending between two steps ---- */

/* One word, so that a handler and a thread agree on who ends the program: the number of threads
 * that are postponing the exit, plus SIGNALLED once a signal has come. */
static atomic_uint postponers;
static atomic_int ending_signal;
enum { SIGNALLED = 1 << 30 };

/* To the process, since this thread may be one that blocks the signal. */
static void end_by_signal(void)
{
    signal(ending_signal, SIG_DFL);
    kill(getpid(), ending_signal);
}

static void on_signal(int number)
{
    ending_signal = number;
    if (atomic_fetch_or(&postponers, SIGNALLED) % SIGNALLED == 0) end_by_signal();
}

void wz_resume_exit(void)
{
    if (--postponers == SIGNALLED) end_by_signal();
    while (postponers & SIGNALLED) pause();
}

void wz_postpone_exit(void)
{
    if (postponers++ & SIGNALLED) wz_resume_exit();
}

/* A signal that is ignored, as under nohup, stays so. */
static void catch_signal(int number)
{
    struct sigaction action;
    if (sigaction(number, NULL, &action) != 0 || action.sa_handler != SIG_DFL) return;
    action.sa_handler = on_signal;
    action.sa_flags = SA_RESTART;
    sigaction(number, &action, NULL);
}

void wz_program_start(void)
{
    /* Each stand-in is open in the wrong direction, so that using the stream still fails. */
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0 &&
            open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY) != stream)
            _exit(EXIT_FAILURE);
    signal(SIGXFSZ, SIG_IGN);
    catch_signal(SIGINT);
    catch_signal(SIGTERM);
    catch_signal(SIGHUP);
}

char **wz_arguments(char **argv)
{
    return argv;
}

/* ---- Memory ---- */

uint64_t wz_peak_memory(void)
{
#ifdef __APPLE__
    struct rusage usage;
    return getrusage(RUSAGE_SELF, &usage) == 0 ? (uint64_t)usage.ru_maxrss : 0;
#else
    static const char label[] = "VmHWM:";
    FILE *status = fopen("/proc/self/status", "r");
    if (!status) return 0;
    uint64_t kib = 0;
    for (char line[256]; fgets(line, sizeof line, status);)
        if (strncmp(line, label, strlen(label)) == 0)
            kib = strtoull(line + strlen(label), NULL, 10);
    fclose(status);
    return kib << 10;
#endif
}

void wz_reset_peak_memory(void)
{
    FILE *control = fopen("/proc/self/clear_refs", "w");
    if (!control) return;
    fputs("5", control);
    fclose(control);
}
