/* A hash map from byte strings to pointers, in an arena. A zeroed map is empty. Keys are copied,
 * and compared byte for byte, so a struct used as a key must have no padding. */
#ifndef SUPPORT_MAP_H
#define SUPPORT_MAP_H

#include <stdbool.h>
#include <stdint.h>

#include "support/arena.h"

struct map {
    struct map_entry **buckets;
    uint32_t count, bucket_count;
};

/* The key's value, or NULL. */
void *map_get(const struct map *map, const void *key, size_t key_size);

/* Where the key's value is kept, NULL at first. The address stays valid as the map grows. */
void **map_slot(struct arena *arena, struct map *map, const void *key, size_t key_size);

/* For a map that serves as a set: gives the key some value, and returns whether it had none. */
bool map_add(struct arena *arena, struct map *map, const void *key, size_t key_size);

#endif
