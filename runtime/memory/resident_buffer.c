/* Stores are recorded as one dense span, and as marks where they do not join up with it. */
#include "runtime/launch/resident.h"

#include <stdlib.h>

#include "runtime/launch/depot.h"
#include "runtime/launch/marks.h"
#include "runtime/memory/page_locks.h"

struct resident_buffer *resident_buffer_create(const struct bc2cl_device *device, int64_t count,
                                               int64_t element_size)
{
    struct resident_buffer *resident = malloc(sizeof *resident);
    if (resident) {
        *resident = (struct resident_buffer){
            .device = device_of(device), .count = count, .size = count * element_size};
    }
    return resident;
}

void resident_buffer_destroy(struct resident_buffer *resident)
{
    if (resident) {
        depot_return_buffer(resident->device, resident->buffer, resident->size);
        depot_return_buffer(resident->device, resident->marks, resident->count);
        free(resident);
    }
}

bool resident_buffer_has_stores(const struct resident_buffer *resident)
{
    return !span_is_empty(resident->dense) || !span_is_empty(resident->marked);
}

/* ---- What kernels have stored ---- */

static struct transfer download_of(const struct resident_buffer *resident, void *handle,
                                   struct span bytes)
{
    return (struct transfer){.direction = LAUNCH_DOWNLOAD,
                             .array = {handle, resident->size, resident->size / resident->count},
                             .buffer = resident->buffer,
                             .bytes = bytes};
}

static void fill_marks(const struct resident_buffer *resident, struct station *station,
                       struct span bytes, bool set)
{
    struct transfer place = download_of(resident, NULL, bytes);
    marks_fill(station, &place, resident->marks, set);
}

/* Whether one span can stand for these stores too. */
static bool extends_dense(const struct resident_buffer *resident, struct span bytes, bool is_dense)
{
    return is_dense && span_length(span_hull(resident->dense, bytes)) <=
                           span_length(resident->dense) + span_length(bytes);
}

void resident_expect_stores(struct resident_buffer *resident, struct station *station,
                            struct span bytes, bool is_dense)
{
    if (resident->marks || span_is_empty(bytes) || extends_dense(resident, bytes, is_dense)) {
        return;
    }
    resident->marks = depot_take_buffer(station, resident->count);
    fill_marks(resident, station, (struct span){0, resident->size}, false);
    if (station->error) {
        depot_return_buffer(resident->device, resident->marks, resident->count);
        resident->marks = NULL;
    }
}

void resident_note_stores(struct resident_buffer *resident, struct station *station,
                          struct span bytes, bool is_dense)
{
    bool needs_marks = !extends_dense(resident, bytes, is_dense);
    if (needs_marks && is_dense) {
        fill_marks(resident, station, bytes, true);
    }
    struct span *stores = needs_marks ? &resident->marked : &resident->dense;
    *stores = span_hull(*stores, bytes);
}

void resident_forget_stores(struct resident_buffer *resident)
{
    resident->dense = (struct span){0, 0};
    if (!span_is_empty(resident->marked)) {
        /* They are cleared when they are next needed. */
        depot_return_buffer(resident->device, resident->marks, resident->count);
        resident->marks = NULL;
        resident->marked = (struct span){0, 0};
    }
}

/* ---- Moving ---- */

/* An array that moves only once is not worth registering. */
static bool offer(struct resident_buffer *resident, struct station *station,
                  struct transfer_array array)
{
    bool is_registered =
        resident->may_register && resident->has_moved && registry_offer(station, array);
    resident->has_moved = true;
    return is_registered;
}

void resident_upload(struct resident_buffer *resident, struct station *station,
                     struct transfer transfer)
{
    transfer.array.is_registered = offer(resident, station, transfer.array);
    transfer_start(station, QUEUE_MAIN, transfer);
}

static void download_stores(struct resident_buffer *resident, struct station *station, void *handle,
                            uint64_t *stored)
{
    staging_reserve(station, resident->size);
    struct transfer transfer = download_of(resident, handle, resident->dense);
    transfer.array.is_registered = offer(resident, station, transfer.array);
    marks_note_all(&transfer, stored);
    transfer_start(station, QUEUE_MAIN, transfer);
    if (span_length(span_hull(resident->dense, resident->marked)) > span_length(resident->dense)) {
        transfer.bytes = resident->marked;
        marks_download(station, QUEUE_MAIN, transfer, resident->marks, stored);
    }
    staging_drain(station);
}

struct bc2cl_error *resident_buffer_fetch(struct resident_buffer *resident,
                                          const struct host_memory *host, void *handle,
                                          uint64_t *stored, launch_observer *observe)
{
    if (!resident_buffer_has_stores(resident)) {
        return NULL;
    }
    struct station *station = NULL;
    struct bc2cl_error *error =
        depot_take_station(resident->device, host, observe != NULL, &station);
    if (error) {
        return error;
    }
    download_stores(resident, station, handle, stored);
    journal_report(station, observe);
    error = depot_return_station(station);
    if (!error) {
        resident_forget_stores(resident);
    }
    return error;
}
