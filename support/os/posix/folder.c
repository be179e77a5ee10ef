/* Files are reached through the descriptor of their folder, so the folder that was checked is the
 * one that is used. */
#include "support/os/folder.h"

#include <dirent.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/os/environment.h"
#include "support/os/place.h"
#include "support/os/system.h"
#include "support/os/thread.h"

static bool is_private(int descriptor, struct stat *status)
{
    return fstat(descriptor, status) == 0 && status->st_uid == geteuid() &&
           (status->st_mode & (S_IWGRP | S_IWOTH)) == 0;
}

bool folder_find_cache(const char *name, char path[FOLDER_PATH_SIZE])
{
    const char *base = environment_get("XDG_CACHE_HOME");
    const char *rest = "";
    if (!base || base[0] != '/') {
        base = environment_get("HOME");
        rest = THIS_SYSTEM == SYSTEM_MACOS ? "/Library/Caches" : "/.cache";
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
    folder->handle = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC | flags);
    struct stat status;
    if (folder->handle >= 0 && !is_private((int)folder->handle, &status)) {
        folder_close(folder);
    }
    return folder->handle >= 0;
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
    close((int)folder->handle);
    folder->handle = -1;
}

static unsigned char *read_file(int file, size_t most_bytes, size_t *size)
{
    struct stat status;
    if (!is_private(file, &status) || !S_ISREG(status.st_mode) || status.st_size == 0 ||
        (size_t)status.st_size > most_bytes) {
        return NULL;
    }
    *size = status.st_size;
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
    int file = openat((int)folder->handle, name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (file < 0) {
        return NULL;
    }
    unsigned char *bytes = read_file(file, most_bytes, size);
    close(file);
    return bytes;
}

bool folder_write(const struct folder *folder, const char *name, const void *bytes, size_t size)
{
    int parent = (int)folder->handle;
    char draft[NAME_MAX + 1];
    (void)snprintf(draft, sizeof draft, "%s.%d.%" PRIxPTR, name, getpid(), thread_identity());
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

void folder_remove(const struct folder *folder, const char *name)
{
    unlinkat((int)folder->handle, name, 0);
}

void folder_list(const struct folder *folder, void (*visit)(void *context, struct folder_entry),
                 void *context)
{
    int own = openat((int)folder->handle, ".", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (own < 0) {
        return;
    }
    DIR *files = fdopendir(own);
    if (!files) {
        close(own);
        return;
    }
    for (struct dirent *file = readdir(files); file; file = readdir(files)) {
        struct stat status;
        if (fstatat(own, file->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0) {
            uint64_t used = status.st_mtim.tv_sec * UINT64_C(1000000000) + status.st_mtim.tv_nsec;
            visit(context, (struct folder_entry){file->d_name, used, status.st_size});
        }
    }
    closedir(files);
}
