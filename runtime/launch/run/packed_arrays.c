/* Moves the small arrays and the fault record, in the connection's packed buffer.
 *
 * That is laid out as [inputs][written arrays][fault record][marks of exits], so all of it is
 * uploaded in one command and the results are downloaded in another. */
#include "runtime/launch/run/run.h"

/* Takes the next `size` bytes of the packed buffer, of which `used` are taken. */
static buffer_handle take_part(struct run *run, int64_t *used, int64_t size)
{
    int64_t begin = *used;
    *used += round_up(size, (int64_t)run->connection->device->buffer_alignment);
    return packed_buffer_part(run->connection, (struct span){begin, begin + size});
}

/* Packs either the written arrays or the others. */
static void pack(struct run *run, char *image, int64_t *used, bool written)
{
    ARRAY_EACH (array, i, run->plan, ROUTE_PACKED) {
        if (span_is_empty(array->written) == written) {
            continue;
        }
        struct argument_buffer *buffer = &run->buffers[i];
        buffer->packed_offset = *used;
        buffer->buffer = take_part(run, used, array->size);
        struct transfer upload = argument_buffers_transfer(run, i, array->touched, LAUNCH_UPLOAD);
        connection_copy(run->connection, &upload,
                        image + buffer->packed_offset + array->touched.begin);
    }
}

/* Logs the event for each array that it moved. Zero copy on a discrete GPU moves nothing, and
 * NVIDIA's driver gives its events the times of older ones. */
static void log_transfer(struct run *run, enum launch_command direction, event_handle event)
{
    if (!event || (run->plan->is_zero_copy && !run->plan->shares_memory)) {
        return;
    }
    ARRAY_EACH (array, i, run->plan, ROUTE_PACKED) {
        if (direction == LAUNCH_UPLOAD || !span_is_empty(array->written)) {
            event_log_add(run->connection, direction, i, event);
        }
    }
}

void packed_arrays_upload(struct run *run)
{
    char *image = packed_buffer_open(run->connection, run->plan->is_zero_copy);
    if (!image) {
        return;
    }
    int64_t used = 0;
    pack(run, image, &used, false);
    run->packed_results.begin = used;
    pack(run, image, &used, true);
    run->packed_results.end = run->record_offset = used;
    if (run->plan->variant.code->can_fault && run->plan->is_record_packed) {
        fault_buffer_open(run, take_part(run, &used, run->plan->record_size),
                          image + run->record_offset);
        run->packed_results.end += (int64_t)sizeof run->fault;
    } else if (run->plan->variant.code->can_fault) {
        fault_buffer_open(run, NULL, NULL);
    }
    if (used > 0) {
        event_handle event = packed_buffer_send(run->connection, (struct span){0, used});
        log_transfer(run, LAUNCH_UPLOAD, event);
        opencl_release_event(event);
    }
}

void packed_arrays_await(struct run *run, bool is_last)
{
    struct connection *connection = run->connection;
    struct span wanted = run->packed_results;
    if (!is_last) {
        wanted.begin = run->record_offset;
    }
    event_handle event = packed_buffer_fetch(connection, wanted);
    connection_check_commands(connection);
    if (is_last) {
        log_transfer(run, LAUNCH_DOWNLOAD, event);
    }
    opencl_release_event(event);
    fault_buffer_receive(run);
}

void packed_arrays_write_back(struct run *run)
{
    ARRAY_EACH (array, i, run->plan, ROUTE_PACKED) {
        if (!run->connection->error) {
            struct transfer download =
                argument_buffers_transfer(run, i, array->written, LAUNCH_DOWNLOAD);
            char *part =
                packed_buffer_image(run->connection->packed) + run->buffers[i].packed_offset;
            connection_copy(run->connection, &download, part + array->written.begin);
        }
    }
}
