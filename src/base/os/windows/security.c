/* Who may use a file. */
#include "base/os/windows/win32.h"

#include <aclapi.h>

typedef union {
    PSID id; /* the first member of both TOKEN_USER and TOKEN_OWNER */
    BYTE bytes[sizeof(TOKEN_USER) + SECURITY_MAX_SID_SIZE];
} identity;

/* TokenUser is the user. TokenOwner owns new files, and for an administrator may be the group. */
static bool identify(identity *who, TOKEN_INFORMATION_CLASS role)
{
    HANDLE token;
    DWORD length;
    if (!wz_succeeded(OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &token))) return false;
    bool known = wz_succeeded(GetTokenInformation(token, role, who, sizeof *who, &length));
    wz_close_handle(token);
    return known;
}

bool wz_make_private(wz_private_security *security)
{
    identity user;
    /* This stands for the file's owner, since a file server may know the user by another name. */
    SID owner = {.Revision = SID_REVISION,
                 .SubAuthorityCount = 1,
                 .IdentifierAuthority = {SECURITY_CREATOR_SID_AUTHORITY},
                 .SubAuthority = {SECURITY_CREATOR_OWNER_RIGHTS_RID}};
    ACL *list = &security->list.header;
    SECURITY_DESCRIPTOR *descriptor = &security->descriptor;
    /* A protected list takes no entries from the folder. */
    return identify(&user, TokenUser) &&
           wz_succeeded(
               InitializeAcl(list, sizeof security->list, ACL_REVISION) &&
               AddAccessAllowedAce(list, ACL_REVISION, FILE_ALL_ACCESS, user.id) &&
               AddAccessAllowedAce(list, ACL_REVISION, FILE_ALL_ACCESS, &owner) &&
               InitializeSecurityDescriptor(descriptor, SECURITY_DESCRIPTOR_REVISION) &&
               SetSecurityDescriptorDacl(descriptor, TRUE, list, FALSE) &&
               SetSecurityDescriptorControl(descriptor, SE_DACL_PROTECTED, SE_DACL_PROTECTED));
}

static bool is_every_user(PSID id)
{
    return IsWellKnownSid(id, WinWorldSid) || IsWellKnownSid(id, WinAuthenticatedUserSid) ||
           IsWellKnownSid(id, WinBuiltinUsersSid);
}

static bool every_user_may_read(ACL *list)
{
    if (!list) return true; /* as on a volume that keeps no permissions */
    bool granted = false;
    void *next;
    for (DWORD i = 0; GetAce(list, i, &next); i++) {
        ACCESS_ALLOWED_ACE *entry = next;
        if (!(entry->Mask & FILE_READ_DATA)) continue;
        if (entry->Header.AceType != ACCESS_ALLOWED_ACE_TYPE) return false;
        granted = granted || is_every_user(&entry->SidStart);
    }
    return granted;
}

wz_access wz_access_at_handle(HANDLE handle)
{
    ACL *list;
    PSECURITY_DESCRIPTOR descriptor;
    if (GetSecurityInfo(handle, SE_FILE_OBJECT, DACL_SECURITY_INFORMATION, NULL, NULL, &list, NULL,
                        &descriptor) != ERROR_SUCCESS)
        return WZ_ACCESS_PRIVATE;
    wz_access access = every_user_may_read(list) ? WZ_ACCESS_USUAL : WZ_ACCESS_PRIVATE;
    LocalFree(descriptor);
    return access;
}

static bool has_role(PSID id, TOKEN_INFORMATION_CLASS role)
{
    identity who;
    return identify(&who, role) && EqualSid(id, who.id);
}

bool wz_is_ours(HANDLE handle)
{
    PSID owner;
    PSECURITY_DESCRIPTOR descriptor;
    if (GetSecurityInfo(handle, SE_FILE_OBJECT, OWNER_SECURITY_INFORMATION, &owner, NULL, NULL,
                        NULL, &descriptor) != ERROR_SUCCESS)
        return false;
    bool ours = owner && (has_role(owner, TokenUser) || has_role(owner, TokenOwner));
    LocalFree(descriptor);
    return ours;
}
