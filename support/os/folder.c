/* Files are reached through the descriptor of their folder, so the folder that was checked is the
 * one that is used. Status comes from statx, since glibc has exported fstat only since 2.33. */
#include "support/os/folder.h"

#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "support/os/environment.h"
#include "support/os/place.h"
#include "support/text.h"

static bool is_private(int descriptor, struct statx *status)
{
    return statx(descriptor, "", AT_EMPTY_PATH, STATX_BASIC_STATS, status) == 0 &&
           status->stx_uid == geteuid() && (status->stx_mode & (S_IWGRP | S_IWOTH)) == 0;
}

bool folder_find_cache(const char *name, char path[FOLDER_PATH_SIZE])
{
    const char *base = environment_get("XDG_CACHE_HOME");
    const char *rest = "";
    if (!base || base[0] != '/') {
        base = environment_get("HOME");
        rest = "/.cache";
    }
    return base && base[0] == '/' &&
           snprintf(path, FOLDER_PATH_SIZE, "%s%s/%s", base, rest, name) < FOLDER_PATH_SIZE;
}

void folder_make(const char *path)
{
    char part[PATH_MAX];
    if (snprintf(part, sizeof part, "%s/", path) >= PATH_MAX) {
        return;
    }
    for (char *slash = strchr(part + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(part, S_IRWXU);
        *slash = '/';
    }
}

static bool open_private(struct folder *folder, const char *path, int flags)
{
    folder_make(path);
    folder->descriptor = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC | flags);
    struct statx status;
    if (folder->descriptor >= 0 && !is_private(folder->descriptor, &status)) {
        folder_close(folder);
    }
    return folder->descriptor >= 0;
}

bool folder_open_cache(struct folder *folder, const char *name)
{
    char path[FOLDER_PATH_SIZE];
    return folder_find_cache(name, path) && open_private(folder, path, 0);
}

bool folder_find_temporary(const char *base, const char *name, char path[FOLDER_PATH_SIZE])
{
    struct folder folder;
    if (snprintf(path, FOLDER_PATH_SIZE, "%s/%s-%u", base, name, geteuid()) >= FOLDER_PATH_SIZE ||
        access(base, W_OK) != 0 || !open_private(&folder, path, O_NOFOLLOW)) {
        return false;
    }
    folder_close(&folder);
    return true;
}

void folder_close(struct folder *folder)
{
    close(folder->descriptor);
    folder->descriptor = -1;
}

static unsigned char *read_file(int file, size_t most_bytes, size_t *size)
{
    struct statx status;
    if (!is_private(file, &status) || !S_ISREG(status.stx_mode) || status.stx_size == 0 ||
        status.stx_size > most_bytes) {
        return NULL;
    }
    *size = status.stx_size;
    unsigned char *bytes = malloc(*size);
    if (!bytes || read(file, bytes, *size) != (ssize_t)*size) {
        free(bytes);
        return NULL;
    }
    futimens(file, NULL);
    return bytes;
}

unsigned char *folder_read(const struct folder *folder, const char *name, size_t most_bytes,
                           size_t *size)
{
    int file = openat(folder->descriptor, name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (file < 0) {
        return NULL;
    }
    unsigned char *bytes = read_file(file, most_bytes, size);
    close(file);
    return bytes;
}

bool folder_write(const struct folder *folder, const char *name, const void *bytes, size_t size)
{
    int parent = folder->descriptor;
    char draft[NAME_MAX + 1];
    (void)snprintf(draft, sizeof draft, "%s.%ld", name, syscall(SYS_gettid));
    int file = openat(parent, draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (file < 0) {
        return false;
    }
    bool written = place_allows_file(size) && write(file, bytes, size) == (ssize_t)size;
    if (close(file) != 0 || !written || renameat(parent, draft, parent, name) != 0) {
        unlinkat(parent, draft, 0);
        return false;
    }
    return true;
}

struct entry {
    const char *name;
    struct statx_timestamp used;
    size_t size;
};

static int newest_first(const void *left, const void *right)
{
    const struct statx_timestamp *a = &((const struct entry *)left)->used;
    const struct statx_timestamp *b = &((const struct entry *)right)->used;
    if (a->tv_sec != b->tv_sec) {
        return a->tv_sec > b->tv_sec ? -1 : 1;
    }
    return (a->tv_nsec < b->tv_nsec) - (a->tv_nsec > b->tv_nsec);
}

static struct entry examine(const struct folder *folder, const char *name)
{
    struct statx status = {0};
    statx(folder->descriptor, name, AT_SYMLINK_NOFOLLOW, STATX_MTIME | STATX_SIZE, &status);
    return (struct entry){name, status.stx_mtime, status.stx_size};
}

void folder_trim(const struct folder *folder, const char *prefix, size_t most_files,
                 size_t most_bytes)
{
    struct dirent **files = NULL;
    int file_count = scandirat(folder->descriptor, ".", &files, NULL, NULL);
    struct entry *entries = file_count > 0 ? calloc((size_t)file_count, sizeof *entries) : NULL;
    if (entries) {
        size_t count = 0;
        for (int i = 0; i < file_count; i++) {
            if (text_starts_with(files[i]->d_name, prefix)) {
                entries[count++] = examine(folder, files[i]->d_name);
            }
        }
        qsort(entries, count, sizeof *entries, newest_first);
        for (size_t i = 0, total = 0; i < count; i++) {
            total += entries[i].size;
            if (i >= most_files || total > most_bytes) {
                unlinkat(folder->descriptor, entries[i].name, 0);
            }
        }
    }
    free(entries);
    for (int i = 0; i < file_count; i++) {
        free(files[i]);
    }
    free(files);
}
