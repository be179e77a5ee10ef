/* Growable arrays in an arena. A zeroed vector is empty. The macros evaluate the vector argument
 * more than once, and growing moves the items. */
#ifndef SUPPORT_VEC_H
#define SUPPORT_VEC_H

#include <assert.h>
#include <stdint.h>

#include "support/arena.h"

#define VEC(type)                 \
    struct {                      \
        __typeof__(type) *items;  \
        uint32_t count, capacity; \
    }

/* Returns items, or a larger copy if they fill the capacity. */
void *vec_make_room(struct arena *arena, void *items, uint32_t count, uint32_t *capacity,
                    size_t item_size);

#define VEC_PUSH(arena, vec, ...)                                                     \
    do {                                                                              \
        __typeof__(*(vec).items) pushed_ = __VA_ARGS__;                               \
        (vec).items = vec_make_room(arena, (vec).items, (vec).count, &(vec).capacity, \
                                    sizeof(__typeof__(pushed_)));                     \
        (vec).items[(vec).count++] = pushed_;                                         \
    } while (0)

#define VEC_POP(vec) ((vec).items[assert((vec).count > 0), --(vec).count])
#define VEC_LAST(vec) ((vec).items[assert((vec).count > 0), (vec).count - 1])

/* Declares `item` as a copy of each item in turn, those pushed meanwhile included. */
#define VEC_EACH(item, vec)                                                     \
    for (uint32_t item##_at = 0, item##_once = 1; item##_once; item##_once = 0) \
        for (__typeof__ (*(vec).items)(item);                                   \
             item##_at < (vec).count && ((item) = (vec).items[item##_at], 1); item##_at++)

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#endif
