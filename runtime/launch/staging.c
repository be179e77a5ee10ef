/* Uploads and downloads take slots in turn. Whoever needs a slot that is still in use waits for its
 * command and, if that was a download, delivers it to the host. */
#include "runtime/launch/staging.h"

#include "runtime/launch/copier.h"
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
    locked_reserve(station, &station->staging.memory, STAGING_SLOTS * piece);
}

static int64_t slot_size(const struct staging *staging)
{
    return staging->memory.size / STAGING_SLOTS;
}

static char *slot_bytes(const struct staging *staging, const struct staging_slot *slot)
{
    return staging->memory.bytes + (slot - staging->slots) * slot_size(staging);
}

static void deliver(struct station *station, const char *bytes, struct transfer delivery)
{
    char *elements = station_pin(station, delivery.handle);
    if (elements) {
        copier_copy(elements + delivery.bytes.begin, bytes, (size_t)span_length(delivery.bytes));
        station_unpin(station, delivery.handle, elements, true);
    }
}

static struct staging_slot *free_oldest(struct station *station)
{
    struct staging *staging = &station->staging;
    struct staging_slot *slot = &staging->slots[staging->oldest];
    staging->oldest = (staging->oldest + 1) % STAGING_SLOTS;
    if (slot->event) {
        station_check(station, clWaitForEvents(1, &slot->event), "clWaitForEvents");
        clReleaseEvent(slot->event);
        if (!span_is_empty(slot->delivery.bytes)) {
            deliver(station, slot_bytes(staging, slot), slot->delivery);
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

void staging_upload(struct station *station, cl_command_queue queue, struct transfer transfer)
{
    while (!station->error && !span_is_empty(transfer.bytes)) {
        struct transfer piece = next_piece(&station->staging, &transfer);
        struct staging_slot *slot = free_oldest(station);
        char *bytes = slot_bytes(&station->staging, slot);
        size_t size = (size_t)span_length(piece.bytes);
        char *elements = station_pin(station, piece.handle);
        if (!elements) {
            return;
        }
        copier_copy(bytes, elements + piece.bytes.begin, size);
        station_unpin(station, piece.handle, elements, false);

        cl_int status =
            clEnqueueWriteBuffer(queue, piece.buffer, CL_FALSE, (size_t)piece.bytes.begin, size,
                                 bytes, 0, NULL, &slot->event);
        if (station_check(station, status, "clEnqueueWriteBuffer")) {
            journal_add(station, LAUNCH_UPLOAD, piece.parameter, slot->event);
            station_check(station, clFlush(queue), "clFlush");
        }
    }
}

void staging_download(struct station *station, cl_command_queue queue, struct transfer transfer)
{
    while (!station->error && !span_is_empty(transfer.bytes)) {
        struct transfer piece = next_piece(&station->staging, &transfer);
        struct staging_slot *slot = free_oldest(station);
        cl_int status =
            clEnqueueReadBuffer(queue, piece.buffer, CL_FALSE, (size_t)piece.bytes.begin,
                                (size_t)span_length(piece.bytes),
                                slot_bytes(&station->staging, slot), 0, NULL, &slot->event);
        if (station_check(station, status, "clEnqueueReadBuffer")) {
            slot->delivery = piece;
            journal_add(station, LAUNCH_DOWNLOAD, piece.parameter, slot->event);
            station_check(station, clFlush(queue), "clFlush");
        }
    }
}

void staging_drain(struct station *station)
{
    for (int i = 0; i < STAGING_SLOTS; i++) {
        free_oldest(station);
    }
}

void staging_release(struct station *station)
{
    locked_release(station, &station->staging.memory);
}
