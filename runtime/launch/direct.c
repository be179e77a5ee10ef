/* Lets the bus read and write the host's own arrays, with no copy through staging memory.
 *
 * NVIDIA's driver page-locks the memory under a CL_MEM_USE_HOST_PTR buffer, and from then on moves
 * anything in that range at full speed. Locking costs more than staging does, so the registration
 * is kept after the pin ends. No specification allows that, so it is only done on that driver.
 *
 * A stale registration is silent: once the pages under it are replaced, transfers carry the old
 * bytes. Pages are only replaced after the host's epoch has changed. So under the pins, and before
 * any transfer, a changed epoch drops every registration. One launch at a time may be direct. */
#include "runtime/launch/job.h"

enum { MOST_REGISTRATIONS = 16, QUIET_LAUNCHES = 2 };
#define SMALLEST_DIRECT_ARRAY (1 * MIB)
#define MOST_REGISTERED_BYTES (2048 * MIB)

static struct {
    struct mutex mutex;
    uint64_t epoch;
    struct registration {
        const struct device *device;
        const char *elements;
        int64_t size;
        cl_mem buffer;
    } all[MOST_REGISTRATIONS];
    int count;
    int64_t bytes;
} registry = {.mutex = MUTEX_INITIALIZER};

static void drop_if_stale(uint64_t epoch)
{
    if (epoch != registry.epoch) {
        while (registry.count > 0) {
            clReleaseMemObject(registry.all[--registry.count].buffer);
        }
        registry.bytes = 0;
        registry.epoch = epoch;
    }
}

static bool add(struct station *station, const struct cargo *cargo)
{
    if (registry.count == MOST_REGISTRATIONS ||
        registry.bytes + cargo->size > MOST_REGISTERED_BYTES) {
        return false;
    }
    cl_mem buffer =
        clCreateBuffer(station->device->context, CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR,
                       (size_t)cargo->size, cargo->elements, NULL);
    if (!buffer) {
        return false;
    }
    registry.all[registry.count++] =
        (struct registration){station->device, cargo->elements, cargo->size, buffer};
    registry.bytes += cargo->size;
    return true;
}

/* An array that cannot be registered is staged as usual. */
static bool find_or_add(struct station *station, const struct cargo *cargo)
{
    for (int i = 0; i < registry.count; i++) {
        const struct registration *known = &registry.all[i];
        if (known->elements < cargo->elements + cargo->size &&
            cargo->elements < known->elements + known->size) {
            return known->device == station->device && known->elements == cargo->elements &&
                   known->size == cargo->size;
        }
    }
    return add(station, cargo);
}

static bool is_worth_registering(const struct cargo *cargo)
{
    return cargo->size >= SMALLEST_DIRECT_ARRAY && 2 * span_length(cargo->touched) >= cargo->size;
}

static void unpin(struct job *job, uint32_t index, bool changed)
{
    struct cargo *cargo = &job->cargo[index];
    station_unpin(job->station, job->request->values[index].array.handle, cargo->elements, changed);
    cargo->elements = NULL;
}

/* The arrays stay pinned until the launch ends, so it must be one that is known to be short. Nor
 * does registering pay while the epoch keeps changing. */
static bool may_be_direct(struct job *job)
{
    const struct host_memory *host = &job->request->host;
    bool wanted = false;
    CARGO_EACH (cargo, i, job, ROUTE_STAGED) {
        wanted |= is_worth_registering(cargo);
    }
    if (!wanted || !host->epoch || !job->keeps_registrations || !job->is_repeat ||
        job->shares_memory || job->last_time > LONGEST_PIN) {
        job->quiet_launches = 0;
        return false;
    }
    uint64_t epoch = host->epoch(host->context);
    job->quiet_launches = epoch == job->epoch ? job->quiet_launches + 1 : 0;
    job->epoch = epoch;
    return epoch != 0 && job->quiet_launches >= QUIET_LAUNCHES;
}

void direct_begin(struct job *job)
{
    const struct host_memory *host = &job->request->host;
    job->registering_time = 0;
    job->is_direct = may_be_direct(job) && mutex_try_lock(&registry.mutex);
    if (!job->is_direct) {
        /* Stale pages are no use to anyone, and cannot be paged out. */
        if (host->epoch && job->epoch != 0 && mutex_try_lock(&registry.mutex)) {
            drop_if_stale(host->epoch(host->context));
            mutex_unlock(&registry.mutex);
        }
        return;
    }
    CARGO_EACH (cargo, i, job, ROUTE_STAGED) {
        if (is_worth_registering(cargo)) {
            cargo->elements = station_pin(job->station, job->request->values[i].array.handle);
        }
    }
    int64_t start = clock_now();
    drop_if_stale(host->epoch(host->context));
    CARGO_EACH (cargo, i, job, ROUTE_STAGED) {
        cargo->is_direct =
            cargo->elements && !job->station->error && find_or_add(job->station, cargo);
        if (cargo->elements && !cargo->is_direct) {
            unpin(job, i, false);
        }
    }
    job->registering_time = clock_now() - start;
}

void direct_move(struct job *job, uint32_t index, struct span bytes, enum launch_command direction,
                 enum queue_role role)
{
    struct station *station = job->station;
    const struct cargo *cargo = &job->cargo[index];
    cl_command_queue queue = station_queue(station, role);
    if (!queue || span_is_empty(bytes)) {
        return;
    }
    size_t offset = (size_t)bytes.begin;
    size_t size = (size_t)span_length(bytes);
    cl_event event = NULL;
    cl_event *wanted = station->timed ? &event : NULL;
    if (direction == LAUNCH_UPLOAD) {
        station_check(station,
                      clEnqueueWriteBuffer(queue, cargo->buffer, CL_FALSE, offset, size,
                                           cargo->elements + offset, 0, NULL, wanted),
                      "clEnqueueWriteBuffer");
    } else {
        station->data_changed |=
            station_check(station,
                          clEnqueueReadBuffer(queue, cargo->buffer, CL_FALSE, offset, size,
                                              cargo->elements + offset, 0, NULL, wanted),
                          "clEnqueueReadBuffer");
    }
    station_check(station, clFlush(queue), "clFlush");
    if (event) {
        journal_add(station, direction, index, event);
        clReleaseEvent(event);
    }
}

void direct_end(struct job *job)
{
    if (!job->is_direct) {
        return;
    }
    station_finish(job->station);
    CARGO_EACH (cargo, i, job, ROUTE_STAGED) {
        if (cargo->elements) {
            unpin(job, i, job->station->data_changed && !span_is_empty(cargo->written));
        }
    }
    mutex_unlock(&registry.mutex);
}
