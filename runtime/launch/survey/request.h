/* What the host asks a launcher to run. */
#ifndef RUNTIME_LAUNCH_SURVEY_REQUEST_H
#define RUNTIME_LAUNCH_SURVEY_REQUEST_H

#include <stdatomic.h>

#include "runtime/memory/host.h"
#include "runtime/numbers.h"

/* What the host supplies for one parameter. No two parameters are given the same array. */
union launch_value {
    /* An integral value or a handle, sign- or zero-extended as Java would; the raw bits of a
     * double; or those of a float, in the low half. */
    int64_t scalar;
    /* Of a buffer in local memory only the count is used. The host supplies PARAMETER_MADE buffers
     * like any other, zeroed. Elements are parameter_type_size() bytes each. */
    struct host_array array;
};

struct launch_range {
    uint32_t dimensions;
    /* Only the first `dimensions` of each count. A global size of 0 runs nothing. Local sizes are
     * ignored unless the translation uses its group. */
    int32_t global_size[3], local_size[3];
    /* The ids in the last dimension that are to run, as launch_split_range() gave them; if empty,
     * all. */
    struct span part;
};

/* The ids in the last dimension that are to run. */
static inline struct span range_part(const struct launch_range *range)
{
    return span_is_empty(range->part) ? (struct span){0, range->global_size[range->dimensions - 1]}
                                      : range->part;
}

/* The 32-bit words that hold a bit for each work-item of the whole range, whatever its part. The
 * result stops growing at 2^57, which no memory holds. */
static inline int64_t exit_mark_words(const struct launch_range *range)
{
    const int64_t most_items = INT64_C(1) << 62;
    int64_t items = 1;
    for (uint32_t i = 0; i < range->dimensions; i++) {
        int64_t size = range->global_size[i];
        items = size > 0 && items > most_items / size ? most_items : items * size;
    }
    return divide_up(items, 32);
}

enum launch_cancel { CANCEL_NOTHING, CANCEL_LATER_PASSES, CANCEL_AT_ONCE };

struct launch_request {
    const union launch_value *values; /* for each parameter */
    struct host_memory host;
    struct launch_range range;
    int32_t first_pass, passes; /* the passes with ids from first_pass to passes - 1 run */
    /* NULL, or exit_mark_words() words with a bit for each work-item that is to do nothing, laid
     * out as the marks in codegen/types/exit.h. Only for a translation with side exits. */
    const uint32_t *skipped;
    /* NULL, or the launches with these resident buffers that have not been waited for. This one may
     * join them: see runtime/launch/run/backlog.h. */
    struct backlog *backlog;
    bool share_memory; /* put buffers on the host's arrays, if the device can */
    /* A pass that may be long runs in slices, so that CANCEL_AT_ONCE can end it. Each element then
     * holds its old value or one that the kernel wrote. */
    bool is_stoppable;
    /* Rather than wait for the device to be opened or for a variant to be built, the launch starts
     * that in the background and does nothing. */
    bool may_defer;
    /* Other threads share these two; either may be NULL. `cancel` is an enum launch_cancel.
     * `current_pass` is set as passes start, and is left at the last value. */
    const _Atomic int32_t *cancel;
    _Atomic int32_t *current_pass;
    /* If not NULL, called with `host.context` for each transfer and pass, in order, just before the
     * launch returns and with nothing pinned. On shared memory, handing an array to the device and
     * taking it back count as transfers. */
    launch_observer *observe;
};

#endif
