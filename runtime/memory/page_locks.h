/* Lets the bus read and write the host's own arrays, with no copy through staging memory.
 * Thread-safe. */
#ifndef RUNTIME_MEMORY_PAGE_LOCKS_H
#define RUNTIME_MEMORY_PAGE_LOCKS_H

#include "runtime/launch/station.h"

/* Tells of an array that is about to move, and returns whether the bus can reach it, as it may once
 * the array has come often enough. */
bool registry_offer(struct station *station, struct transfer_array array);

/* If the bus can still reach the array, pins it and returns its elements; otherwise NULL. */
char *registry_pin(struct station *station, struct transfer_array array);
/* For an array with those elements, once its transfers have ended. */
void registry_unpin(struct station *station, struct transfer_array array);

/* The first offset from this one on at which a transfer starts well, and the last up to it. */
int64_t registry_next_start(const char *elements, int64_t offset);
int64_t registry_last_start(const char *elements, int64_t offset);

/* Queues a transfer of an array that registry_pin() gave. */
void registry_move(struct station *station, enum queue_role role, struct transfer transfer);

/* A host whose launchers keep registrations calls this before any array gets other pages. It waits
 * for no thread that is in one of the host's functions, so a collector's pause may call it. */
void page_locks_drop_all(void);

#endif
