/* Moves the staged and windowed arrays: whole, or a slice's part at a time. */
#include <assert.h>

#include "runtime/launch/run/run.h"
#include "runtime/memory/marks.h"
#include "runtime/memory/page_locks.h"

static void move(struct run *run, uint32_t index, struct span bytes, enum launch_command direction,
                 enum queue_role role)
{
    transfer_start(run->connection, role, argument_buffers_transfer(run, index, bytes, direction));
}

/* The marks that say which elements are written back, or else NULL. */
static buffer_handle deciding_marks(const struct run *run, uint32_t index)
{
    return run->plan->arrays[index].write_back == WRITE_BACK_MARKED ? run->buffers[index].marks
                                                                    : NULL;
}

static void download(struct run *run, struct transfer transfer, buffer_handle marks,
                     enum queue_role role)
{
    if (marks) {
        marks_download(run->connection, role, transfer, marks, NULL);
    } else {
        transfer_start(run->connection, role, transfer);
    }
}

/* Whether the cuts between slices' transfers should be moved to the host's page boundaries. */
static bool cuts_at_pages(const struct run *run, uint32_t index)
{
    return run->buffers[index].array.elements && run->plan->arrays[index].route == ROUTE_STAGED;
}

void copied_arrays_clear_marks(struct run *run, uint32_t index, struct span bytes)
{
    if (deciding_marks(run, index)) {
        struct transfer place = argument_buffers_transfer(run, index, bytes, LAUNCH_DOWNLOAD);
        marks_fill(run->connection, &place, run->buffers[index].marks, false);
    }
}

void copied_arrays_upload(struct run *run, uint32_t index, struct span bytes, enum queue_role role)
{
    const struct array_plan *array = &run->plan->arrays[index];
    struct argument_buffer *buffer = &run->buffers[index];
    if (!array_needs_upload(array) || span_is_empty(bytes)) {
        return;
    }
    if (cuts_at_pages(run, index)) {
        int64_t page = page_locks_next_start(buffer->array.elements, bytes.end);
        bytes.end = greatest(bytes.end, least(page, array->touched.end));
    }
    /* Nothing is uploaded twice, since earlier slices may have written to it. */
    struct span old =
        span_is_empty(buffer->uploaded) ? (struct span){bytes.end, bytes.end} : buffer->uploaded;
    buffer->uploaded = span_hull(old, bytes);
    move(run, index, (struct span){buffer->uploaded.begin, old.begin}, LAUNCH_UPLOAD, role);
    move(run, index, (struct span){old.end, buffer->uploaded.end}, LAUNCH_UPLOAD, role);
}

void copied_arrays_stream(struct run *run, uint32_t index, struct span bytes)
{
    struct argument_buffer *buffer = &run->buffers[index];
    if (span_is_empty(bytes)) {
        return;
    }
    bool needs_own_pin =
        buffer->array.is_page_locked && run->measured.direct_pins != DIRECT_WHOLE_LAUNCH;
    if (deciding_marks(run, index) || needs_own_pin) {
        buffer->postponed = argument_buffers_transfer(run, index, bytes, LAUNCH_DOWNLOAD);
        buffer->postponed_marks = deciding_marks(run, index);
        buffer->held_back = (struct span){bytes.end, bytes.end};
        return;
    }
    if (bytes.begin == buffer->held_back.end) {
        bytes.begin = buffer->held_back.begin;
    } else {
        move(run, index, buffer->held_back, LAUNCH_DOWNLOAD, QUEUE_DOWN);
    }
    int64_t cut = bytes.end;
    if (cuts_at_pages(run, index) && bytes.end < buffer->streamed.end) {
        cut = greatest(page_locks_last_start(buffer->array.elements, bytes.end), bytes.begin);
    }
    buffer->held_back = (struct span){cut, bytes.end};
    move(run, index, (struct span){bytes.begin, cut}, LAUNCH_DOWNLOAD, QUEUE_DOWN);
}

void copied_arrays_download_postponed(struct run *run)
{
    ARRAY_EACH (array, i, run->plan, ROUTES_COPIED) {
        struct argument_buffer *buffer = &run->buffers[i];
        if (span_is_empty(buffer->postponed.bytes)) {
            continue;
        }
        connection_flush(run->connection, QUEUE_MAIN);
        download(run, buffer->postponed, buffer->postponed_marks, QUEUE_DOWN);
        buffer->postponed.bytes = (struct span){0, 0};
        if (array->route == ROUTE_WINDOWED) {
            connection_finish_queue(run->connection, QUEUE_DOWN); /* so that the window is free */
        }
    }
}

void copied_arrays_open_windows(struct run *run, int window, const struct buffer_access *accesses)
{
    ARRAY_EACH (array, i, run->plan, ROUTE_WINDOWED) {
        struct argument_buffer *buffer = &run->buffers[i];
        struct span bytes = span_scaled(span_touched(&accesses[i]), array->element_size);
        assert(span_length(bytes) <= array->capacity);
        buffer->buffer = buffer->pooled[window].buffer;
        buffer->marks = buffer->pooled[window].marks;
        buffer->origin = bytes.begin;
        buffer->uploaded = (struct span){0, 0};
        copied_arrays_clear_marks(run, i, span_scaled(accesses[i].written, array->element_size));
    }
}

/* A guarded stream has no gaps, so all before this byte has left, and nothing after it. */
static int64_t streamed_until(const struct run *run, uint32_t index)
{
    return greatest(run->buffers[index].held_back.begin, run->plan->arrays[index].written.begin);
}

void copied_arrays_write_back(struct run *run)
{
    ARRAY_EACH (array, i, run->plan, ROUTE_STAGED) {
        const struct argument_buffer *buffer = &run->buffers[i];
        /* An output was not uploaded, so unless every work-item ran, its buffer may hold anything.
         */
        if ((buffer->streams && !buffer->is_guarded) ||
            (array->use == USE_OUTPUT && !run_is_well(run))) {
            continue;
        }
        struct span bytes = array_needs_upload(array)
                                ? span_intersection(array->written, buffer->uploaded)
                                : array->written;
        if (buffer->is_guarded) {
            bytes.begin = streamed_until(run, i);
        }
        download(run, argument_buffers_transfer(run, i, bytes, LAUNCH_DOWNLOAD),
                 deciding_marks(run, i), QUEUE_MAIN);
    }
    staging_drain(run->connection);
}

void copied_arrays_undo(struct run *run)
{
    ARRAY_EACH (array, i, run->plan, ROUTE_STAGED) {
        const struct backup *backup = &run->buffers[i].backup;
        if (backup->buffer) {
            struct span streamed = {array->written.begin, streamed_until(run, i)};
            struct transfer transfer = argument_buffers_transfer(run, i, streamed, LAUNCH_DOWNLOAD);
            transfer.buffer = backup->buffer;
            transfer.origin = backup->bytes.begin;
            transfer_start(run->connection, QUEUE_MAIN, transfer);
        }
    }
    staging_drain(run->connection);
}
