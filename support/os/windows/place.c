/* Permissions and quotas each have a say, so this tries it out on a file. Windows has neither
 * noexec mounts nor a limit on the size of a process's files. */
#include "support/os/place.h"

#include <stdio.h>
#include <wchar.h>

#include "support/os/windows/wide.h"

static void go_up_to_existing(wchar_t *folder)
{
    wchar_t *slash = wcsrchr(folder, L'\\');
    for (; slash && GetFileAttributesW(folder) == INVALID_FILE_ATTRIBUTES;
         slash = wcsrchr(folder, L'\\')) {
        *slash = L'\0';
    }
}

const char *place_check(const char *folder, uint64_t bytes)
{
    wchar_t nearest[WIDE_SIZE];
    if (!wide_from_path(folder, nearest)) {
        return wide_last_error();
    }
    go_up_to_existing(nearest);
    wchar_t path[WIDE_SIZE + MAX_PATH];
    (void)swprintf(path, ARRAYSIZE(path), L"%ls\\.bc2cl-%lu", nearest, GetCurrentThreadId());
    HANDLE file =
        CreateFileW(path, GENERIC_WRITE, 0, NULL, CREATE_NEW, FILE_FLAG_DELETE_ON_CLOSE, NULL);
    if (file == INVALID_HANDLE_VALUE) {
        return wide_last_error();
    }
    CloseHandle(file);
    ULARGE_INTEGER room;
    bool is_full = GetDiskFreeSpaceExW(nearest, &room, NULL, NULL) && room.QuadPart < bytes;
    return is_full ? "the disk is full, or nearly so" : NULL;
}

bool place_allows_file(uint64_t bytes)
{
    (void)bytes;
    return true;
}
