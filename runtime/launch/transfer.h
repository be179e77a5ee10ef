/* What is to move between the host and a device, and on which queue. */
#ifndef RUNTIME_LAUNCH_TRANSFER_H
#define RUNTIME_LAUNCH_TRANSFER_H

#include "runtime/launch/host.h"
#include "runtime/launch/numbers.h"
#include "runtime/opencl/status.h"

/* The last two are only used, and made, when transfers overlap with the kernel. */
enum queue_role { QUEUE_MAIN, QUEUE_UP, QUEUE_DOWN, QUEUE_ROLES };

/* Part of an array, and its place in a buffer. */
struct transfer {
    enum launch_command direction;
    void *handle;
    cl_mem buffer;
    struct span bytes;
    uint32_t parameter; /* for the journal */
    int64_t origin;     /* the byte of the array that is first in the buffer */
};

#endif
