/* Takes and ends the pins that last while a kernel runs: those of arrays that are used in place,
 * and those of page-locked arrays that move directly. Both are held inside the device's gate. */
#include "runtime/launch/run/run.h"
#include "runtime/memory/in_place_buffers.h"
#include "runtime/memory/page_locks.h"

/* ---- In place ---- */

/* The driver does this by itself, but then there is no event to show a profiler. */
static void hand_to_device(struct run *run, uint32_t index)
{
    struct connection *connection = run->connection;
    event_handle event = NULL;
    struct command command = {connection->queues[QUEUE_MAIN], .event = &event};
    if (CONNECTION_TRY(connection, opencl_migrate(command, run->buffers[index].buffer))) {
        event_log_add(connection, LAUNCH_UPLOAD, index, event);
        opencl_release_event(event);
    }
}

void pinned_arrays_attach(struct run *run)
{
    struct connection *connection = run->connection;
    if (run->plan->in_place == IN_PLACE_ALL) {
        gate_enter(&connection->device->gate, SIDE_PINNING);
    }
    ARRAY_EACH (array, i, run->plan, ROUTE_IN_PLACE) {
        struct argument_buffer *buffer = &run->buffers[i];
        /* Memory outside the heap may be mapped read-only, so a driver must not write to it. */
        bool is_read_only = run->request->values[i].array.is_off_heap &&
                            !run->plan->translation->parameters[i].written;
        buffer->array.elements = connection_pin(connection, buffer->array.handle);
        if (buffer->array.elements) {
            buffer->buffer =
                in_place_buffer_take(connection, buffer->array.elements, array->size, is_read_only);
        }
        if (connection->timed) {
            hand_to_device(run, i);
        }
    }
}

/* Mapping obliges the driver to write back its caches. */
static void hand_to_host(struct run *run, uint32_t index, struct span bytes)
{
    struct connection *connection = run->connection;
    buffer_handle buffer = run->buffers[index].buffer;
    event_handle event = NULL;
    char *mapped = NULL;
    struct command command = {connection->queues[QUEUE_MAIN], .event = &event};
    if (CONNECTION_TRY(connection, opencl_map(command, buffer, bytes.begin, span_length(bytes),
                                              false, &mapped))) {
        event_log_add(connection, LAUNCH_DOWNLOAD, index, event);
        opencl_release_event(event);
        command.event = NULL;
        connection_note(connection, opencl_unmap(command, buffer, mapped));
    }
}

/* A CPU shares the host's caches, so its buffers are mapped only to give a profiler the events. */
void pinned_arrays_hand_back(struct run *run)
{
    bool is_needed =
        run->connection->device->info.type != BC2CL_DEVICE_CPU || run->connection->timed;
    ARRAY_EACH (array, i, run->plan, ROUTE_IN_PLACE) {
        if (is_needed && !span_is_empty(array->written)) {
            hand_to_host(run, i, array->written);
        }
    }
}

void pinned_arrays_detach(struct run *run)
{
    struct connection *connection = run->connection;
    connection_finish(connection);
    ARRAY_EACH (array, i, run->plan, ROUTE_IN_PLACE) {
        struct argument_buffer *buffer = &run->buffers[i];
        in_place_buffer_return(buffer->buffer);
        buffer->buffer = NULL;
        if (buffer->array.elements) {
            connection_unpin(connection, buffer->array.handle, buffer->array.elements);
            buffer->array.elements = NULL;
        }
    }
    if (run->plan->in_place == IN_PLACE_ALL) {
        gate_leave(&connection->device->gate, SIDE_PINNING);
    }
}

/* ---- Direct transfers ---- */

static bool can_pin_all_now(const struct run *run)
{
    const struct host_memory *host = run->connection->host;
    bool can_pin = true;
    ARRAY_EACH (array, i, run->plan, ROUTES_COPIED) {
        can_pin = can_pin && host->can_pin(host->context, run->buffers[i].array.handle) == PIN_NOW;
    }
    return can_pin;
}

void pinned_arrays_begin_direct(struct run *run)
{
    struct connection *connection = run->connection;
    struct gate *gate = &connection->device->gate;
    /* A driver may make any command wait for another thread's kernel. */
    if (run->plan->direct_pins == DIRECT_NEVER || gate_count(gate, SIDE_BLOCKING) > 0) {
        return;
    }
    ARRAY_EACH (array, i, run->plan, ROUTES_COPIED) {
        if (array->may_page_lock && page_locks_offer(connection, run->buffers[i].array)) {
            run->buffers[i].array.is_page_locked = true;
            run->measured.direct_pins = DIRECT_EACH_TRANSFER;
        }
    }
    if (run->measured.direct_pins == DIRECT_NEVER ||
        run->plan->direct_pins != DIRECT_WHOLE_LAUNCH || !can_pin_all_now(run) ||
        !gate_try_enter(gate, SIDE_PINNING)) {
        return;
    }
    run->measured.direct_pins = DIRECT_WHOLE_LAUNCH;
    ARRAY_EACH (array, i, run->plan, ROUTES_COPIED) {
        struct transfer_array *host = &run->buffers[i].array;
        if (host->is_page_locked) {
            host->elements = page_locks_pin(connection, *host);
            host->is_page_locked = host->elements != NULL;
        }
    }
}

void pinned_arrays_end_direct(struct run *run)
{
    if (run->measured.direct_pins != DIRECT_WHOLE_LAUNCH) {
        return;
    }
    connection_finish(run->connection);
    ARRAY_EACH (array, i, run->plan, ROUTES_COPIED) {
        if (run->buffers[i].array.elements) {
            page_locks_unpin(run->connection, run->buffers[i].array);
        }
    }
    gate_leave(&run->connection->device->gate, SIDE_PINNING);
}
