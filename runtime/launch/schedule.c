/* The order of a launch's transfers and passes. There are two:
 *
 *     in steps      all up | passes, a few at a time | all down
 *
 *     overlapped    up 0 | up 1  | up 2   | ...
 *                        | run 0 | run 1  | run 2  | ...
 *                                | down 0 | down 1 | down 2
 *
 * Groups may run in any order, so a pass may always be cut into slices that run one after another
 * on the same buffers. The survey of each slice says what must have arrived before it. */
#include "runtime/launch/job.h"
#include "runtime/opencl/driver.h"

/* ---- In steps ---- */

/* The host looks at the cancel flag and the fault record between steps. */
#define STEP_TIME (4 * MILLISECOND)
enum { MOST_PASSES_IN_A_STEP = 512, MOST_GROWTH = 8, FIRST_SLICE_DIVISOR = 16 };

static bool is_cancelled(const struct job *job)
{
    return job->request->cancel && *job->request->cancel != 0;
}

static void announce(const struct job *job, int64_t pass)
{
    if (job->request->current_pass) {
        *job->request->current_pass = (int32_t)pass;
    }
}

/* Runs the slice of each of the passes and waits for them. Returns the time that took. */
static int64_t run_step(struct job *job, struct span passes, struct span layers)
{
    int64_t start = clock_now();
    announce(job, passes.begin);
    if (job->has_hosted) {
        int64_t before = clock_work();
        hosted_attach(job);
        job->pinning_time = 2 * (clock_work() - before); /* unpinning costs about as much */
        job->total_pinning_time += job->pinning_time;
        dispatch_set_arguments(job);
    }
    for (int64_t pass = passes.begin; pass < passes.end; pass++) {
        dispatch_slice(job, (int32_t)pass, layers);
    }
    if (job->has_hosted) {
        hosted_detach(job);
    }
    cargo_await(job, passes.end == job->request->passes && layers.end == grid_layers(&job->grid));
    announce(job, passes.end - 1);
    return greatest(clock_now() - start, 1);
}

/* How much to do next, when `amount` took `time` and the aim is `aim`. */
static int64_t next_amount(const struct job *job, int64_t amount, int64_t time, int64_t aim)
{
    aim = greatest(aim, job_shortest_step(job));
    return clamp(amount * aim / time, 1, MOST_GROWTH * amount);
}

/* A thinner slice than this would leave compute units idle. */
static int64_t fewest_layers(const struct job *job, double groups_per_unit)
{
    const struct grid *grid = &job->grid;
    double layer_groups = 1;
    for (uint32_t i = 0; i < grid->cut; i++) {
        layer_groups *= (double)grid->groups[i];
    }
    return 1 + (int64_t)(groups_per_unit * job->station->device->info.compute_units / layer_groups);
}

/* Runs one pass in slices that each take a good part of the longest pin. */
static void run_paced_pass(struct job *job, int64_t pass, int64_t *thickness)
{
    int64_t total = grid_layers(&job->grid);
    for (int64_t done = 0; done < total && job_is_well(job);) {
        *thickness = greatest(*thickness, fewest_layers(job, 2));
        struct span layers = {done, least(done + *thickness, total)};
        int64_t time = run_step(job, (struct span){pass, pass + 1}, layers);
        if (span_length(layers) == *thickness) {
            *thickness = next_amount(job, *thickness, time, LONGEST_PIN * 3 / 4);
        }
        done = layers.end;
    }
}

static int64_t first_thickness(const struct job *job)
{
    double layers = (double)grid_layers(&job->grid);
    double pass_time = job->item_time * grid_items(&job->grid);
    return (int64_t)(pass_time > LONGEST_PIN ? layers * LONGEST_PIN / 2 / pass_time
                                             : layers / FIRST_SLICE_DIVISOR);
}

/* Returns how many passes ran. The first always does. */
static int64_t run_passes(struct job *job)
{
    int64_t total = job->request->passes;
    int64_t thickness = job->is_paced ? first_thickness(job) : 0;
    job->total_pinning_time = 0;
    int64_t batch = 1;
    int64_t done = 0;
    do {
        if (job->is_paced) {
            run_paced_pass(job, done++, &thickness);
        } else {
            struct span passes = {done, least(done + batch, total)};
            int64_t time = run_step(job, passes, (struct span){0, grid_layers(&job->grid)});
            batch = least(next_amount(job, batch, time, STEP_TIME), MOST_PASSES_IN_A_STEP);
            done = passes.end;
        }
    } while (done < total && job_is_well(job) && !is_cancelled(job));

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
    staging_unpin(job->station);
    int64_t start = clock_now();
    int64_t passes = run_passes(job);
    if (!job->station->error) {
        plan_review(job, passes, greatest(clock_now() - start - job->total_pinning_time, 1));
    }
}

/* ---- Overlapped ---- */

#define SMALLEST_OVERLAPPED_ARRAY (4 * MIB)
#define SMALLEST_DIRECT_PIECE (2 * MIB)
#define LARGEST_DIRECT_PIECE (32 * MIB)
enum { FULL_UNIT_ITEMS = 4096 };

/* How many layers a slice has. */
struct slicing {
    int64_t thinnest, thickest;
};

/* The bus is idle one way during the first slice and the other way during the last, but each slice
 * has a cost. If more moves in one direction, the other catches up, and slices between the two may
 * be thick. Returns the bytes of the largest array that such a slice moves. */
static int64_t thickest_direct_piece(const struct job *job, int64_t largest)
{
    int64_t up = 0;
    int64_t down = 0;
    CARGO_EACH (cargo, i, job, ROUTE_STAGED) {
        up += cargo->is_output ? 0 : span_length(cargo->touched);
        down += span_length(cargo->written);
    }
    bool is_balanced = 3 * least(up, down) > 2 * greatest(up, down);
    return is_balanced ? staging_piece_size(largest) : LARGEST_DIRECT_PIECE;
}

/* A staged slice moves one piece of the largest array. */
static struct slicing choose_slicing(const struct job *job)
{
    int64_t largest = 0;
    CARGO_EACH (cargo, i, job, ROUTE_STAGED) {
        largest = greatest(largest, span_length(cargo->touched));
    }
    int64_t layers = grid_layers(&job->grid);
    if (job->shares_memory || job->request->passes > 1 || largest < SMALLEST_OVERLAPPED_ARRAY) {
        return (struct slicing){layers, layers};
    }
    int64_t group_items = grid_group_size(&job->grid) * grid_merged(&job->grid);
    int64_t fewest = fewest_layers(job, (double)greatest(FULL_UNIT_ITEMS / group_items, 2));
    int64_t smallest_piece = staging_piece_size(largest);
    int64_t largest_piece = smallest_piece;
    if (job->is_direct) {
        smallest_piece = least(smallest_piece, SMALLEST_DIRECT_PIECE);
        largest_piece = thickest_direct_piece(job, largest);
    }
    return (struct slicing){greatest(layers * smallest_piece / largest, fewest),
                            greatest(layers * largest_piece / largest, fewest)};
}

/* Slices double at the start and dwindle at the end. The one after the last is empty. */
static struct span slice_at(const struct job *job, int64_t first, struct slicing slicing)
{
    int64_t layers = grid_layers(&job->grid);
    int64_t thickness = clamp(least(first + slicing.thinnest, (layers - first) / 3),
                              slicing.thinnest, slicing.thickest);
    return (struct span){first, least(first + thickness, layers)};
}

#define SLICE_EACH(slice, job, slicing)                                        \
    for (struct span slice = slice_at(job, 0, slicing); !span_is_empty(slice); \
         (slice) = slice_at(job, (slice).end, slicing))

/* An array streams if each slice writes beyond all earlier ones. An output must also be right
 * without an upload, slice by slice, and cannot wait for the fault record. */
static void find_streams(struct job *job, struct slicing slicing)
{
    CARGO_EACH (cargo, i, job, ROUTE_STAGED) {
        cargo->streams = !(cargo->is_output && job_variant(job)->can_fault);
    }
    SLICE_EACH (slice, job, slicing) {
        const struct buffer_access *accesses = plan_survey_slice(job, slice);
        CARGO_EACH (cargo, i, job, ROUTE_STAGED) {
            struct span written = span_scaled(accesses[i].written, cargo->element_size);
            if (!span_is_empty(written)) {
                cargo->streams &= written.begin >= cargo->streamed.end &&
                                  (!cargo->is_output || accesses[i].overwritten);
                cargo->streamed = span_hull(cargo->streamed, written);
            }
        }
    }
}

static void run_slice(struct job *job, struct span layers)
{
    const struct buffer_access *accesses = plan_survey_slice(job, layers);
    CARGO_EACH (cargo, i, job, ROUTE_STAGED) {
        struct span touched = span_hull(accesses[i].read, accesses[i].written);
        cargo_upload(job, i, span_scaled(touched, cargo->element_size), QUEUE_UP);
    }
    station_order(job->station, QUEUE_UP, QUEUE_MAIN);
    dispatch_slice(job, 0, layers);
    station_order(job->station, QUEUE_MAIN, QUEUE_DOWN);
    CARGO_EACH (cargo, i, job, ROUTE_STAGED) {
        if (cargo->streams) {
            cargo_download(job, i, span_scaled(accesses[i].written, cargo->element_size),
                           QUEUE_DOWN);
        }
    }
}

static void run_overlapped(struct job *job, struct slicing slicing)
{
    int64_t start = clock_now();
    announce(job, 0);
    job->station->overlaps = true;
    find_streams(job, slicing);
    SLICE_EACH (slice, job, slicing) {
        run_slice(job, slice);
    }
    staging_drain(job->station);
    cargo_await(job, true);
    station_finish(job->station);
    if (!job->station->error) {
        plan_review(job, 1, clock_now() - start);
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
    struct slicing slicing = choose_slicing(job);
    if (slicing.thinnest < grid_layers(&job->grid)) {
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
