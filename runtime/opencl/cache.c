/* An entry is its contents followed by a checksum of them and the key, so one that is cut off,
 * damaged or misnamed is never handed to a driver. Entries arrive by rename. They hold machine
 * code, so a folder that anyone else could write to is not used. */
#include "runtime/opencl/cache.h"

#include <dirent.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#define ENTRY_PREFIX "program-"
enum { NAME_SIZE = 64, LARGEST_ENTRY = CACHE_MOST_BYTES / 4 };

struct cache_key cache_key_of(const char *const *parts, size_t count)
{
    XXH3_state_t state;
    XXH3_INITSTATE(&state);
    XXH3_128bits_reset(&state);
    for (size_t i = 0; i < count; i++) {
        XXH3_128bits_update(&state, parts[i], strlen(parts[i]) + 1);
    }
    XXH128_hash_t hash = XXH3_128bits_digest(&state);
    return (struct cache_key){hash.high64, hash.low64};
}

static uint64_t checksum(struct cache_key key, const unsigned char *bytes, size_t size)
{
    return XXH64(bytes, size, key.high ^ key.low);
}

static void name_entry(char name[NAME_SIZE], struct cache_key key)
{
    (void)snprintf(name, NAME_SIZE, ENTRY_PREFIX "%016" PRIx64 "%016" PRIx64, key.high, key.low);
}

static bool is_private(const struct stat *status)
{
    return status->st_uid == geteuid() && (status->st_mode & (S_IWGRP | S_IWOTH)) == 0;
}

static bool find_folder(char path[PATH_MAX])
{
    const char *base = secure_getenv("XDG_CACHE_HOME");
    const char *rest = "/bc2cl";
    if (!base || base[0] != '/') {
        base = secure_getenv("HOME");
        rest = "/.cache/bc2cl";
    }
    return base && base[0] == '/' && snprintf(path, PATH_MAX, "%s%s", base, rest) < PATH_MAX;
}

/* Returns -1 if there is no folder that can be trusted. */
static int open_folder(void)
{
    char path[PATH_MAX];
    if (!find_folder(path)) {
        return -1;
    }
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, S_IRWXU);
        *slash = '/';
    }
    mkdir(path, S_IRWXU);

    int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    struct stat status;
    if (folder >= 0 && (fstat(folder, &status) != 0 || !is_private(&status))) {
        close(folder);
        return -1;
    }
    return folder;
}

static unsigned char *read_entry(int file, struct cache_key key, size_t *size)
{
    struct stat status;
    uint64_t sum = 0;
    if (fstat(file, &status) != 0 || !S_ISREG(status.st_mode) || !is_private(&status) ||
        status.st_size <= (off_t)sizeof sum || status.st_size > LARGEST_ENTRY) {
        return NULL;
    }
    *size = (size_t)status.st_size - sizeof sum;
    unsigned char *bytes = malloc(*size);
    const struct iovec parts[] = {{bytes, *size}, {&sum, sizeof sum}};
    if (!bytes || readv(file, parts, 2) != status.st_size || sum != checksum(key, bytes, *size)) {
        free(bytes);
        return NULL;
    }
    futimens(file, NULL); /* marks it as used */
    return bytes;
}

unsigned char *cache_load(struct cache_key key, size_t *size)
{
    int folder = open_folder();
    if (folder < 0) {
        return NULL;
    }
    char name[NAME_SIZE];
    name_entry(name, key);
    int file = openat(folder, name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    close(folder);
    if (file < 0) {
        return NULL;
    }
    unsigned char *bytes = read_entry(file, key, size);
    close(file);
    return bytes;
}

struct entry {
    const char *name;
    struct timespec used;
    off_t size;
};

static int is_entry(const struct dirent *file)
{
    return strncmp(file->d_name, ENTRY_PREFIX, strlen(ENTRY_PREFIX)) == 0;
}

static int newest_first(const void *left, const void *right)
{
    const struct timespec *a = &((const struct entry *)left)->used;
    const struct timespec *b = &((const struct entry *)right)->used;
    if (a->tv_sec != b->tv_sec) {
        return a->tv_sec > b->tv_sec ? -1 : 1;
    }
    return (a->tv_nsec < b->tv_nsec) - (a->tv_nsec > b->tv_nsec);
}

static void remove_oldest(int folder, struct dirent *const *files, size_t count)
{
    struct entry *entries = calloc(count, sizeof *entries);
    if (!entries) {
        return;
    }
    for (size_t i = 0; i < count; i++) {
        struct stat status = {0};
        fstatat(folder, files[i]->d_name, &status, AT_SYMLINK_NOFOLLOW);
        entries[i] = (struct entry){files[i]->d_name, status.st_mtim, status.st_size};
    }
    qsort(entries, count, sizeof *entries, newest_first);
    off_t total = 0;
    for (size_t i = 0; i < count; i++) {
        total += entries[i].size;
        if (i >= CACHE_MOST_ENTRIES || total > CACHE_MOST_BYTES) {
            unlinkat(folder, entries[i].name, 0);
        }
    }
    free(entries);
}

static void trim(int folder)
{
    struct dirent **files = NULL;
    int count = scandirat(folder, ".", &files, is_entry, NULL);
    if (count > 0) {
        remove_oldest(folder, files, (size_t)count);
    }
    for (int i = 0; i < count; i++) {
        free(files[i]);
    }
    free(files);
}

static void write_entry(int folder, struct cache_key key, const unsigned char *bytes, size_t size)
{
    char name[NAME_SIZE];
    char draft[2 * NAME_SIZE];
    name_entry(name, key);
    (void)snprintf(draft, sizeof draft, "%s.%d", name, gettid());
    int file = openat(folder, draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (file < 0) {
        return;
    }
    uint64_t sum = checksum(key, bytes, size);
    const struct iovec parts[] = {{(void *)bytes, size}, {&sum, sizeof sum}};
    bool written = writev(file, parts, 2) == (ssize_t)(size + sizeof sum);
    if (close(file) != 0 || !written || renameat(folder, draft, folder, name) != 0) {
        unlinkat(folder, draft, 0);
    }
}

void cache_store(struct cache_key key, const unsigned char *bytes, size_t size)
{
    int folder = size + sizeof(uint64_t) <= LARGEST_ENTRY ? open_folder() : -1;
    if (folder >= 0) {
        write_entry(folder, key, bytes, size);
        trim(folder);
        close(folder);
    }
}
