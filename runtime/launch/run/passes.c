/* Runs the passes. Unless transfers overlap with them (overlap.c) or they stay queued (backlog.c),
 * everything is uploaded first, and they run in steps: a batch of whole passes, or one timed slice
 * of one pass. After each step the host waits, and looks at the fault record and the cancel flag.
 */
#include "runtime/launch/run/run.h"

/* Passes are counted from 0 in this file, whatever the id of the first. */
static int32_t id_of(const struct run *run, int64_t pass)
{
    return run->plan->first_pass + (int32_t)pass;
}

static void announce(const struct run *run, int64_t pass)
{
    if (run->request->current_pass) {
        *run->request->current_pass = id_of(run, pass);
    }
}

static bool runs_another_pass(const struct run *run, int64_t done)
{
    return done < run->plan->passes && run_is_well(run) && run_cancel(run) == CANCEL_NOTHING;
}

/* ---- The gate ---- */

/* A launch that holds pins enters on the other side, as it takes them. */
static bool is_blocking(const struct run *run)
{
    return run->plan->may_block && run->plan->in_place != IN_PLACE_ALL &&
           run->measured.direct_pins != DIRECT_WHOLE_LAUNCH;
}

static void enter_if_blocking(const struct run *run)
{
    if (is_blocking(run)) {
        gate_enter(&run->connection->device->gate, SIDE_BLOCKING);
    }
}

static void leave_if_blocking(const struct run *run)
{
    if (is_blocking(run)) {
        gate_leave(&run->connection->device->gate, SIDE_BLOCKING);
    }
}

/* ---- In steps ---- */

/* Runs the slice of each of the passes and waits for them. Returns the time that took. */
static int64_t run_step(struct run *run, struct span passes, struct span layers)
{
    const struct plan *plan = run->plan;
    announce(run, passes.begin);
    turn_begin(&run->turn, run, span_length(layers) == span_length(plan->grid.layers));
    enter_if_blocking(run);
    if (plan->in_place != IN_PLACE_NONE) {
        pinned_arrays_attach(run);
        dispatch_set_arguments(run);
    }
    int64_t start = clock_now(); /* after any wait for a turn, for the gate or for pins */
    for (int64_t pass = passes.begin; pass < passes.end; pass++) {
        dispatch_slice(run, id_of(run, pass), layers);
    }
    fault_buffer_request(run);
    pinned_arrays_hand_back(run);
    packed_arrays_await(run, passes.end == plan->passes && layers.end == plan->grid.layers.end);
    if (plan->in_place != IN_PLACE_NONE) {
        pinned_arrays_detach(run);
    }
    leave_if_blocking(run);
    turn_end(&run->turn);
    announce(run, passes.end - 1);
    int64_t time = greatest(clock_now() - start, 1);
    run->measured.passes_time += time;
    run->measured.longest_step_time = greatest(run->measured.longest_step_time, time);
    return time;
}

/* Runs slice `number` of the first pass, and returns its time; or 0 if the run has ended. */
static int64_t run_probed_slice(struct run *run, int64_t number)
{
    int64_t thickness = run->plan->probe_thickness;
    int64_t first = run->plan->grid.layers.begin + number * thickness;
    return run_goes_on(run)
               ? run_step(run, (struct span){0, 1}, (struct span){first, first + thickness})
               : 0;
}

/* The driver may compile in the probe's first slice. Returns how many layers have had their turn.
 */
static int64_t run_probe(struct run *run)
{
    const struct plan *plan = run->plan;
    kernel_handle kernel = run->kernel;
    struct plan probing = *plan;
    probing.variant = plan->probe;
    run->plan = &probing;
    run->kernel = run->probe_kernel;
    if (plan->in_place == IN_PLACE_NONE) {
        dispatch_set_arguments(run);
    }
    int64_t first_time = run_probed_slice(run, 0);
    int64_t time = least(first_time, run_probed_slice(run, 1));
    run->plan = plan;
    run->kernel = kernel;
    int64_t usual_time = run_probed_slice(run, 2);
    run->measured.probe_slowness = usual_time > 0 ? (double)time / (double)usual_time : 0;
    return 3 * plan->probe_thickness;
}

static void run_timed_slices(struct run *run, int64_t pass, int64_t *thickness)
{
    struct span all = run->plan->grid.layers;
    int64_t probed = pass == 0 && run->plan->probe.code ? run_probe(run) : 0;
    for (int64_t done = all.begin + probed; done < all.end && run_goes_on(run);) {
        struct span layers = {done, least(done + *thickness, all.end)};
        int64_t time = run_step(run, (struct span){pass, pass + 1}, layers);
        if (span_length(layers) == *thickness) {
            *thickness = plan_next_thickness(run->plan, *thickness, time);
        }
        done = layers.end;
    }
}

/* Returns how many passes ran. The first always does. */
static int64_t run_in_steps(struct run *run)
{
    const struct plan *plan = run->plan;
    ARRAY_EACH (array, i, plan, ROUTE_STAGED) {
        copied_arrays_upload(run, i, array->touched, QUEUE_MAIN);
    }
    bool is_sliced = plan->schedule == SCHEDULE_TIMED_SLICES;
    int64_t thickness = plan->first_thickness;
    int64_t batch = 1;
    int64_t done = 0;
    do {
        if (is_sliced) {
            run_timed_slices(run, done++, &thickness);
        } else {
            struct span passes = {done, least(done + batch, plan->passes)};
            batch = plan_next_batch(plan, batch, run_step(run, passes, plan->grid.layers));
            done = passes.end;
        }
    } while (runs_another_pass(run, done));

    if (done < plan->passes || (is_sliced && !run_is_well(run))) {
        packed_arrays_await(run, true); /* the last step did not know that it was the last */
    }
    return done;
}

/* ---- Overlapped ---- */

/* Returns how many passes ran. */
static int64_t run_overlapped(struct run *run, struct slicing slicing)
{
    int64_t start = clock_now();
    int32_t done = 0;
    do {
        announce(run, done);
        turn_begin(&run->turn, run, false);
        enter_if_blocking(run);
        overlap_run_pass(run, id_of(run, done++), slicing);
        fault_buffer_request(run);
        packed_arrays_await(run, true);
        connection_finish(run->connection);
        leave_if_blocking(run);
        turn_end(&run->turn);
    } while (runs_another_pass(run, done));
    run->measured.passes_time = clock_now() - start;
    return done;
}

void passes_run(struct run *run)
{
    const struct plan *plan = run->plan;
    if (plan->in_place == IN_PLACE_NONE) {
        dispatch_set_arguments(run);
    }
    if (plan->queueing == QUEUEING_AND_RETURNING) {
        announce(run, 0);
        backlog_queue_pass(run);
        run->measured.passes = run->connection->error ? 0 : 1;
        run->measured.passes_time = plan->expected_time;
        return;
    }
    bool overlaps = plan_has_windows(plan);
    struct slicing slicing = plan->slicing;
    if (plan->schedule == SCHEDULE_OVERLAPPED) {
        slicing = run->measured.direct_pins == DIRECT_NEVER ? slicing : plan->direct_slicing;
        overlaps = slicing.thinnest < span_length(plan->grid.layers); /* one slice would not */
    }
    int64_t done = overlaps ? run_overlapped(run, slicing) : run_in_steps(run);
    if (run->fault.exit_passes != 0) { /* the rest of its batch did nothing */
        done = run->fault.exit_passes - plan->first_pass;
        announce(run, done - 1);
    }
    run->measured.passes = run->connection->error || run->is_stopped ? 0 : done;
}
