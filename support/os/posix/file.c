/* Files by their POSIX calls. */
#include "support/os/file.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "support/text.h"

const char *file_examine(const char *path, struct file_status *status)
{
    struct stat found;
    if (stat(path, &found) != 0) {
        return strerror(errno);
    }
    *status = (struct file_status){KIND_OTHER, found.st_size, found.st_dev, found.st_ino};
    if (S_ISREG(found.st_mode)) {
        status->kind = KIND_REGULAR;
    } else if (S_ISDIR(found.st_mode)) {
        status->kind = KIND_FOLDER;
    }
    return NULL;
}

const char *file_list_folder(struct arena *arena, const char *path, string_list *names)
{
    DIR *folder = opendir(path);
    if (!folder) {
        return strerror(errno);
    }
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        if (!text_equal(entry->d_name, ".") && !text_equal(entry->d_name, "..")) {
            VEC_PUSH(arena, *names, text_format(arena, "%s", entry->d_name));
        }
    }
    closedir(folder);
    return NULL;
}

FILE *file_open(const char *path, const char *mode)
{
    return fopen(path, mode);
}

const char *file_real_path(struct arena *arena, const char *path)
{
    char real[PATH_MAX];
    return realpath(path, real) ? text_format(arena, "%s", real) : NULL;
}

bool file_name_matches(const char *pattern, const char *name)
{
    return fnmatch(pattern, name, 0) == 0;
}
