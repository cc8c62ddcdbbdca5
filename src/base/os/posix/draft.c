#include "base/os/draft.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef __APPLE__
#include <sys/acl.h>
#endif

#include "base/os/inner.h"
#include "base/os/posix/descriptor.h"
#include "base/os/system.h"

/* ---- Files with no name, which no kill can leave behind ---- */

#if defined(__linux__) && defined(O_TMPFILE)
enum { PROC_PATH_SIZE = 32 };

/* Linking through /proc is the only way to name such a file without privileges. */
static const char *proc_path(char path[PROC_PATH_SIZE], int descriptor)
{
    snprintf(path, PROC_PATH_SIZE, "/proc/self/fd/%d", descriptor);
    return path;
}

/* -1 where the file system has none. */
static int open_unnamed(const char *folder, mode_t mode)
{
    char path[PROC_PATH_SIZE];
    int descriptor = open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, mode);
    if (descriptor < 0 || access(proc_path(path, descriptor), F_OK) == 0) return descriptor;
    close(descriptor);
    return -1;
}

static bool link_unnamed(int descriptor, const char *name)
{
    char path[PROC_PATH_SIZE];
    return linkat(AT_FDCWD, proc_path(path, descriptor), AT_FDCWD, name, AT_SYMLINK_FOLLOW) == 0;
}
#else
static int open_unnamed(const char *folder, mode_t mode)
{
    (void)folder, (void)mode;
    return -1;
}

static bool link_unnamed(int descriptor, const char *name)
{
    (void)descriptor, (void)name;
    return false;
}
#endif

/* ---- Permissions ---- */

/* The bits that `access` allows a file of this group. In another group, anyone may be in either
 * class, so each gets only what both had. */
static mode_t allowed_bits(wz_access access, bool same_group)
{
    unsigned common = access.mode & access.mode >> 3 & 0007;
    return (mode_t)(S_IRWXU | (same_group ? access.mode : common << 3 | common));
}

/* The group that a new file in the folder gets. Outside Linux that is always the folder's. */
static gid_t group_in(const char *folder)
{
    struct stat info;
    if (stat(folder, &info) != 0) return getegid();
#ifdef __linux__
    if (!(info.st_mode & S_ISGID)) return getegid();
#endif
    return info.st_gid;
}

static void inherit_permissions(int descriptor, const struct stat *old, wz_access limit)
{
    bool same_group = fchown(descriptor, (uid_t)-1, old->st_gid) == 0;
    wz_access before = {.mode = old->st_mode & 0077};
    fchmod(descriptor, old->st_mode & allowed_bits(before, same_group) &
                           allowed_bits(limit, same_group && old->st_gid == limit.group));
}

/* On macOS a file takes an access list from its folder, which the permission bits do not limit. */
static void drop_access_list(int descriptor)
{
#ifdef __APPLE__
    acl_t none = acl_init(0);
    if (!none) return;
    acl_set_fd(descriptor, none);
    acl_free(none);
#else
    (void)descriptor;
#endif
}

/* ---- Drafts ---- */

static bool create(wz_draft *draft, const char *folder, mode_t mode)
{
    uint64_t tag;
    if (!wz_system_random(&tag, sizeof tag)) return false;
    wz_disposable_path(draft->name, folder, tag);
    int descriptor = open_unnamed(folder, mode);
    if (descriptor < 0) {
        descriptor = open(draft->name, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        draft->is_named = descriptor >= 0;
    }
    draft->file = wz_adopt_descriptor(descriptor, "wb");
    /* The lock tells wz_clear_dead_drafts that this one is in use. */
    if (draft->file) fcntl(fileno(draft->file), F_SETLK, &(struct flock){.l_type = F_WRLCK});
    return draft->file;
}

bool wz_draft_open(wz_draft *draft, const char *path, wz_access limit)
{
    *draft = (wz_draft){0};
    struct stat old;
    bool replaces = stat(path, &old) == 0;
    if (replaces ? !realpath(path, draft->target) || access(path, W_OK) != 0 : errno != ENOENT)
        return false;
    if (!replaces) snprintf(draft->target, sizeof draft->target, "%s", path);

    /* The target's own folder, since a rename cannot cross file systems. */
    char folder[WZ_PATH_SIZE];
    snprintf(folder, sizeof folder, "%.*s.", (int)(wz_base_name(draft->target) - draft->target),
             draft->target);
    mode_t mode = replaces ? 0600 : 0666 & allowed_bits(limit, group_in(folder) == limit.group);
    if (!create(draft, folder, mode)) return false;
    if (limit.mode == 0) drop_access_list(fileno(draft->file));
    if (replaces) inherit_permissions(fileno(draft->file), &old, limit);
    return true;
}

bool wz_draft_sync(wz_draft *draft)
{
    return fflush(draft->file) == 0 && fsync(fileno(draft->file)) == 0;
}

bool wz_draft_publish(wz_draft *draft)
{
    if (!draft->is_named) {
        /* A link cannot replace a file, so that takes a name for a moment, and a rename. */
        if (link_unnamed(fileno(draft->file), draft->target)) return true;
        if (!link_unnamed(fileno(draft->file), draft->name)) return false;
    }
    draft->is_named = rename(draft->name, draft->target) != 0;
    return !draft->is_named;
}

void wz_draft_close(wz_draft *draft)
{
    if (draft->file) fclose(draft->file);
    if (draft->is_named) unlink(draft->name);
    draft->file = NULL;
    draft->is_named = false;
}

void wz_remove_if_dead(const char *path)
{
    int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0) return;
    struct flock lock = {.l_type = F_RDLCK};
    if (fcntl(descriptor, F_GETLK, &lock) == 0 && lock.l_type == F_UNLCK) unlink(path);
    close(descriptor);
}
