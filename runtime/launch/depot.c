/* Two lists for all devices, each with what came back last in front. What has gone unused for
 * longest is dropped first. */
#include "runtime/launch/depot.h"

#include <inttypes.h>
#include <stdlib.h>

/* For each device. Staging memory cannot be paged out, so few idle stations keep theirs. */
enum { MOST_IDLE_STATIONS = 16, MOST_IDLE_RINGS = 2, MOST_IDLE_BUFFERS = 64 };
#define MOST_IDLE_HOST_BYTES (16 * MIB)

struct idle_buffer {
    const struct device *device;
    cl_mem buffer;
    int64_t size;
    struct idle_buffer *next;
};

static struct mutex mutex = MUTEX_INITIALIZER;
static struct station *idle_stations;
static struct idle_buffer *idle_buffers;

/* ---- Buffers ---- */

/* Eight sizes to each doubling let arrays of about the same length share buffers. */
int64_t depot_buffer_size(const struct device *device, int64_t size)
{
    int64_t rounded = round_up(greatest(size, 1), greatest(power_of_two_at_most(size) / 8, 256));
    return (uint64_t)rounded <= device->info.max_buffer_size ? rounded : size;
}

static void trim_buffers(const struct device *device, int64_t most_bytes)
{
    int64_t count = 0;
    int64_t bytes = 0;
    mutex_lock(&mutex);
    for (struct idle_buffer **link = &idle_buffers; *link;) {
        struct idle_buffer *idle = *link;
        if (idle->device != device) {
            link = &idle->next;
        } else if (count < MOST_IDLE_BUFFERS && bytes + idle->size <= most_bytes) {
            count++;
            bytes += idle->size;
            link = &idle->next;
        } else {
            *link = idle->next;
            opencl.clReleaseMemObject(idle->buffer);
            free(idle);
        }
    }
    mutex_unlock(&mutex);
}

static cl_mem take_idle_buffer(const struct device *device, int64_t size)
{
    mutex_lock(&mutex);
    struct idle_buffer **link = &idle_buffers;
    while (*link && ((*link)->device != device || (*link)->size != size)) {
        link = &(*link)->next;
    }
    struct idle_buffer *idle = *link;
    if (idle) {
        *link = idle->next;
    }
    mutex_unlock(&mutex);
    cl_mem buffer = idle ? idle->buffer : NULL;
    free(idle);
    return buffer;
}

bool depot_allows_buffer(struct station *station, int64_t size)
{
    const struct device *device = station->device;
    if ((uint64_t)size > device->info.max_buffer_size) {
        station_note(station, error_create(BC2CL_ERROR_MEMORY,
                                           "the kernel needs a buffer of %" PRId64
                                           " bytes, and the largest on %s has %" PRIu64,
                                           size, device->info.name, device->info.max_buffer_size));
    }
    return !station->error;
}

cl_mem depot_take_buffer(struct station *station, int64_t size)
{
    const struct device *device = station->device;
    if (!depot_allows_buffer(station, size)) {
        return NULL;
    }
    size = depot_buffer_size(device, size);
    cl_mem buffer = take_idle_buffer(device, size);
    if (!buffer) {
        cl_int status = CL_SUCCESS;
        buffer =
            opencl.clCreateBuffer(device->context, CL_MEM_READ_WRITE, (size_t)size, NULL, &status);
        station_check(station, status, "clCreateBuffer");
    }
    return buffer;
}

void depot_return_buffer(const struct device *device, cl_mem buffer, int64_t size)
{
    if (!buffer) {
        return;
    }
    struct idle_buffer *idle = malloc(sizeof *idle);
    if (!idle) {
        opencl.clReleaseMemObject(buffer);
        return;
    }
    mutex_lock(&mutex);
    *idle = (struct idle_buffer){device, buffer, depot_buffer_size(device, size), idle_buffers};
    idle_buffers = idle;
    mutex_unlock(&mutex);
    trim_buffers(device, device->info.shares_host_memory
                             ? MOST_IDLE_HOST_BYTES
                             : (int64_t)(device->info.global_memory_size / 8));
}

/* ---- Stations ---- */

static struct station *take_idle_station(const struct device *device)
{
    mutex_lock(&mutex);
    struct station **link = &idle_stations;
    while (*link && (*link)->device != device) {
        link = &(*link)->next;
    }
    struct station *station = *link;
    if (station) {
        *link = station->next;
    }
    mutex_unlock(&mutex);
    return station;
}

struct bc2cl_error *depot_take_station(struct device *device, const struct host_memory *host,
                                       bool timed, struct station **station)
{
    *station = take_idle_station(device);
    if (!*station) {
        struct bc2cl_error *error = device_open(device);
        if (error) {
            return error;
        }
        *station = station_create(device);
    }
    if (!*station) {
        return error_out_of_memory();
    }
    station_begin_call(*station, host, timed);
    return NULL;
}

static bool keep_station(struct station *station)
{
    int count = 0;
    int rings = 0;
    mutex_lock(&mutex);
    for (const struct station *idle = idle_stations; idle; idle = idle->next) {
        if (idle->device == station->device) {
            count++;
            rings += idle->staging.memory.size > 0;
        }
    }
    bool keep = count < MOST_IDLE_STATIONS;
    if (keep) {
        if (rings >= MOST_IDLE_RINGS) {
            staging_release(station);
        }
        station->next = idle_stations;
        idle_stations = station;
    }
    mutex_unlock(&mutex);
    return keep;
}

struct bc2cl_error *depot_return_station(struct station *station)
{
    station_end_call(station);
    struct bc2cl_error *error = station->error;
    station->error = NULL;
    /* After the driver has failed, what it made is suspect, and memory may be what it lacked. */
    bool suspect = error && error->opencl_status != CL_SUCCESS;
    if (suspect) {
        trim_buffers(station->device, 0);
    }
    if (suspect || !keep_station(station)) {
        station_destroy(station);
    }
    return error;
}
