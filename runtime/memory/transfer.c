/* Chooses among a direct transfer, a mapped one and a staged one. */
#include "runtime/memory/transfer.h"

#include "runtime/memory/page_locks.h"
#include "support/os/pages.h"

/* A longer transfer would keep its array pinned for too long. */
#define LONGEST_DIRECT_TRANSFER (1024 * MIB)
#define LONGEST_MAPPED_COPY (32 * MIB)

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

/* A download is complete on return. */
static void move_by_mapping(struct connection *connection, enum queue_role role,
                            struct transfer transfer)
{
    const struct span all = transfer.bytes;
    event_handle event = NULL;
    char *mapped = NULL;
    struct command command = {connection_queue(connection, role), .event = &event, .blocks = true};
    if (!CONNECTION_TRY(connection, opencl_map(command, transfer.buffer,
                                               all.begin - transfer.origin, span_length(all),
                                               transfer.direction == LAUNCH_UPLOAD, &mapped))) {
        return;
    }
    event_log_add(connection, transfer.direction, transfer.parameter, event);
    opencl_release_event(event);
    if (transfer.direction == LAUNCH_UPLOAD) {
        pages_expect_filling(mapped, (size_t)span_length(all));
    }
    for (int64_t first = all.begin; first < all.end; first += LONGEST_MAPPED_COPY) {
        transfer.bytes = (struct span){first, least(first + LONGEST_MAPPED_COPY, all.end)};
        connection_copy(connection, &transfer, mapped + (first - all.begin));
    }
    connection_note(connection, opencl_unmap((struct command){.queue = command.queue},
                                             transfer.buffer, mapped));
    if (transfer.direction == LAUNCH_DOWNLOAD) {
        connection_finish_queue(connection, role);
    }
}

void transfer_start(struct connection *connection, enum queue_role role, struct transfer transfer)
{
    if (connection->error || span_is_empty(transfer.bytes)) {
        return;
    }
    bool may_be_direct = transfer.array.is_page_locked && !transfer_is_filtered(&transfer);
    if (transfer.array.is_mapped) {
        move_by_mapping(connection, role, transfer);
    } else if (may_be_direct && transfer.array.elements) {
        page_locks_move(connection, role, transfer);
    } else if (!may_be_direct || span_length(transfer.bytes) > LONGEST_DIRECT_TRANSFER ||
               !move_under_own_pin(connection, role, transfer)) {
        staging_move(connection, role, transfer);
    }
}
