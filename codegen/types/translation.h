/* What the translator has found out about a kernel, for the launcher to plan with. */
#ifndef CODEGEN_TYPES_TRANSLATION_H
#define CODEGEN_TYPES_TRANSLATION_H

#include "codegen/types/exit.h"
#include "codegen/types/parameter.h"
#include "codegen/types/race.h"
#include "codegen/types/tile.h"

/* Whether work-items can run in the lanes of vectors, and the figures for choosing how many. */
struct lanes_outlook {
    bool possible;
    const char *obstacle; /* why it is not possible, in words for the user */
    uint32_t item_bytes;  /* of private memory that each work-item of a group needs at once */
    bool uses_inexact_maths;
    bool uses_wide_numbers; /* most of its arithmetic, ints aside, is on longs and doubles */
};

/* What the neighbours in a range could share. */
struct sharing_outlook {
    uint8_t dimensions; /* bit d: neighbours in dimension d load the same elements in a loop */
    struct tile_outlook tiles;
};

/* The number by which a kernel divides its id into a row and a column. */
struct row_width {
    enum { WIDTH_NONE, WIDTH_CONSTANT, WIDTH_PARAMETER } kind;
    uint32_t number; /* itself, or that of the parameter */
};

struct translation {
    const char *name; /* "Class.method", for messages */
    const struct parameter *parameters;
    uint32_t parameter_count;
    uint32_t tag_bits;    /* so a node may hold up to 2^(32 - tag_bits) objects */
    bool uses_group;      /* local or group ids and sizes, barriers or local memory */
    bool throws;          /* it can throw other than by failing a check or taking an exit */
    bool can_merge_items; /* see variant_options */
    struct side_exits exits;
    struct races races;
    struct lanes_outlook lanes;
    struct row_width row_width;
    struct sharing_outlook sharing[2]; /* by whether the range is unflattened */
    bool fast_math;
    bool is_exact;         /* a device gives the bits that the JVM does */
    bool has_long_loop;    /* a loop that may make more than a few trips, or recursion */
    bool has_launch_sizes; /* so the option fixes_all_room would make a difference */
    uint32_t inlined_size; /* in instructions, if every call were inlined; at most UINT32_MAX */
    /* Facts are checks that cannot fail and arithmetic that cannot wrap, at some launches. The
     * checks come first. See survey.h. */
    uint32_t fact_count, check_count;
    const struct translated *internal;
};

#endif
