/* The user's own files, as the command reads and writes them. Links are followed. */
#ifndef SUPPORT_OS_FILE_H
#define SUPPORT_OS_FILE_H

#include <stdio.h>

#include "support/vec.h"

typedef VEC(const char *) string_list;

struct file_status {
    enum { KIND_OTHER, KIND_REGULAR, KIND_FOLDER } kind;
    uint64_t size;
    uint64_t volume, number; /* tell it from all other files, unless the number is 0 */
};

/* Each returns NULL, or else why it failed. A folder's names lack "." and "..". */
const char *file_examine(const char *path, struct file_status *status);
const char *file_list_folder(struct arena *arena, const char *path, string_list *names);

/* As fopen(). */
FILE *file_open(const char *path, const char *mode);

/* From the root, with slashes, and without links and dots; or NULL if it leads nowhere. */
const char *file_real_path(struct arena *arena, const char *path);

/* Whether the name matches a pattern of this system's shell. */
bool file_name_matches(const char *pattern, const char *name);

#endif
