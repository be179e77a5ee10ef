/* Buffers that sit on the host's arrays, each for the length of one pin.
 *
 * OpenCL leaves it undefined what two buffers on the same memory do, and two threads may well
 * launch kernels on one array. They then share the buffer.
 *
 * A driver may instead copy the memory when the buffer is made, as Intel's for GPUs does unless it
 * is aligned. The second thread would then read old data, and whole spans would come home. Such a
 * driver gets no buffers of this kind. */
#include <stdlib.h>

#include "runtime/launch/depot.h"
#include "runtime/launch/job.h"

struct hosted_buffer {
    const struct device *device;
    char *elements;
    int64_t size;
    cl_mem_flags access;
    cl_mem buffer;
    size_t users;
    struct hosted_buffer *next;
};

static struct mutex mutex = MUTEX_INITIALIZER;
static struct hosted_buffer *live_buffers;

/* ---- Whether the driver works in place ---- */

/* The memory is as awkward as any array's. The driver has copied it if it misses a later store. */
static enum host_buffers try_host_buffer(struct station *station)
{
    enum { SIZE = 128 * 1024 + 1 };
    static _Alignas(8) char memory[1 + SIZE];
    char *elements = memory + 1;
    cl_command_queue queue = station_queue(station, QUEUE_MAIN);
    if (!queue) {
        return HOST_BUFFERS_UNTRIED;
    }
    cl_int status = CL_SUCCESS;
    cl_mem buffer = opencl.clCreateBuffer(
        station->device->context, CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR, SIZE, elements, &status);
    if (!station_check(station, status, "clCreateBuffer")) {
        return HOST_BUFFERS_UNTRIED;
    }
    /* Some drivers copy only when a command first uses the buffer, so there are two tries. */
    bool is_in_place = true;
    for (int round = 0; round < 2 && !station->error; round++) {
        char stored = ++elements[0];
        char seen = 0;
        station_check(
            station, opencl.clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, 1, &seen, 0, NULL, NULL),
            "clEnqueueReadBuffer");
        is_in_place &= seen == stored;
    }
    opencl.clReleaseMemObject(buffer);
    return station->error ? HOST_BUFFERS_UNTRIED
           : is_in_place  ? HOST_BUFFERS_IN_PLACE
                          : HOST_BUFFERS_COPIED;
}

bool hosted_works_in_place(struct station *station)
{
    struct device *device = station->device;
    if (device->host_buffers == HOST_BUFFERS_UNTRIED) {
        mutex_lock(&mutex);
        if (device->host_buffers == HOST_BUFFERS_UNTRIED) {
            device->host_buffers = try_host_buffer(station);
        }
        mutex_unlock(&mutex);
    }
    return device->host_buffers == HOST_BUFFERS_IN_PLACE;
}

/* ---- Buffers ---- */

/* Memory outside the heap may be mapped read-only, so a driver must not write back to it. */
static struct hosted_buffer describe(const struct job *job, uint32_t index)
{
    bool read_only = job->request->values[index].array.is_off_heap &&
                     !job->translation->parameters[index].written;
    return (struct hosted_buffer){.device = job->station->device,
                                  .elements = job->cargo[index].array.elements,
                                  .size = job->cargo[index].array.size,
                                  .access = read_only ? CL_MEM_READ_ONLY : CL_MEM_READ_WRITE};
}

static struct hosted_buffer **find(struct hosted_buffer like)
{
    struct hosted_buffer **link = &live_buffers;
    while (*link && ((*link)->device != like.device || (*link)->elements != like.elements ||
                     (*link)->size != like.size || (*link)->access != like.access)) {
        link = &(*link)->next;
    }
    return link;
}

static struct hosted_buffer *create(struct station *station, struct hosted_buffer like)
{
    if (!depot_allows_buffer(station, like.size)) {
        return NULL;
    }
    struct hosted_buffer *hosted = malloc(sizeof *hosted);
    if (!hosted) {
        station_note(station, error_out_of_memory());
        return NULL;
    }
    cl_int status = CL_SUCCESS;
    like.buffer = opencl.clCreateBuffer(station->device->context, like.access | CL_MEM_USE_HOST_PTR,
                                        (size_t)like.size, like.elements, &status);
    if (!station_check(station, status, "clCreateBuffer")) {
        free(hosted);
        return NULL;
    }
    *hosted = like;
    return hosted;
}

static void take_buffer(struct job *job, uint32_t index)
{
    mutex_lock(&mutex);
    struct hosted_buffer **link = find(describe(job, index));
    if (!*link) {
        *link = create(job->station, describe(job, index));
    }
    if (*link) {
        (*link)->users++;
        job->cargo[index].buffer = (*link)->buffer;
    }
    mutex_unlock(&mutex);
}

static void drop_buffer(struct job *job, uint32_t index)
{
    mutex_lock(&mutex);
    struct hosted_buffer **link = find(describe(job, index));
    struct hosted_buffer *hosted = *link;
    if (hosted && --hosted->users == 0) {
        *link = hosted->next;
        opencl.clReleaseMemObject(hosted->buffer);
        free(hosted);
    }
    mutex_unlock(&mutex);
    job->cargo[index].buffer = NULL;
}

/* The driver does this by itself, but then there is no event to show a profiler. */
static void hand_over(struct station *station, const struct cargo *cargo, uint32_t index)
{
    cl_event event = NULL;
    if (station_check(station,
                      opencl.clEnqueueMigrateMemObjects(station->queues[QUEUE_MAIN], 1,
                                                        &cargo->buffer, 0, 0, NULL, &event),
                      "clEnqueueMigrateMemObjects")) {
        journal_add(station, LAUNCH_UPLOAD, index, event);
        opencl.clReleaseEvent(event);
    }
}

void hosted_attach(struct job *job)
{
    struct station *station = job->station;
    if (job->hosts_heap) {
        gate_enter(&station->device->gate, SIDE_PINNING);
    }
    CARGO_EACH (cargo, i, job, ROUTE_HOSTED) {
        cargo->array.elements = station_pin(station, cargo->array.handle);
        if (cargo->array.elements) {
            take_buffer(job, i);
        }
        if (station->timed && !station->error) {
            hand_over(station, cargo, i);
        }
    }
}

/* Mapping obliges the driver to write back its caches. */
static void take_back(struct station *station, const struct cargo *cargo, uint32_t index)
{
    cl_command_queue queue = station->queues[QUEUE_MAIN];
    cl_event event = NULL;
    cl_int status = CL_SUCCESS;
    void *mapped = opencl.clEnqueueMapBuffer(
        queue, cargo->buffer, CL_FALSE, CL_MAP_READ, (size_t)cargo->written.begin,
        (size_t)span_length(cargo->written), 0, NULL, &event, &status);
    if (station_check(station, status, "clEnqueueMapBuffer")) {
        journal_add(station, LAUNCH_DOWNLOAD, index, event);
        opencl.clReleaseEvent(event);
        station_check(station,
                      opencl.clEnqueueUnmapMemObject(queue, cargo->buffer, mapped, 0, NULL, NULL),
                      "clEnqueueUnmapMemObject");
    }
}

void hosted_detach(struct job *job)
{
    struct station *station = job->station;
    CARGO_EACH (cargo, i, job, ROUTE_HOSTED) {
        if (!station->error && !span_is_empty(cargo->written)) {
            take_back(station, cargo, i);
        }
    }
    station_finish(station);
    CARGO_EACH (cargo, i, job, ROUTE_HOSTED) {
        if (cargo->buffer) {
            drop_buffer(job, i);
        }
        if (cargo->array.elements) {
            station_unpin(station, cargo->array.handle, cargo->array.elements);
            cargo->array.elements = NULL;
        }
    }
    if (job->hosts_heap) {
        gate_leave(&station->device->gate, SIDE_PINNING);
    }
}
