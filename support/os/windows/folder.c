/* An open folder is a handle that forbids renaming and deleting it, so the folder that was checked
 * is the one that its path leads to. Files are opened so that others may still evict them. */
#include "support/os/folder.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include "support/os/environment.h"
#include "support/os/path.h"
#include "support/os/windows/access.h"
#include "support/os/windows/wide.h"

enum { NAME_SIZE = 256 };

/* ---- Folders ---- */

bool folder_find_cache(const char *name, char path[FOLDER_PATH_SIZE])
{
    const char *base = environment_get("XDG_CACHE_HOME");
    if (!base || path_root_length(base) == 0) {
        base = environment_get("LOCALAPPDATA");
    }
    return base && path_root_length(base) > 0 &&
           snprintf(path, FOLDER_PATH_SIZE, "%s\\%s", base, name) < FOLDER_PATH_SIZE;
}

static void make_with_parents(wchar_t *path)
{
    wchar_t *slash = wcsrchr(path, L'\\');
    if (!CreateDirectoryW(path, access_for_user()) && GetLastError() == ERROR_PATH_NOT_FOUND &&
        slash) {
        *slash = L'\0';
        make_with_parents(path);
        *slash = L'\\';
        CreateDirectoryW(path, access_for_user());
    }
}

void folder_make(const char *path)
{
    wchar_t wide[WIDE_SIZE];
    if (wide_from_path(path, wide)) {
        make_with_parents(wide);
    }
}

static bool is_private(HANDLE file, BY_HANDLE_FILE_INFORMATION *status)
{
    return GetFileInformationByHandle(file, status) && access_is_private(file);
}

static bool open_private(struct folder *folder, const char *path, DWORD flags)
{
    wchar_t wide[WIDE_SIZE];
    if (!wide_from_path(path, wide)) {
        return false;
    }
    make_with_parents(wide);
    HANDLE handle = CreateFileW(wide, FILE_LIST_DIRECTORY | FILE_READ_ATTRIBUTES | READ_CONTROL,
                                FILE_SHARE_READ | FILE_SHARE_WRITE, NULL, OPEN_EXISTING,
                                FILE_FLAG_BACKUP_SEMANTICS | flags, NULL);
    if (handle == INVALID_HANDLE_VALUE) {
        return false;
    }
    BY_HANDLE_FILE_INFORMATION status;
    if (!is_private(handle, &status) || !(status.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY)) {
        CloseHandle(handle);
        return false;
    }
    folder->handle = (intptr_t)handle;
    return true;
}

bool folder_open_cache(struct folder *folder, const char *name)
{
    char path[FOLDER_PATH_SIZE];
    return folder_find_cache(name, path) && open_private(folder, path, 0);
}

/* Each user has a temporary folder already, so the name need not say whose this is. */
bool folder_find_temporary(const char *base, const char *name, char path[FOLDER_PATH_SIZE])
{
    struct folder folder;
    wchar_t wide_base[WIDE_SIZE];
    if (snprintf(path, FOLDER_PATH_SIZE, "%s\\%s", base, name) >= FOLDER_PATH_SIZE ||
        !wide_from_path(base, wide_base) ||
        GetFileAttributesW(wide_base) == INVALID_FILE_ATTRIBUTES ||
        !open_private(&folder, path, FILE_FLAG_OPEN_REPARSE_POINT)) {
        return false;
    }
    folder_close(&folder);
    return true;
}

void folder_close(struct folder *folder)
{
    CloseHandle((HANDLE)folder->handle);
    folder->handle = (intptr_t)INVALID_HANDLE_VALUE;
}

/* ---- Their files ---- */

static bool find_file(const struct folder *folder, const char *name, wchar_t path[WIDE_SIZE])
{
    const DWORD room = WIDE_SIZE - NAME_SIZE;
    DWORD length = GetFinalPathNameByHandleW((HANDLE)folder->handle, path, room, 0);
    if (length == 0 || length >= room) {
        return false;
    }
    path[length] = L'\\';
    return MultiByteToWideChar(CP_UTF8, 0, name, -1, path + length + 1, NAME_SIZE) > 0;
}

static HANDLE open_file(const wchar_t *path, DWORD rights, DWORD disposition)
{
    return CreateFileW(path, rights, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                       access_for_user(), disposition, FILE_FLAG_OPEN_REPARSE_POINT, NULL);
}

static unsigned char *read_file(HANDLE file, size_t most_bytes, size_t *size)
{
    BY_HANDLE_FILE_INFORMATION status;
    if (!is_private(file, &status) || status.nFileSizeHigh != 0 || status.nFileSizeLow == 0 ||
        status.nFileSizeLow > most_bytes) {
        return NULL;
    }
    *size = status.nFileSizeLow;
    unsigned char *bytes = malloc(*size);
    DWORD count = 0;
    if (!bytes || !ReadFile(file, bytes, status.nFileSizeLow, &count, NULL) || count != *size) {
        free(bytes);
        return NULL;
    }
    return bytes;
}

/* Through a handle of its own, since a folder that is read-only still serves. */
static void mark_as_used(const wchar_t *path)
{
    HANDLE file = open_file(path, FILE_WRITE_ATTRIBUTES, OPEN_EXISTING);
    if (file != INVALID_HANDLE_VALUE) {
        FILETIME now;
        GetSystemTimeAsFileTime(&now);
        SetFileTime(file, NULL, NULL, &now);
        CloseHandle(file);
    }
}

unsigned char *folder_read(const struct folder *folder, const char *name, size_t most_bytes,
                           size_t *size)
{
    wchar_t path[WIDE_SIZE];
    HANDLE file = find_file(folder, name, path) ? open_file(path, GENERIC_READ, OPEN_EXISTING)
                                                : INVALID_HANDLE_VALUE;
    if (file == INVALID_HANDLE_VALUE) {
        return NULL;
    }
    unsigned char *bytes = read_file(file, most_bytes, size);
    CloseHandle(file);
    if (bytes) {
        mark_as_used(path);
    }
    return bytes;
}

/* Windows refuses while either file is open, and a reader or a virus scanner soon closes it. */
static bool replace(const wchar_t *draft, const wchar_t *path)
{
    enum { MOST_RETRIES = 10, PAUSE_MILLISECONDS = 5 };
    for (int retry = 0; !MoveFileExW(draft, path, MOVEFILE_REPLACE_EXISTING); retry++) {
        DWORD error = GetLastError();
        if (retry == MOST_RETRIES ||
            (error != ERROR_ACCESS_DENIED && error != ERROR_SHARING_VIOLATION)) {
            return false;
        }
        Sleep(PAUSE_MILLISECONDS);
    }
    return true;
}

bool folder_write(const struct folder *folder, const char *name, const void *bytes, size_t size)
{
    char draft_name[NAME_SIZE];
    (void)snprintf(draft_name, sizeof draft_name, "%s.%lu", name, GetCurrentThreadId());
    wchar_t draft[WIDE_SIZE];
    wchar_t path[WIDE_SIZE];
    HANDLE file = find_file(folder, draft_name, draft) && find_file(folder, name, path)
                      ? open_file(draft, GENERIC_WRITE, CREATE_NEW)
                      : INVALID_HANDLE_VALUE;
    if (file == INVALID_HANDLE_VALUE) {
        return false;
    }
    DWORD count = 0;
    bool written = WriteFile(file, bytes, (DWORD)size, &count, NULL) && count == size;
    if (!CloseHandle(file) || !written || !replace(draft, path)) {
        DeleteFileW(draft);
        return false;
    }
    return true;
}

void folder_remove(const struct folder *folder, const char *name)
{
    wchar_t path[WIDE_SIZE];
    if (find_file(folder, name, path)) {
        DeleteFileW(path);
    }
}

void folder_list(const struct folder *folder, void (*visit)(void *context, struct folder_entry),
                 void *context)
{
    wchar_t pattern[WIDE_SIZE];
    WIN32_FIND_DATAW file;
    HANDLE search =
        find_file(folder, "*", pattern) ? FindFirstFileW(pattern, &file) : INVALID_HANDLE_VALUE;
    if (search == INVALID_HANDLE_VALUE) {
        return;
    }
    do {
        char name[NAME_SIZE];
        FILETIME used = file.ftLastWriteTime;
        struct folder_entry entry = {name, (uint64_t)used.dwHighDateTime << 32 | used.dwLowDateTime,
                                     (uint64_t)file.nFileSizeHigh << 32 | file.nFileSizeLow};
        if (wide_to_text(file.cFileName, name, sizeof name)) {
            visit(context, entry);
        }
    } while (FindNextFileW(search, &file));
    FindClose(search);
}
