/* Buffers whose memory is a pinned array of the host's, so that nothing is copied. Thread-safe. */
#ifndef RUNTIME_MEMORY_IN_PLACE_BUFFERS_H
#define RUNTIME_MEMORY_IN_PLACE_BUFFERS_H

#include "runtime/memory/connection.h"

/* Tells whether the driver of an open device really works on such memory, and not on a copy. The
 * first call for a device tries it out. */
struct bc2cl_error *in_place_buffers_probe(struct device *device, bool *works_in_place);

/* NULL after an error. It must be returned before the pin ends, with no command using it. */
buffer_handle in_place_buffer_take(struct connection *connection, char *elements, int64_t size,
                                   bool is_read_only);
/* Accepts NULL. */
void in_place_buffer_return(buffer_handle buffer);

#endif
