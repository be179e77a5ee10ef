/* Keeps device buffers that launches have finished with, so that a launch seldom asks the driver
 * for a new one. All kernels share the pool. Thread-safe. */
#ifndef RUNTIME_MEMORY_BUFFER_POOL_H
#define RUNTIME_MEMORY_BUFFER_POOL_H

#include "runtime/memory/connection.h"

/* The size of the buffer that serves a request for `size` bytes. */
int64_t buffer_pool_rounded_size(const struct device *device, int64_t size);

/* Notes an error if the device has no buffers so large. Returns whether the connection has none. */
bool buffer_pool_allows(struct connection *connection, int64_t size);

/* A buffer with undefined contents; NULL after an error. */
buffer_handle buffer_pool_take(struct connection *connection, int64_t size);
/* No command may be using the buffer. `size` is what was asked for. Accepts NULL. */
void buffer_pool_return(const struct device *device, buffer_handle buffer, int64_t size);

/* Releases the device's idle buffers beyond so many bytes. */
void buffer_pool_trim(const struct device *device, int64_t most_bytes);

#endif
