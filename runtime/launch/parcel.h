/* One buffer that carries many small things at once. The host fills its image, which is either
 * copied to the device and back, or lent to the kernel where it lies. */
#ifndef RUNTIME_LAUNCH_PARCEL_H
#define RUNTIME_LAUNCH_PARCEL_H

#include "runtime/launch/locked.h"
#include "runtime/launch/numbers.h"

#define PARCEL_SIZE (512 * KIB)
enum { PARCEL_MOST_PARTS = 32 };

/* Spans here are in bytes. A zeroed parcel is closed. */
struct parcel {
    bool is_lent;
    struct locked_memory image;
    cl_mem copy; /* unless it is lent */
    char *sent;  /* laid out as the image, for what it held before the kernel ran */
    /* Sub-buffers made so far, since the next launch usually wants the same ones. */
    struct parcel_part {
        struct span span;
        cl_mem buffer;
    } parts[3 * PARCEL_MOST_PARTS];
    uint32_t part_count;
};

/* Picks the station's parcel for a launch, and returns its image; NULL after an error. */
char *parcel_open(struct station *station, bool lent);

/* A buffer over a span that starts at the device's alignment, valid until the next launch. */
cl_mem parcel_part(struct station *station, struct span span);

/* Each returns an event for the caller to release if the station is timed, and otherwise NULL. Only
 * fetching waits. A lent parcel is fetched once for each time that it is sent, and its image may
 * then have another address. */
cl_event parcel_send(struct station *station, struct span span);
cl_event parcel_fetch(struct station *station, struct span span);

void parcel_release(struct parcel *parcel);

#endif
