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
    bool marked;         /* the next launch uploads it */
    bool ahead;          /* a kernel has written it since it last moved */
    bool may_register;   /* see registry.h */
    bool has_moved;
    struct resident *next;
};

/* Unless the array is on `device`, which may be NULL, brings its results home and forgets it. */
struct bc2cl_error *residence_evict(struct residence *residence, const struct host_memory *host,
                                    const struct host_array *array, const struct device *device);

/* The array's place on the station's device, marked if it is new; NULL after an error. It lasts
 * until the array is released. */
struct resident *residence_admit(struct residence *residence, struct station *station,
                                 const struct host_array *array, int64_t size);

/* Moves the whole array, on the main queue. A download is complete after staging_drain(). */
void resident_move(struct resident *resident, struct station *station, struct transfer transfer);

#endif
