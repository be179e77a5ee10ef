/* Gives each array the buffers that its route needs, and takes them back at the end of a run. */
#include <stdlib.h>

#include "runtime/launch/run/run.h"
#include "runtime/memory/buffer_pool.h"
#include "support/os/pages.h"

struct transfer argument_buffers_transfer(const struct run *run, uint32_t index, struct span bytes,
                                          enum launch_command direction)
{
    const struct array_plan *array = &run->plan->arrays[index];
    const struct argument_buffer *buffer = &run->buffers[index];
    struct transfer transfer = {direction, buffer->array, buffer->buffer,
                                bytes,     index,         .origin = buffer->origin};
    if (array->write_back == WRITE_BACK_CHANGED && array->route == ROUTE_PACKED) {
        transfer.filter.old = run->connection->packed->sent + buffer->packed_offset;
    } else if (array->write_back == WRITE_BACK_CHANGED) {
        transfer.filter =
            (struct transfer_filter){.old = buffer->old, .origin = array->touched.begin};
    }
    return transfer;
}

/* ---- Buffers from the pool ---- */

static int64_t marks_size(const struct array_plan *array)
{
    return array->capacity / array->element_size;
}

/* A variant that was made for another launch may set marks which this one has no use for. */
static void take_marks(struct run *run, uint32_t index, int window)
{
    const struct array_plan *array = &run->plan->arrays[index];
    struct argument_buffer *buffer = &run->buffers[index];
    if (run->plan->variant.relies_on->marked[index] && !span_is_empty(array->written)) {
        buffer->marks = buffer->pooled[window].marks =
            buffer_pool_take(run->connection, marks_size(array));
    }
}

static void take_copied_buffers(struct run *run, uint32_t index)
{
    const struct array_plan *array = &run->plan->arrays[index];
    struct argument_buffer *buffer = &run->buffers[index];
    for (int window = 0; window < (array->route == ROUTE_WINDOWED ? WINDOWS : 1); window++) {
        buffer->buffer = buffer->pooled[window].buffer =
            buffer_pool_take(run->connection, array->capacity);
        take_marks(run, index, window);
    }
    if (array->route == ROUTE_STAGED) {
        copied_arrays_clear_marks(run, index, array->written);
    }
    if (array->write_back == WRITE_BACK_CHANGED) {
        size_t size = (size_t)span_length(array->touched);
        buffer->old = malloc(size);
        if (buffer->old) {
            pages_expect_filling(buffer->old, size);
        } else {
            connection_note(run->connection, error_out_of_memory());
        }
    }
}

static void return_buffers(struct run *run)
{
    const struct device *device = run->connection->device;
    ARRAY_EACH (array, i, run->plan, ROUTES_ALL) {
        const struct argument_buffer *buffer = &run->buffers[i];
        for (int window = 0; window < WINDOWS; window++) {
            buffer_pool_return(device, buffer->pooled[window].buffer, array->capacity);
            buffer_pool_return(device, buffer->pooled[window].marks, marks_size(array));
        }
        backup_return(device, &buffer->backup);
        resident_backup_return(device, &buffer->resident_backup);
        free(buffer->old);
    }
}

/* ---- Resident buffers ---- */

static const struct host_array *host_array_of(const struct run *run, uint32_t index)
{
    return &run->request->values[index].array;
}

static void prepare_resident(struct run *run, uint32_t index)
{
    const struct array_plan *array = &run->plan->arrays[index];
    struct resident_buffer *resident = host_array_of(run, index)->resident;
    if (!resident->buffer) {
        resident->may_page_lock = array->may_page_lock;
        resident->buffer = buffer_pool_take(run->connection, resident->size);
    }
    if (run->connection->error) {
        return;
    }
    if (host_array_of(run, index)->needs_upload) {
        resident_forget_stores(resident);
    }
    resident_expect_stores(resident, run->connection, array->written,
                           array->write_back == WRITE_BACK_ALL);
    run->buffers[index].buffer = resident->buffer;
    if (array->write_back == WRITE_BACK_MARKED) {
        run->buffers[index].marks = resident->marks;
    } else {
        take_marks(run, index, 0);
    }
}

/* Whether the kernel is sure to store every element, so that an upload would be wasted. */
static bool is_replaced(const struct run *run, const struct array_plan *array)
{
    return array->use == USE_OUTPUT && span_length(array->written) == array->size &&
           !run->plan->variant.code->can_fault && !run->request->is_stoppable;
}

static void undo_residents(struct run *run)
{
    ARRAY_EACH (array, i, run->plan, ROUTE_RESIDENT) {
        if (array->has_backup) {
            resident_restore(host_array_of(run, i)->resident, run->connection,
                             &run->buffers[i].resident_backup);
        }
    }
    connection_finish(run->connection);
}

/* ---- Loading and unloading ---- */

/* Returns the size of the array's largest transfer through staging memory. */
static int64_t prepare(struct run *run, uint32_t index)
{
    const struct array_plan *array = &run->plan->arrays[index];
    run->buffers[index] = (struct argument_buffer){.origin = array->origin,
                                                   .streams = array->route == ROUTE_WINDOWED};
    if (array->route == ROUTE_NONE) {
        return 0;
    }
    run->buffers[index].array = (struct transfer_array){.handle = host_array_of(run, index)->handle,
                                                        .size = array->size,
                                                        .element_size = array->element_size,
                                                        .is_mapped = array->is_mapped};
    if (array->route & ROUTES_COPIED) {
        take_copied_buffers(run, index);
        return array->is_mapped ? 0 : span_length(array->touched);
    }
    if (array->route == ROUTE_RESIDENT) {
        prepare_resident(run, index);
        return host_array_of(run, index)->needs_upload ? array->size : 0;
    }
    take_marks(run, index, 0);
    return 0;
}

void argument_buffers_load(struct run *run)
{
    int64_t largest = 0;
    for (uint32_t i = 0; i < run->plan->translation->parameter_count; i++) {
        if (parameter_is_buffer(&run->plan->translation->parameters[i])) {
            largest = greatest(largest, prepare(run, i));
        }
    }
    if (largest > 0) {
        staging_reserve(run->connection, largest);
    }
    packed_arrays_upload(run);
    ARRAY_EACH (array, i, run->plan, ROUTE_RESIDENT) {
        const struct host_array *host = host_array_of(run, i);
        if (!run->connection->error && host->needs_upload && !is_replaced(run, array)) {
            struct span all = {0, array->size};
            resident_upload(host->resident, run->connection,
                            argument_buffers_transfer(run, i, all, LAUNCH_UPLOAD));
        }
        if (array->has_backup) {
            run->buffers[i].resident_backup =
                resident_save(host->resident, run->connection, array->written);
        }
    }
    pinned_arrays_begin_direct(run);
}

/* From here on, memory that outlives the call may differ from what it was. */
void argument_buffers_note_stores(struct run *run)
{
    ARRAY_EACH (array, i, run->plan, ROUTE_RESIDENT | ROUTE_IN_PLACE) {
        if (span_is_empty(array->written)) {
            continue;
        }
        if (array->write_back == WRITE_BACK_PATTERN) {
            resident_note_pattern(host_array_of(run, i)->resident, run->connection, array->written,
                                  &run->survey->whole->accesses[i].pattern);
        } else if (array->route == ROUTE_RESIDENT) {
            resident_note_stores(host_array_of(run, i)->resident, run->connection, array->written,
                                 array->write_back == WRITE_BACK_ALL);
        }
        run->connection->data_changed = true;
    }
}

void argument_buffers_unload(struct run *run)
{
    if (run_is_undone(run)) {
        copied_arrays_undo(run);
        pinned_arrays_end_direct(run);
        undo_residents(run);
    } else {
        copied_arrays_write_back(run);
        pinned_arrays_end_direct(run);
        packed_arrays_write_back(run);
    }
    return_buffers(run);
    ARRAY_EACH (array, i, run->plan, ROUTE_RESIDENT) {
        /* A buffer whose upload was skipped may hold anything after an error. */
        const struct host_array *host = host_array_of(run, i);
        if (run->connection->error && host->needs_upload && is_replaced(run, array)) {
            resident_forget_stores(host->resident);
        }
    }
}
