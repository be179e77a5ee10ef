/* The file system, as the command line uses it. */
#ifndef CLI_FILES_H
#define CLI_FILES_H

#include "support/os/file.h"

struct bytes {
    const char *data; /* followed by a NUL */
    size_t size;
};

struct unread_file {
    const char *path, *why;
};

typedef VEC(struct unread_file) unread_list;

/* Each returns NULL, or else why it failed. */
const char *file_read(struct arena *arena, const char *path, size_t limit, struct bytes *bytes);
/* A NULL path means standard output. */
const char *file_write(const char *path, struct bytes bytes);

bool path_is_file(const char *path);
bool path_is_folder(const char *path);
bool paths_are_one_file(const char *left, const char *right);
bool path_has_extension(const char *path, const char *extension);

const char *path_join(struct arena *arena, const char *folder, const char *name);
const char *path_folder(struct arena *arena, const char *path);
const char *path_base(const char *path);
/* Without links and dots; the path itself if it leads nowhere. */
const char *path_absolute(struct arena *arena, const char *path);

/* The paths in a list such as a class path: between colons, or on Windows semicolons. */
string_list path_list(struct arena *arena, const char *text);

struct folder_contents {
    string_list files;  /* in order of name, with those that cannot be examined */
    unread_list unread; /* the folders that cannot be listed */
};

/* What is in a folder, and with `recursive` below it too. */
struct folder_contents folder_files(struct arena *arena, const char *folder, bool recursive);

/* The parts of a text between separators, empty ones included. */
string_list string_split(struct arena *arena, const char *text, char separator);

#endif
