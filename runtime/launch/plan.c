/* Decides how a launch will run, before anything moves. */
#include <string.h>

#include "runtime/launch/depot.h"
#include "runtime/launch/job.h"

#define LARGEST_PACKED_ARRAY (64 * KIB)

static const struct bc2cl_device *device_info(const struct job *job)
{
    return &job->repertoire->device->info;
}

static const struct host_array *array_of(const struct job *job, uint32_t index)
{
    return &job->request->values[index].array;
}

/* ---- Surveys ---- */

static void survey_range(struct job *job)
{
    const struct launch_request *request = job->request;
    struct launch_values values = {.parameters = job->numbers, .passes = request->passes};
    for (uint32_t i = 0; i < 3; i++) {
        bool used = i < request->range.dimensions;
        values.global_size[i] = used ? request->range.global_size[i] : 1;
        values.local_size[i] =
            used && job->translation->uses_group ? request->range.local_size[i] : 1;
        values.last_id[i] = values.global_size[i] - 1;
    }
    const struct launch_values *last = &job->surveyed;
    job->is_repeat = values.passes == last->passes &&
                     memcmp(values.global_size, last->global_size, sizeof last->global_size) == 0 &&
                     memcmp(values.local_size, last->local_size, sizeof last->local_size) == 0;

    for (uint32_t i = 0; i < job->translation->parameter_count; i++) {
        int64_t number = parameter_is_buffer(&job->translation->parameters[i])
                             ? array_of(job, i)->count
                             : request->values[i].scalar;
        job->is_repeat &= number == job->numbers[i];
        job->numbers[i] = number;
    }
    if (!job->is_repeat) {
        job->surveyed = values;
        survey_launch(job->survey, &values);
    }
}

const struct buffer_access *plan_survey_slice(struct job *job, struct span layers)
{
    const struct grid *grid = &job->grid;
    struct span ids = span_scaled(layers, grid->local[grid->cut] * grid->merged[grid->cut]);
    struct launch_values values = job->surveyed;
    values.first_id[grid->cut] = (int32_t)ids.begin;
    values.last_id[grid->cut] = (int32_t)(least(ids.end, grid->size[grid->cut]) - 1);
    survey_launch(job->slice_survey, &values);
    return job->slice_survey->accesses;
}

/* ---- Routes ---- */

static void measure_cargo(struct job *job)
{
    for (uint32_t i = 0; i < job->translation->parameter_count; i++) {
        const struct parameter *parameter = &job->translation->parameters[i];
        struct cargo *cargo = &job->cargo[i];
        *cargo = (struct cargo){.route = ROUTE_NONE};
        if (!parameter_is_buffer(parameter)) {
            continue;
        }
        const struct buffer_access *access = &job->survey->accesses[i];
        cargo->element_size = (int64_t)parameter_type_size(parameter->type);
        cargo->size = job->numbers[i] * cargo->element_size;
        cargo->touched = span_scaled(span_hull(access->read, access->written), cargo->element_size);
        cargo->written = span_scaled(access->written, cargo->element_size);
        /* Of several passes, a cancel may leave some unrun. */
        cargo->is_output =
            access->overwritten && span_is_empty(access->read) && job->request->passes == 1;
    }
}

/* Returns how many bytes the staged arrays would have to move. */
static int64_t choose_routes(struct job *job)
{
    int64_t alignment = (int64_t)job->repertoire->device->buffer_alignment;
    /* The fault record and the placeholder are parts too. */
    int parts = PARCEL_MOST_PARTS - 2;
    int64_t room = PARCEL_SIZE - 2 * round_up(sizeof(struct fault_record), alignment);
    int64_t staged = 0;
    for (uint32_t i = 0; i < job->translation->parameter_count; i++) {
        struct cargo *cargo = &job->cargo[i];
        enum address_space space = job->translation->parameters[i].space;
        if (cargo->size == 0 || space == SPACE_LOCAL || space == SPACE_PRIVATE) {
            continue;
        }
        int64_t footprint = round_up(cargo->size, alignment);
        if (array_of(job, i)->id != 0 && !job->shares_memory) {
            cargo->route = ROUTE_RESIDENT;
        } else if (span_is_empty(cargo->touched)) {
            cargo->route = ROUTE_NONE;
        } else if (cargo->size <= LARGEST_PACKED_ARRAY && parts > 0 && footprint <= room) {
            cargo->route = ROUTE_PACKED;
            parts--;
            room -= footprint;
        } else {
            cargo->route = ROUTE_STAGED;
            staged +=
                span_length(cargo->written) + (cargo->is_output ? 0 : span_length(cargo->touched));
        }
    }
    return staged;
}

/* ---- Pins ---- */

/* What a CPU driver specialises a kernel for: PoCL takes the local size, whether there is an
 * offset, and whether the grid is narrow. It compiles inside the first launch of each such form. */
static uint64_t form_of(const struct job *job)
{
    enum { NARROW_GRID = 65535 };
    const struct grid *grid = &job->grid;
    bool wide = false;
    uint64_t form = 0;
    for (int i = 0; i < 3; i++) {
        wide |= grid->groups[i] * grid->local[i] >= NARROW_GRID;
        form = form << 16 | (uint64_t)grid->local[i];
    }
    return form << 2 | (uint64_t)wide << 1 | (job->is_paced && !job_has_lanes(job));
}

static bool is_cold(const struct job *job)
{
    uint64_t form = form_of(job);
    for (int i = 0; i < REMEMBERED_FORMS; i++) {
        if (job->advice.build->forms[i] == form) {
            return false;
        }
    }
    return true;
}

/* A buffer on the host's array needs a pin for as long as the kernel runs. That is best for a short
 * pass. A long one works on copies if they cost little beside it, and otherwise runs in slices. A
 * launch that may compile, or whose length is unknown, also works on copies. */
static void choose_hosting(struct job *job, int64_t bytes)
{
    const int64_t never_affordable = 64 * MIB;
    const double copy_time = 0.5 * (double)bytes;

    double pass_time = job->item_time * grid_items(&job->grid);
    bool is_long = pass_time > (double)greatest(LONGEST_PIN, job_shortest_step(job));
    bool unknown = job->item_time == 0 || (!job_is_foreseeable(job) && !is_long);
    bool can_copy = bytes <= never_affordable;
    bool copies = can_copy && (unknown || (is_long && 16 * copy_time <= pass_time));

    job->is_timed = true;
    job->is_paced = !copies && (unknown || is_long);
    job->has_hosted = !copies && !(can_copy && is_cold(job));
    if (job->has_hosted) {
        CARGO_EACH (cargo, i, job, ROUTE_STAGED) {
            cargo->route = ROUTE_HOSTED;
        }
    }
}

static void evict_strangers(struct job *job)
{
    const struct launch_request *request = job->request;
    const struct device *home = job->shares_memory ? NULL : job->repertoire->device;
    for (uint32_t i = 0; request->residence && i < job->translation->parameter_count; i++) {
        if (parameter_is_buffer(&job->translation->parameters[i]) && !job->station->error) {
            station_note(job->station, residence_evict(request->residence, &request->host,
                                                       array_of(job, i), home));
        }
    }
}

void plan_launch(struct job *job)
{
    job->shares_memory = job->request->share_memory && device_info(job)->shares_host_memory;
    job->is_timed = job->is_paced = job->has_hosted = false;
    survey_range(job);
    measure_cargo(job);
    if (!choose_variant_and_grid(job)) {
        return;
    }
    evict_strangers(job);
    int64_t staged = choose_routes(job);
    if (job->shares_memory && staged > 0) {
        choose_hosting(job, staged);
    }
    job->is_cold = is_cold(job);
}

void plan_review(struct job *job, int64_t passes, int64_t time)
{
    job->timing = (struct timing){passes, grid_items(&job->grid), time, 0};
    struct build *build = job->advice.build;
    if (job->is_cold) {
        build->forms[build->form_count++ % REMEMBERED_FORMS] = form_of(job);
    } else {
        repertoire_charge(&job->choice, time);
    }
    bool was_short = time / passes <= LONGEST_PIN;
    if (job->is_cold && !was_short) {
        return; /* a long time that may have gone on compiling says nothing */
    }
    if (job->is_timed) {
        job->item_time = (double)time / (double)passes / grid_items(&job->grid);
    }
    if (!job->is_repeat && (job->is_timed || !job->shares_memory)) {
        job->harmless_changes = was_short ? job->harmless_changes + 1 : 0;
    }
}
