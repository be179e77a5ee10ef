/* Plans a launch whose arrays are too large for the device. Such an array gets a few small buffers,
 * its windows, which take turns in holding the part that one slice touches. Any array that needs
 * less room that way is treated so; the others stay on the device throughout. */
#include <inttypes.h>

#include "runtime/launch/depot.h"
#include "runtime/launch/job.h"

/* The rest is for scratch buffers, the driver and other programs. */
static int64_t comfortable(int64_t limit)
{
    return limit / 4 * 3;
}

/* The bytes that so much of the array takes on the device. */
static int64_t with_marks(const struct cargo *cargo, int64_t size)
{
    return size + (cargo->write_back == WRITE_BACK_MARKED ? size / cargo->array.element_size : 0);
}

static int64_t resident_bytes(const struct job *job)
{
    int64_t bytes = 0;
    CARGO_EACH (cargo, i, job, ROUTE_RESIDENT) {
        bytes += with_marks(cargo, cargo->array.size);
    }
    return bytes;
}

bool windows_are_wanted(struct job *job)
{
    int64_t bytes = resident_bytes(job);
    if (bytes > job->memory_limit) {
        station_note(job->station,
                     error_create(BC2CL_ERROR_MEMORY,
                                  "the arrays that are to stay on the device have %" PRId64
                                  " bytes, and there is room for %" PRId64,
                                  bytes, job->memory_limit));
    }
    /* Windows move everything again in each pass. Arrays that are used in place take no room. */
    int64_t room = job->request->passes > 1 ? job->memory_limit : comfortable(job->memory_limit);
    CARGO_EACH (cargo, i, job, ROUTE_STAGED) {
        bytes += job->can_host ? 0 : with_marks(cargo, cargo->array.size);
        if (bytes > room || (uint64_t)cargo->array.size > job_device(job)->max_buffer_size) {
            return true;
        }
    }
    return false;
}

/* ---- Finding a thickness ---- */

/* While a thickness is tried, an array's capacity is the most that a slice has touched. */
static bool gains_by_windows(const struct job *job, const struct cargo *cargo)
{
    int64_t whole = span_length(cargo->touched);
    return WINDOWS * cargo->capacity < whole || (uint64_t)whole > job_device(job)->max_buffer_size;
}

static int64_t room_needed(const struct job *job, const struct cargo *cargo)
{
    const struct device *device = job->repertoire->device;
    if ((uint64_t)cargo->capacity > device->info.max_buffer_size) {
        return job->memory_limit + cargo->capacity;
    }
    return with_marks(cargo, gains_by_windows(job, cargo)
                                 ? WINDOWS * depot_buffer_size(device, cargo->capacity)
                                 : depot_buffer_size(device, span_length(cargo->touched)));
}

/* Notes how far the slice reaches, and whether it needs an upload or an earlier slice's results. */
static void measure_slice(struct job *job, struct span layers)
{
    const struct buffer_access *accesses = plan_survey_slice(job, layers);
    CARGO_EACH (cargo, i, job, ROUTE_STAGED) {
        struct span touched = span_scaled(span_touched(&accesses[i]), cargo->array.element_size);
        struct span written = span_scaled(accesses[i].written, cargo->array.element_size);
        cargo->capacity = greatest(cargo->capacity, span_length(touched));
        cargo->slices_overwrite &= accesses[i].overwritten || span_is_empty(written);
        cargo->streams &= !spans_meet(touched, cargo->streamed);
        cargo->streamed = span_hull(cargo->streamed, written);
    }
}

/* If not, the slice that was surveyed last is one that does not. */
static bool slices_fit(struct job *job, int64_t thickness, int64_t room)
{
    CARGO_EACH (cargo, i, job, ROUTE_STAGED) {
        cargo->capacity = 0;
        cargo->streamed = (struct span){0, 0};
        cargo->streams = cargo->slices_overwrite = true;
    }
    struct span all = job->grid.layers;
    for (int64_t first = all.begin; first < all.end; first += thickness) {
        measure_slice(job, (struct span){first, least(first + thickness, all.end)});
        int64_t needed = resident_bytes(job);
        CARGO_EACH (cargo, i, job, ROUTE_STAGED) {
            needed += room_needed(job, cargo);
        }
        if (needed > room) {
            return false;
        }
    }
    return true;
}

static bool find_thickness(struct job *job, int64_t room)
{
    job->window_layers = least(overlap_good_thickness(job), span_length(job->grid.layers));
    while (job->window_layers > 0 && !slices_fit(job, job->window_layers, room)) {
        job->window_layers /= 2;
    }
    return job->window_layers > 0;
}

/* ---- The outcome ---- */

static const char *file_of(const struct source_position *position)
{
    if (!position) {
        return "an unknown place";
    }
    return position->file ? position->file : position->class_name;
}

static struct bc2cl_error *blame(const struct job *job)
{
    uint32_t worst = 0;
    int64_t most = 0;
    CARGO_EACH (cargo, i, job, ROUTE_STAGED) {
        if (room_needed(job, cargo) > most) {
            most = room_needed(job, cargo);
            worst = i;
        }
    }
    struct span touched = span_touched(&job->slice_survey->accesses[worst]);
    struct outer_accesses outer = survey_outer_accesses(job->slice_survey, worst);
    const struct bc2cl_device *device = job_device(job);
    return error_create(
        BC2CL_ERROR_MEMORY,
        "the array %s, of %" PRId64 " bytes, is too large, with room for %" PRId64
        " in all and %" PRIu64 " in one buffer; and it cannot pass through in slices, since the "
        "thinnest may reach from element %" PRId64 " (at %s:%" PRIu32 ") to element %" PRId64
        " (at %s:%" PRIu32 ")",
        job->translation->parameters[worst].name, job->cargo[worst].array.size, job->memory_limit,
        (uint64_t)least((int64_t)device->max_buffer_size, job->memory_limit), touched.begin,
        file_of(outer.lowest), outer.lowest ? outer.lowest->line : 0, touched.end - 1,
        file_of(outer.highest), outer.highest ? outer.highest->line : 0);
}

void windows_plan(struct job *job)
{
    if (!find_thickness(job, comfortable(job->memory_limit)) &&
        !find_thickness(job, job->memory_limit)) {
        station_note(job->station, blame(job));
        return;
    }
    job->slices_depend = false;
    CARGO_EACH (cargo, i, job, ROUTE_STAGED) {
        bool is_global = job->translation->parameters[i].space == SPACE_GLOBAL ||
                         !job->advice.build->relies_on.constant_memory;
        cargo->is_windowed = is_global && gains_by_windows(job, cargo);
        if (cargo->is_windowed) {
            /* A window goes home before the fault record is read. */
            cargo->is_output &= cargo->slices_overwrite && !job_variant(job)->can_fault;
            job->slices_depend |= !cargo->streams;
        } else {
            cargo->origin = is_global ? cargo->touched.begin : 0;
            cargo->capacity = cargo->touched.end - cargo->origin;
        }
        cargo->streams = cargo->is_windowed;
    }
}
