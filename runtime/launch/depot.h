/* Lends stations and device buffers, and keeps some of those that come back, so that a launch
 * seldom asks the driver for anything new. All kernels share it. Thread-safe. */
#ifndef RUNTIME_LAUNCH_DEPOT_H
#define RUNTIME_LAUNCH_DEPOT_H

#include "runtime/launch/station.h"

struct bc2cl_error *depot_take_station(struct device *device, const struct host_memory *host,
                                       bool timed, struct station **station);
/* The station's queues must be idle. Returns its error. */
struct bc2cl_error *depot_return_station(struct station *station);

/* The size of the buffer that serves a request for `size` bytes. */
int64_t depot_buffer_size(const struct device *device, int64_t size);

/* Notes an error if the device has no buffers so large. Returns whether the station has none. */
bool depot_allows_buffer(struct station *station, int64_t size);

/* A buffer with undefined contents; NULL after an error. */
cl_mem depot_take_buffer(struct station *station, int64_t size);
/* No command may be using it. `size` is what was asked for. Accepts NULL. */
void depot_return_buffer(const struct device *device, cl_mem buffer, int64_t size);

#endif
