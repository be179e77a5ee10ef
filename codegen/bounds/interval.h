/* Intervals of ints, computed in 64 bits so that wrapping shows. A boolean is 0 or 1. */
#ifndef CODEGEN_BOUNDS_INTERVAL_H
#define CODEGEN_BOUNDS_INTERVAL_H

#include <stdbool.h>
#include <stdint.h>

#include "codegen/ir/ops.h"

/* From low to high, both included. An empty one stands for code that does not run. */
struct interval {
    int64_t low, high;
};

#define INTERVAL_EMPTY ((struct interval){1, 0})
#define INTERVAL_ALL ((struct interval){INT32_MIN, INT32_MAX})

static inline bool interval_is_empty(struct interval a)
{
    return a.low > a.high;
}

/* True of an empty one too. */
static inline bool interval_is_within(struct interval a, struct interval outer)
{
    return interval_is_empty(a) || (outer.low <= a.low && a.high <= outer.high);
}

/* The values of a type, by its descriptor letter. */
struct interval interval_of_type(char letter);
struct interval interval_join(struct interval a, struct interval b);
struct interval interval_meet(struct interval a, struct interval b);

/* Covers the true results of a binary operation or comparison, which may lie outside int. */
struct interval interval_apply(enum ir_op op, struct interval a, struct interval b);

/* The part of `a` for which `a op b` can be true. */
struct interval interval_assume(enum ir_op op, struct interval a, struct interval b);

#endif
