/* A residence as a launch sees it. */
#ifndef RUNTIME_LAUNCH_RESIDENT_H
#define RUNTIME_LAUNCH_RESIDENT_H

#include "runtime/launch/residence.h"
#include "runtime/launch/station.h"

struct resident {
    uint64_t id;
    struct device *device;
    cl_mem buffer;
    int64_t count, size; /* in elements and in bytes */
    bool is_put;         /* the next launch uploads it */
    /* What kernels have stored since it last moved, in bytes: all of `dense`, and those elements of
     * `marked` that have a mark. No other element has one. */
    struct span dense, marked;
    cl_mem marks;      /* NULL until it is needed */
    bool may_register; /* see registry.h */
    bool has_moved;
    struct resident *next;
};

/* Unless the array is on `device`, which may be NULL, brings its results home and forgets it. */
struct bc2cl_error *residence_evict(struct residence *residence, const struct host_memory *host,
                                    const struct host_array *array, const struct device *device);

/* The array's place on the station's device, put if it is new; NULL after an error. It lasts
 * until the array is released. */
struct resident *residence_admit(struct residence *residence, struct station *station,
                                 const struct host_array *array, int64_t size);

/* Uploads the whole array, on the main queue. */
void resident_upload(struct resident *resident, struct station *station, struct transfer transfer);
/* For stores that have come home, or are about to be replaced. No command may be using the marks.
 */
void resident_forget_stores(struct resident *resident);

/* These come before and after a kernel is queued that may store these bytes. Unless it stores all
 * of them, it must be given the resident's marks. */
void resident_expect_stores(struct resident *resident, struct station *station, struct span bytes,
                            bool is_dense);
void resident_note_stores(struct resident *resident, struct station *station, struct span bytes,
                          bool is_dense);

#endif
