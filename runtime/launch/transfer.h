/* What is to move between the host and a device, and on which queue. */
#ifndef RUNTIME_LAUNCH_TRANSFER_H
#define RUNTIME_LAUNCH_TRANSFER_H

#include "runtime/launch/numbers.h"
#include "runtime/memory/host.h"
#include "runtime/opencl/status.h"

/* The last two are only used, and made, when transfers overlap with the kernel. */
enum queue_role { QUEUE_MAIN, QUEUE_UP, QUEUE_DOWN, QUEUE_ROLES };

/* A host's array, and the way to it. */
struct transfer_array {
    void *handle;
    int64_t size, element_size; /* in bytes */
    bool is_registered;         /* the bus may be able to reach it: see registry.h */
    char *elements;             /* while a launch keeps it pinned; otherwise NULL */
};

/* Tells the elements that a kernel stored from those that other threads may be working on. It has
 * marks, or old values, or neither if every element is to come home. */
struct transfer_filter {
    const char *marks; /* a byte for each element, which is 1 if that was stored */
    char *old;         /* what was uploaded */
    int64_t origin;    /* the byte of the array that the first of either stands for */
};

/* Part of an array, and its place in a buffer. */
struct transfer {
    enum launch_command direction;
    struct transfer_array array;
    cl_mem buffer;
    struct span bytes;
    uint32_t parameter; /* for the journal */
    int64_t origin;     /* the byte of the array that is first in the buffer */
    struct transfer_filter filter;
};

static inline bool transfer_is_filtered(const struct transfer *transfer)
{
    return transfer->filter.marks || transfer->filter.old;
}

struct station;

/* Moves the data straight across the bus if it can, and otherwise by way of staging memory. A
 * download is complete after staging_drain() and, if the launch keeps the array pinned, after
 * station_finish(). */
void transfer_start(struct station *station, enum queue_role role, struct transfer transfer);

#endif
