/* Permissions, quotas, noexec mounts and security modules each have a say, so this tries it out on
 * a small file. */
#include "support/os/place.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/statvfs.h>
#include <unistd.h>

/* Returns a file that has no name, or -1 with errno set. */
static int create_file(const char *folder)
{
    char nearest[PATH_MAX];
    (void)snprintf(nearest, sizeof nearest, "%s", folder);
    for (;;) {
        char path[PATH_MAX + NAME_MAX];
        (void)snprintf(path, sizeof path, "%s/.bc2cl-XXXXXX", nearest);
        int file = mkostemp(path, O_CLOEXEC);
        if (file >= 0) {
            unlink(path);
            return file;
        }
        char *slash = strrchr(nearest, '/');
        if (errno != ENOENT || !slash) {
            return -1;
        }
        *slash = '\0';
    }
}

/* A file system that lives in memory without a limit reports no blocks and no files at all. */
static bool has_room(int file, uint64_t bytes)
{
    enum { ENOUGH_FILES = 64 };
    struct statvfs disk;
    return fstatvfs(file, &disk) != 0 ||
           ((disk.f_blocks == 0 || (uint64_t)disk.f_bavail * disk.f_frsize >= bytes) &&
            (disk.f_files == 0 || disk.f_favail >= ENOUGH_FILES));
}

static const char *check_file(int file, uint64_t bytes)
{
    if (!has_room(file, bytes)) {
        return "the disk is full, or nearly so";
    }
    if (!place_allows_file(1) || write(file, "", 1) != 1) {
        return "nothing can be written there";
    }
    void *code = mmap(NULL, 1, PROT_READ | PROT_EXEC, MAP_PRIVATE, file, 0);
    if (code == MAP_FAILED) {
        return "files there may not be executed, as on a noexec mount";
    }
    munmap(code, 1);
    return NULL;
}

const char *place_check(const char *folder, uint64_t bytes)
{
    int file = create_file(folder);
    if (file < 0) {
        return strerror(errno);
    }
    const char *problem = check_file(file, bytes);
    close(file);
    return problem;
}

bool place_allows_file(uint64_t bytes)
{
    struct rlimit limit;
    return getrlimit(RLIMIT_FSIZE, &limit) != 0 || limit.rlim_cur >= bytes;
}
