/* Paths, whole files and folder walks. */
#include "cli/files.h"

#include <errno.h>
#include <fts.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "cli/messages.h"
#include "support/text.h"

const char *file_read(struct arena *arena, const char *path, size_t limit, struct bytes *bytes)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return strerror(errno);
    if (!S_ISREG(status.st_mode))
        return "not a regular file";
    if ((uintmax_t)status.st_size > limit)
        return text_format(arena, "larger than %zu MB", limit >> 20);
    char *data = arena_array(arena, (size_t)status.st_size + 1, 1);
    FILE *file = fopen(path, "rb");
    if (!file)
        return strerror(errno);
    *bytes = (struct bytes){data, fread(data, 1, (size_t)status.st_size, file)};
    const char *why_not = ferror(file) ? strerror(errno) : NULL;
    fclose(file);
    return why_not;
}

const char *file_write(const char *path, struct bytes bytes)
{
    FILE *file = path ? fopen(path, "wb") : stdout;
    if (!file)
        return strerror(errno);
    bool written = fwrite(bytes.data, 1, bytes.size, file) == bytes.size;
    bool flushed = (path ? fclose(file) : fflush(file)) == 0;
    return written && flushed ? NULL : strerror(errno);
}

bool path_is_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool path_is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool paths_are_one_file(const char *left, const char *right)
{
    struct stat first;
    struct stat second;
    return stat(left, &first) == 0 && stat(right, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

bool path_has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

const char *path_join(struct arena *arena, const char *folder, const char *name)
{
    if (text_equal(folder, ".") && *name)
        return name;
    if (!*name)
        return folder;
    return text_format(arena, "%s%s%s", folder, text_ends_with(folder, "/") ? "" : "/", name);
}

const char *path_folder(struct arena *arena, const char *path)
{
    const char *slash = strrchr(path, '/');
    if (!slash)
        return ".";
    return slash == path ? "/" : arena_string(arena, path, (size_t)(slash - path));
}

const char *path_base(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_absolute(struct arena *arena, const char *path)
{
    char absolute[PATH_MAX];
    return realpath(path, absolute) ? text_format(arena, "%s", absolute) : path;
}

static int compare_names(const FTSENT **left, const FTSENT **right)
{
    return strcmp((*left)->fts_name, (*right)->fts_name);
}

string_list folder_files(struct arena *arena, const char *folder, bool recursive)
{
    string_list files = {0};
    char *roots[] = {arena_string(arena, folder, strlen(folder)), NULL};
    /* Links are followed, as the JVM would; fts notices those that go round in a circle. */
    FTS *walk = fts_open(roots, FTS_LOGICAL | FTS_NOCHDIR, compare_names);
    if (!walk) {
        message_warning(arena, folder, "%s", strerror(errno));
        return files;
    }
    for (FTSENT *entry = fts_read(walk); entry; entry = fts_read(walk)) {
        const char *path = entry->fts_path + (text_starts_with(entry->fts_path, "./") ? 2 : 0);
        if (entry->fts_info == FTS_F)
            VEC_PUSH(arena, files, text_format(arena, "%s", path));
        else if (entry->fts_info == FTS_D && entry->fts_level > 0 && !recursive)
            fts_set(walk, entry, FTS_SKIP);
        else if (entry->fts_info == FTS_DNR || entry->fts_info == FTS_ERR)
            message_warning(arena, path, "%s", strerror(entry->fts_errno));
    }
    fts_close(walk);
    return files;
}

string_list string_split(struct arena *arena, const char *text, char separator)
{
    string_list parts = {0};
    for (;;) {
        const char *end = strchrnul(text, separator);
        VEC_PUSH(arena, parts, arena_string(arena, text, (size_t)(end - text)));
        if (!*end)
            return parts;
        text = end + 1;
    }
}
