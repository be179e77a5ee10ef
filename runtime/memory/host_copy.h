/* Copies between a host's array and the launcher's own memory. */
#ifndef RUNTIME_MEMORY_HOST_COPY_H
#define RUNTIME_MEMORY_HOST_COPY_H

#include "runtime/memory/transfer.h"

/* `image` has, or gets, the transfer's bytes. An upload also fills in the filter's old values. A
 * download writes no element that the filter holds back, not even with the value that it has. */
void host_copy(const struct host_memory *host, const struct transfer *transfer, char *image);

#endif
