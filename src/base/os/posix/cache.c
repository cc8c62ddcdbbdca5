#include "base/os/cache.h"

#ifdef __wasm__

size_t wz_cache_read(void *out, size_t capacity, const char *name)
{
    (void)out, (void)capacity, (void)name;
    return 0;
}

void wz_cache_write(const char *name, const void *data, size_t length)
{
    (void)name, (void)data, (void)length;
}

#else

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/os/draft.h"

#ifdef __APPLE__
#define CACHES_IN_HOME "Library/Caches/"
#else
#define CACHES_IN_HOME ".cache/"
#endif

static bool join(char path[WZ_PATH_SIZE], const char *folder, const char *middle, const char *name)
{
    return snprintf(path, WZ_PATH_SIZE, "%s/%s%s", folder, middle, name) < WZ_PATH_SIZE;
}

/* False if there is no cache. The XDG specification says to ignore a relative path. */
static bool find_file(char path[WZ_PATH_SIZE], const char *name)
{
    const char *given = getenv("WEZK_CACHE_DIR"), *caches = getenv("XDG_CACHE_HOME");
    const char *home = getenv("HOME");
    if (given) return *given && join(path, given, "", name);
    if (caches && *caches == '/') return join(path, caches, "wezk/", name);
    return home && *home == '/' && join(path, home, CACHES_IN_HOME "wezk/", name);
}

static bool is_our_file(const struct stat *info)
{
    return S_ISREG(info->st_mode) && info->st_uid == geteuid();
}

size_t wz_cache_read(void *out, size_t capacity, const char *name)
{
    char path[WZ_PATH_SIZE];
    if (!find_file(path, name)) return 0;
    /* Opening a named pipe would otherwise wait for a writer. */
    int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_NOFOLLOW | O_CLOEXEC);
    if (descriptor < 0) return 0;
    struct stat info;
    bool ours = fstat(descriptor, &info) == 0 && is_our_file(&info);
    ssize_t length = ours ? read(descriptor, out, capacity) : 0;
    close(descriptor);
    return length > 0 ? (size_t)length : 0;
}

/* Make the folders that lead to a file. None is made in a folder that belongs to another user and
 * is not open to all, or a run under sudo would leave one of root's in the user's home. */
static void make_folders(char *path)
{
    bool welcome = true;
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        struct stat info;
        *slash = '\0';
        if (stat(path, &info) == 0)
            welcome = info.st_uid == geteuid() || info.st_mode & S_IWOTH;
        else if (welcome)
            mkdir(path, 0700);
        *slash = '/';
    }
}

/* Writing past `ulimit -f` raises a signal that would end the caller's process. */
static bool may_have_length(size_t length)
{
    struct rlimit limit;
    return getrlimit(RLIMIT_FSIZE, &limit) == 0 && limit.rlim_cur >= length;
}

void wz_cache_write(const char *name, const void *data, size_t length)
{
    char path[WZ_PATH_SIZE];
    struct stat old;
    if (!find_file(path, name) || !may_have_length(length)) return;
    if (lstat(path, &old) == 0 && !is_our_file(&old)) return;
    make_folders(path);
    /* It is not worth waiting for the disk: a file that a crash cuts short is a damaged one. */
    wz_draft draft;
    if (wz_draft_open(&draft, path, WZ_ACCESS_PRIVATE) &&
        fwrite(data, 1, length, draft.file) == length && fflush(draft.file) == 0)
        wz_draft_publish(&draft);
    wz_draft_close(&draft);
}

#endif
