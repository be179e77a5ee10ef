/* A connection's buffer for what must start as zeros and seldom changes, such as the marks of side
 * exits. It is only cleared again after a launch that has changed it. */
#ifndef RUNTIME_MEMORY_ZEROED_BUFFER_H
#define RUNTIME_MEMORY_ZEROED_BUFFER_H

#include "runtime/numbers.h"
#include "runtime/opencl/handles.h"

struct connection;

/* A zeroed one has no memory yet. Sizes are in bytes. */
struct zeroed_buffer {
    buffer_handle buffer;
    int64_t size;
    int64_t known_zeros; /* at its start */
};

/* A buffer that begins with `size` zeros, for commands on the main queue; NULL after an error. */
buffer_handle zeroed_buffer_open(struct connection *connection, int64_t size);
/* No command may be using the buffer. */
void zeroed_buffer_close(struct connection *connection, bool may_have_changed);

void zeroed_buffer_release(struct zeroed_buffer *zeroed);

#endif
