#include "base/os/path.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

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

/* A byte more than a path may have, so that one which is cut short cannot be opened. */
typedef struct {
    char text[WZ_PATH_SIZE + 1];
} long_path;

static long_path folder_of(const char *path)
{
    long_path folder;
    snprintf(folder.text, sizeof folder.text, "%.*s.", (int)(wz_base_name(path) - path), path);
    return folder;
}

static bool lead_to_one_node(const char *path, const char *other)
{
    wz_node a, b;
    return wz_node_at(&a, path) && wz_node_at(&b, other) && wz_same_node(&a, &b);
}

bool wz_same_place(const char *path, const char *other)
{
    if (wz_exists(path)) return lead_to_one_node(path, other);
    long_path a = folder_of(path), b = folder_of(other);
    return strcmp(wz_base_name(path), wz_base_name(other)) == 0 && lead_to_one_node(a.text, b.text);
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
    long_path folder = folder_of(path);
    if (!wz_node_at(&node, path)) return errno == ENOENT && access(folder.text, W_OK) == 0;
    if (node.type == WZ_NODE_FILE) return access(path, W_OK) == 0;
    errno = EISDIR;
    return node.type != WZ_NODE_FOLDER;
}

bool wz_make_folder(const char *path)
{
    long_path inside;
    snprintf(inside.text, sizeof inside.text, "%s/.", path);
    return (mkdir(path, 0777) == 0 || errno == EEXIST) && access(inside.text, W_OK) == 0;
}

/* ---- Listings ---- */

static bool add_name(wz_listing *listing, size_t *capacity, const char *name)
{
    if (listing->count == *capacity) {
        *capacity = 2 * *capacity + 16;
        char **names = realloc(listing->names, *capacity * sizeof *names);
        if (!names) return false;
        listing->names = names;
    }
    char *copy = strdup(name);
    if (copy) listing->names[listing->count++] = copy;
    return copy;
}

static int by_bytes(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

bool wz_list_folder(wz_listing *listing, const char *path,
                    bool (*keep)(const char *name, const void *user), const void *user)
{
    *listing = (wz_listing){0};
    DIR *folder = opendir(path);
    if (!folder) return false;
    size_t capacity = 0;
    for (const struct dirent *entry; errno = 0, (entry = readdir(folder));) {
        const char *name = entry->d_name;
        if (strcmp(name, ".") == 0 || strcmp(name, "..") == 0 || (keep && !keep(name, user)))
            continue;
        if (!add_name(listing, &capacity, name)) break;
    }
    int error = errno;
    closedir(folder);
    if (error) wz_listing_free(listing);
    if (listing->count) qsort(listing->names, listing->count, sizeof *listing->names, by_bytes);
    errno = error;
    return !error;
}

void wz_listing_free(wz_listing *listing)
{
    for (size_t i = 0; i < listing->count; i++) free(listing->names[i]);
    free(listing->names);
    *listing = (wz_listing){0};
}
