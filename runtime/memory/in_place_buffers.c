/* OpenCL leaves it undefined what two buffers on the same memory do, and two threads may well
 * launch kernels on one array. They then share the buffer.
 *
 * A driver may copy the memory when the buffer is made, as Intel's for GPUs does unless it is
 * aligned. The second thread would then read old data, and elements that no kernel stored would be
 * written back. Such a driver gets no buffers of this kind. */
#include "runtime/memory/in_place_buffers.h"

#include <stdlib.h>

#include "runtime/memory/buffer_pool.h"

struct in_place_buffer {
    const struct device *device;
    char *elements;
    int64_t size;
    bool is_read_only;
    buffer_handle buffer;
    size_t users;
    struct in_place_buffer *next;
};

static struct mutex mutex = MUTEX_INITIALIZER;
static struct in_place_buffer *live_buffers;

/* ---- Whether the driver works in place ---- */

/* The memory has an odd address and size. The driver has copied it if it misses a later store. */
static struct bc2cl_error *probe(struct device *device)
{
    enum { SIZE = 128 * 1024 + 1 };
    static _Alignas(8) char memory[1 + SIZE];
    char *elements = memory + 1;
    struct command command = {.blocks = true};
    buffer_handle buffer = NULL;
    struct bc2cl_error *error = opencl_create_queue(device, false, &command.queue);
    error = error ? error : opencl_wrap_memory(device, elements, SIZE, false, &buffer);
    /* Some drivers copy only when a command first uses the buffer, so there are two tries. */
    bool is_in_place = true;
    for (int round = 0; round < 2 && !error; round++) {
        char stored = ++elements[0];
        char seen = 0;
        error = opencl_read(command, buffer, 0, 1, &seen);
        is_in_place &= seen == stored;
    }
    opencl_release_buffer(buffer);
    opencl_release_queue(command.queue);
    if (!error) {
        device->host_buffers = is_in_place ? HOST_BUFFERS_IN_PLACE : HOST_BUFFERS_COPIED;
    }
    return error;
}

struct bc2cl_error *in_place_buffers_probe(struct device *device, bool *works_in_place)
{
    struct bc2cl_error *error = NULL;
    if (device->host_buffers == HOST_BUFFERS_UNTRIED) {
        mutex_lock(&mutex);
        error = device->host_buffers == HOST_BUFFERS_UNTRIED ? probe(device) : NULL;
        mutex_unlock(&mutex);
    }
    *works_in_place = device->host_buffers == HOST_BUFFERS_IN_PLACE;
    return error;
}

/* ---- Buffers ---- */

static struct in_place_buffer *create(struct connection *connection, struct in_place_buffer wanted)
{
    if (!buffer_pool_allows(connection, wanted.size)) {
        return NULL;
    }
    struct in_place_buffer *created = malloc(sizeof *created);
    if (!created) {
        connection_note(connection, error_out_of_memory());
        return NULL;
    }
    *created = wanted;
    if (!connection_note(connection, opencl_wrap_memory(wanted.device, wanted.elements, wanted.size,
                                                        wanted.is_read_only, &created->buffer))) {
        free(created);
        return NULL;
    }
    return created;
}

buffer_handle in_place_buffer_take(struct connection *connection, char *elements, int64_t size,
                                   bool is_read_only)
{
    mutex_lock(&mutex);
    struct in_place_buffer **link = &live_buffers;
    while (*link && ((*link)->device != connection->device || (*link)->elements != elements ||
                     (*link)->size != size || (*link)->is_read_only != is_read_only)) {
        link = &(*link)->next;
    }
    if (!*link) {
        *link = create(connection, (struct in_place_buffer){connection->device, elements, size,
                                                            .is_read_only = is_read_only});
    }
    buffer_handle buffer = NULL;
    if (*link) {
        (*link)->users++;
        buffer = (*link)->buffer;
    }
    mutex_unlock(&mutex);
    return buffer;
}

void in_place_buffer_return(buffer_handle buffer)
{
    mutex_lock(&mutex);
    struct in_place_buffer **link = &live_buffers;
    while (*link && (*link)->buffer != buffer) {
        link = &(*link)->next;
    }
    struct in_place_buffer *found = *link;
    if (found && --found->users == 0) {
        *link = found->next;
        opencl_release_buffer(found->buffer);
        free(found);
    }
    mutex_unlock(&mutex);
}
