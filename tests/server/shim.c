/* Preloaded into wezk-server, this makes its prover fail. It acts on files in the folder that
 * SHIM_FOLDER names, when the prover next waits for its GPU:
 *
 *   abort-once    the process aborts, as in a driver, and the file is removed
 *   lose-once     the device is destroyed, and the file is removed
 *   abort         the process aborts for as long as the file is there
 *
 * The prover also aborts on reading a body that starts with POISON. */
#include <dlfcn.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

static bool finds(const char *name, bool once)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", getenv("SHIM_FOLDER"), name);
    return (once ? unlink(path) : access(path, F_OK)) == 0;
}

#pragma GCC visibility push(default)
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's names are reserved

/* The server gets bodies by recv. */
ssize_t read(int descriptor, void *out, size_t room)
{
    ssize_t length = syscall(SYS_read, descriptor, out, room);
    if (length >= 6 && memcmp(out, "POISON", 6) == 0) abort();
    return length;
}

// NOLINTNEXTLINE(misc-use-internal-linkage): it stands in for the library's
uint32_t wgpuDevicePoll(void *device, uint32_t wait, const void *submission);
uint32_t wgpuDevicePoll(void *device, uint32_t wait, const void *submission)
{
    union {
        void *found;
        uint32_t (*poll)(void *, uint32_t, const void *);
        void (*destroy)(void *);
    } real = {dlsym(RTLD_NEXT, "wgpuDeviceDestroy")};
    if (finds("abort-once", true) || finds("abort", false)) abort();
    if (finds("lose-once", true)) real.destroy(device);
    real.found = dlsym(RTLD_NEXT, "wgpuDevicePoll");
    return real.poll(device, wait, submission);
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
#pragma GCC visibility pop
