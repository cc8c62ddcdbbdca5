#include "base/os/file.h"

#include <errno.h>
#include <inttypes.h>

#include "base/os/system.h"
#include "base/os/windows/win32.h"

/* A second handle shares the stream's position, and its FILE does not translate line ends. */
static HANDLE open_named(const char *path, DWORD rights)
{
    FILE *standard = wz_stream_named(path);
    wz_wide_path wide;
    if (!standard) return wz_widen(&wide, path) ? wz_open_handle(&wide, rights, 0) : NULL;
    HANDLE self = GetCurrentProcess(), copy;
    errno = EBADF;
    if (GetFileType(wz_handle_of(standard)) == FILE_TYPE_UNKNOWN) return NULL;
    return wz_succeeded(DuplicateHandle(self, wz_handle_of(standard), self, &copy, 0, FALSE,
                                        DUPLICATE_SAME_ACCESS))
               ? copy
               : NULL;
}

static bool is_folder(HANDLE handle)
{
    FILE_STANDARD_INFO info;
    return GetFileType(handle) == FILE_TYPE_DISK &&
           GetFileInformationByHandleEx(handle, FileStandardInfo, &info, sizeof info) &&
           info.Directory;
}

static FILE *open_existing(const char *path, DWORD rights, const char *mode)
{
    HANDLE handle = open_named(path, rights);
    if (!handle || !is_folder(handle)) return wz_adopt_handle(handle, mode);
    CloseHandle(handle);
    errno = EISDIR;
    return NULL;
}

/* ---- Reading ---- */

FILE *wz_open_input(const char *path)
{
    FILE *file = open_existing(path, GENERIC_READ, "rb");
    if (file) setvbuf(file, NULL, _IONBF, 0);
    return file;
}

/* Windows lets a pipe be asked for its position, and makes one up. */
static bool has_position(FILE *file)
{
    if (GetFileType(wz_handle_of(file)) == FILE_TYPE_DISK) return true;
    errno = ESPIPE;
    return false;
}

static bool read_from(HANDLE handle, char *out, size_t *got, uint64_t offset, size_t length)
{
    enum { MOST_PER_CALL = 1 << 30 };
    while (*got < length) {
        uint64_t at = offset + *got;
        OVERLAPPED place = {.Offset = (DWORD)at, .OffsetHigh = (DWORD)(at >> 32)};
        DWORD wanted = length - *got < MOST_PER_CALL ? (DWORD)(length - *got) : MOST_PER_CALL, step;
        if (!ReadFile(handle, out + *got, wanted, &step, &place))
            return wz_succeeded(GetLastError() == ERROR_HANDLE_EOF);
        if (step == 0) break;
        *got += step;
    }
    return true;
}

/* A read at an offset still moves the position, so that is put back. The lock costs nothing, since
 * Windows takes the reads of one handle in turn anyway. */
bool wz_read_at(FILE *file, void *out, size_t *got, uint64_t offset, size_t length)
{
    *got = 0;
    if (!has_position(file)) return false;
    HANDLE handle = wz_handle_of(file);
    LARGE_INTEGER before;
    _lock_file(file);
    bool done = wz_succeeded(SetFilePointerEx(handle, (LARGE_INTEGER){0}, &before, FILE_CURRENT));
    if (done) {
        done = read_from(handle, out, got, offset, length);
        SetFilePointerEx(handle, before, NULL, FILE_BEGIN);
    }
    _unlock_file(file);
    return done;
}

bool wz_tell_position(FILE *file, uint64_t *position)
{
    int64_t at = has_position(file) ? _ftelli64(file) : -1;
    *position = (uint64_t)at;
    return at >= 0;
}

bool wz_set_position(FILE *file, uint64_t position)
{
    return has_position(file) && _fseeki64(file, (int64_t)position, SEEK_SET) == 0;
}

/* ---- Writing ---- */

bool wz_is_stream(const char *path)
{
    wz_node node;
    return wz_stream_named(path) || (wz_node_at(&node, path) && node.type != WZ_NODE_FILE);
}

FILE *wz_open_stream(const char *path, bool wait)
{
    FILE *file;
    while (!(file = open_existing(path, GENERIC_WRITE, "wb")) && wait && errno == EAGAIN)
        wz_sleep(0.01);
    return file;
}

bool wz_is_terminal(FILE *file)
{
    DWORD mode;
    return GetConsoleMode(wz_handle_of(file), &mode);
}

const char *wz_temporary_folder(void)
{
    static _Thread_local char folder[3 * (MAX_PATH + 1)];
    wchar_t wide[MAX_PATH + 1];
    DWORD length = GetTempPathW(MAX_PATH + 1, wide);
    if (length == 0 || length > MAX_PATH) return ".";
    wide[length - 1] = L'\0'; /* It ends with a backslash. */
    return wz_narrow(folder, sizeof folder, wide) ? folder : ".";
}

FILE *wz_open_temporary(char path[WZ_PATH_SIZE])
{
    uint64_t tag = 0;
    bool is_random = wz_system_random(&tag, sizeof tag);
    snprintf(path, WZ_PATH_SIZE, "%s\\wezk-%016" PRIx64, wz_temporary_folder(), tag);
    wz_wide_path wide;
    wz_private_security security;
    if (!is_random || !wz_widen(&wide, path) || !wz_make_private(&security)) return NULL;
    return wz_adopt_handle(
        wz_create_handle(&wide, GENERIC_READ | GENERIC_WRITE, WZ_SHARE_ALL, &security.descriptor),
        "w+b");
}
