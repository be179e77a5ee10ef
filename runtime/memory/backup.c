/* Backups take their buffers from the pool. */
#include "runtime/memory/backup.h"

#include "runtime/memory/buffer_pool.h"

struct backup backup_take(struct connection *connection, struct span bytes)
{
    return (struct backup){buffer_pool_take(connection, span_length(bytes)), bytes};
}

void backup_return(const struct device *device, const struct backup *backup)
{
    buffer_pool_return(device, backup->buffer, span_length(backup->bytes));
}

void backup_save(struct connection *connection, const struct backup *backup, buffer_handle original,
                 struct span bytes)
{
    struct command command = connection_next_command(connection, QUEUE_MAIN, NULL);
    if (!span_is_empty(bytes) &&
        CONNECTION_TRY(connection,
                       opencl_copy(command, original, bytes.begin, backup->buffer,
                                   bytes.begin - backup->bytes.begin, span_length(bytes)))) {
        connection_queued(connection, QUEUE_MAIN, NULL);
    }
}

void backup_restore(struct connection *connection, const struct backup *backup,
                    buffer_handle original)
{
    struct command command = {.queue = connection->queues[QUEUE_MAIN]};
    CONNECTION_TRY(connection, opencl_copy(command, backup->buffer, 0, original,
                                           backup->bytes.begin, span_length(backup->bytes)));
}
