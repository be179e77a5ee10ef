/* Chooses the way for one transfer. */
#include "runtime/launch/transfer.h"

#include "runtime/memory/page_locks.h"

/* A longer transfer would keep its array pinned for too long. */
#define LONGEST_DIRECT_TRANSFER (1024 * MIB)

/* The pin begins only when no kernel is left to wait for. Returns false if nothing was moved. */
static bool move_under_own_pin(struct station *station, enum queue_role role,
                               struct transfer transfer)
{
    station_settle(station, role);
    transfer.array.elements = registry_pin(station, transfer.array);
    if (transfer.array.elements) {
        registry_move(station, role, transfer);
        station_settle(station, role);
        registry_unpin(station, transfer.array);
    }
    return transfer.array.elements != NULL;
}

void transfer_start(struct station *station, enum queue_role role, struct transfer transfer)
{
    if (station->error || span_is_empty(transfer.bytes)) {
        return;
    }
    bool may_be_direct = transfer.array.is_registered && !transfer_is_filtered(&transfer);
    if (may_be_direct && transfer.array.elements) {
        registry_move(station, role, transfer);
    } else if (!may_be_direct || span_length(transfer.bytes) > LONGEST_DIRECT_TRANSFER ||
               !move_under_own_pin(station, role, transfer)) {
        staging_move(station, role, transfer);
    }
}
