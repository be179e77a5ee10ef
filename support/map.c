/* Separate chaining, which keeps the address of a value stable. */
#include "support/map.h"

#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

struct map_entry {
    struct map_entry *next;
    void *value;
    uint64_t hash;
    size_t key_size;
    char key[];
};

static struct map_entry *find(const struct map *map, uint64_t hash, const void *key, size_t size)
{
    if (map->count == 0)
        return NULL;
    struct map_entry *entry = map->buckets[hash & (map->bucket_count - 1)];
    while (entry && !(entry->hash == hash && entry->key_size == size &&
                      (size == 0 || memcmp(entry->key, key, size) == 0)))
        entry = entry->next;
    return entry;
}

static void link_entry(struct map *map, struct map_entry *entry)
{
    struct map_entry **bucket = &map->buckets[entry->hash & (map->bucket_count - 1)];
    entry->next = *bucket;
    *bucket = entry;
}

static void grow(struct arena *arena, struct map *map)
{
    struct map old = *map;
    uint32_t bucket_count = old.bucket_count ? 4 * old.bucket_count : 16;
    map->buckets = ARENA_ARRAY(arena, struct map_entry *, bucket_count);
    map->bucket_count = bucket_count;
    for (uint32_t i = 0; i < old.bucket_count; i++) {
        while (old.buckets[i]) {
            struct map_entry *entry = old.buckets[i];
            old.buckets[i] = entry->next;
            link_entry(map, entry);
        }
    }
}

void *map_get(const struct map *map, const void *key, size_t key_size)
{
    const struct map_entry *entry = find(map, XXH3_64bits(key, key_size), key, key_size);
    return entry ? entry->value : NULL;
}

void **map_slot(struct arena *arena, struct map *map, const void *key, size_t key_size)
{
    uint64_t hash = XXH3_64bits(key, key_size);
    struct map_entry *entry = find(map, hash, key, key_size);
    if (entry)
        return &entry->value;
    if (map->count == map->bucket_count)
        grow(arena, map);
    entry = arena_array(arena, 1, sizeof *entry + key_size);
    entry->hash = hash;
    entry->key_size = key_size;
    if (key_size)
        memcpy(entry->key, key, key_size);
    link_entry(map, entry);
    map->count++;
    return &entry->value;
}

bool map_add(struct arena *arena, struct map *map, const void *key, size_t key_size)
{
    void **slot = map_slot(arena, map, key, key_size);
    bool is_new = !*slot;
    *slot = map;
    return is_new;
}
