/* Converts text and paths. */
#include "support/os/windows/wide.h"

#include <stdio.h>
#include <wchar.h>

bool wide_from_text(const char *text, wchar_t wide[WIDE_SIZE])
{
    return MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, WIDE_SIZE) > 0;
}

bool wide_to_text(const wchar_t *wide, char *text, size_t size)
{
    return WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, (int)size, NULL, NULL) > 0;
}

/* Only a path that starts with \\?\ or \\.\ may be long, and then the system no longer resolves
 * slashes and dots in it. */
bool wide_from_path(const char *path, wchar_t wide[WIDE_SIZE])
{
    static const wchar_t drive_prefix[] = L"\\\\?\\";
    static const wchar_t share_prefix[] = L"\\\\?\\UNC";
    const DWORD room = WIDE_SIZE - ARRAYSIZE(share_prefix);
    wchar_t full[WIDE_SIZE];
    DWORD length = wide_from_text(path, wide) ? GetFullPathNameW(wide, room, full, NULL) : 0;
    if (length == 0 || length >= room) {
        SetLastError(length == 0 ? ERROR_INVALID_NAME : ERROR_FILENAME_EXCED_RANGE);
        return false;
    }
    if (wcsncmp(full, L"\\\\", 2) != 0) {
        (void)swprintf(wide, WIDE_SIZE, L"%ls%ls", drive_prefix, full);
    } else if ((full[2] == L'?' || full[2] == L'.') && full[3] == L'\\') {
        wmemcpy(wide, full, length + 1);
    } else {
        (void)swprintf(wide, WIDE_SIZE, L"%ls%ls", share_prefix, full + 1);
    }
    return true;
}

size_t wide_text_size(const wchar_t *wide)
{
    return (size_t)WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
}

char *wide_to_arena(struct arena *arena, const wchar_t *wide)
{
    size_t size = wide_text_size(wide);
    char *text = ARENA_ARRAY(arena, char, size);
    wide_to_text(wide, text, size);
    return text;
}

const char *wide_last_error(void)
{
    enum { LONGEST = 160, MOST_BYTES_EACH = 3 };
    static _Thread_local char text[LONGEST * MOST_BYTES_EACH];
    DWORD error = GetLastError();
    wchar_t wide[LONGEST];
    DWORD length = FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS, NULL,
                                  error, 0, wide, LONGEST, NULL);
    while (length > 0 && wcschr(L". \r\n", wide[length - 1])) {
        wide[--length] = L'\0';
    }
    if (length == 0 || !wide_to_text(wide, text, sizeof text)) {
        (void)snprintf(text, sizeof text, "Windows error %lu", error);
    }
    return text;
}
