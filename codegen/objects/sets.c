/* Sets of regions, as sorted lists. Most have one member. */
#include <stdlib.h>

#include "codegen/objects/heap.h"

static int compare_tags(const void *left, const void *right)
{
    uint32_t a = (*(struct region *const *)left)->tag;
    uint32_t b = (*(struct region *const *)right)->tag;
    return (a > b) - (a < b);
}

const struct set *set_of(struct heap *heap, regions members)
{
    if (members.count == 0)
        return heap->empty;
    qsort(members.items, members.count, sizeof(struct region *), compare_tags);
    uint32_t count = 1;
    VEC_EACH (member, members) {
        if (member != members.items[count - 1])
            members.items[count++] = member;
    }
    void **slot =
        map_slot(heap->arena, &heap->sets, members.items, count * sizeof(struct region *));
    if (!*slot)
        *slot = arena_copy(heap->arena, &(struct set){count, members.items}, sizeof(struct set));
    return *slot;
}

uint32_t set_position(const struct set *set, const struct region *region)
{
    struct region *const *found =
        bsearch(&region, set->members, set->count, sizeof(struct region *), compare_tags);
    return found ? (uint32_t)(found - set->members) : set->count;
}

bool set_has(const struct set *set, const struct region *region)
{
    return set_position(set, region) < set->count;
}

const struct set *set_union(struct heap *heap, const struct set *left, const struct set *right)
{
    if (left == right || left->count == 0)
        return right;
    regions members = {0};
    SET_EACH (member, right) {
        if (!set_has(left, member))
            VEC_PUSH(heap->arena, members, member);
    }
    if (members.count == 0)
        return left;
    SET_EACH (member, left)
        VEC_PUSH(heap->arena, members, member);
    return set_of(heap, members);
}

const struct set *set_without_null(struct heap *heap, const struct set *set)
{
    if (!set_has(set, heap->null))
        return set;
    regions members = {0};
    SET_EACH (member, set) {
        if (member != heap->null)
            VEC_PUSH(heap->arena, members, member);
    }
    return set_of(heap, members);
}

const struct set *set_instances(struct heap *heap, const struct set *set, struct class *class)
{
    regions members = {0};
    SET_EACH (member, set) {
        if (member == heap->unknown ||
            (member->class && class_is_subtype(heap->loader, member->class, class) == ANSWER_YES))
            VEC_PUSH(heap->arena, members, member);
    }
    return set_of(heap, members);
}
