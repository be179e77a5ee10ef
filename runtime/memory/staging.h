/* Moves large arrays between the host and device buffers, through a ring of page-locked slots.
 *
 * An array is pinned only while one slot is being filled or emptied, and meanwhile the bus works on
 * the others. */
#ifndef RUNTIME_MEMORY_STAGING_H
#define RUNTIME_MEMORY_STAGING_H

#include "runtime/memory/mapped_memory.h"
#include "runtime/memory/transfer.h"

enum { STAGING_SLOTS = 8 };

/* A zeroed ring has no memory yet. */
struct staging {
    struct mapped_memory memory;
    struct staging_slot {
        event_handle event; /* NULL if the slot is free */
        struct transfer piece;
    } slots[STAGING_SLOTS];
    uint32_t oldest;
};

/* The size of the pieces in which a transfer of this size is best moved. */
int64_t staging_piece_size(int64_t size);

/* Comes before a call's transfers, with the size of the largest. */
void staging_reserve(struct connection *connection, int64_t size);

/* On return the commands are in the queue, and an upload has read the host's array. A download is
 * complete after staging_drain(). */
void staging_move(struct connection *connection, enum queue_role role, struct transfer transfer);

void staging_drain(struct connection *connection);

/* Frees the memory of a drained ring, which stays usable. */
void staging_release(struct connection *connection);

#endif
