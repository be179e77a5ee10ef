/* The memory stays mapped between calls, and only ever grows. */
#include "runtime/memory/mapped_memory.h"

#include "runtime/memory/connection.h"

bool mapped_memory_reserve(struct connection *connection, struct mapped_memory *memory,
                           int64_t size, enum buffer_place place)
{
    if (connection_queue(connection, QUEUE_MAIN) && memory->size < size) {
        mapped_memory_release(memory);
        connection_note(connection,
                        opencl_create_buffer(connection->device, place, size, &memory->buffer));
        memory->size = memory->buffer ? size : 0;
    }
    if (!memory->bytes) {
        mapped_memory_map(connection, memory, NULL);
    }
    return !connection->error;
}

void mapped_memory_map(struct connection *connection, struct mapped_memory *memory,
                       event_handle *event)
{
    if (!connection->error) {
        memory->queue = connection->queues[QUEUE_MAIN];
        struct command command = {memory->queue, .event = event, .blocks = true};
        connection_note(connection,
                        opencl_map(command, memory->buffer, 0, memory->size, true, &memory->bytes));
    }
}

void mapped_memory_unmap(struct connection *connection, struct mapped_memory *memory,
                         event_handle *event)
{
    struct command command = {connection->queues[QUEUE_MAIN], .event = event};
    if (CONNECTION_TRY(connection, opencl_unmap(command, memory->buffer, memory->bytes))) {
        memory->bytes = NULL;
    }
}

void mapped_memory_release(struct mapped_memory *memory)
{
    if (memory->bytes) {
        struct command command = {.queue = memory->queue};
        bc2cl_error_destroy(opencl_unmap(command, memory->buffer, memory->bytes));
        bc2cl_error_destroy(opencl_drain(memory->queue));
    }
    opencl_release_buffer(memory->buffer);
    *memory = (struct mapped_memory){0};
}
