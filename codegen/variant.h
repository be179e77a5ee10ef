/* A translation at one launch: what can be proved about it, and OpenCL C that relies on that.
 *
 * Nothing here changes the translation, so any number of threads may call at once. */
#ifndef CODEGEN_VARIANT_H
#define CODEGEN_VARIANT_H

#include "codegen/translation.h"

/* ---- Surveying a launch ---- */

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

struct buffer_access {
    struct span read, written; /* nothing outside these is touched */
    bool overwritten;          /* unless a fault occurs, every element in `written` is written */
};

struct survey {
    bool *facts;                    /* for each fact: whether it holds */
    struct buffer_access *accesses; /* for each parameter */
    int32_t *sizes;                 /* for each size: a bound, or INT32_MAX for none */
    /* About the most instructions that a work-item can run in one pass, whatever its data. A loop
     * that only the data ends counts as 2^31 trips. */
    double most_work;
};

/* Room for surveys of one translation, for one thread at a time. NULL without memory. */
struct survey *survey_create(const struct translation *translation);
void survey_destroy(struct survey *survey);

/* Takes a few microseconds and allocates nothing. */
void survey_launch(struct survey *survey, const struct launch_values *values);

/* Two accesses of one buffer, which may be the same. A position may be NULL. */
struct outer_accesses {
    const struct source_position *lowest, *highest;
};

/* Those that reached furthest either way in the last survey. */
struct outer_accesses survey_outer_accesses(const struct survey *survey, uint32_t parameter);

/* Surveys a made-up launch whose arrays are large enough, to show the code that usually runs. */
void survey_typical_launch(struct survey *survey);

/* ---- Generating code ---- */

enum check_level {
    CHECK_ALL,
    CHECK_DIVISORS, /* of the index, null, size and cast checks none is left */
    CHECK_NOTHING,
};

enum { MOST_LANES = 16 };

struct variant_options {
    const bool *facts; /* those to rely on, or NULL for none */
    enum check_level checks;
    bool padded[3];      /* the launch may be larger than the range in this dimension */
    bool sliced;         /* launches may have a global offset */
    bool windowed;       /* a global buffer may hold only the part of its array that is surveyed */
    bool plain_barriers; /* the driver may miscompile a barrier that is under a condition */
    bool leading_barriers; /* the driver may miscompile a loop whose only barrier comes last */
    bool scalar_rounds;    /* the driver may crash as it vectorises the loop round a barrier */
    bool hidden_wrapping;  /* the driver may assume that integers do not wrap, even unsigned ones */
    bool hidden_negation;  /* the driver may assume that the negation of a vector does not */
    bool hidden_arguments; /* the driver may miscompile a maths function of a constant */
    bool eager_inlining;   /* the driver may inline until its build takes minutes */
    bool constant_memory;  /* otherwise SPACE_CONSTANT buffers are global ones */
    size_t private_limit;  /* bytes of private arrays; the rest goes to scratch buffers */
    /* For each parameter, or NULL for none: whether the kernel marks the elements that it stores.
     */
    const bool *marked;
    /* Unless it is 0, local arrays are in global memory, and none has more bytes than this. */
    uint32_t spilled_local_bytes;

    /* For a CPU, if the translation says that it is possible: a thread runs a whole box of
     * work-items, whose sides the launch chooses, and this many neighbours in dimension 0 at once.
     * It is a power of two up to MOST_LANES, or 0 for none of that. The local size must be 1, and
     * there is no global offset. `padded[0]` says that a side may be no multiple of MOST_LANES. */
    uint32_t lanes;
    /* With lanes, if the translation uses its group: the size of that, and otherwise zeros. The
     * sides of a box are multiples of it. */
    uint32_t group_size[3];
    /* The length of the vectors on which inexact maths functions are called, since
     * that may change their results. If there are any, `lanes` is that or at most 1. */
    uint32_t maths_lanes;

    /* The rest never changes a result, only how fast it comes. */

    /* For each parameter, or NULL for none: whether the scalar is a constant, with these bits. */
    const bool *fixed;
    const int64_t *values;
    /* Work-items that one thread runs in each dimension, if the translation can merge them; 0 is 1.
     * Divide the enqueued size and the offset by this; both must be multiples of it times the local
     * size. Dimensions with several items always allow for padding. */
    uint32_t items[3];
    /* Each group adds into a local copy of every accumulator for which `values` gives an element
     * count above 0, and then into the real one, whose count must be just that. The thread then
     * runs its items, in dimension 0 only, one after another, so there may be thousands. With
     * lanes, each thread has its own copy. */
    bool private_accumulators;
};

enum argument_kind {
    ARGUMENT_PARAMETER,     /* scalars narrower than 32 bits are passed as an int */
    ARGUMENT_PASS,          /* int */
    ARGUMENT_GLOBAL_SIZE,   /* int: of the whole range in dimension `index` */
    ARGUMENT_FIRST_GROUP,   /* int: the groups before the enqueued ones in dimension `index` */
    ARGUMENT_RUN,           /* int: with lanes, the side of a thread's box in dimension `index` */
    ARGUMENT_ORIGIN,        /* int: the element of parameter `index` that is first in its buffer */
    ARGUMENT_SIZE,          /* int: the survey's size `index` */
    ARGUMENT_FAULT_RECORD,  /* a buffer */
    ARGUMENT_SCRATCH,       /* an uninitialised buffer with a share for each work-item enqueued */
    ARGUMENT_GROUP_SCRATCH, /* likewise, with spilled_local_bytes for each group enqueued */
    ARGUMENT_MARKS, /* a byte for each element in the buffer of parameter `index`; stores set it to
                       1 */
};

struct argument {
    enum argument_kind kind;
    uint32_t index;
};

struct kept_check {
    enum fault_kind kind;
    struct source_position position;
};

struct variant {
    const char *source;
    const char *kernel_name;
    const struct argument *arguments;
    uint32_t argument_count;
    size_t private_bytes;            /* in arrays, for each work-item */
    const struct kept_check *checks; /* one for each kind and line, outside try blocks */
    uint32_t check_count;
    bool can_fault;
    bool uses_double;
    bool uses_wide_atomics; /* on 64 bits */
};

/* NULL without memory. The translation must outlive the variant. */
struct variant *variant_create(const struct translation *translation,
                               const struct variant_options *options);
/* The same with the facts of survey_typical_launch(), whatever facts the options name. */
struct variant *variant_create_typical(const struct translation *translation,
                                       struct variant_options options);
void variant_destroy(struct variant *variant);

/* One work-item's share of scratch buffer `index`, in bytes; SIZE_MAX if it has no bound. */
size_t variant_scratch_share(const struct variant *variant, uint32_t index, const int32_t *sizes);

#endif
