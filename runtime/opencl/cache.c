/* An entry is its contents followed by a checksum of them and the key, so one that is cut off,
 * damaged or misnamed is never handed to a driver. Entries arrive by rename. They hold machine
 * code, so a folder that anyone else could write to is not used. */
#include "runtime/opencl/cache.h"

#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "support/os/folder.h"

#define ENTRY_PREFIX "program-"
enum { NAME_SIZE = 64, LARGEST_ENTRY = CACHE_MOST_BYTES / 4 };

static _Atomic bool is_on = true;

void cache_switch(bool on)
{
    is_on = on;
}

static bool open_cache(struct folder *folder)
{
    return is_on && folder_open_cache(folder, CACHE_FOLDER);
}

bool cache_is_usable(void)
{
    struct folder folder;
    if (!open_cache(&folder)) {
        return false;
    }
    folder_close(&folder);
    return true;
}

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

static bool is_intact(struct cache_key key, const unsigned char *entry, size_t entry_size)
{
    uint64_t sum;
    if (entry_size <= sizeof sum) {
        return false;
    }
    memcpy(&sum, entry + entry_size - sizeof sum, sizeof sum);
    return sum == checksum(key, entry, entry_size - sizeof sum);
}

unsigned char *cache_load(struct cache_key key, size_t *size)
{
    struct folder folder;
    if (!open_cache(&folder)) {
        return NULL;
    }
    char name[NAME_SIZE];
    name_entry(name, key);
    size_t entry_size = 0;
    unsigned char *entry = folder_read(&folder, name, LARGEST_ENTRY, &entry_size);
    folder_close(&folder);
    if (!entry || !is_intact(key, entry, entry_size)) {
        free(entry);
        return NULL;
    }
    *size = entry_size - sizeof(uint64_t);
    return entry;
}

bool cache_load_exactly(struct cache_key key, void *bytes, size_t size)
{
    size_t found = 0;
    unsigned char *entry = cache_load(key, &found);
    bool fits = entry && found == size;
    if (fits) {
        memcpy(bytes, entry, size);
    }
    free(entry);
    return fits;
}

void cache_store(struct cache_key key, const unsigned char *bytes, size_t size)
{
    size_t entry_size = size + sizeof(uint64_t);
    unsigned char *entry = entry_size <= LARGEST_ENTRY ? malloc(entry_size) : NULL;
    struct folder folder;
    if (entry && open_cache(&folder)) {
        uint64_t sum = checksum(key, bytes, size);
        memcpy(entry, bytes, size);
        memcpy(entry + size, &sum, sizeof sum);
        char name[NAME_SIZE];
        name_entry(name, key);
        folder_write(&folder, name, entry, entry_size);
        folder_trim(&folder, ENTRY_PREFIX, CACHE_MOST_ENTRIES, CACHE_MOST_BYTES);
        folder_close(&folder);
    }
    free(entry);
}
