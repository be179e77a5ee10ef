/* Runs a pass in slices, and keeps the bus busy in both directions meanwhile:
 *
 *     up 0 | up 1  | up 2   | ...
 *          | run 0 | run 1  | run 2  | ...
 *                  | down 0 | down 1 | down 2
 *
 * The survey of each slice says what must have arrived before it, and what may leave after it. */
#include "runtime/launch/job.h"

#define SMALLEST_OVERLAPPED_ARRAY (4 * MIB)
#define SMALLEST_DIRECT_PIECE (2 * MIB)
#define LARGEST_DIRECT_PIECE (32 * MIB)
enum { FULL_UNIT_ITEMS = 4096 };

/* ---- Slices ---- */

static int64_t largest_staged(const struct job *job)
{
    int64_t largest = 0;
    CARGO_EACH (cargo, i, job, ROUTE_STAGED) {
        largest = greatest(largest, span_length(cargo->touched));
    }
    return largest;
}

/* Of a slice that moves this many bytes of the largest array, or more if that is too little work.
 */
static int64_t thickness_for(const struct job *job, int64_t piece)
{
    int64_t group_items = grid_group_size(&job->grid) * grid_merged(&job->grid);
    int64_t fewest = plan_fewest_layers(job, (double)greatest(FULL_UNIT_ITEMS / group_items, 2));
    return greatest(span_length(job->grid.layers) * piece / largest_staged(job), fewest);
}

int64_t overlap_good_thickness(const struct job *job)
{
    return thickness_for(job, staging_piece_size(largest_staged(job)));
}

/* The bus is idle one way during the first slice and the other way during the last, but each slice
 * has a cost. If more moves in one direction, the other catches up, and slices between the two may
 * be thick. */
static struct slicing direct_slicing(const struct job *job)
{
    int64_t up = 0;
    int64_t down = 0;
    CARGO_EACH (cargo, i, job, ROUTE_STAGED) {
        up += cargo_needs_no_upload(cargo) ? 0 : span_length(cargo->touched);
        down += span_length(cargo->written);
    }
    bool is_balanced = 3 * least(up, down) > 2 * greatest(up, down);
    int64_t piece = staging_piece_size(largest_staged(job));
    return (struct slicing){thickness_for(job, least(piece, SMALLEST_DIRECT_PIECE)),
                            thickness_for(job, is_balanced ? piece : LARGEST_DIRECT_PIECE)};
}

struct slicing overlap_choose_slicing(const struct job *job)
{
    int64_t thickness = span_length(job->grid.layers);
    bool pays = !job->shares_memory && !job->is_paced && job->request->passes == 1 &&
                largest_staged(job) >= SMALLEST_OVERLAPPED_ARRAY;
    if (job->is_windowed) {
        thickness = job->window_layers;
    } else if (pays && job->is_registered) {
        return direct_slicing(job);
    } else if (pays) {
        thickness = overlap_good_thickness(job);
    }
    return (struct slicing){thickness, thickness};
}

/* Slices double at the start and dwindle at the end. The one after the last is empty. */
static struct span slice_at(const struct job *job, int64_t first, struct slicing slicing)
{
    struct span all = job->grid.layers;
    int64_t thickness = clamp(least(first - all.begin + slicing.thinnest, (all.end - first) / 3),
                              slicing.thinnest, slicing.thickest);
    return (struct span){first, least(first + thickness, all.end)};
}

#define SLICE_EACH(slice, job, slicing)                                        \
    for (struct span slice = slice_at(job, (job)->grid.layers.begin, slicing); \
         !span_is_empty(slice); (slice) = slice_at(job, (slice).end, slicing))

/* A whole array streams if each slice writes beyond all earlier ones. An output must also be right
 * without an upload, slice by slice, and cannot wait for the fault record. */
static void find_streams(struct job *job, struct slicing slicing)
{
    CARGO_EACH (cargo, i, job, ROUTE_STAGED) {
        cargo->streams = !(cargo->is_output && job_variant(job)->can_fault);
    }
    SLICE_EACH (slice, job, slicing) {
        const struct buffer_access *accesses = plan_survey_slice(job, slice);
        CARGO_EACH (cargo, i, job, ROUTE_STAGED) {
            struct span written = span_scaled(accesses[i].written, cargo->array.element_size);
            if (!span_is_empty(written)) {
                cargo->streams &= written.begin >= cargo->streamed.end &&
                                  (!cargo->is_output || accesses[i].overwritten);
                cargo->streamed = span_hull(cargo->streamed, written);
            }
        }
    }
}

/* ---- Running ---- */

static void run_slice(struct job *job, int32_t pass, struct span layers,
                      const struct buffer_access *accesses)
{
    CARGO_EACH (cargo, i, job, ROUTE_STAGED) {
        cargo_upload(job, i, span_scaled(span_touched(&accesses[i]), cargo->array.element_size),
                     QUEUE_UP);
    }
    station_order(job->station, QUEUE_UP, QUEUE_MAIN);
    dispatch_slice(job, pass, layers);
    cargo_download_postponed(job);
    station_order(job->station, QUEUE_MAIN, QUEUE_DOWN);
    CARGO_EACH (cargo, i, job, ROUTE_STAGED) {
        if (cargo->streams) {
            cargo_stream(job, i, span_scaled(accesses[i].written, cargo->array.element_size));
        }
    }
}

static void run_through_windows(struct job *job, int32_t pass, struct slicing slicing)
{
    struct station *station = job->station;
    cl_event last_uses[WINDOWS] = {0};
    int window = 0;
    SLICE_EACH (slice, job, slicing) {
        if (!job_goes_on(job)) {
            break;
        }
        const struct buffer_access *accesses = plan_survey_slice(job, slice);
        station_await(station, &last_uses[window]);
        cargo_open_windows(job, window, accesses);
        dispatch_set_arguments(job);
        run_slice(job, pass, slice, accesses);
        last_uses[window] = station_mark(station, QUEUE_DOWN);
        if (job->slices_depend) {
            cargo_download_postponed(job);
            station_await(station, &last_uses[window]);
            staging_drain(station);
        }
        window = (window + 1) % WINDOWS;
    }
    for (window = 0; window < WINDOWS; window++) {
        station_await(station, &last_uses[window]);
    }
}

void overlap_run_pass(struct job *job, int32_t pass, struct slicing slicing)
{
    job->station->overlaps = true;
    if (job->is_windowed) {
        run_through_windows(job, pass, slicing);
    } else {
        find_streams(job, slicing);
        SLICE_EACH (slice, job, slicing) {
            run_slice(job, pass, slice, plan_survey_slice(job, slice));
        }
    }
    cargo_download_postponed(job);
    staging_drain(job->station);
}
