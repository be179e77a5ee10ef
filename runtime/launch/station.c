/* A station's queues and its error. */
#include "runtime/launch/station.h"

#include <stdlib.h>

struct station *station_create(struct device *device)
{
    struct station *station = calloc(1, sizeof *station);
    if (station) {
        station->device = device;
    }
    return station;
}

void station_destroy(struct station *station)
{
    parcel_release(station);
    staging_release(station);
    journal_release(&station->journal);
    for (int role = 0; role < QUEUE_ROLES; role++) {
        if (station->plain_queues[role]) {
            clReleaseCommandQueue(station->plain_queues[role]);
        }
        if (station->timed_queues[role]) {
            clReleaseCommandQueue(station->timed_queues[role]);
        }
    }
    free(station);
}

void station_set_timed(struct station *station, bool timed)
{
    station->timed = timed;
    station->queues = timed ? station->timed_queues : station->plain_queues;
}

bool station_note(struct station *station, struct bc2cl_error *error)
{
    if (station->error) {
        bc2cl_error_destroy(error);
    } else {
        station->error = error;
    }
    return !station->error;
}

bool station_check(struct station *station, cl_int status, const char *call)
{
    return station_note(station, status_error(status, call));
}

cl_command_queue station_queue(struct station *station, enum queue_role role)
{
    if (!station->error && !station->queues[role]) {
        cl_int status = CL_SUCCESS;
        station->queues[role] =
            clCreateCommandQueue(station->device->context, station->device->id,
                                 station->timed ? CL_QUEUE_PROFILING_ENABLE : 0, &status);
        station_check(station, status, "clCreateCommandQueue");
    }
    return station->error ? NULL : station->queues[role];
}

void station_order(struct station *station, enum queue_role first, enum queue_role then)
{
    cl_command_queue leader = station_queue(station, first);
    cl_command_queue follower = station_queue(station, then);
    cl_event marker = NULL;
    if (station->error || first == then ||
        !station_check(station, clEnqueueMarkerWithWaitList(leader, 0, NULL, &marker),
                       "clEnqueueMarkerWithWaitList")) {
        return;
    }
    if (station_check(station, clFlush(leader), "clFlush")) {
        station_check(station, clEnqueueBarrierWithWaitList(follower, 1, &marker, NULL),
                      "clEnqueueBarrierWithWaitList");
    }
    clReleaseEvent(marker);
}

void station_finish(struct station *station)
{
    for (int role = 0; role < QUEUE_ROLES; role++) {
        if (station->queues[role]) {
            station_check(station, clFinish(station->queues[role]), "clFinish");
        }
    }
}

char *station_pin(struct station *station, void *handle)
{
    if (station->error) {
        return NULL;
    }
    char *elements = station->host->pin(station->host->context, handle);
    if (!elements) {
        station_note(station, error_create(BC2CL_ERROR_MEMORY, "an array could not be pinned"));
    }
    return elements;
}

void station_unpin(struct station *station, void *handle, char *elements, bool changed)
{
    station->host->unpin(station->host->context, handle, elements, changed);
    station->data_changed |= changed;
}
