/* A place where two work-items are proved to read and then write one element or field. */
#ifndef CODEGEN_TYPES_RACE_H
#define CODEGEN_TYPES_RACE_H

#include "codegen/types/fault.h"

/* The race needs a scalar parameter to be at least this large, as `if (id < count)` does. */
struct race_condition {
    uint32_t parameter;
    int32_t least;
};

struct race {
    struct problem problem;
    const char *report; /* the problem as text */
    /* The two work-items are `distance` apart in this dimension, so the range must be larger. */
    uint32_t dimension;
    int32_t distance;
    bool reads_dimension; /* the kernel asks for its id in that dimension */
    const struct race_condition *conditions;
    uint32_t condition_count;
};

struct races {
    const struct race *items;
    uint32_t count;
};

#endif
