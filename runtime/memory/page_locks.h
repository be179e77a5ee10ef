/* Page-locks the host's own arrays, so that transfers need no copy through staging memory.
 * Thread-safe. */
#ifndef RUNTIME_MEMORY_PAGE_LOCKS_H
#define RUNTIME_MEMORY_PAGE_LOCKS_H

#include "runtime/memory/connection.h"

/* Tells of an array that is about to move, and returns whether it is page-locked, as it may be once
 * it has been offered often enough. */
bool page_locks_offer(struct connection *connection, struct transfer_array array);

/* If the array is still page-locked, pins it and returns its elements; otherwise NULL. */
char *page_locks_pin(struct connection *connection, struct transfer_array array);
/* For an array with those elements, once its transfers have ended. */
void page_locks_unpin(struct connection *connection, struct transfer_array array);

/* The first offset from this one on that is on a page boundary, and the last up to it. */
int64_t page_locks_next_start(const char *elements, int64_t offset);
int64_t page_locks_last_start(const char *elements, int64_t offset);

/* Queues a transfer of an array that page_locks_pin() gave. */
void page_locks_move(struct connection *connection, enum queue_role role, struct transfer transfer);

/* A host whose launchers keep page locks calls this before any array gets other pages. It waits
 * for no thread that is in one of the host's functions, so a collector's pause may call it. */
void page_locks_drop_all(void);

#endif
