/* The host's arrays, as the launcher sees them: memory that has an address only while pinned. */
#ifndef RUNTIME_LAUNCH_HOST_H
#define RUNTIME_LAUNCH_HOST_H

#include <stdbool.h>
#include <stdint.h>

struct host_array {
    void *handle;  /* only ever passed to pin and unpin; unused if the count is 0 */
    int64_t count; /* of elements */
    /* 0 for an array that travels with each launch. Otherwise the array is explicit, and this names
     * it, and never any other array, in a residence. */
    uint64_t id;
};

/* Both are only called on the thread that called the launcher, which unpins everything before it
 * returns. Several arrays may be pinned at once, but none twice. A pin lasts for some tens of
 * milliseconds at most, as far as the launcher can help it. */
struct host_memory {
    void *context;
    void *(*pin)(void *context, void *handle); /* NULL on failure */
    void (*unpin)(void *context, void *handle, void *elements, bool changed);
};

#endif
