/* A resident buffer as a launch sees it. */
#ifndef RUNTIME_LAUNCH_RESIDENT_H
#define RUNTIME_LAUNCH_RESIDENT_H

#include "runtime/launch/station.h"
#include "runtime/memory/resident_buffer.h"

struct resident_buffer {
    struct device *device;
    cl_mem buffer;
    int64_t count, size; /* in elements and in bytes */
    /* What kernels have stored since it last moved, in bytes: all of `dense`, and those elements of
     * `marked` that have a mark. No other element has one. */
    struct span dense, marked;
    cl_mem marks;      /* NULL until it is needed */
    bool may_register; /* see registry.h */
    bool has_moved;
};

/* Uploads the whole array, on the main queue. */
void resident_upload(struct resident_buffer *resident, struct station *station,
                     struct transfer transfer);
/* For stores that have come home, or are about to be replaced. No command may be using the marks.
 */
void resident_forget_stores(struct resident_buffer *resident);

/* These come before and after a kernel is queued that may store these bytes. Unless it stores all
 * of them, it must be given the resident's marks. */
void resident_expect_stores(struct resident_buffer *resident, struct station *station,
                            struct span bytes, bool is_dense);
void resident_note_stores(struct resident_buffer *resident, struct station *station,
                          struct span bytes, bool is_dense);

#endif
