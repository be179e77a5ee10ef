/* The host, as the launcher sees it: arrays that have an address only while pinned, and a profiler.
 */
#ifndef RUNTIME_MEMORY_HOST_H
#define RUNTIME_MEMORY_HOST_H

#include <stdbool.h>
#include <stdint.h>

#include "bc2cl/queue.h"

struct host_array {
    void *handle;  /* only ever passed to pin and unpin; see also `needs_upload` */
    int64_t count; /* of elements */
    /* The array's copy on the launcher's device (see resident_buffer.h), or NULL if the array is
     * transferred or used in place by each launch. */
    struct resident_buffer *resident;
    /* With `resident`: this launch first replaces that copy by the array. The host must ask for
     * that until a launch with a non-empty range and at least one pass has ended without an error.
     * Otherwise the launch does not use the handle, as it does not if the count is 0. */
    bool needs_upload;
    /* It is outside the collected heap: a pin holds nothing up, and it may be freed unannounced. */
    bool is_off_heap;
    /* No other thread has it, so elements that the kernel left alone may be written back too. If it
     * is resident and holds nothing of use yet, the host need not ask for an upload. */
    bool is_private;
};

enum launch_command { LAUNCH_UPLOAD, LAUNCH_RUN, LAUNCH_DOWNLOAD };

enum pin_outlook {
    PIN_NOW,
    PIN_AFTER_A_WAIT, /* the host's collector needs time without pins, so a pin may wait */
    PIN_NEVER,        /* the host would give a copy, whose release overwrites the whole array */
};

/* These are only called on the thread that called the launcher, which unpins everything before it
 * returns. Pins may nest. One lasts for some tens of milliseconds at most, as far as the launcher
 * can help it. */
struct host_memory {
    void *context;
    enum pin_outlook (*can_pin)(void *context, void *handle);
    /* The array's own elements, never a copy; or NULL. */
    void *(*pin)(void *context, void *handle);
    void (*unpin)(void *context, void *handle, void *elements);
    /* Copies whole elements out of the array, for an upload, or into it. It needs no pin. */
    void (*copy)(void *context, void *handle, enum launch_command direction, int64_t offset,
                 int64_t size, void *bytes);
};

struct launch_event {
    enum launch_command command;
    uint32_t index; /* the parameter that moved, or the pass that ran */
    struct bc2cl_times times;
};

/* Gets the context of the host's memory, and is only called with nothing pinned. */
typedef void launch_observer(void *context, const struct launch_event *event);

#endif
