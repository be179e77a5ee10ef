/* Lets the bus read and write the host's own arrays, with no copy through staging memory. One
 * station at a time may use the registry; the others stage their arrays. */
#ifndef RUNTIME_LAUNCH_REGISTRY_H
#define RUNTIME_LAUNCH_REGISTRY_H

#include "runtime/launch/station.h"

/* If the bus can reach the array, pins it and returns its elements. Nothing else may be pinned
 * before a station's first call. */
char *registry_pin(struct station *station, void *handle, int64_t size);

/* The first offset from this one on at which a transfer starts well, and the last up to it. */
int64_t registry_next_start(const char *elements, int64_t offset);
int64_t registry_last_start(const char *elements, int64_t offset);

/* Queues a transfer of an array that registry_pin() gave. */
void registry_move(struct station *station, enum queue_role role, struct transfer transfer,
                   char *elements);

/* Ends the station's turn, if it has one, once its transfers have ended. Also lets go of pages that
 * the host has given up. */
void registry_leave(struct station *station);

#endif
