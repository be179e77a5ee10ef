/* What an int can be during a launch: an interval, and how the value moves with the ids. The second
 * shows that `end - start` is small though both are large, and that a write leaves no gap. */
#ifndef CODEGEN_BOUNDS_ESTIMATE_H
#define CODEGEN_BOUNDS_ESTIMATE_H

#include "codegen/bounds/interval.h"

/* The value is in `interval`. It is also a number in `rest` plus a share of each rise, which grows
 * evenly from none at the first id of that dimension to all of it at the last. */
struct estimate {
    struct interval interval, rest;
    int64_t rises[3];
    bool wraps; /* the operation that gave it may */
};

struct estimate estimate_of(struct interval interval);
struct estimate estimate_of_id(uint32_t dimension, struct interval ids);
/* The same value, where it is known to lie in this part of its interval. */
struct estimate estimate_within(const struct estimate *estimate, struct interval interval);

/* Covers a binary operation or comparison as Java does it. */
struct estimate estimate_apply(enum ir_op op, const struct estimate *a, const struct estimate *b);

/* The ids alone decide the value, and nothing has cut any of them off. */
bool estimate_is_affine(const struct estimate *estimate);

#endif
