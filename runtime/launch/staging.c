/* Uploads and downloads take slots in turn. Whoever needs a slot that is still in use waits for its
 * command and, if that was a download, delivers it to the host. */
#include "runtime/launch/staging.h"

#include "runtime/launch/station.h"

#define SMALLEST_PIECE (128 * KIB)
#define LARGEST_PIECE (8 * MIB)
/* With no bus to keep busy, larger pieces would only take up memory. */
#define LARGEST_PIECE_WITHOUT_BUS (512 * KIB)

int64_t staging_piece_size(int64_t size)
{
    return clamp(power_of_two_at_least(size / 4), SMALLEST_PIECE, LARGEST_PIECE);
}

void staging_reserve(struct station *station, int64_t size)
{
    int64_t piece = staging_piece_size(size);
    if (station->device->info.shares_host_memory) {
        piece = least(piece, LARGEST_PIECE_WITHOUT_BUS);
    }
    locked_reserve(station, &station->staging.memory, STAGING_SLOTS * piece, false);
}

static int64_t slot_size(const struct staging *staging)
{
    return staging->memory.size / STAGING_SLOTS;
}

static char *slot_bytes(const struct staging *staging, const struct staging_slot *slot)
{
    return staging->memory.bytes + (slot - staging->slots) * slot_size(staging);
}

static struct staging_slot *free_oldest(struct station *station)
{
    struct staging *staging = &station->staging;
    struct staging_slot *slot = &staging->slots[staging->oldest];
    staging->oldest = (staging->oldest + 1) % STAGING_SLOTS;
    if (slot->event) {
        if (!station_check(station, opencl.clWaitForEvents(1, &slot->event), "clWaitForEvents")) {
            station_finish(station); /* the command may still be using the slot */
        }
        opencl.clReleaseEvent(slot->event);
        if (slot->piece.direction == LAUNCH_DOWNLOAD) {
            station_copy(station, &slot->piece, slot_bytes(staging, slot));
        }
    }
    *slot = (struct staging_slot){0};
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

void staging_move(struct station *station, enum queue_role role, struct transfer transfer)
{
    while (!station->error && !span_is_empty(transfer.bytes)) {
        struct staging_slot *slot = free_oldest(station);
        slot->piece = next_piece(&station->staging, &transfer);
        if (transfer.direction == LAUNCH_UPLOAD) {
            station_copy(station, &slot->piece, slot_bytes(&station->staging, slot));
        }
        slot->event = station_move(station, role, slot->piece, slot_bytes(&station->staging, slot));
        cl_int status = slot->event ? opencl.clRetainEvent(slot->event) : CL_SUCCESS;
        if (status != CL_SUCCESS) {
            station_check(station, status, "clRetainEvent");
            slot->event = NULL;
        }
    }
}

void staging_drain(struct station *station)
{
    for (int i = 0; i < STAGING_SLOTS; i++) {
        free_oldest(station);
    }
    if (station->error) {
        station_finish(station);
    }
}

void staging_release(struct station *station)
{
    locked_release(&station->staging.memory);
    locked_release(&station->marks);
}
