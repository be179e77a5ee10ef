/* Host memory that the driver allocated, and so can move to a device at the full speed of the bus.
 */
#ifndef RUNTIME_LAUNCH_LOCKED_H
#define RUNTIME_LAUNCH_LOCKED_H

#include "runtime/opencl/status.h"

struct station;

/* A zeroed one is empty. */
struct locked_memory {
    cl_mem buffer;
    cl_command_queue queue; /* that mapped it */
    char *bytes;            /* NULL while it is not mapped */
    int64_t size;
};

/* Makes it hold at least `size` bytes, losing the contents, and maps it. No command may be using
 * it. Memory `for_kernels` stays where it is when a kernel uses its buffer. */
bool locked_reserve(struct station *station, struct locked_memory *memory, int64_t size,
                    bool for_kernels);

/* Hand it to the commands of the main queue, and wait to have it back. `event` may be NULL. */
void locked_unmap(struct station *station, struct locked_memory *memory, cl_event *event);
void locked_map(struct station *station, struct locked_memory *memory, cl_event *event);

void locked_release(struct locked_memory *memory);

#endif
