/* A station's queues and its error. */
#include "runtime/launch/station.h"

#include <stdlib.h>

#include "runtime/memory/host_copy.h"
#include "runtime/opencl/queue.h"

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
    parcel_release(&station->copied);
    parcel_release(&station->lent);
    staging_release(station);
    if (station->coverage_kernel) {
        opencl.clReleaseKernel(station->coverage_kernel);
    }
    journal_release(&station->journal);
    for (int role = 0; role < QUEUE_ROLES; role++) {
        if (station->plain_queues[role]) {
            opencl.clReleaseCommandQueue(station->plain_queues[role]);
        }
        if (station->timed_queues[role]) {
            opencl.clReleaseCommandQueue(station->timed_queues[role]);
        }
    }
    free(station);
}

/* Takes over the event, which may be NULL. */
static void replace_event(cl_event *place, cl_event event)
{
    if (*place) {
        opencl.clReleaseEvent(*place);
    }
    *place = event;
}

void station_begin_call(struct station *station, const struct host_memory *host, bool timed)
{
    station_set_timed(station, timed);
    station->host = host;
    station->parcel = &station->copied;
    station->registering_time = 0;
    station->overlaps = station->data_changed = station->has_run_kernel = false;
}

void station_end_call(struct station *station)
{
    for (int role = 0; role < QUEUE_ROLES; role++) {
        replace_event(&station->latest[role], NULL);
        replace_event(&station->awaited[role], NULL);
    }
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
    } else if (error && station->has_run_kernel && station->device->has_watchdog) {
        station->error = status_as_reset(error);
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
            opencl.clCreateCommandQueue(station->device->context, station->device->id,
                                        station->timed ? CL_QUEUE_PROFILING_ENABLE : 0, &status);
        station_check(station, status, "clCreateCommandQueue");
    }
    return station->error ? NULL : station->queues[role];
}

struct wait_list station_wait_list(const struct station *station, enum queue_role role)
{
    return station->awaited[role] ? (struct wait_list){1, &station->awaited[role]}
                                  : (struct wait_list){0, NULL};
}

void station_queued(struct station *station, enum queue_role role, cl_event event)
{
    replace_event(&station->awaited[role], NULL);
    replace_event(&station->latest[role], event);
}

cl_event station_move(struct station *station, enum queue_role role, struct transfer transfer,
                      char *bytes)
{
    cl_command_queue queue = station_queue(station, role);
    if (!queue) {
        return NULL;
    }
    bool up = transfer.direction == LAUNCH_UPLOAD;
    size_t offset = (size_t)(transfer.bytes.begin - transfer.origin);
    size_t size = (size_t)span_length(transfer.bytes);
    struct wait_list wait = station_wait_list(station, role);
    cl_event event = NULL;
    cl_int status = up ? opencl.clEnqueueWriteBuffer(queue, transfer.buffer, CL_FALSE, offset, size,
                                                     bytes, wait.count, wait.events, &event)
                       : opencl.clEnqueueReadBuffer(queue, transfer.buffer, CL_FALSE, offset, size,
                                                    bytes, wait.count, wait.events, &event);
    if (!station_check(station, status, up ? "clEnqueueWriteBuffer" : "clEnqueueReadBuffer")) {
        return NULL;
    }
    station_queued(station, role, event);
    journal_add(station, transfer.direction, transfer.parameter, event);
    station_flush(station, role);
    return event;
}

void station_fill(struct station *station, enum queue_role role, cl_mem buffer, struct span bytes,
                  cl_char value)
{
    cl_command_queue queue = station_queue(station, role);
    if (queue && !span_is_empty(bytes)) {
        station_check(station,
                      opencl.clEnqueueFillBuffer(queue, buffer, &value, sizeof value,
                                                 (size_t)bytes.begin, (size_t)span_length(bytes), 0,
                                                 NULL, NULL),
                      "clEnqueueFillBuffer");
    }
}

/* A marker and a barrier would say the same, but then NVIDIA's driver overlaps nothing with the
 * kernel. */
void station_order(struct station *station, enum queue_role first, enum queue_role then)
{
    if (station->latest[first] && !station->error) {
        replace_event(&station->awaited[then], station->latest[first]);
        station->latest[first] = NULL;
        station_flush(station, first);
    }
}

void station_flush(struct station *station, enum queue_role role)
{
    if (!station->error) {
        station_check(station, opencl.clFlush(station->queues[role]), "clFlush");
    }
}

cl_event station_mark(struct station *station, enum queue_role role)
{
    cl_event event = station->awaited[role] ? station->awaited[role] : station->latest[role];
    return event && !station->error &&
                   station_check(station, opencl.clRetainEvent(event), "clRetainEvent")
               ? event
               : NULL;
}

void station_await(struct station *station, cl_event *event)
{
    if (*event && !station_check(station, opencl.clWaitForEvents(1, event), "clWaitForEvents")) {
        station_finish(station);
    }
    replace_event(event, NULL);
}

void station_check_commands(struct station *station)
{
    for (int role = 0; role < QUEUE_ROLES &&
                       device_needs(&station->device->info, WORKAROUND_CHECK_EVENTS_FOR_ABORTS);
         role++) {
        if (station->latest[role]) {
            station_note(station, event_check(station->latest[role]));
        }
        if (station->awaited[role]) {
            station_note(station, event_check(station->awaited[role]));
        }
    }
}

void station_settle(struct station *station, enum queue_role role)
{
    cl_event awaited = station->awaited[role] ? station_mark(station, role) : NULL;
    station_await(station, &awaited);
    if (station->queues[role]) {
        station_check(station, queue_drain(station->queues[role]), "clFinish");
    }
    if (station->latest[role] &&
        device_needs(&station->device->info, WORKAROUND_CHECK_EVENTS_FOR_ABORTS)) {
        station_note(station, event_check(station->latest[role]));
    }
}

void station_finish(struct station *station)
{
    for (int role = 0; role < QUEUE_ROLES; role++) {
        if (station->queues[role]) {
            station_check(station, queue_drain(station->queues[role]), "clFinish");
        }
    }
}

void station_copy(struct station *station, const struct transfer *transfer, char *image)
{
    if (!station->error && !span_is_empty(transfer->bytes)) {
        host_copy(station->host, transfer, image);
        station->data_changed |= transfer->direction == LAUNCH_DOWNLOAD;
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

void station_unpin(struct station *station, void *handle, char *elements)
{
    station->host->unpin(station->host->context, handle, elements);
}
