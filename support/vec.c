#include "support/vec.h"

#include <string.h>

void *vec_make_room(struct arena *arena, void *items, uint32_t count, uint32_t *capacity,
                    size_t item_size)
{
    if (count < *capacity)
        return items;
    uint32_t larger = count ? 2 * count : 2;
    void *moved = arena_array(arena, larger, item_size);
    if (count)
        memcpy(moved, items, count * item_size);
    *capacity = larger;
    return moved;
}
