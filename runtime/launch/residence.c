/* A list of whole arrays in buffers from the depot. A kernel has few. */
#include "runtime/launch/resident.h"

#include <inttypes.h>
#include <stdlib.h>

#include "runtime/launch/depot.h"
#include "runtime/launch/registry.h"

/* A larger array would stay pinned for too long. */
#define LARGEST_DIRECT_ARRAY (1024 * MIB)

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
        resident->marked = true;
    }
}

bool residence_is_ahead(const struct residence *residence, uint64_t id)
{
    const struct resident *resident = find(residence, id);
    return resident && resident->ahead && !resident->marked;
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

void resident_move(struct resident *resident, struct station *station, struct transfer transfer)
{
    char *elements = NULL;
    if (resident->may_register && resident->has_moved && resident->size <= LARGEST_DIRECT_ARRAY) {
        staging_unpin(station);
        elements = registry_pin(station, transfer.handle, resident->size);
    }
    resident->has_moved = true;
    if (elements) {
        registry_move(station, QUEUE_MAIN, transfer, elements);
        station_finish(station);
        station_unpin(station, transfer.handle, elements, transfer.direction == LAUNCH_DOWNLOAD);
    }
    registry_leave(station);
    if (!elements) {
        staging_move(station, QUEUE_MAIN, transfer);
    }
}

struct bc2cl_error *residence_get(struct residence *residence, const struct host_memory *host,
                                  const struct host_array *array, launch_observer *observe)
{
    struct resident *resident = find(residence, array->id);
    if (!resident || (resident->marked && !resident->ahead)) {
        return NULL; /* the host's contents are the newest */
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
    staging_reserve(station, resident->size);
    resident_move(resident, station,
                  (struct transfer){.direction = LAUNCH_DOWNLOAD,
                                    .handle = array->handle,
                                    .buffer = resident->buffer,
                                    .bytes = {0, resident->size}});
    staging_drain(station);
    journal_report(station, observe);
    error = depot_return_station(station);
    if (!error) {
        resident->ahead = false;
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
        error = residence_get(residence, host, array, NULL);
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
                                  .marked = true,
                                  .next = residence->residents};
    residence->residents = resident;
    return resident;
}
