/* A draft is marked for deletion until it is published, so that no kill can leave it behind. */
#include "base/os/draft.h"

#include <errno.h>
#include <wchar.h>

#include "base/os/inner.h"
#include "base/os/system.h"
#include "base/os/windows/win32.h"

#include <aclapi.h>

static bool mark_for_deletion(HANDLE handle, bool marked)
{
    FILE_DISPOSITION_INFO info = {.DeleteFile = marked};
    return wz_succeeded(
        SetFileInformationByHandle(handle, FileDispositionInfo, &info, sizeof info));
}

/* Nobody else may delete it, which tells wz_remove_if_dead that it is in use. */
static bool create(wz_draft *draft, void *security)
{
    uint64_t tag;
    wz_wide_path name;
    if (!wz_system_random(&tag, sizeof tag)) return false;
    /* The target's own folder, since a rename cannot cross volumes. */
    wz_long_path folder = wz_folder_of(draft->target);
    wz_disposable_path(draft->name, folder.text, tag);
    if (!wz_widen(&name, draft->name)) return false;
    HANDLE handle =
        wz_create_handle(&name, GENERIC_READ | GENERIC_WRITE | DELETE, FILE_SHARE_READ, security);
    draft->is_named = handle && !mark_for_deletion(handle, true);
    draft->file = wz_adopt_handle(handle, "wb");
    return draft->file;
}

/* Set the target to where a file really is, past any links, and read its permissions. */
static bool examine(wz_draft *draft, PSECURITY_DESCRIPTOR *security, HANDLE old)
{
    wz_wide_path real;
    DWORD length = GetFinalPathNameByHandleW(old, real.text, WZ_PATH_SIZE, 0);
    /* Some volumes, such as RAM disks, cannot tell. They have no links either. */
    if (length > 0 && length < WZ_PATH_SIZE &&
        !wz_narrow(draft->target, sizeof draft->target, real.text))
        return false;
    DWORD error = GetSecurityInfo(old, SE_FILE_OBJECT, DACL_SECURITY_INFORMATION, NULL, NULL, NULL,
                                  NULL, security);
    wz_set_errno(error);
    return error == ERROR_SUCCESS;
}

bool wz_draft_open(wz_draft *draft, const char *path, wz_access limit)
{
    *draft = (wz_draft){0};
    wz_wide_path wide;
    wz_private_security private;
    if (!wz_widen(&wide, path) || !wz_narrow(draft->target, sizeof draft->target, wide.text) ||
        !wz_make_private(&private))
        return false;
    HANDLE old = wz_open_handle(&wide, FILE_WRITE_DATA | READ_CONTROL, 0);
    if (!old && errno != ENOENT) return false;

    PSECURITY_DESCRIPTOR inherited = NULL;
    bool made = (!old || examine(draft, &inherited, old)) &&
                create(draft, limit.mode == 0 ? &private.descriptor : inherited);
    if (old) wz_close_handle(old);
    LocalFree(inherited);
    return made;
}

bool wz_draft_sync(wz_draft *draft)
{
    return fflush(draft->file) == 0 && wz_succeeded(FlushFileBuffers(wz_handle_of(draft->file)));
}

/* FILE_RENAME_INFO with room for its name, and with the flags that older headers lack. */
typedef struct {
    DWORD flags;
    HANDLE folder;
    DWORD name_bytes;
    wz_wide_path name;
} renaming;

enum { REPLACE = 1, EVEN_IF_OPEN = 2, RENAME_WITH_FLAGS = 22 /* FileRenameInfoEx */ };

bool wz_draft_publish(wz_draft *draft)
{
    HANDLE handle = wz_handle_of(draft->file);
    renaming to = {.flags = REPLACE | EVEN_IF_OPEN};
    if (!wz_widen(&to.name, draft->target)) return false;
    to.name_bytes = (DWORD)(wcslen(to.name.text) * sizeof(wchar_t));
    if (!draft->is_named && !mark_for_deletion(handle, false)) return false;
    /* Only NTFS can replace a file that somebody is reading, so other volumes refuse the flags. */
    bool renamed = SetFileInformationByHandle(handle, (FILE_INFO_BY_HANDLE_CLASS)RENAME_WITH_FLAGS,
                                              &to, sizeof to);
    to.flags = REPLACE;
    draft->is_named = !renamed && !wz_succeeded(SetFileInformationByHandle(handle, FileRenameInfo,
                                                                           &to, sizeof to));
    return !draft->is_named;
}

void wz_draft_close(wz_draft *draft)
{
    if (draft->file) fclose(draft->file);
    if (draft->is_named) wz_remove(draft->name);
    draft->file = NULL;
    draft->is_named = false;
}

void wz_remove_if_dead(const char *path)
{
    wz_wide_path wide;
    if (wz_widen(&wide, path)) DeleteFileW(wide.text);
}
