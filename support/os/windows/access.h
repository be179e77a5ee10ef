/* Files and folders that only this user can write to. Thread-safe. */
#ifndef SUPPORT_OS_WINDOWS_ACCESS_H
#define SUPPORT_OS_WINDOWS_ACCESS_H

#include <stdbool.h>
#include <windows.h>

/* For making such a file or folder. NULL, for the system's defaults, if the user is not known. */
SECURITY_ATTRIBUTES *access_for_user(void);

/* Whether it is one. The handle needs READ_CONTROL. */
bool access_is_private(HANDLE file);

#endif
