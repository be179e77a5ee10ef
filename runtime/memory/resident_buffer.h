/* A device's copy of one host array, which stays there between launches.
 *
 * The host decides what is current where: it asks a launch to upload the array (see host.h), and
 * fetches results when it wants them. The buffer only records which elements kernels have stored
 * since the last upload or fetch. It belongs to one thread at a time. */
#ifndef RUNTIME_MEMORY_RESIDENT_BUFFER_H
#define RUNTIME_MEMORY_RESIDENT_BUFFER_H

#include "bc2cl/device.h"
#include "bc2cl/error.h"
#include "runtime/memory/host.h"

/* For an array of `count` elements. It takes device memory at its first launch. NULL without
 * memory. */
struct resident_buffer *resident_buffer_create(const struct bc2cl_device *device, int64_t count,
                                               int64_t element_size);
/* Accepts NULL. */
void resident_buffer_destroy(struct resident_buffer *resident);

/* Whether a fetch would copy anything. */
bool resident_buffer_has_stores(const struct resident_buffer *resident);

/* Copies the stored elements into the host's array with this handle, and sets their bits in
 * `stored`, unless that is NULL. `observe`, unless NULL, is told of the copy, with an index of 0.
 */
struct bc2cl_error *resident_buffer_fetch(struct resident_buffer *resident,
                                          const struct host_memory *host, void *handle,
                                          uint64_t *stored, launch_observer *observe);

#endif
