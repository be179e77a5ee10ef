/* When values must be kept, as sets of intervals over a numbering of the function's statements. */
#ifndef CODEGEN_EMIT_LIFETIMES_H
#define CODEGEN_EMIT_LIFETIMES_H

#include "codegen/emit/plan.h"

/* From a definition up to but not including a last use, so one value may end where another starts.
 */
struct interval {
    uint32_t begin, end;
};

/* Sorted, and not overlapping. */
typedef VEC(struct interval) lifetime;

/* The nesting must be decided. */
struct lifetimes *lifetimes_of(struct plan *plan);

/* Of a parameter, or of an instruction that is not nested. Costs what the answer spans. */
lifetime lifetimes_find(struct lifetimes *lifetimes, const struct ir_value *value);

/* Both are quickest if `other` is the shorter. */
bool lifetime_overlaps(const lifetime *life, const lifetime *other);
void lifetime_add(struct arena *arena, lifetime *life, const lifetime *other);

#endif
