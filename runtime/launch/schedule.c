/* The order of a launch's transfers and passes. Unless they overlap (see overlap.c), it is:
 *
 *     all up | passes, a few at a time, or a slice of one at a time | all down
 *
 * Groups may run in any order, so a pass may always be cut into slices that run one after another
 * on the same buffers. */
#include "runtime/launch/job.h"
#include "runtime/opencl/driver.h"

/* ---- The gate ---- */

/* Launches that hold pins enter on the other side, as they take them. */
static bool is_unbounded(const struct job *job)
{
    /* A CPU driver lets no other launch pass while it compiles. */
    bool may_compile = job->is_cold && job_device(job)->type == BC2CL_DEVICE_CPU;
    return (job->may_overrun || may_compile) && !job->hosts_heap && !job->is_direct;
}

static void enter_if_unbounded(const struct job *job)
{
    if (is_unbounded(job)) {
        gate_enter(&job->station->device->gate, SIDE_UNBOUNDED);
    }
}

static void leave_if_unbounded(const struct job *job)
{
    if (is_unbounded(job)) {
        gate_leave(&job->station->device->gate, SIDE_UNBOUNDED);
    }
}

/* ---- In steps ---- */

/* The host looks at the cancel flag and the fault record between steps. */
#define STEP_TIME (4 * MILLISECOND)
/* No busy machine makes a slice this long: its data has. */
#define OVERRUN_TIME (500 * MILLISECOND)
enum {
    MOST_PASSES_IN_A_STEP = 512,
    MOST_GROWTH = 8,
    FIRST_SLICE_DIVISOR = 16,
    FIRST_STOPPABLE_DIVISOR = 1024
};

/* Runs the slice of each of the passes and waits for them. Returns the time that took. */
static int64_t run_step(struct job *job, struct span passes, struct span layers)
{
    job_announce(job, passes.begin);
    enter_if_unbounded(job);
    if (job->has_hosted) {
        hosted_attach(job);
        dispatch_set_arguments(job);
    }
    int64_t start = clock_now(); /* after any wait for the gate or for pins */
    for (int64_t pass = passes.begin; pass < passes.end; pass++) {
        dispatch_slice(job, (int32_t)pass, layers);
    }
    if (job->has_hosted) {
        hosted_detach(job);
    }
    cargo_await(job, passes.end == job->request->passes && layers.end == job->grid.layers.end);
    leave_if_unbounded(job);
    job_announce(job, passes.end - 1);
    int64_t time = greatest(clock_now() - start, 1);
    job->steps_time += time;
    job->has_overrun |= job->hosts_heap && !job->is_cold && time > OVERRUN_TIME;
    return time;
}

/* How much to do next, when `amount` took `time` and the aim is `aim`. */
static int64_t next_amount(int64_t amount, int64_t time, int64_t aim)
{
    return clamp(amount * aim / time, 1, MOST_GROWTH * amount);
}

static double layer_items(const struct job *job)
{
    return grid_items(&job->grid) / (double)span_length(job->grid.layers);
}

/* At most `thickness`, and in a launch that may overrun no more layers than have these items. */
static int64_t limit_thickness(const struct job *job, int64_t thickness, double items)
{
    double layers = items / layer_items(job);
    return job->may_overrun && layers < (double)thickness ? (int64_t)layers : thickness;
}

/* Runs one pass in slices that each take a good part of the longest pin. */
static void run_paced_pass(struct job *job, int64_t pass, int64_t *thickness)
{
    struct span all = job->grid.layers;
    for (int64_t done = all.begin; done < all.end && job_goes_on(job);) {
        *thickness = greatest(*thickness, plan_fewest_layers(job, 2));
        struct span layers = {done, least(done + *thickness, all.end)};
        int64_t time = run_step(job, (struct span){pass, pass + 1}, layers);
        if (span_length(layers) == *thickness) {
            double item_time = (double)time / (double)*thickness / layer_items(job);
            *thickness = limit_thickness(job, next_amount(*thickness, time, LONGEST_PIN * 3 / 4),
                                         duration_cautious_items(job, item_time));
        }
        done = layers.end;
    }
}

static int64_t first_thickness(const struct job *job)
{
    double layers = (double)span_length(job->grid.layers);
    int divisor = job->request->is_stoppable ? FIRST_STOPPABLE_DIVISOR : FIRST_SLICE_DIVISOR;
    double pass_time = duration_of_pass(job);
    if (pass_time == 0) {
        layers /= divisor;
    } else if (pass_time > LONGEST_PIN) {
        layers *= LONGEST_PIN / 2.0 / pass_time;
    }
    return limit_thickness(job, (int64_t)layers, duration_safe_items(job));
}

static int64_t most_passes_in_a_step(const struct job *job)
{
    double safe = duration_safe_items(job) / grid_items(&job->grid);
    return job->hosts_heap && safe < MOST_PASSES_IN_A_STEP ? greatest((int64_t)safe, 1)
                                                           : MOST_PASSES_IN_A_STEP;
}

/* Returns how many passes ran. The first always does. */
static int64_t run_passes(struct job *job)
{
    int64_t total = job->request->passes;
    int64_t thickness = job->is_paced ? first_thickness(job) : 0;
    int64_t batch = 1;
    int64_t done = 0;
    do {
        if (job->is_paced) {
            run_paced_pass(job, done++, &thickness);
        } else {
            struct span passes = {done, least(done + batch, total)};
            int64_t time = run_step(job, passes, job->grid.layers);
            batch = least(next_amount(batch, time, STEP_TIME), most_passes_in_a_step(job));
            done = passes.end;
        }
    } while (done < total && job_is_well(job) && job_cancel(job) == CANCEL_NOTHING);

    if (done < total || (job->is_paced && !job_is_well(job))) {
        cargo_await(job, true); /* the last step did not know that it was the last */
    }
    return done;
}

static void run_in_steps(struct job *job)
{
    CARGO_EACH (cargo, i, job, ROUTE_STAGED) {
        cargo_upload(job, i, cargo->touched, QUEUE_MAIN);
    }
    job->steps_time = 0;
    int64_t passes = run_passes(job);
    if (!job->station->error && !job->is_stopped) {
        plan_review(job, passes, job->steps_time);
    }
}

/* ---- Overlapped ---- */

static void run_overlapped(struct job *job, struct slicing slicing)
{
    int64_t start = clock_now();
    int32_t done = 0;
    do {
        job_announce(job, done);
        enter_if_unbounded(job);
        overlap_run_pass(job, done++, slicing);
        cargo_await(job, true);
        station_finish(job->station);
        leave_if_unbounded(job);
    } while (done < job->request->passes && job_is_well(job) && job_cancel(job) == CANCEL_NOTHING);
    if (!job->station->error && !job->is_stopped) {
        plan_review(job, done, clock_now() - start);
    }
}

void schedule_run(struct job *job)
{
    int64_t start = clock_now();
    if (job->is_cold) {
        driver_enter();
    }
    cargo_load(job);
    if (!job->has_hosted) {
        dispatch_set_arguments(job);
    }
    struct slicing slicing = overlap_choose_slicing(job);
    if (job->is_windowed || slicing.thinnest < span_length(job->grid.layers)) {
        run_overlapped(job, slicing);
    } else {
        run_in_steps(job);
    }
    cargo_unload(job);
    shortcuts_review(job, clock_now() - start);
    if (job->is_cold) {
        driver_leave();
    }
}
