#include "base/os/file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/os/posix/descriptor.h"

static int duplicate(int descriptor)
{
    return fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
}

static void close_keeping_errno(int descriptor)
{
    int error = errno;
    close(descriptor);
    errno = error;
}

FILE *wz_adopt_descriptor(int descriptor, const char *mode)
{
    if (descriptor < 0) return NULL;
    FILE *file = descriptor <= STDERR_FILENO ? wz_adopt_descriptor(duplicate(descriptor), mode)
                                             : fdopen(descriptor, mode);
    if (!file && errno == EINVAL) errno = EBADF; /* It is open in the other direction. */
    if (!file || descriptor <= STDERR_FILENO) close_keeping_errno(descriptor);
    return file;
}

/* The descriptor that a path such as /dev/stdout stands for, or -1. */
static int descriptor_named(const char *path)
{
    static const char *const streams[] = {WZ_STANDARD_INPUT, WZ_STANDARD_OUTPUT, "/dev/stderr"};
    static const char *const folders[] = {"/dev/fd/", "/proc/self/fd/"};
    for (int i = STDIN_FILENO; i <= STDERR_FILENO; i++)
        if (strcmp(path, streams[i]) == 0) return i;
    for (size_t i = 0; i < sizeof folders / sizeof *folders; i++) {
        if (strncmp(path, folders[i], strlen(folders[i])) != 0) continue;
        const char *digits = path + strlen(folders[i]);
        char *end;
        long number = strtol(digits, &end, 10);
        if (end != digits && !*end && number >= 0 && number <= INT_MAX) return (int)number;
    }
    return -1;
}

/* ---- Reading ---- */

FILE *wz_open_input(const char *path)
{
    bool standard = descriptor_named(path) == STDIN_FILENO;
    FILE *file = wz_adopt_descriptor(
        standard ? duplicate(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC), "rb");
    if (file) setvbuf(file, NULL, _IONBF, 0);
    return file;
}

bool wz_read_at(FILE *file, void *out, size_t *got, uint64_t offset, size_t length)
{
    for (*got = 0; *got < length;) {
        ssize_t step =
            pread(fileno(file), (char *)out + *got, length - *got, (off_t)(offset + *got));
        if (step == 0) break;
        if (step < 0 && errno != EINTR) return false;
        if (step > 0) *got += (size_t)step;
    }
    return true;
}

bool wz_tell_position(FILE *file, uint64_t *position)
{
    off_t at = ftello(file);
    *position = (uint64_t)at;
    return at >= 0;
}

bool wz_set_position(FILE *file, uint64_t position)
{
    return fseeko(file, (off_t)position, SEEK_SET) == 0;
}

/* ---- Writing ---- */

bool wz_is_stream(const char *path)
{
    wz_node node;
    return descriptor_named(path) >= 0 || (wz_node_at(&node, path) && node.type != WZ_NODE_FILE);
}

FILE *wz_open_stream(const char *path, bool wait)
{
    int named = descriptor_named(path);
    if (named >= 0) return wz_adopt_descriptor(duplicate(named), "wb");
    struct stat info;
    bool is_pipe = stat(path, &info) == 0 && S_ISFIFO(info.st_mode);
    int descriptor = open(path, O_WRONLY | O_CLOEXEC | (is_pipe && !wait ? O_NONBLOCK : 0));
    if (descriptor < 0 && is_pipe && errno == ENXIO) errno = EAGAIN;
    if (descriptor >= 0 && is_pipe) fcntl(descriptor, F_SETFL, 0); /* Writes do wait. */
    return wz_adopt_descriptor(descriptor, "wb");
}

bool wz_is_terminal(FILE *file)
{
    return isatty(fileno(file));
}

const char *wz_temporary_folder(void)
{
    const char *folder = getenv("TMPDIR");
    return folder && *folder ? folder : "/tmp";
}

FILE *wz_open_temporary(char path[WZ_PATH_SIZE])
{
    snprintf(path, WZ_PATH_SIZE, "%s/wezk-XXXXXX", wz_temporary_folder());
    return wz_adopt_descriptor(mkostemp(path, O_CLOEXEC), "w+b");
}
