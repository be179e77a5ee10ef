/* The runtime's own kernels, which work on marks. They are built when a device first needs one. */
#ifndef RUNTIME_MEMORY_OWN_KERNELS_H
#define RUNTIME_MEMORY_OWN_KERNELS_H

#include "runtime/memory/connection.h"

struct own_argument {
    size_t size;
    const void *value;
};

/* Queues the kernel on two dimensions of threads. A zeroed argument follows the last. */
void own_kernel_run(struct connection *connection, enum queue_role role, enum own_kernel which,
                    const struct own_argument *arguments, const size_t threads[2]);

#endif
