/* Paths, whole files and folder walks. */
#include "cli/files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "support/os/path.h"
#include "support/text.h"

const char *file_read(struct arena *arena, const char *path, size_t limit, struct bytes *bytes)
{
    struct file_status status;
    const char *why_not = file_examine(path, &status);
    if (why_not)
        return text_format(arena, "%s", why_not);
    if (status.kind != KIND_REGULAR)
        return "not a regular file";
    if (status.size > limit)
        return text_format(arena, "larger than %zu MB", limit >> 20);
    char *data = arena_array(arena, status.size + 1, 1);
    FILE *file = file_open(path, "rb");
    if (!file)
        return strerror(errno);
    *bytes = (struct bytes){data, fread(data, 1, status.size, file)};
    why_not = ferror(file) ? strerror(errno) : NULL;
    fclose(file);
    return why_not;
}

const char *file_write(const char *path, struct bytes bytes)
{
    FILE *file = path ? file_open(path, "wb") : stdout;
    if (!file)
        return strerror(errno);
    bool written = fwrite(bytes.data, 1, bytes.size, file) == bytes.size;
    bool flushed = (path ? fclose(file) : fflush(file)) == 0;
    return written && flushed ? NULL : strerror(errno);
}

bool path_is_file(const char *path)
{
    struct file_status status;
    return !file_examine(path, &status) && status.kind == KIND_REGULAR;
}

bool path_is_folder(const char *path)
{
    struct file_status status;
    return !file_examine(path, &status) && status.kind == KIND_FOLDER;
}

static bool is_one_file(const struct file_status *left, const struct file_status *right)
{
    return left->number != 0 && left->number == right->number && left->volume == right->volume;
}

bool paths_are_one_file(const char *left, const char *right)
{
    struct file_status first;
    struct file_status second;
    return !file_examine(left, &first) && !file_examine(right, &second) &&
           is_one_file(&first, &second);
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
    return text_format(arena, "%s%s%s", folder, *path_base(folder) ? "/" : "", name);
}

const char *path_folder(struct arena *arena, const char *path)
{
    size_t length = (size_t)(path_base(path) - path);
    if (length == 0)
        return ".";
    return arena_string(arena, path, length > path_root_length(path) ? length - 1 : length);
}

const char *path_base(const char *path)
{
    const char *base = path + path_root_length(path);
    for (const char *at = strpbrk(base, path_separators); at; at = strpbrk(base, path_separators))
        base = at + 1;
    return base;
}

const char *path_absolute(struct arena *arena, const char *path)
{
    const char *real = file_real_path(arena, path);
    return real ? real : path;
}

string_list path_list(struct arena *arena, const char *text)
{
    return string_split(arena, text, path_list_separator);
}

/* ---- Walking a folder ---- */

/* A folder on the way down. Links are followed, as the JVM would, and so may lead back to one. */
struct descent {
    const char *path;
    struct file_status status;
    const struct descent *above;
};

static bool goes_in_a_circle(const struct descent *folder)
{
    for (const struct descent *above = folder->above; above; above = above->above) {
        if (is_one_file(&above->status, &folder->status))
            return true;
    }
    return false;
}

static int compare_names(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

static void add_files(struct arena *arena, const struct descent *folder, bool recursive,
                      struct folder_contents *contents)
{
    string_list names = {0};
    const char *why_not = file_list_folder(arena, folder->path, &names);
    if (why_not)
        VEC_PUSH(arena, contents->unread, (struct unread_file){folder->path, why_not});
    if (names.count > 0)
        qsort(names.items, names.count, sizeof *names.items, compare_names);
    VEC_EACH (name, names) {
        struct descent entry = {path_join(arena, folder->path, name), .above = folder};
        if (file_examine(entry.path, &entry.status) || entry.status.kind == KIND_REGULAR)
            VEC_PUSH(arena, contents->files,
                     entry.path + (text_starts_with(entry.path, "./") ? 2 : 0));
        else if (entry.status.kind == KIND_FOLDER && recursive && !goes_in_a_circle(&entry))
            add_files(arena, &entry, true, contents);
    }
}

struct folder_contents folder_files(struct arena *arena, const char *folder, bool recursive)
{
    struct folder_contents contents = {0};
    struct descent top = {.path = folder};
    if (!file_examine(folder, &top.status) && top.status.kind == KIND_FOLDER)
        add_files(arena, &top, recursive, &contents);
    return contents;
}

string_list string_split(struct arena *arena, const char *text, char separator)
{
    string_list parts = {0};
    for (;;) {
        size_t length = strcspn(text, (char[]){separator, '\0'});
        VEC_PUSH(arena, parts, arena_string(arena, text, length));
        if (!text[length])
            return parts;
        text += length + 1;
    }
}
