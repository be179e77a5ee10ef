/* The kernel sees the parts of a packed buffer as sub-buffers. */
#include "runtime/memory/packed_buffer.h"

#include <assert.h>
#include <stdlib.h>

#include "runtime/memory/connection.h"
#include "support/vec.h"

static void release_parts(struct packed_buffer *packed)
{
    while (packed->part_count > 0) {
        opencl_release_buffer(packed->parts[--packed->part_count].buffer);
    }
}

char *packed_buffer_open(struct connection *connection, bool is_zero_copy)
{
    struct packed_buffer *packed = is_zero_copy ? &connection->zero_copy : &connection->copied;
    connection->packed = packed;
    int64_t size = PACKED_BUFFER_SIZE + (is_zero_copy ? 0 : PACKED_BUFFER_QUEUED_BYTES);
    if (!mapped_memory_reserve(connection, &packed->images, size,
                               is_zero_copy ? BUFFER_ZERO_COPY : BUFFER_PAGE_LOCKED)) {
        return NULL;
    }
    packed->sent = packed->sent ? packed->sent : malloc(PACKED_BUFFER_SIZE);
    if (!packed->sent) {
        connection_note(connection, error_out_of_memory());
    }
    if (!is_zero_copy && !packed->copy) {
        CONNECTION_TRY(connection, opencl_create_buffer(connection->device, BUFFER_ON_DEVICE,
                                                        PACKED_BUFFER_SIZE, &packed->copy));
    }
    if (packed->part_count + PACKED_BUFFER_MOST_PARTS > COUNT_OF(packed->parts)) {
        release_parts(packed);
    }
    return connection->error ? NULL : packed_buffer_image(packed);
}

buffer_handle packed_buffer_part(struct connection *connection, struct span span)
{
    struct packed_buffer *packed = connection->packed;
    if (connection->error) {
        return NULL;
    }
    for (uint32_t i = 0; i < packed->part_count; i++) {
        if (packed->parts[i].span.begin == span.begin && packed->parts[i].span.end == span.end) {
            return packed->parts[i].buffer;
        }
    }
    assert(packed->part_count < COUNT_OF(packed->parts));
    buffer_handle whole = packed->copy ? packed->copy : packed->images.buffer;
    buffer_handle part = NULL;
    if (connection_note(connection,
                        opencl_create_sub_buffer(whole, span.begin, span_length(span), &part))) {
        packed->parts[packed->part_count++] = (struct packed_part){span, part};
    }
    return part;
}

event_handle packed_buffer_send(struct connection *connection, struct span span)
{
    struct packed_buffer *packed = connection->packed;
    event_handle event = NULL;
    struct command command = {connection->queues[QUEUE_MAIN],
                              .event = connection->timed ? &event : NULL};
    if (packed->copy) {
        CONNECTION_TRY(connection,
                       opencl_write(command, packed->copy, span.begin, span_length(span),
                                    packed_buffer_image(packed) + span.begin));
    } else {
        mapped_memory_unmap(connection, &packed->images, command.event);
    }
    return event;
}

event_handle packed_buffer_fetch(struct connection *connection, struct span span)
{
    struct packed_buffer *packed = connection->packed;
    event_handle event = NULL;
    struct command command = {connection->queues[QUEUE_MAIN],
                              .event = connection->timed ? &event : NULL};
    if (!packed->copy) {
        mapped_memory_map(connection, &packed->images, command.event);
        return event;
    }
    /* On NVIDIA's driver, a blocking read takes a tenth longer than a read and a finish. */
    if (!span_is_empty(span)) {
        CONNECTION_TRY(connection, opencl_read(command, packed->copy, span.begin, span_length(span),
                                               packed_buffer_image(packed) + span.begin));
    }
    CONNECTION_TRY(connection, opencl_finish(command.queue));
    return event;
}

void packed_buffer_release(struct packed_buffer *packed)
{
    release_parts(packed);
    opencl_release_buffer(packed->copy);
    mapped_memory_release(&packed->images);
    free(packed->sent);
}
