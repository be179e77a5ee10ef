/* What is to move between the host and a device, and on which queue. */
#ifndef RUNTIME_MEMORY_TRANSFER_H
#define RUNTIME_MEMORY_TRANSFER_H

#include "runtime/memory/host.h"
#include "runtime/numbers.h"
#include "runtime/opencl/handles.h"

/* The last two are only used, and made, when transfers overlap with the kernel. */
enum queue_role { QUEUE_MAIN, QUEUE_UP, QUEUE_DOWN, QUEUE_ROLES };

/* A host's array, and how a transfer can reach it. */
struct transfer_array {
    void *handle;
    int64_t size, element_size; /* in bytes */
    bool is_page_locked;        /* it may still be, when it is pinned: see page_locks.h */
    char *elements;             /* while a launch keeps it pinned; otherwise NULL */
    bool is_mapped;             /* its buffer is in the host's memory, so needs no staging */
};

/* Tells the elements that a kernel stored from those that other threads may be working on. It has
 * marks, or old values, or neither if every element is written back. */
struct transfer_filter {
    const char *marks; /* a byte for each element, which is 1 if that was stored */
    char *old;         /* what was uploaded */
    int64_t origin;    /* the byte of the array that the first of either stands for */
};

/* Part of an array, and its place in a buffer. */
struct transfer {
    enum launch_command direction;
    struct transfer_array array;
    buffer_handle buffer;
    struct span bytes;
    uint32_t parameter; /* for the event log */
    int64_t origin;     /* the byte of the array that is first in the buffer */
    struct transfer_filter filter;
};

static inline bool transfer_is_filtered(const struct transfer *transfer)
{
    return transfer->filter.marks || transfer->filter.old;
}

struct connection;

/* Moves the data directly if the array is page-locked or mapped, and otherwise by way of staging
 * memory. A download is complete after staging_drain() and, if the launch keeps the array pinned,
 * after connection_finish(). */
void transfer_start(struct connection *connection, enum queue_role role, struct transfer transfer);

#endif
