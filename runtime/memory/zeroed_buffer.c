/* The buffer grows as needed. A large one is not kept, since its launch takes far longer than
 * making it does. */
#include "runtime/memory/zeroed_buffer.h"

#include "runtime/memory/buffer_pool.h"

#define LARGEST_KEPT (16 * MIB)

buffer_handle zeroed_buffer_open(struct connection *connection, int64_t size)
{
    struct zeroed_buffer *zeroed = &connection->zeroed;
    if (zeroed->size < size) {
        zeroed_buffer_release(zeroed);
        zeroed->buffer = buffer_pool_take(connection, size);
        zeroed->size = zeroed->buffer ? buffer_pool_rounded_size(connection->device, size) : 0;
    }
    connection_fill(connection, QUEUE_MAIN, zeroed->buffer,
                    (struct span){zeroed->known_zeros, size}, 0);
    zeroed->known_zeros = connection->error ? 0 : greatest(zeroed->known_zeros, size);
    return connection->error ? NULL : zeroed->buffer;
}

void zeroed_buffer_close(struct connection *connection, bool may_have_changed)
{
    if (connection->zeroed.size > LARGEST_KEPT) {
        zeroed_buffer_release(&connection->zeroed);
    } else if (may_have_changed || connection->error) {
        connection->zeroed.known_zeros = 0;
    }
}

void zeroed_buffer_release(struct zeroed_buffer *zeroed)
{
    opencl_release_buffer(zeroed->buffer);
    *zeroed = (struct zeroed_buffer){0};
}
