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
    char *bytes;
    int64_t size;
};

/* Makes it hold at least `size` bytes, losing the contents. No command may be using it. */
bool locked_reserve(struct station *station, struct locked_memory *memory, int64_t size);
void locked_release(struct locked_memory *memory);

#endif
