#include "base/os/path.h"

#include <dirent.h>
#include <errno.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/os/inner.h"

#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

static int64_t nanoseconds(struct timespec time)
{
    /* Unsigned, since a file may claim any date. */
    return (int64_t)((uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec);
}

static bool describe(wz_node *node, const struct stat *info)
{
    *node = (wz_node){
        .type = S_ISREG(info->st_mode)   ? WZ_NODE_FILE
                : S_ISDIR(info->st_mode) ? WZ_NODE_FOLDER
                : S_ISLNK(info->st_mode) ? WZ_NODE_LINK
                                         : WZ_NODE_STREAM,
        .volume = info->st_dev,
        .number = info->st_ino,
        .size = (uint64_t)info->st_size,
        .modified = nanoseconds(info->st_mtim),
        .changed = nanoseconds(info->st_ctim),
        .access = {.mode = info->st_mode & 0077, .group = info->st_gid},
    };
    return true;
}

bool wz_node_at(wz_node *node, const char *path)
{
    struct stat info;
    return stat(path, &info) == 0 && describe(node, &info);
}

bool wz_node_at_link(wz_node *node, const char *path)
{
    struct stat info;
    return lstat(path, &info) == 0 && describe(node, &info);
}

bool wz_node_of(wz_node *node, FILE *file)
{
    struct stat info;
    return fstat(fileno(file), &info) == 0 && describe(node, &info);
}

const char *wz_base_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

/* Most of macOS's volumes ignore case. */
bool wz_same_name(const char *folder, const char *name, const char *other)
{
#ifdef _PC_CASE_SENSITIVE
    if (pathconf(folder, _PC_CASE_SENSITIVE) == 0) return strcasecmp(name, other) == 0;
#else
    (void)folder;
#endif
    return strcmp(name, other) == 0;
}

bool wz_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

bool wz_may_read(const char *path)
{
    return access(path, R_OK) == 0;
}

bool wz_may_write(const char *path)
{
    wz_node node;
    wz_long_path folder = wz_folder_of(path);
    if (!wz_node_at(&node, path)) return errno == ENOENT && access(folder.text, W_OK) == 0;
    if (node.type == WZ_NODE_FILE) return access(path, W_OK) == 0;
    errno = EISDIR;
    return node.type != WZ_NODE_FOLDER;
}

bool wz_make_folder(const char *path)
{
    wz_long_path inside;
    snprintf(inside.text, sizeof inside.text, "%s/.", path);
    return (mkdir(path, 0777) == 0 || errno == EEXIST) && access(inside.text, W_OK) == 0;
}

bool wz_remove(const char *path)
{
    return remove(path) == 0;
}

bool wz_visit_folder(const char *path, bool (*visit)(void *user, const char *name), void *user)
{
    DIR *folder = opendir(path);
    if (!folder) return false;
    for (const struct dirent *entry; errno = 0, (entry = readdir(folder));)
        if (!visit(user, entry->d_name)) break;
    int error = errno;
    closedir(folder);
    errno = error;
    return !error;
}
