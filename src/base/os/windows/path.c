#include "base/os/path.h"

#include <errno.h>
#include <string.h>
#include <wchar.h>

#include "base/os/inner.h"
#include "base/os/windows/win32.h"

/* Windows counts tenths of a microsecond from 1601. Unsigned, since a file may claim any date. */
static int64_t nanoseconds(LARGE_INTEGER time)
{
    const uint64_t start_of_1970 = 116444736000000000;
    return (int64_t)(((uint64_t)time.QuadPart - start_of_1970) * 100);
}

/* Streams have no identity of their own, so they are told apart by a handle or a name. */
static bool describe_stream(wz_node *node, uint64_t number)
{
    *node = (wz_node){.type = WZ_NODE_STREAM, .volume = UINT64_MAX, .number = number};
    return true;
}

static uint64_t hash_name(const wchar_t *name)
{
    uint64_t hash = 0;
    for (; *name; name++) hash = (hash + towupper(*name)) * 0x9e3779b97f4a7c15;
    return hash;
}

/* Other reparse points, such as OneDrive's files, stand for themselves. */
static bool is_link(HANDLE handle, DWORD attributes)
{
    FILE_ATTRIBUTE_TAG_INFO info;
    return attributes & FILE_ATTRIBUTE_REPARSE_POINT &&
           GetFileInformationByHandleEx(handle, FileAttributeTagInfo, &info, sizeof info) &&
           IsReparseTagNameSurrogate(info.ReparseTag);
}

static bool describe(wz_node *node, HANDLE handle)
{
    DWORD type = GetFileType(handle);
    if (type == FILE_TYPE_CHAR || type == FILE_TYPE_PIPE)
        return describe_stream(node, (uintptr_t)handle);
    BY_HANDLE_FILE_INFORMATION info;
    FILE_BASIC_INFO times;
    if (!wz_succeeded(GetFileInformationByHandle(handle, &info)) ||
        !wz_succeeded(GetFileInformationByHandleEx(handle, FileBasicInfo, &times, sizeof times)))
        return false;
    *node = (wz_node){
        .type = is_link(handle, info.dwFileAttributes)             ? WZ_NODE_LINK
                : info.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? WZ_NODE_FOLDER
                                                                   : WZ_NODE_FILE,
        .volume = info.dwVolumeSerialNumber,
        .number = (uint64_t)info.nFileIndexHigh << 32 | info.nFileIndexLow,
        .size = (uint64_t)info.nFileSizeHigh << 32 | info.nFileSizeLow,
        .modified = nanoseconds(times.LastWriteTime),
        .changed = nanoseconds(times.ChangeTime),
        .access = wz_access_at_handle(handle),
    };
    /* A copy has its original's time of change, and only its time of creation is new. */
    if (times.CreationTime.QuadPart > times.ChangeTime.QuadPart)
        node->changed = nanoseconds(times.CreationTime);
    return true;
}

bool wz_node_of(wz_node *node, FILE *file)
{
    return describe(node, wz_handle_of(file));
}

static bool look_up(wz_node *node, const char *path, DWORD flags)
{
    if (wz_stream_named(path)) return wz_node_of(node, wz_stream_named(path));
    wz_wide_path wide;
    if (!wz_widen(&wide, path)) return false;
    /* Opening a named pipe would use up the connection that its other end is waiting for. */
    if (wz_is_device(&wide)) return describe_stream(node, hash_name(wide.text));
    HANDLE handle = wz_open_handle(&wide, FILE_READ_ATTRIBUTES | READ_CONTROL, flags);
    if (!handle) return false;
    bool described = describe(node, handle);
    wz_close_handle(handle);
    return described;
}

bool wz_node_at(wz_node *node, const char *path)
{
    return look_up(node, path, 0);
}

bool wz_node_at_link(wz_node *node, const char *path)
{
    return look_up(node, path, FILE_FLAG_OPEN_REPARSE_POINT);
}

const char *wz_base_name(const char *path)
{
    const char *name = path[0] && path[1] == ':' ? path + 2 : path;
    for (const char *c = name; *c; c++)
        if (*c == '/' || *c == '\\') name = c + 1;
    return name;
}

bool wz_same_name(const char *folder, const char *name, const char *other)
{
    (void)folder;
    wz_wide_path a, b;
    return wz_widen(&a, name) && wz_widen(&b, other) &&
           CompareStringOrdinal(a.text, -1, b.text, -1, TRUE) == CSTR_EQUAL;
}

/* Only opening a file tells whether its permissions, and whoever else has it open, allow this. */
static bool has_rights(const char *path, DWORD rights)
{
    wz_wide_path wide;
    if (wz_stream_named(path)) return true;
    if (!wz_widen(&wide, path)) return false;
    if (wz_is_device(&wide)) return true;
    HANDLE handle = wz_open_handle(&wide, rights, 0);
    if (handle) wz_close_handle(handle);
    return handle;
}

bool wz_exists(const char *path)
{
    return has_rights(path, FILE_READ_ATTRIBUTES);
}

bool wz_may_read(const char *path)
{
    return has_rights(path, FILE_READ_DATA);
}

static bool is_folder(const char *path)
{
    wz_node node;
    if (!wz_node_at(&node, path)) return false;
    errno = ENOTDIR;
    return node.type == WZ_NODE_FOLDER;
}

static bool may_add_files(const char *folder)
{
    return is_folder(folder) && has_rights(folder, FILE_ADD_FILE);
}

bool wz_may_write(const char *path)
{
    wz_node node;
    wz_long_path folder = wz_folder_of(path);
    if (!wz_node_at(&node, path)) return errno == ENOENT && may_add_files(folder.text);
    if (node.type == WZ_NODE_FILE) return has_rights(path, FILE_WRITE_DATA);
    errno = EISDIR;
    return node.type != WZ_NODE_FOLDER;
}

bool wz_make_folder(const char *path)
{
    wz_wide_path wide;
    if (!wz_widen(&wide, path)) return false;
    bool made = wz_exists(path) || wz_succeeded(CreateDirectoryW(wide.text, NULL));
    return (made || errno == EEXIST) && may_add_files(path);
}

bool wz_remove(const char *path)
{
    wz_wide_path wide;
    return wz_widen(&wide, path) &&
           wz_succeeded(is_folder(path) ? RemoveDirectoryW(wide.text) : DeleteFileW(wide.text));
}

bool wz_visit_folder(const char *path, bool (*visit)(void *user, const char *name), void *user)
{
    wz_long_path everything;
    wz_wide_path pattern;
    snprintf(everything.text, sizeof everything.text, "%s/*", path);
    if (!is_folder(path) || !wz_widen(&pattern, everything.text)) return false;
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(pattern.text, &entry);
    /* The top folder of a drive has no . or .., so it may have no names at all. */
    if (search == INVALID_HANDLE_VALUE) return wz_succeeded(GetLastError() == ERROR_FILE_NOT_FOUND);
    bool going;
    do {
        char name[3 * MAX_PATH];
        going = wz_narrow(name, sizeof name, entry.cFileName) && visit(user, name);
    } while (going && FindNextFileW(search, &entry));
    bool whole = going && wz_succeeded(GetLastError() == ERROR_NO_MORE_FILES);
    FindClose(search);
    return whole;
}
