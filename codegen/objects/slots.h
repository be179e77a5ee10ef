/* How many slots each region of mutable objects needs, and how one is chosen.
 *
 * The translator bounds what can be alive at once. Mostly one slot is enough, because an object is
 * dead by the time that its `new` runs again. */
#ifndef CODEGEN_OBJECTS_SLOTS_H
#define CODEGEN_OBJECTS_SLOTS_H

#include "codegen/objects/analysis.h"

enum slot_policy {
    SLOTS_ONE,
    SLOTS_IN_TURN,  /* the allocation runs only so often, and takes the next slot each time */
    SLOTS_TALLIED,  /* the same, but only the range analysis can say how often */
    SLOTS_RECYCLED, /* it takes a slot that no variable pins and no other object holds */
    SLOTS_ARENA,    /* arrays without a bound lie end to end, and an index says where one starts */
};

struct slots {
    enum slot_policy policy;
    uint64_t allocations; /* at most, by one work-item */
    uint64_t roots;       /* references in variables during an allocation, at most */
    cells holders;        /* the cells that can refer to these objects */
    /* The key names the allocation from one analysis to the next. */
    const char *key;
    bool is_unbounded; /* as an earlier try has found */

    /* Set by lowering. A size is either a constant or an input. */
    struct ir_extent count, capacity;
    const struct ir_memory *pins, *cursor, *hashes;
    struct ir_function *search;
};

/* Sets the slots of each region that has that form. The result lists them so that a
 * region comes after those whose number it depends on. `unbounded` has keys. */
regions plan_slots(struct analysis *analysis, uint32_t recursion_limit,
                   const struct map *unbounded);

/* How many references into the region a value of this sort can hold. */
uint32_t sort_references(struct sort sort, const struct region *region);

#endif
