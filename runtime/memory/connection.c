/* Keeps the order among a connection's queues, and its first error. */
#include "runtime/memory/connection.h"

#include "runtime/memory/host_copy.h"

bool connection_note(struct connection *connection, struct bc2cl_error *error)
{
    if (connection->error) {
        bc2cl_error_destroy(error);
    } else if (error && connection->has_run_kernel && connection->device->has_watchdog) {
        connection->error = status_as_reset(error);
    } else {
        connection->error = error;
    }
    return !connection->error;
}

/* ---- Queues ---- */

/* Takes over the event, which may be NULL. */
static void replace_event(event_handle *place, event_handle event)
{
    opencl_release_event(*place);
    *place = event;
}

void connection_set_timed(struct connection *connection, bool timed)
{
    connection->timed = timed;
    connection->queues = timed ? connection->timed_queues : connection->plain_queues;
}

queue_handle connection_queue(struct connection *connection, enum queue_role role)
{
    queue_handle *queue = &connection->queues[role];
    if (!*queue) {
        CONNECTION_TRY(connection,
                       opencl_create_queue(connection->device, connection->timed, queue));
    }
    return connection->error ? NULL : *queue;
}

struct command connection_next_command(const struct connection *connection, enum queue_role role,
                                       event_handle *event)
{
    return (struct command){connection->queues[role], connection->awaited[role], .event = event};
}

void connection_queued(struct connection *connection, enum queue_role role, event_handle event)
{
    replace_event(&connection->awaited[role], NULL);
    replace_event(&connection->latest[role], event);
}

event_handle connection_move(struct connection *connection, enum queue_role role,
                             struct transfer transfer, char *bytes)
{
    if (!connection_queue(connection, role)) {
        return NULL;
    }
    int64_t offset = transfer.bytes.begin - transfer.origin;
    int64_t size = span_length(transfer.bytes);
    event_handle event = NULL;
    struct command command = connection_next_command(connection, role, &event);
    if (!connection_note(connection,
                         transfer.direction == LAUNCH_UPLOAD
                             ? opencl_write(command, transfer.buffer, offset, size, bytes)
                             : opencl_read(command, transfer.buffer, offset, size, bytes))) {
        return NULL;
    }
    connection_queued(connection, role, event);
    event_log_add(connection, transfer.direction, transfer.parameter, event);
    connection_flush(connection, role);
    return event;
}

void connection_fill(struct connection *connection, enum queue_role role, buffer_handle buffer,
                     struct span bytes, char value)
{
    struct command command = {.queue = connection_queue(connection, role)};
    if (!span_is_empty(bytes)) {
        CONNECTION_TRY(connection,
                       opencl_fill(command, buffer, bytes.begin, span_length(bytes), value));
    }
}

/* A marker and a barrier would say the same, but then NVIDIA's driver overlaps nothing with the
 * kernel. */
void connection_order(struct connection *connection, enum queue_role first, enum queue_role then)
{
    if (connection->latest[first] && !connection->error) {
        replace_event(&connection->awaited[then], connection->latest[first]);
        connection->latest[first] = NULL;
        connection_flush(connection, first);
    }
}

void connection_flush(struct connection *connection, enum queue_role role)
{
    CONNECTION_TRY(connection, opencl_flush(connection->queues[role]));
}

event_handle connection_last_event(struct connection *connection, enum queue_role role)
{
    event_handle event =
        connection->awaited[role] ? connection->awaited[role] : connection->latest[role];
    return event && CONNECTION_TRY(connection, opencl_retain_event(event)) ? event : NULL;
}

void connection_await(struct connection *connection, event_handle *event)
{
    if (*event && !connection_note(connection, opencl_wait(*event))) {
        connection_finish(connection); /* the command may still be using host memory */
    }
    replace_event(event, NULL);
}

void connection_check_command(struct connection *connection, event_handle event)
{
    if (event && device_needs(&connection->device->info, WORKAROUND_CHECK_EVENTS_FOR_ABORTS)) {
        connection_note(connection, opencl_check_event(event));
    }
}

void connection_check_commands(struct connection *connection)
{
    for (int role = 0; role < QUEUE_ROLES; role++) {
        connection_check_command(connection, connection->latest[role]);
        connection_check_command(connection, connection->awaited[role]);
    }
}

static void drain(struct connection *connection, enum queue_role role)
{
    if (connection->queues[role]) {
        connection_note(connection, opencl_drain(connection->queues[role]));
    }
}

void connection_finish_queue(struct connection *connection, enum queue_role role)
{
    event_handle awaited =
        connection->awaited[role] ? connection_last_event(connection, role) : NULL;
    connection_await(connection, &awaited);
    drain(connection, role);
    connection_check_command(connection, connection->latest[role]);
}

void connection_finish(struct connection *connection)
{
    for (enum queue_role role = 0; role < QUEUE_ROLES; role++) {
        drain(connection, role);
    }
}

/* ---- The host's arrays ---- */

void connection_copy(struct connection *connection, const struct transfer *transfer, char *image)
{
    if (!connection->error && !span_is_empty(transfer->bytes)) {
        host_copy(connection->host, transfer, image);
        connection->data_changed |= transfer->direction == LAUNCH_DOWNLOAD;
    }
}

char *connection_pin(struct connection *connection, void *handle)
{
    if (connection->error) {
        return NULL;
    }
    char *elements = connection->host->pin(connection->host->context, handle);
    if (!elements) {
        connection_note(connection,
                        error_create(BC2CL_ERROR_MEMORY, "an array could not be pinned"));
    }
    return elements;
}

void connection_unpin(struct connection *connection, void *handle, char *elements)
{
    connection->host->unpin(connection->host->context, handle, elements);
}
