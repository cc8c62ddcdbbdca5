/* What the code for Windows shares. */
#ifndef WZ_BASE_OS_WINDOWS_WIN32_H
#define WZ_BASE_OS_WINDOWS_WIN32_H

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include "base/os/path.h"

/* Files are opened with this, so that others may read, change and rename them, as under POSIX. */
#define WZ_SHARE_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)

/* Set errno to match an error of Windows. */
void wz_set_errno(DWORD error);

/* Whether a call of Windows succeeded. If not, errno is set. */
static inline bool wz_succeeded(BOOL result)
{
    if (!result) wz_set_errno(GetLastError());
    return result;
}

/* Keeps errno. */
void wz_close_handle(HANDLE handle);

/* ---- Names ---- */

/* An absolute path in UTF-16, in a form that Windows takes past its usual limit of 260. */
typedef struct {
    wchar_t text[WZ_PATH_SIZE];
} wz_wide_path;

bool wz_widen(wz_wide_path *wide, const char *path);
bool wz_narrow(char *out, size_t capacity, const wchar_t *text);

/* Whether it names a device, such as NUL, or a named pipe. */
bool wz_is_device(const wz_wide_path *path);

/* The standard stream that a path such as /dev/stdout stands for, or NULL. */
FILE *wz_stream_named(const char *path);

/* ---- Handles ---- */

/* Open a file, folder or device that exists. NULL on failure. */
HANDLE wz_open_handle(const wz_wide_path *path, DWORD rights, DWORD flags);

/* The same for a new file. NULL `security` takes the folder's. */
HANDLE wz_create_handle(const wz_wide_path *path, DWORD rights, DWORD sharing, void *security);

/* A FILE for a handle or NULL, which it takes over. */
FILE *wz_adopt_handle(HANDLE handle, const char *mode);

HANDLE wz_handle_of(FILE *file);

/* ---- Who may use a file ---- */

/* A security descriptor that admits this user alone. It points into itself. */
typedef struct {
    SECURITY_DESCRIPTOR descriptor;
    union {
        ACL header;
        BYTE bytes[sizeof(ACL) + 2 * (sizeof(ACCESS_ALLOWED_ACE) + SECURITY_MAX_SID_SIZE)];
    } list;
} wz_private_security;

bool wz_make_private(wz_private_security *security);

/* These take a handle with the right READ_CONTROL. If they cannot tell, the file is private, and
 * not ours. */
wz_access wz_access_at_handle(HANDLE handle);
bool wz_is_ours(HANDLE handle);

/* ---- Ending ---- */

/* Like wz_postpone_exit, for a step that may lie inside a postponement and so must not wait. */
void wz_begin_step(void);
void wz_end_step(void);

#endif
