/* What the host can choose: once for a translation, and again for each variant of it. */
#ifndef CODEGEN_TYPES_OPTIONS_H
#define CODEGEN_TYPES_OPTIONS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "codegen/types/workarounds.h"

enum { DEFAULT_RECURSION_LIMIT = 256 };

struct translator_options {
    const char *entry; /* an instance method with no parameters */
    uint32_t recursion_limit;
    uint32_t room; /* a factor on what a work-item gets where its needs have no bound; 0 is 1 */
    bool fixes_all_room; /* even where a launch could tell a bound, since that may be too loose */
    bool fast_math;      /* even if the class lacks @FastMath */
    bool lacks_double;   /* the device has none; see codegen/doubles/ */
    bool java_8;         /* where JDKs differ, the device library behaves as Java 8 does */
    /* Run static initialisers before the call, even if the program could tell. */
    bool initialises_early;
    uint8_t narrow_dimensions; /* bit d: the range is known to have size 1 in dimension d */
};

enum check_level {
    CHECK_ALL,
    CHECK_DIVISORS, /* only integer division by zero is checked */
    CHECK_NOTHING,
};

enum { MOST_LANES = 16, MOST_BINNED = 8 };

/* The accumulators of which each group, or each thread with lanes, has a copy. It adds into that,
 * and then into the real one, which must have no more elements than the copy. */
struct private_bins {
    uint32_t count;
    struct {
        uint32_t parameter, capacity;
    } of[MOST_BINNED];
};

struct variant_options {
    const bool *facts; /* for each fact, whether to rely on it; or NULL for none */
    enum check_level checks;
    workaround_set workarounds;
    bool padded[3];       /* the launch may be larger than the range in this dimension */
    bool sliced;          /* launches may have a global offset */
    bool windowed;        /* a global buffer may hold only the part of its array that is surveyed */
    bool constant_memory; /* otherwise SPACE_CONSTANT buffers are global ones */
    /* Work-items that are marked as having exited do nothing. Only without lanes or merging. */
    bool skips_marked_items;
    size_t private_limit; /* bytes of private arrays; the rest go to scratch buffers */
    /* For each parameter, or NULL for none: whether each store to it sets a mark. */
    const bool *marked;
    /* Unless it is 0, local arrays are in global memory, and none has more bytes than this. */
    uint32_t spilled_local_bytes;

    /* How many neighbours in dimension 0 run at once in the lanes of vectors: a power of two up to
     * MOST_LANES, or 0 for a variant without lanes. It needs `translation.lanes.possible`. Each
     * thread then runs a whole box of work-items, whose sides the launch chooses. The local size
     * must be 1, with no global offset. `padded[0]` says that a side need not be a multiple of
     * MOST_LANES. */
    uint32_t lanes;
    /* The variant has one lane instead if it would likely run faster so, or else build too long. */
    bool may_decline_lanes;
    /* With lanes, if the translation uses its group: the size of a group, of which the sides of a
     * box are multiples. Otherwise zeros. */
    uint32_t group_size[3];
    /* The length of the vectors on which inexact maths functions are called, which may change their
     * last bits. If the kernel calls any, `lanes` must be this length, or at most 1. */
    uint32_t maths_lanes;

    /* The remaining options change only the speed, and the rounding of atomic sums of reals. */

    /* A range of one dimension runs in two, as whole rows of the translation's `row_width`. The
     * other options are about that range. It rules out windows and skipping. */
    bool unflattens;
    /* The number of a tile of the translation's form, or 0 for none. It rules out lanes, merging,
     * windows and skipping. The variant says which tile it has got, whose groups the launch must
     * have. */
    uint32_t tile;
    /* For each parameter, or NULL for none: whether the scalar is a constant, with these bits. */
    const bool *fixed;
    const int64_t *values;
    /* Work-items that one thread runs in each dimension, if the translation can merge them; 0 is 1.
     * Divide the enqueued size and the offset by this; both must be multiples of it times the local
     * size, which must be a power of two. Dimensions with several items always allow for padding.
     */
    uint32_t items[3];
    /* With any, a thread has items in dimension 0 only, and runs them a few at a time, so there
     * may be thousands. */
    struct private_bins bins;
};

#endif
