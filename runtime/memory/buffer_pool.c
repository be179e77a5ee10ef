/* One list for all devices, with the buffer that was returned last in front. The one that has been
 * idle for longest is released first. */
#include "runtime/memory/buffer_pool.h"

#include <inttypes.h>
#include <stdlib.h>

/* For each device. */
enum { MOST_IDLE_BUFFERS = 64 };
#define MOST_IDLE_HOST_BYTES (16 * MIB)

struct idle_buffer {
    const struct device *device;
    buffer_handle buffer;
    int64_t size;
    struct idle_buffer *next;
};

static struct mutex mutex = MUTEX_INITIALIZER;
static struct idle_buffer *idle_buffers;

/* Eight sizes to each doubling let arrays of about the same length share buffers. */
int64_t buffer_pool_rounded_size(const struct device *device, int64_t size)
{
    int64_t rounded = round_up(greatest(size, 1), greatest(power_of_two_at_most(size) / 8, 256));
    return (uint64_t)rounded <= device->info.max_buffer_size ? rounded : size;
}

void buffer_pool_trim(const struct device *device, int64_t most_bytes)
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
            opencl_release_buffer(idle->buffer);
            free(idle);
        }
    }
    mutex_unlock(&mutex);
}

static buffer_handle take_idle_buffer(const struct device *device, int64_t size)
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
    buffer_handle buffer = idle ? idle->buffer : NULL;
    free(idle);
    return buffer;
}

bool buffer_pool_allows(struct connection *connection, int64_t size)
{
    const struct device *device = connection->device;
    if ((uint64_t)size > device->info.max_buffer_size) {
        connection_note(connection,
                        error_create(BC2CL_ERROR_MEMORY,
                                     "the kernel needs a buffer of %" PRId64
                                     " bytes, and the largest on %s has %" PRIu64,
                                     size, device->info.name, device->info.max_buffer_size));
    }
    return !connection->error;
}

buffer_handle buffer_pool_take(struct connection *connection, int64_t size)
{
    const struct device *device = connection->device;
    if (!buffer_pool_allows(connection, size)) {
        return NULL;
    }
    size = buffer_pool_rounded_size(device, size);
    buffer_handle buffer = take_idle_buffer(device, size);
    if (!buffer) {
        connection_note(connection, opencl_create_buffer(device, BUFFER_ON_DEVICE, size, &buffer));
    }
    return buffer;
}

void buffer_pool_return(const struct device *device, buffer_handle buffer, int64_t size)
{
    if (!buffer) {
        return;
    }
    struct idle_buffer *idle = malloc(sizeof *idle);
    if (!idle) {
        opencl_release_buffer(buffer);
        return;
    }
    mutex_lock(&mutex);
    *idle =
        (struct idle_buffer){device, buffer, buffer_pool_rounded_size(device, size), idle_buffers};
    idle_buffers = idle;
    mutex_unlock(&mutex);
    buffer_pool_trim(device, device->info.shares_host_memory
                                 ? MOST_IDLE_HOST_BYTES
                                 : (int64_t)(device->info.global_memory_size / 8));
}
