/* Errors, names and handles. */
#include "base/os/windows/win32.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <string.h>
#include <wchar.h>

static int errno_for(DWORD error)
{
    switch (error) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME: return ENOENT;
    case ERROR_ACCESS_DENIED: return EACCES;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION: return EBUSY;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS: return EEXIST;
    case ERROR_DIRECTORY: return ENOTDIR;
    case ERROR_DIR_NOT_EMPTY: return ENOTEMPTY;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL: return ENOSPC;
    case ERROR_WRITE_PROTECT: return EROFS;
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY: return ENOMEM;
    case ERROR_TOO_MANY_OPEN_FILES: return EMFILE;
    case ERROR_FILENAME_EXCED_RANGE:
    case ERROR_INSUFFICIENT_BUFFER: return ENAMETOOLONG;
    case ERROR_NO_UNICODE_TRANSLATION: return EILSEQ;
    case ERROR_INVALID_NAME:
    case ERROR_BAD_PATHNAME:
    case ERROR_INVALID_PARAMETER: return EINVAL;
    case ERROR_INVALID_HANDLE: return EBADF;
    case ERROR_PIPE_BUSY: return EAGAIN;
    default: return EIO;
    }
}

void wz_set_errno(DWORD error)
{
    errno = errno_for(error);
}

void wz_close_handle(HANDLE handle)
{
    int error = errno;
    CloseHandle(handle);
    errno = error;
}

/* ---- Names ---- */

static bool starts_with(const wchar_t *text, const wchar_t *start)
{
    return wcsncmp(text, start, wcslen(start)) == 0;
}

/* With the prefix \\?\ a path may be long, but is taken literally. So it is first made absolute,
 * which also resolves its dots and forward slashes, and turns NUL into \\.\NUL. */
bool wz_widen(wz_wide_path *wide, const char *path)
{
    static const wchar_t local[] = L"\\\\?\\", remote[] = L"\\\\?\\UNC";
    enum { ROOM = WZ_PATH_SIZE - sizeof remote / sizeof *remote };
    wchar_t given[ROOM], full[ROOM];
    errno = ENOENT;
    if (!*path ||
        !wz_succeeded(MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, given, ROOM)))
        return false;
    DWORD length = GetFullPathNameW(given, ROOM, full, NULL);
    if (length >= ROOM) SetLastError(ERROR_FILENAME_EXCED_RANGE);
    if (!wz_succeeded(length > 0 && length < ROOM)) return false;

    bool prefixed = starts_with(full, local) || starts_with(full, L"\\\\.\\");
    bool is_share = !prefixed && starts_with(full, L"\\\\");
    const wchar_t *prefix = prefixed ? L"" : is_share ? remote : local;
    wmemcpy(wide->text, prefix, wcslen(prefix));
    wmemcpy(wide->text + wcslen(prefix), full + is_share, length + 1 - is_share);
    return true;
}

bool wz_narrow(char *out, size_t capacity, const wchar_t *text)
{
    return wz_succeeded(WideCharToMultiByte(CP_UTF8, 0, text, -1, out, (int)capacity, NULL, NULL));
}

/* A name such as \\.\C:\key is an ordinary file's. */
bool wz_is_device(const wz_wide_path *path)
{
    return starts_with(path->text, L"\\\\.\\") && !wcsstr(path->text, L":\\");
}

FILE *wz_stream_named(const char *path)
{
    if (strcmp(path, WZ_STANDARD_INPUT) == 0) return stdin;
    if (strcmp(path, WZ_STANDARD_OUTPUT) == 0) return stdout;
    return strcmp(path, "/dev/stderr") == 0 ? stderr : NULL;
}

/* ---- Handles ---- */

static HANDLE checked(HANDLE handle)
{
    return wz_succeeded(handle != INVALID_HANDLE_VALUE) ? handle : NULL;
}

HANDLE wz_open_handle(const wz_wide_path *path, DWORD rights, DWORD flags)
{
    return checked(CreateFileW(path->text, rights, WZ_SHARE_ALL, NULL, OPEN_EXISTING,
                               flags | FILE_FLAG_BACKUP_SEMANTICS, NULL));
}

HANDLE wz_create_handle(const wz_wide_path *path, DWORD rights, DWORD sharing, void *security)
{
    SECURITY_ATTRIBUTES attributes = {.nLength = sizeof attributes,
                                      .lpSecurityDescriptor = security};
    return checked(CreateFileW(path->text, rights, sharing, &attributes, CREATE_NEW,
                               FILE_ATTRIBUTE_NORMAL, NULL));
}

FILE *wz_adopt_handle(HANDLE handle, const char *mode)
{
    if (!handle) return NULL;
    int descriptor = _open_osfhandle((intptr_t)handle, _O_BINARY | _O_NOINHERIT);
    FILE *file = descriptor < 0 ? NULL : _fdopen(descriptor, mode);
    if (descriptor < 0)
        wz_close_handle(handle);
    else if (!file)
        _close(descriptor);
    return file;
}

HANDLE wz_handle_of(FILE *file)
{
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the C library keeps handles as integers. */
    return (HANDLE)_get_osfhandle(_fileno(file));
}
