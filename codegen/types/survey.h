/* The values of one launch, and what the bounds analysis proves from them. */
#ifndef CODEGEN_TYPES_SURVEY_H
#define CODEGEN_TYPES_SURVEY_H

#include "codegen/types/fault.h"

struct launch_values {
    /* For each parameter: an integral scalar's value, or a buffer's element count. */
    const int64_t *parameters;
    int32_t global_size[3];          /* 1 in an unused dimension */
    int32_t local_size[3];           /* only read if the translation uses its group */
    int32_t first_id[3], last_id[3]; /* the slice of the range to survey; not empty */
    int32_t passes;
};

/* Elements from begin up to but not including end, inside the buffer; empty if they are equal. */
struct span {
    int64_t begin, end;
};

/* The elements `first + i * strides[0] + j * strides[1] + k * strides[2]`, for i, j and k below
 * their counts, such as the inside of a grid. A zeroed one is empty. */
struct pattern {
    int64_t first, strides[3], counts[3];
};

struct buffer_access {
    struct span read, written; /* nothing outside these is touched */
    bool overwritten;          /* without a fault or an exit, all of `written` is written */
    struct pattern pattern;    /* unless it is empty: likewise, exactly these are */
};

struct survey {
    bool *facts;                    /* for each fact: whether it holds */
    struct buffer_access *accesses; /* for each parameter */
    int32_t *sizes;                 /* for each size: a bound, or INT32_MAX for none */
    /* About the most instructions that a work-item can run in one pass, whatever its data. A loop
     * whose end depends on unknown data counts as 2^31 trips. */
    double most_work;
    bool may_exit; /* otherwise no work-item can reach a side exit */
};

/* Where in the source a buffer is accessed at its lowest index and at its highest. The two may be
 * the same, and either may be NULL. */
struct outer_accesses {
    const struct source_position *lowest, *highest;
};

#endif
