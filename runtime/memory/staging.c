/* Uploads and downloads take slots in turn. Whoever needs a slot that is still in use waits for its
 * command and, if that was a download, delivers it to the host. */
#include "runtime/memory/staging.h"

#include "runtime/memory/connection.h"

#define SMALLEST_PIECE (128 * KIB)
#define LARGEST_PIECE (8 * MIB)
/* With no bus to keep busy, larger pieces would only take up memory. */
#define LARGEST_PIECE_WITHOUT_BUS (512 * KIB)

int64_t staging_piece_size(int64_t size)
{
    return clamp(power_of_two_at_least(size / 4), SMALLEST_PIECE, LARGEST_PIECE);
}

void staging_reserve(struct connection *connection, int64_t size)
{
    int64_t piece = staging_piece_size(size);
    if (connection->device->info.shares_host_memory) {
        piece = least(piece, LARGEST_PIECE_WITHOUT_BUS);
    }
    mapped_memory_reserve(connection, &connection->staging.memory, STAGING_SLOTS * piece,
                          BUFFER_PAGE_LOCKED);
}

static int64_t slot_size(const struct staging *staging)
{
    return staging->memory.size / STAGING_SLOTS;
}

static char *slot_bytes(const struct staging *staging, const struct staging_slot *slot)
{
    return staging->memory.bytes + (slot - staging->slots) * slot_size(staging);
}

static struct staging_slot *free_oldest(struct connection *connection)
{
    struct staging *staging = &connection->staging;
    struct staging_slot *slot = &staging->slots[staging->oldest];
    staging->oldest = (staging->oldest + 1) % STAGING_SLOTS;
    if (slot->event) {
        connection_await(connection, &slot->event);
        if (slot->piece.direction == LAUNCH_DOWNLOAD) {
            connection_copy(connection, &slot->piece, slot_bytes(staging, slot));
        }
    }
    return slot;
}

/* Takes from the front of the transfer as much as fits a slot. */
static struct transfer next_piece(const struct staging *staging, struct transfer *rest)
{
    struct transfer piece = *rest;
    piece.bytes.end = least(rest->bytes.end, rest->bytes.begin + slot_size(staging));
    rest->bytes.begin = piece.bytes.end;
    return piece;
}

/* Returns whether the event was retained, even if the connection has an earlier error. */
static bool retain(struct connection *connection, event_handle event)
{
    struct bc2cl_error *error = opencl_retain_event(event);
    bool is_retained = !error;
    connection_note(connection, error);
    return is_retained;
}

void staging_move(struct connection *connection, enum queue_role role, struct transfer transfer)
{
    while (!connection->error && !span_is_empty(transfer.bytes)) {
        struct staging_slot *slot = free_oldest(connection);
        slot->piece = next_piece(&connection->staging, &transfer);
        if (transfer.direction == LAUNCH_UPLOAD) {
            connection_copy(connection, &slot->piece, slot_bytes(&connection->staging, slot));
        }
        slot->event =
            connection_move(connection, role, slot->piece, slot_bytes(&connection->staging, slot));
        if (slot->event && !retain(connection, slot->event)) {
            slot->event = NULL;
        }
    }
}

void staging_drain(struct connection *connection)
{
    for (int i = 0; i < STAGING_SLOTS; i++) {
        free_oldest(connection);
    }
    if (connection->error) {
        connection_finish(connection);
    }
}

void staging_release(struct connection *connection)
{
    mapped_memory_release(&connection->staging.memory);
    mapped_memory_release(&connection->marks);
}
