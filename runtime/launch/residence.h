/* Explicit mode: the arrays of one kernel instance that stay on a device between launches.
 *
 * A launch uploads an explicit array if it is new to the residence or has been put, and never
 * downloads it. Should the next launch be on another device, or share memory, it brings the arrays
 * that it is given home first. On shared memory the host's array is the only copy, and nothing is
 * kept here. Ids that the residence does not know are ignored. It belongs to one thread at a time.
 */
#ifndef RUNTIME_LAUNCH_RESIDENCE_H
#define RUNTIME_LAUNCH_RESIDENCE_H

#include "bc2cl/error.h"
#include "runtime/launch/host.h"

/* NULL without memory. */
struct residence *residence_create(void);
void residence_destroy(struct residence *residence);

/* Has the next launch that uses the array upload it. */
void residence_put(struct residence *residence, uint64_t id);

/* Copies into the array the elements that kernels have stored since it last moved, and sets their
 * bits in `stored`, unless that is NULL. `observe`, unless NULL, is told of the copy, with an index
 * of 0. */
struct bc2cl_error *residence_get(struct residence *residence, const struct host_memory *host,
                                  const struct host_array *array, uint64_t *stored,
                                  launch_observer *observe);

/* Whether the device holds results that the host has neither fetched nor replaced by a put. Before
 * running the kernel itself, the host gets each such array and then releases all. */
bool residence_is_ahead(const struct residence *residence, uint64_t id);

/* Forgets the array and frees its buffer. */
void residence_release(struct residence *residence, uint64_t id);

#endif
