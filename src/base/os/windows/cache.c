#include "base/os/cache.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/os/draft.h"
#include "base/os/windows/win32.h"

/* False if there is no cache. */
static bool find_file(char path[WZ_PATH_SIZE], const char *name)
{
    const wchar_t *given = _wgetenv(L"WEZK_CACHE_DIR");
    const wchar_t *wide = given ? given : _wgetenv(L"LOCALAPPDATA");
    char folder[WZ_PATH_SIZE];
    return wide && *wide && wz_narrow(folder, sizeof folder, wide) &&
           snprintf(path, WZ_PATH_SIZE, "%s\\%s%s", folder, given ? "" : "wezk\\", name) <
               WZ_PATH_SIZE;
}

/* NULL unless it is a regular file of ours, with errno ENOENT only if nothing has that name. */
static HANDLE open_ours(const char *path)
{
    wz_node node;
    wz_wide_path wide;
    if (!wz_node_at_link(&node, path) || !wz_widen(&wide, path)) return NULL;
    HANDLE handle = node.type == WZ_NODE_FILE
                        ? wz_open_handle(&wide, GENERIC_READ, FILE_FLAG_OPEN_REPARSE_POINT)
                        : NULL;
    if (handle && wz_is_ours(handle)) return handle;
    if (handle) CloseHandle(handle);
    errno = EACCES;
    return NULL;
}

size_t wz_cache_read(void *out, size_t capacity, const char *name)
{
    char path[WZ_PATH_SIZE];
    HANDLE handle = find_file(path, name) ? open_ours(path) : NULL;
    if (!handle) return 0;
    DWORD length;
    bool done = ReadFile(handle, out, (DWORD)capacity, &length, NULL);
    CloseHandle(handle);
    return done ? length : 0;
}

/* Make the folders that lead to a file. */
static void make_folders(char *path)
{
    for (char *slash = strpbrk(path + 1, "/\\"); slash; slash = strpbrk(slash + 1, "/\\")) {
        char kind = *slash;
        *slash = '\0';
        wz_make_folder(path);
        *slash = kind;
    }
}

void wz_cache_write(const char *name, const void *data, size_t length)
{
    char path[WZ_PATH_SIZE];
    if (!find_file(path, name)) return;
    HANDLE old = open_ours(path);
    if (old)
        CloseHandle(old);
    else if (errno == ENOENT)
        make_folders(path);
    else
        return;
    /* It is not worth waiting for the disk: a file that a crash cuts short is a damaged one. */
    wz_draft draft;
    if (wz_draft_open(&draft, path, WZ_ACCESS_PRIVATE) &&
        fwrite(data, 1, length, draft.file) == length && fflush(draft.file) == 0)
        wz_draft_publish(&draft);
    wz_draft_close(&draft);
}
