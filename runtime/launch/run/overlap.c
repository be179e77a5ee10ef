/* Runs a pass in slices, and keeps the bus busy in both directions meanwhile:
 *
 *     up 0 | up 1  | up 2   | ...
 *          | run 0 | run 1  | run 2  | ...
 *                  | down 0 | down 1 | down 2
 *
 * The survey of each slice says what must have arrived before it, and what may leave after it. */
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

/* A staged array streams if each slice writes beyond all earlier ones. An output must also be right
 * without an upload, slice by slice, and cannot wait for the fault record. */
static void find_streams(struct run *run, struct slicing slicing)
{
    const struct plan *plan = run->plan;
    ARRAY_EACH (array, i, plan, ROUTE_STAGED) {
        run->buffers[i].streams = !(array->use == USE_OUTPUT && plan->variant.code->can_fault);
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

static void run_slice(struct run *run, int32_t pass, struct span layers,
                      const struct buffer_access *accesses)
{
    ARRAY_EACH (array, i, run->plan, ROUTES_COPIED) {
        copied_arrays_upload(run, i, span_scaled(span_touched(&accesses[i]), array->element_size),
                             QUEUE_UP);
    }
    connection_order(run->connection, QUEUE_UP, QUEUE_MAIN);
    dispatch_slice(run, pass, layers);
    copied_arrays_download_postponed(run);
    connection_order(run->connection, QUEUE_MAIN, QUEUE_DOWN);
    ARRAY_EACH (array, i, run->plan, ROUTES_COPIED) {
        if (run->buffers[i].streams) {
            copied_arrays_stream(run, i, span_scaled(accesses[i].written, array->element_size));
        }
    }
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
        find_streams(run, slicing);
        SLICE_EACH (slice, run->plan, slicing) {
            run_slice(run, pass, slice, plan_survey_slice(run->plan, run->survey, slice));
        }
    }
    copied_arrays_download_postponed(run);
    staging_drain(run->connection);
}
