/* How each value is likely to differ from one lane to the next. Unlike a stride, a pattern is only
 * a guess, so it may choose between two correct forms but justify none. */
#ifndef CODEGEN_LANES_PATTERNS_H
#define CODEGEN_LANES_PATTERNS_H

#include "codegen/lanes/strides.h"

enum pattern {
    PATTERN_SAME,        /* as `id / width` mostly is */
    PATTERN_CONSECUTIVE, /* as `id % width` mostly is */
    PATTERN_SCATTERED,
};

struct patterns {
    const struct stride *strides; /* by value id */
    const enum pattern *of;       /* likewise; that of a terminator is its operand's */
    struct turns turns;
};

/* The function is one for widen_function(), with uniform parameters. It is left with one return and
 * regular loops. */
struct patterns find_patterns(struct ir_function *function);

#endif
