/* Chooses between a direct transfer and a staged one. */
#include "runtime/memory/transfer.h"

#include "runtime/memory/page_locks.h"

/* A longer transfer would keep its array pinned for too long. */
#define LONGEST_DIRECT_TRANSFER (1024 * MIB)

/* The pin begins only when no kernel is left to wait for. Returns false if nothing was moved. */
static bool move_under_own_pin(struct connection *connection, enum queue_role role,
                               struct transfer transfer)
{
    connection_finish_queue(connection, role);
    transfer.array.elements = page_locks_pin(connection, transfer.array);
    if (transfer.array.elements) {
        page_locks_move(connection, role, transfer);
        connection_finish_queue(connection, role);
        page_locks_unpin(connection, transfer.array);
    }
    return transfer.array.elements != NULL;
}

void transfer_start(struct connection *connection, enum queue_role role, struct transfer transfer)
{
    if (connection->error || span_is_empty(transfer.bytes)) {
        return;
    }
    bool may_be_direct = transfer.array.is_page_locked && !transfer_is_filtered(&transfer);
    if (may_be_direct && transfer.array.elements) {
        page_locks_move(connection, role, transfer);
    } else if (!may_be_direct || span_length(transfer.bytes) > LONGEST_DIRECT_TRANSFER ||
               !move_under_own_pin(connection, role, transfer)) {
        staging_move(connection, role, transfer);
    }
}
