/* Windows takes text beyond its code page only as UTF-16. Everything outside this folder is UTF-8.
 */
#ifndef SUPPORT_OS_WINDOWS_WIDE_H
#define SUPPORT_OS_WINDOWS_WIDE_H

#include <stdbool.h>
#include <windows.h>

#include "support/arena.h"

enum { WIDE_SIZE = 4096 };

/* Each returns false, and sets the thread's last error, if the result does not fit. */
bool wide_from_text(const char *text, wchar_t wide[WIDE_SIZE]);
bool wide_to_text(const wchar_t *wide, char *text, size_t size);
/* From the root, in a form that may be longer than MAX_PATH. */
bool wide_from_path(const char *path, wchar_t wide[WIDE_SIZE]);

/* How many bytes wide_to_text() needs. */
size_t wide_text_size(const wchar_t *wide);
char *wide_to_arena(struct arena *arena, const wchar_t *wide);

/* The thread's last error in words, which are valid until its next call of this. */
const char *wide_last_error(void);

#endif
