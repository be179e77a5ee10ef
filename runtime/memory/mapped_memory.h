/* Page-locked host memory that the driver allocated, and so can move to a device at the full speed
 * of the bus. OpenCL hands it out as the mapping of a buffer. */
#ifndef RUNTIME_MEMORY_MAPPED_MEMORY_H
#define RUNTIME_MEMORY_MAPPED_MEMORY_H

#include "runtime/opencl/calls.h"

struct connection;

/* A zeroed one is empty. */
struct mapped_memory {
    buffer_handle buffer;
    queue_handle queue; /* that mapped it */
    char *bytes;        /* NULL while it is not mapped */
    int64_t size;
};

/* Makes the memory hold at least `size` bytes, losing the contents, and maps it. No command may be
 * using it. Returns whether the connection has no error. */
bool mapped_memory_reserve(struct connection *connection, struct mapped_memory *memory,
                           int64_t size, enum buffer_place place);

/* The first hands the memory to the commands of the main queue, and the second waits to have it
 * back. `event` may be NULL. */
void mapped_memory_unmap(struct connection *connection, struct mapped_memory *memory,
                         event_handle *event);
void mapped_memory_map(struct connection *connection, struct mapped_memory *memory,
                       event_handle *event);

void mapped_memory_release(struct mapped_memory *memory);

#endif
