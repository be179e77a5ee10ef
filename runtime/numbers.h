/* Arithmetic on counts, sizes and spans. */
#ifndef RUNTIME_NUMBERS_H
#define RUNTIME_NUMBERS_H

#include "codegen/variant.h"

#define KIB INT64_C(1024)
#define MIB (1024 * KIB)

static inline int64_t least(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static inline int64_t greatest(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

/* `high` wins if the two cross. */
static inline int64_t clamp(int64_t value, int64_t low, int64_t high)
{
    return least(greatest(value, low), high);
}

static inline int64_t divide_up(int64_t value, int64_t divisor)
{
    return (value + divisor - 1) / divisor;
}

static inline int64_t round_up(int64_t value, int64_t step)
{
    return divide_up(value, step) * step;
}

static inline int64_t power_of_two_at_least(int64_t value)
{
    return value <= 1 ? 1 : INT64_C(1) << (64 - __builtin_clzll((uint64_t)value - 1));
}

static inline int64_t power_of_two_at_most(int64_t value)
{
    return value <= 1 ? 1 : INT64_C(1) << (63 - __builtin_clzll((uint64_t)value));
}

static inline int64_t span_length(struct span span)
{
    return span.end - span.begin;
}

static inline bool span_is_empty(struct span span)
{
    return span.end <= span.begin;
}

/* The shortest span that holds both. */
static inline struct span span_hull(struct span a, struct span b)
{
    if (span_is_empty(a) || span_is_empty(b)) {
        return span_is_empty(a) ? b : a;
    }
    return (struct span){least(a.begin, b.begin), greatest(a.end, b.end)};
}

static inline struct span span_intersection(struct span a, struct span b)
{
    struct span both = {greatest(a.begin, b.begin), least(a.end, b.end)};
    return span_is_empty(both) ? (struct span){0, 0} : both;
}

static inline bool spans_meet(struct span a, struct span b)
{
    return !span_is_empty(span_intersection(a, b));
}

static inline struct span span_touched(const struct buffer_access *access)
{
    return span_hull(access->read, access->written);
}

static inline struct span span_scaled(struct span span, int64_t factor)
{
    return (struct span){span.begin * factor, span.end * factor};
}

#endif
