/* One device buffer, and its image on the host, that carry many small things in one transfer. */
#ifndef RUNTIME_LAUNCH_PARCEL_H
#define RUNTIME_LAUNCH_PARCEL_H

#include "runtime/launch/locked.h"
#include "runtime/launch/numbers.h"

#define PARCEL_SIZE (512 * KIB)
enum { PARCEL_MOST_PARTS = 32 };

/* Spans here are in bytes. A zeroed parcel is closed. */
struct parcel {
    cl_mem buffer;
    struct locked_memory image;
    /* Sub-buffers made so far, since the next launch usually wants the same ones. */
    struct parcel_part {
        struct span span;
        cl_mem buffer;
    } parts[3 * PARCEL_MOST_PARTS];
    uint32_t part_count;
};

/* Readies the station's parcel for a launch, and returns its image; NULL after an error. */
char *parcel_open(struct station *station);

/* A buffer over a span that starts at the device's alignment, valid until the next launch. */
cl_mem parcel_part(struct station *station, struct span span);

/* Each returns an event for the caller to release if the station is timed, and otherwise NULL. Only
 * fetching waits. */
cl_event parcel_send(struct station *station, struct span span);
cl_event parcel_fetch(struct station *station, struct span span);

void parcel_release(struct station *station);

#endif
