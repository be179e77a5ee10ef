/* A folder of files that only this user can have written. Threads and processes may share it. */
#ifndef SUPPORT_OS_FOLDER_H
#define SUPPORT_OS_FOLDER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { FOLDER_PATH_SIZE = 4096 };

struct folder {
    intptr_t handle;
};

struct folder_entry {
    char *name;
    uint64_t used; /* later is larger */
    uint64_t size;
};

/* Gives the path of `name` under $XDG_CACHE_HOME, or else where the system keeps a user's caches:
 * ~/.cache, ~/Library/Caches or %LOCALAPPDATA%. */
bool folder_find_cache(const char *name, char path[FOLDER_PATH_SIZE]);

/* Opens that folder, making it if need be. Fails if anyone else could write to it. */
bool folder_open_cache(struct folder *folder, const char *name);
void folder_close(struct folder *folder);

/* Makes as much of the path as is missing, and can be made. */
void folder_make(const char *path);

/* Gives the path of this user's folder `name` in a folder like /tmp, making it if need be. Fails if
 * anyone else could write to it. */
bool folder_find_temporary(const char *base, const char *name, char path[FOLDER_PATH_SIZE]);

/* The whole file, for the caller to free, or NULL. Marks it as used. */
unsigned char *folder_read(const struct folder *folder, const char *name, size_t most_bytes,
                           size_t *size);

/* The file appears whole or not at all. */
bool folder_write(const struct folder *folder, const char *name, const void *bytes, size_t size);

void folder_remove(const struct folder *folder, const char *name);

/* An entry's name is valid only during its visit. */
void folder_list(const struct folder *folder, void (*visit)(void *context, struct folder_entry),
                 void *context);

/* Of the files whose names start with `prefix`, keeps the most recently used. */
void folder_trim(const struct folder *folder, const char *prefix, size_t most_files,
                 size_t most_bytes);

#endif
