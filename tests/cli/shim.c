/* Preloaded into the command, this makes the system misbehave as the environment says:
 *
 *   SHIM_KILL_AT_SYNC=N   SIGKILL at the Nth fsync, when a file is written but not yet in place
 *   SHIM_KILL_AT_LINK=N   SIGKILL as the Nth file is about to get its name
 *   SHIM_SIGNAL_AT_LINK=N the signal SHIM_SIGNAL goes to the process then, and the link takes a
 * while SHIM_FULL_AT_SYNC=N   from the Nth on, fsync finds the disk full SHIM_HANG_AT_SYNC=N   from
 * the Nth fsync on, the GPU finishes nothing SHIM_NO_UNNAMED=1     no file system has unnamed
 * files, as with NFS */
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

#pragma GCC visibility push(default)
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's names are reserved

static atomic_long syncs;

static bool reached(const char *variable, long call)
{
    const char *first = getenv(variable);
    return first && call >= strtol(first, NULL, 10);
}

static int fail_with(int error)
{
    errno = error;
    return -1;
}

int fsync(int descriptor)
{
    long call = ++syncs;
    if (reached("SHIM_KILL_AT_SYNC", call)) raise(SIGKILL);
    if (reached("SHIM_FULL_AT_SYNC", call)) return fail_with(ENOSPC);
    return (int)syscall(SYS_fsync, descriptor);
}

int linkat(int from_folder, const char *from, int to_folder, const char *to, int flags)
{
    static atomic_long calls;
    long call = ++calls;
    if (reached("SHIM_KILL_AT_LINK", call)) raise(SIGKILL);
    const char *number = getenv("SHIM_SIGNAL");
    if (number && reached("SHIM_SIGNAL_AT_LINK", call)) {
        kill(getpid(), (int)strtol(number, NULL, 10));
        usleep(20000);
    }
    return (int)syscall(SYS_linkat, from_folder, from, to_folder, to, flags);
}

int open(const char *path, int flags, ...)
{
    bool unnamed = (flags & O_TMPFILE) == O_TMPFILE;
    if (unnamed && getenv("SHIM_NO_UNNAMED")) return fail_with(EOPNOTSUPP);
    va_list rest;
    va_start(rest, flags);
    mode_t mode = unnamed || flags & O_CREAT ? va_arg(rest, mode_t) : 0;
    va_end(rest);
    return openat(AT_FDCWD, path, flags, mode);
}

// NOLINTNEXTLINE(misc-use-internal-linkage): it stands in for the library's
uint32_t wgpuDevicePoll(void *device, uint32_t wait, const void *submission);
uint32_t wgpuDevicePoll(void *device, uint32_t wait, const void *submission)
{
    union {
        void *found;
        uint32_t (*call)(void *, uint32_t, const void *);
    } real = {dlsym(RTLD_NEXT, "wgpuDevicePoll")};
    return reached("SHIM_HANG_AT_SYNC", syncs) ? 0 : real.call(device, wait, submission);
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
#pragma GCC visibility pop
