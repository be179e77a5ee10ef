/* A list of whole arrays in buffers from the depot. A kernel has few. */
#include "runtime/launch/resident.h"

#include <inttypes.h>
#include <stdlib.h>

#include "runtime/launch/depot.h"
#include "runtime/launch/marks.h"
#include "runtime/launch/registry.h"

struct residence {
    struct resident *residents;
};

struct residence *residence_create(void)
{
    return calloc(1, sizeof(struct residence));
}

static void remove_resident(struct resident **link)
{
    struct resident *resident = *link;
    *link = resident->next;
    depot_return_buffer(resident->device, resident->buffer, resident->size);
    depot_return_buffer(resident->device, resident->marks, resident->count);
    free(resident);
}

void residence_destroy(struct residence *residence)
{
    while (residence && residence->residents) {
        remove_resident(&residence->residents);
    }
    free(residence);
}

static struct resident *find(const struct residence *residence, uint64_t id)
{
    struct resident *resident = residence->residents;
    while (resident && resident->id != id) {
        resident = resident->next;
    }
    return resident;
}

void residence_put(struct residence *residence, uint64_t id)
{
    struct resident *resident = find(residence, id);
    if (resident) {
        resident->is_put = true;
    }
}

static bool has_stores(const struct resident *resident)
{
    return !span_is_empty(resident->dense) || !span_is_empty(resident->marked);
}

bool residence_is_ahead(const struct residence *residence, uint64_t id)
{
    const struct resident *resident = find(residence, id);
    return resident && has_stores(resident) && !resident->is_put;
}

void residence_release(struct residence *residence, uint64_t id)
{
    for (struct resident **link = &residence->residents; *link; link = &(*link)->next) {
        if ((*link)->id == id) {
            remove_resident(link);
            return;
        }
    }
}

/* ---- What kernels have stored ---- */

static struct transfer download_of(const struct resident *resident, void *handle, struct span bytes)
{
    return (struct transfer){.direction = LAUNCH_DOWNLOAD,
                             .array = {handle, resident->size, resident->size / resident->count},
                             .buffer = resident->buffer,
                             .bytes = bytes};
}

static void fill_marks(const struct resident *resident, struct station *station, struct span bytes,
                       bool set)
{
    struct transfer place = download_of(resident, NULL, bytes);
    marks_fill(station, &place, resident->marks, set);
}

/* Whether one span can stand for these stores too. */
static bool extends_dense(const struct resident *resident, struct span bytes, bool is_dense)
{
    return is_dense && span_length(span_hull(resident->dense, bytes)) <=
                           span_length(resident->dense) + span_length(bytes);
}

void resident_expect_stores(struct resident *resident, struct station *station, struct span bytes,
                            bool is_dense)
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

void resident_note_stores(struct resident *resident, struct station *station, struct span bytes,
                          bool is_dense)
{
    bool needs_marks = !extends_dense(resident, bytes, is_dense);
    if (needs_marks && is_dense) {
        fill_marks(resident, station, bytes, true);
    }
    struct span *stores = needs_marks ? &resident->marked : &resident->dense;
    *stores = span_hull(*stores, bytes);
}

void resident_forget_stores(struct resident *resident)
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
static bool offer(struct resident *resident, struct station *station, struct transfer_array array)
{
    bool is_registered =
        resident->may_register && resident->has_moved && registry_offer(station, array);
    resident->has_moved = true;
    return is_registered;
}

void resident_upload(struct resident *resident, struct station *station, struct transfer transfer)
{
    transfer.array.is_registered = offer(resident, station, transfer.array);
    transfer_start(station, QUEUE_MAIN, transfer);
}

static void download_stores(struct resident *resident, struct station *station, void *handle,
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

struct bc2cl_error *residence_get(struct residence *residence, const struct host_memory *host,
                                  const struct host_array *array, uint64_t *stored,
                                  launch_observer *observe)
{
    struct resident *resident = find(residence, array->id);
    if (!resident || !has_stores(resident)) {
        return NULL;
    }
    if (resident->count != array->count) {
        return error_create(BC2CL_ERROR_ARGUMENT,
                            "an array of %" PRId64 " elements cannot receive the %" PRId64
                            " that are on the device",
                            array->count, resident->count);
    }
    struct station *station = NULL;
    struct bc2cl_error *error =
        depot_take_station(resident->device, host, observe != NULL, &station);
    if (error) {
        return error;
    }
    download_stores(resident, station, array->handle, stored);
    journal_report(station, observe);
    error = depot_return_station(station);
    if (!error) {
        resident_forget_stores(resident);
    }
    return error;
}

struct bc2cl_error *residence_evict(struct residence *residence, const struct host_memory *host,
                                    const struct host_array *array, const struct device *device)
{
    const struct resident *resident = find(residence, array->id);
    if (!resident || (resident->device == device && resident->count == array->count)) {
        return NULL;
    }
    struct bc2cl_error *error = NULL;
    if (resident->count == array->count && residence_is_ahead(residence, array->id)) {
        error = residence_get(residence, host, array, NULL, NULL);
    }
    if (!error) {
        residence_release(residence, array->id);
    }
    return error;
}

struct resident *residence_admit(struct residence *residence, struct station *station,
                                 const struct host_array *array, int64_t size)
{
    struct resident *resident = find(residence, array->id);
    if (resident || station->error) {
        return station->error ? NULL : resident;
    }
    cl_mem buffer = depot_take_buffer(station, size);
    resident = buffer ? malloc(sizeof *resident) : NULL;
    if (!resident) {
        depot_return_buffer(station->device, buffer, size);
        station_note(station, error_out_of_memory());
        return NULL;
    }
    *resident = (struct resident){.id = array->id,
                                  .device = station->device,
                                  .buffer = buffer,
                                  .count = array->count,
                                  .size = size,
                                  .is_put = true,
                                  .next = residence->residents};
    residence->residents = resident;
    return resident;
}
