/* Reads and writes access control lists. The system and its administrators are trusted, as root is
 * elsewhere: they can change any file anyway, and an elevated process makes files in their name. */
#include "support/os/windows/access.h"

#include <aclapi.h>
#include <sddl.h>
#include <stdio.h>

#include "support/os/thread.h"

static const ACCESS_MASK rights_to_change = FILE_WRITE_DATA | FILE_APPEND_DATA | FILE_DELETE_CHILD |
                                            DELETE | WRITE_DAC | WRITE_OWNER | GENERIC_WRITE |
                                            GENERIC_ALL;

static struct {
    struct once once;
    PSID sid; /* NULL if it is not known */
    SECURITY_ATTRIBUTES attributes;
} user = {.once = ONCE_INITIALIZER, .attributes.nLength = sizeof user.attributes};

static PSID find_user(void)
{
    static struct {
        TOKEN_USER token_user;
        char sid[SECURITY_MAX_SID_SIZE];
    } answer;
    HANDLE token = NULL;
    if (!OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &token)) {
        return NULL;
    }
    DWORD size = 0;
    bool found = GetTokenInformation(token, TokenUser, &answer, sizeof answer, &size);
    CloseHandle(token);
    return found ? answer.token_user.User.Sid : NULL;
}

/* Nothing is inherited from above (P). The user and the system (SY) are allowed (A) all access
 * (FA), also to the files and folders within (OICI). */
static void describe_user(void)
{
    enum { DESCRIPTION_SIZE = 256 };
    char *name = NULL;
    user.sid = find_user();
    if (user.sid && ConvertSidToStringSidA(user.sid, &name)) {
        char description[DESCRIPTION_SIZE];
        (void)snprintf(description, sizeof description, "D:P(A;OICI;FA;;;%s)(A;OICI;FA;;;SY)",
                       name);
        ConvertStringSecurityDescriptorToSecurityDescriptorA(
            description, SDDL_REVISION_1, &user.attributes.lpSecurityDescriptor, NULL);
        LocalFree(name);
    }
}

SECURITY_ATTRIBUTES *access_for_user(void)
{
    once_run(&user.once, describe_user);
    return user.attributes.lpSecurityDescriptor ? &user.attributes : NULL;
}

static bool is_trusted(PSID sid)
{
    return EqualSid(sid, user.sid) || IsWellKnownSid(sid, WinLocalSystemSid) ||
           IsWellKnownSid(sid, WinBuiltinAdministratorsSid) ||
           IsWellKnownSid(sid, WinCreatorOwnerRightsSid);
}

/* Any kind of entry but the two usual ones may allow anything. */
static bool is_harmless(ACCESS_ALLOWED_ACE *entry)
{
    if (entry->Header.AceType == ACCESS_DENIED_ACE_TYPE ||
        entry->Header.AceFlags & INHERIT_ONLY_ACE) {
        return true;
    }
    return entry->Header.AceType == ACCESS_ALLOWED_ACE_TYPE &&
           (!(entry->Mask & rights_to_change) || is_trusted(&entry->SidStart));
}

/* With no list at all, as on FAT, everyone may do anything. */
bool access_is_private(HANDLE file)
{
    PSID owner = NULL;
    ACL *list = NULL;
    PSECURITY_DESCRIPTOR descriptor = NULL;
    if (!access_for_user() ||
        GetSecurityInfo(file, SE_FILE_OBJECT,
                        OWNER_SECURITY_INFORMATION | DACL_SECURITY_INFORMATION, &owner, NULL, &list,
                        NULL, &descriptor) != ERROR_SUCCESS) {
        return false;
    }
    bool is_private = owner && list && is_trusted(owner);
    for (DWORD i = 0; is_private && i < list->AceCount; i++) {
        void *entry = NULL;
        is_private = GetAce(list, i, &entry) && is_harmless(entry);
    }
    LocalFree(descriptor);
    return is_private;
}
