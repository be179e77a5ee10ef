/* Files by their names in UTF-16. */
#include "support/os/file.h"

#include <errno.h>
#include <string.h>
#include <wchar.h>

#include "support/os/windows/wide.h"
#include "support/text.h"

#include <shlwapi.h>

/* Asks for no access, so it succeeds whoever else has the file open. */
static HANDLE open_to_examine(const char *path)
{
    wchar_t wide[WIDE_SIZE];
    return wide_from_path(path, wide)
               ? CreateFileW(wide, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                             OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL)
               : INVALID_HANDLE_VALUE;
}

const char *file_examine(const char *path, struct file_status *status)
{
    HANDLE file = open_to_examine(path);
    if (file == INVALID_HANDLE_VALUE) {
        return wide_last_error();
    }
    *status = (struct file_status){.kind = KIND_OTHER};
    BY_HANDLE_FILE_INFORMATION found;
    if (GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, &found)) {
        *status = (struct file_status){
            .kind = found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? KIND_FOLDER : KIND_REGULAR,
            .size = (uint64_t)found.nFileSizeHigh << 32 | found.nFileSizeLow,
            .volume = found.dwVolumeSerialNumber,
            .number = (uint64_t)found.nFileIndexHigh << 32 | found.nFileIndexLow,
        };
    }
    CloseHandle(file);
    return NULL;
}

const char *file_list_folder(struct arena *arena, const char *path, string_list *names)
{
    wchar_t pattern[WIDE_SIZE];
    WIN32_FIND_DATAW entry;
    HANDLE search = wide_from_path(text_format(arena, "%s/*", path), pattern)
                        ? FindFirstFileW(pattern, &entry)
                        : INVALID_HANDLE_VALUE;
    if (search == INVALID_HANDLE_VALUE) {
        return GetLastError() == ERROR_FILE_NOT_FOUND ? NULL : wide_last_error();
    }
    do {
        if (wcscmp(entry.cFileName, L".") != 0 && wcscmp(entry.cFileName, L"..") != 0) {
            VEC_PUSH(arena, *names, wide_to_arena(arena, entry.cFileName));
        }
    } while (FindNextFileW(search, &entry));
    FindClose(search);
    return NULL;
}

FILE *file_open(const char *path, const char *mode)
{
    wchar_t wide_path[WIDE_SIZE];
    wchar_t wide_mode[WIDE_SIZE];
    if (!wide_from_path(path, wide_path) || !wide_from_text(mode, wide_mode)) {
        errno = ENAMETOOLONG;
        return NULL;
    }
    return _wfopen(wide_path, wide_mode);
}

const char *file_real_path(struct arena *arena, const char *path)
{
    HANDLE file = open_to_examine(path);
    if (file == INVALID_HANDLE_VALUE) {
        return NULL;
    }
    wchar_t wide[WIDE_SIZE];
    DWORD length = GetFinalPathNameByHandleW(file, wide, WIDE_SIZE, 0);
    CloseHandle(file);
    if (length == 0 || length >= WIDE_SIZE) {
        return NULL;
    }
    char *real = wide_to_arena(arena, wide);
    for (char *slash = strchr(real, '\\'); slash; slash = strchr(slash, '\\')) {
        *slash = '/';
    }
    return text_starts_with(real, "//?/UNC/") ? text_format(arena, "/%s", real + strlen("//?/UNC"))
                                              : real + strlen("//?/");
}

bool file_name_matches(const char *pattern, const char *name)
{
    wchar_t wide_pattern[WIDE_SIZE];
    wchar_t wide_name[WIDE_SIZE];
    return wide_from_text(pattern, wide_pattern) && wide_from_text(name, wide_name) &&
           PathMatchSpecW(wide_name, wide_pattern);
}
