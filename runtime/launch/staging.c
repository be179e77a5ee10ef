/* Uploads and downloads take slots in turn. Whoever needs a slot that is still in use waits for its
 * command and, if that was a download, delivers it to the host. */
#include "runtime/launch/staging.h"

#include "runtime/launch/copier.h"
#include "runtime/launch/station.h"
#include "support/os/clock.h"

#define SMALLEST_PIECE (128 * KIB)
#define LARGEST_PIECE (8 * MIB)
/* With no bus to keep busy, larger pieces would only take up memory. */
#define LARGEST_PIECE_WITHOUT_BUS (512 * KIB)
#define COSTLY_PIN (1 * MILLISECOND)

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

/* Gives a kept pin, or else `brief`, which the caller ends. NULL after an error. */
static struct staging_pin *pin(struct station *station, void *handle, struct staging_pin *brief)
{
    struct staging *staging = &station->staging;
    for (uint32_t i = 0; i < staging->kept_count && !station->error; i++) {
        if (staging->kept[i].handle == handle) {
            return &staging->kept[i];
        }
    }
    int64_t start = clock_work();
    *brief = (struct staging_pin){.handle = handle, .elements = station_pin(station, handle)};
    if (!brief->elements) {
        return NULL;
    }
    if (clock_work() - start < COSTLY_PIN || staging->kept_count == STAGING_MOST_KEPT_PINS) {
        return brief;
    }
    staging->kept[staging->kept_count] = *brief;
    return &staging->kept[staging->kept_count++];
}

static void unpin(struct station *station, const struct staging_pin *held)
{
    station_unpin(station, held->handle, held->elements, held->changed);
}

void staging_unpin(struct station *station)
{
    while (station->staging.kept_count > 0) {
        unpin(station, &station->staging.kept[--station->staging.kept_count]);
    }
}

/* Copies between a slot and the host's array. */
static void copy_piece(struct station *station, const struct staging_slot *slot)
{
    struct transfer piece = slot->piece;
    struct staging_pin brief;
    struct staging_pin *held = pin(station, piece.handle, &brief);
    if (!held) {
        return;
    }
    char *staged = slot_bytes(&station->staging, slot);
    char *elements = held->elements + piece.bytes.begin;
    bool down = piece.direction == LAUNCH_DOWNLOAD;
    copier_copy(down ? elements : staged, down ? staged : elements,
                (size_t)span_length(piece.bytes));
    held->changed |= down;
    if (held == &brief) {
        unpin(station, held);
    }
}

static struct staging_slot *free_oldest(struct station *station)
{
    struct staging *staging = &station->staging;
    struct staging_slot *slot = &staging->slots[staging->oldest];
    staging->oldest = (staging->oldest + 1) % STAGING_SLOTS;
    if (slot->event) {
        if (!station_check(station, clWaitForEvents(1, &slot->event), "clWaitForEvents")) {
            station_finish(station); /* the command may still be using the slot */
        }
        clReleaseEvent(slot->event);
        if (slot->piece.direction == LAUNCH_DOWNLOAD) {
            copy_piece(station, slot);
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
            copy_piece(station, slot);
        }
        slot->event = station_move(station, role, slot->piece, slot_bytes(&station->staging, slot));
        cl_int status = slot->event ? clRetainEvent(slot->event) : CL_SUCCESS;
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
    staging_unpin(station);
}

void staging_release(struct station *station)
{
    locked_release(&station->staging.memory);
}
