/* Runs a pass in slices, and keeps the bus busy in both directions meanwhile:
 *
 *     up 0 | up 1  | up 2   | ...
 *          | run 0 | run 1  | run 2  | ...
 *                  | down 0 | down 1 | down 2
 *
 * The survey of each slice says what must have arrived before it, and what may leave after it. If
 * a fault or an exit would make that wrong, the host first reads the fault record. */
#include "runtime/launch/run/run.h"

/* Slices double at the start and dwindle at the end. The one after the last is empty. */
static struct span slice_at(const struct plan *plan, int64_t first, struct slicing slicing)
{
    struct span all = plan->grid.layers;
    int64_t thickness = clamp(least(first - all.begin + slicing.thinnest, (all.end - first) / 3),
                              slicing.thinnest, slicing.thickest);
    return (struct span){first, least(first + thickness, all.end)};
}

#define SLICE_EACH(slice, plan, slicing)                                         \
    for (struct span slice = slice_at(plan, (plan)->grid.layers.begin, slicing); \
         !span_is_empty(slice); (slice) = slice_at(plan, (slice).end, slicing))

/* ---- Streams ---- */

/* In a launch that can be undone, what has reached the host must be put back from a backup. But a
 * retry would store the same in an output again. */
static bool may_stream(const struct plan *plan, const struct array_plan *array)
{
    return !plan_is_undoable(plan) || array->has_backup ||
           (plan->exit_policy == EXITS_RETRY && array->use == USE_OUTPUT);
}

/* A staged array streams if each slice writes beyond all earlier ones. An output must also be right
 * without an upload, slice by slice. */
static void find_streams(struct run *run, struct slicing slicing)
{
    const struct plan *plan = run->plan;
    ARRAY_EACH (array, i, plan, ROUTE_STAGED) {
        run->buffers[i].streams = may_stream(plan, array);
    }
    SLICE_EACH (slice, plan, slicing) {
        const struct buffer_access *accesses = plan_survey_slice(plan, run->survey, slice);
        ARRAY_EACH (array, i, plan, ROUTE_STAGED) {
            struct argument_buffer *buffer = &run->buffers[i];
            struct span written = span_scaled(accesses[i].written, array->element_size);
            if (!span_is_empty(written)) {
                buffer->streams &= written.begin >= buffer->streamed.end &&
                                   (array->use != USE_OUTPUT || accesses[i].overwritten);
                buffer->streamed = span_hull(buffer->streamed, written);
            }
        }
    }
}

/* Returns whether any stream needs a guard. Each of those has dense stores. */
static bool guard_streams(struct run *run)
{
    const struct plan *plan = run->plan;
    bool has_guard = false;
    ARRAY_EACH (array, i, plan, ROUTE_STAGED) {
        struct argument_buffer *buffer = &run->buffers[i];
        buffer->is_guarded = buffer->streams && plan->variant.code->can_fault &&
                             (array->use == USE_OUTPUT || array->has_backup);
        if (buffer->is_guarded && array->has_backup) {
            buffer->backup = backup_take(run->connection, array->written);
        }
        has_guard |= buffer->is_guarded;
    }
    return has_guard;
}

/* Waits for the record that was read after the slice before, and lets that slice's parts leave if
 * all is well. Otherwise no guarded stream goes any further. */
static void release_guarded(struct run *run)
{
    if (!run->record_read) {
        return;
    }
    connection_flush(run->connection, QUEUE_MAIN);
    connection_await(run->connection, &run->record_read);
    fault_buffer_receive(run);
    ARRAY_EACH (array, i, run->plan, ROUTE_STAGED) {
        if (run->buffers[i].is_guarded && run_is_well(run)) {
            copied_arrays_stream(run, i, run->buffers[i].unchecked);
        }
    }
}

/* ---- Slices ---- */

static void run_slice(struct run *run, int32_t pass, struct span layers,
                      const struct buffer_access *accesses)
{
    ARRAY_EACH (array, i, run->plan, ROUTES_COPIED) {
        copied_arrays_upload(run, i, span_scaled(span_touched(&accesses[i]), array->element_size),
                             QUEUE_UP);
    }
    connection_order(run->connection, QUEUE_UP, QUEUE_MAIN);
    ARRAY_EACH (array, i, run->plan, ROUTE_STAGED) {
        const struct argument_buffer *buffer = &run->buffers[i];
        if (buffer->backup.buffer) {
            backup_save(run->connection, &buffer->backup, buffer->buffer,
                        span_scaled(accesses[i].written, array->element_size));
        }
    }
    dispatch_slice(run, pass, layers);
    release_guarded(run);
    copied_arrays_download_postponed(run);
    connection_order(run->connection, QUEUE_MAIN, QUEUE_DOWN);
    ARRAY_EACH (array, i, run->plan, ROUTES_COPIED) {
        struct span written = span_scaled(accesses[i].written, array->element_size);
        if (run->buffers[i].is_guarded) {
            run->buffers[i].unchecked = written;
        } else if (run->buffers[i].streams) {
            copied_arrays_stream(run, i, written);
        }
    }
}

static void run_with_streams(struct run *run, int32_t pass, struct slicing slicing)
{
    find_streams(run, slicing);
    bool has_guard = guard_streams(run);
    SLICE_EACH (slice, run->plan, slicing) {
        run_slice(run, pass, slice, plan_survey_slice(run->plan, run->survey, slice));
        if (has_guard && run_is_well(run)) {
            run->record_read = fault_buffer_peek(run);
        }
    }
    release_guarded(run);
}

static void run_through_windows(struct run *run, int32_t pass, struct slicing slicing)
{
    struct connection *connection = run->connection;
    event_handle last_uses[WINDOWS] = {0};
    int window = 0;
    SLICE_EACH (slice, run->plan, slicing) {
        if (!run_goes_on(run)) {
            break;
        }
        const struct buffer_access *accesses = plan_survey_slice(run->plan, run->survey, slice);
        connection_await(connection, &last_uses[window]);
        copied_arrays_open_windows(run, window, accesses);
        dispatch_set_arguments(run);
        run_slice(run, pass, slice, accesses);
        last_uses[window] = connection_last_event(connection, QUEUE_DOWN);
        if (run->plan->schedule == SCHEDULE_DEPENDENT_WINDOWS) {
            copied_arrays_download_postponed(run);
            connection_await(connection, &last_uses[window]);
            staging_drain(connection);
        }
        window = (window + 1) % WINDOWS;
    }
    for (window = 0; window < WINDOWS; window++) {
        connection_await(connection, &last_uses[window]);
    }
}

void overlap_run_pass(struct run *run, int32_t pass, struct slicing slicing)
{
    run->overlaps = true;
    if (plan_has_windows(run->plan)) {
        run_through_windows(run, pass, slicing);
    } else {
        run_with_streams(run, pass, slicing);
    }
    copied_arrays_download_postponed(run);
    staging_drain(run->connection);
}
