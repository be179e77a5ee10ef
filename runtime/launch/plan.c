/* Decides how a launch will run, before anything moves. */
#include <string.h>

#include "runtime/launch/depot.h"
#include "runtime/launch/job.h"
#include "runtime/opencl/pocl.h"

#define LARGEST_PACKED_ARRAY (64 * KIB)

static const struct host_array *array_of(const struct job *job, uint32_t index)
{
    return &job->request->values[index].array;
}

/* ---- Surveys ---- */

int64_t plan_number(const struct translation *translation, const struct launch_request *request,
                    uint32_t index)
{
    const union launch_value *value = &request->values[index];
    return parameter_is_buffer(&translation->parameters[index]) ? value->array.count
                                                                : value->scalar;
}

struct launch_values plan_values(const struct translation *translation,
                                 const struct launch_request *request, const int64_t *numbers)
{
    struct launch_values values = {.parameters = numbers, .passes = request->passes};
    for (uint32_t i = 0; i < 3; i++) {
        bool used = i < request->range.dimensions;
        values.global_size[i] = used ? request->range.global_size[i] : 1;
        values.local_size[i] = used && translation->uses_group ? request->range.local_size[i] : 1;
        values.last_id[i] = values.global_size[i] - 1;
    }
    struct span part = range_part(&request->range);
    values.first_id[request->range.dimensions - 1] = (int32_t)part.begin;
    values.last_id[request->range.dimensions - 1] = (int32_t)part.end - 1;
    return values;
}

static void survey_range(struct job *job)
{
    const struct launch_request *request = job->request;
    struct launch_values values = plan_values(job->translation, request, job->numbers);
    const struct launch_values *last = &job->surveyed;
    job->is_repeat = values.passes == last->passes &&
                     memcmp(values.global_size, last->global_size, sizeof last->global_size) == 0 &&
                     memcmp(values.first_id, last->first_id, sizeof last->first_id) == 0 &&
                     memcmp(values.last_id, last->last_id, sizeof last->last_id) == 0 &&
                     memcmp(values.local_size, last->local_size, sizeof last->local_size) == 0;

    for (uint32_t i = 0; i < job->translation->parameter_count; i++) {
        int64_t number = plan_number(job->translation, request, i);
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
    struct span ids = span_scaled(layers, grid_layer_depth(grid));
    struct launch_values values = job->surveyed;
    values.first_id[grid->cut] = (int32_t)ids.begin;
    values.last_id[grid->cut] = (int32_t)(least(ids.end, grid->size[grid->cut]) - 1);
    survey_launch(job->slice_survey, &values);
    /* Loops are widened, so the survey of a slice need not be the more precise. */
    for (uint32_t i = 0; i < job->translation->parameter_count; i++) {
        struct buffer_access *access = &job->slice_survey->accesses[i];
        access->read = span_intersection(access->read, job->survey->accesses[i].read);
        access->written = span_intersection(access->written, job->survey->accesses[i].written);
    }
    return job->slice_survey->accesses;
}

int64_t plan_fewest_layers(const struct job *job, double groups_per_unit)
{
    const struct grid *grid = &job->grid;
    double layer_groups = 1;
    for (uint32_t i = 0; i < grid->cut; i++) {
        layer_groups *= (double)grid->groups[i];
    }
    return 1 + (int64_t)(groups_per_unit * job_device(job)->compute_units / layer_groups);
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
        int64_t element_size = (int64_t)parameter_type_size(parameter->type);
        cargo->array = (struct transfer_array){.handle = array_of(job, i)->handle,
                                               .size = job->numbers[i] * element_size,
                                               .element_size = element_size};
        cargo->capacity = cargo->array.size;
        cargo->touched = span_scaled(span_touched(access), cargo->array.element_size);
        cargo->written = span_scaled(access->written, cargo->array.element_size);
        cargo->is_unread = span_is_empty(access->read);
        /* Of several passes, a cancel may leave some unrun. */
        cargo->is_output = access->overwritten && cargo->is_unread && job->request->passes == 1;
    }
}

static void choose_routes(struct job *job)
{
    int64_t alignment = (int64_t)job->repertoire->device->buffer_alignment;
    /* The fault record and the placeholder are parts too. */
    int parts = PARCEL_MOST_PARTS - 2;
    int64_t room = PARCEL_SIZE - 2 * round_up(sizeof(struct fault_record), alignment);

    for (uint32_t i = 0; i < job->translation->parameter_count; i++) {
        struct cargo *cargo = &job->cargo[i];
        enum address_space space = job->translation->parameters[i].space;
        if (cargo->array.size == 0 || space == SPACE_LOCAL || space == SPACE_PRIVATE) {
            continue;
        }
        int64_t footprint = round_up(cargo->array.size, alignment);
        if (array_of(job, i)->resident) {
            cargo->route = ROUTE_RESIDENT;
        } else if (span_is_empty(cargo->touched)) {
            cargo->route = ROUTE_NONE;
        } else if (cargo->array.size <= LARGEST_PACKED_ARRAY && parts > 0 && footprint <= room) {
            cargo->route = ROUTE_PACKED;
            parts--;
            room -= footprint;
        } else {
            cargo->route = ROUTE_STAGED;
        }
    }
}

static bool may_stop_early(const struct job *job)
{
    bool may_stop = job->request->is_stoppable || job->translation->throws;
    for (uint32_t i = 0; i < job->translation->check_count; i++) {
        may_stop |= !job->survey->facts[i];
    }
    return may_stop;
}

/* Comparing tells what a launch has changed, but misses a store of the old value, which matters if
 * the host may since have changed a resident array. It also needs every element on the host. Marks
 * need a variant, which a device that mostly works in place is spared. */
static void choose_write_backs(struct job *job)
{
    for (uint32_t i = 0; i < job->translation->parameter_count; i++) {
        struct cargo *cargo = &job->cargo[i];
        bool is_dense = job->survey->accesses[i].overwritten &&
                        !(cargo->route == ROUTE_RESIDENT && may_stop_early(job));
        bool may_leave_gaps = !span_is_empty(cargo->written) && !is_dense;
        bool is_shared = !array_of(job, i)->is_private || cargo->route == ROUTE_RESIDENT;
        if (cargo->route == ROUTE_NONE || !may_leave_gaps || !is_shared) {
            cargo->write_back = WRITE_BACK_ALL;
        } else if (cargo->route == ROUTE_PACKED || (job->shares_memory && !job->is_windowed)) {
            cargo->write_back = WRITE_BACK_CHANGED;
        } else {
            cargo->write_back = WRITE_BACK_MARKED;
        }
        job->marked[i] = cargo->write_back == WRITE_BACK_MARKED;
    }
}

/* ---- Pins ---- */

/* What a CPU driver specialises a kernel for: PoCL takes the local size, whether there is an
 * offset, and whether the grid is narrow. It compiles inside the first launch of each such form. */
static uint64_t form_of(const struct job *job)
{
    const struct grid *grid = &job->grid;
    bool has_offset = job->is_paced || job->is_windowed || grid->layers.begin > 0;
    bool wide = false;
    uint64_t form = 0;
    for (int i = 0; i < 3; i++) {
        wide |= grid->groups[i] * grid->local[i] >= POCL_NARROW_GRID;
        form = form << 16 | (uint64_t)grid->local[i];
    }
    return form << 2 | (uint64_t)wide << 1 | (has_offset && !job_has_lanes(job));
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

static bool is_long(const struct job *job)
{
    return duration_of_pass(job) > LONGEST_PIN;
}

static void pace_unless_short(struct job *job)
{
    job->is_paced = job->item_time == 0 || job->may_overrun || is_long(job);
}

static enum pin_outlook pin_outlook_of(const struct job *job, uint32_t index)
{
    const struct host_memory *host = &job->request->host;
    return host->can_pin(host->context, array_of(job, index)->handle);
}

static bool can_host(const struct job *job)
{
    bool has_staged = false;
    bool can_pin = job->shares_memory;
    CARGO_EACH (cargo, i, job, ROUTE_STAGED) {
        has_staged = true;
        can_pin = can_pin && pin_outlook_of(job, i) != PIN_NEVER;
    }
    return has_staged && can_pin && hosted_works_in_place(job->station);
}

static void host_arrays(struct job *job, bool only_fixed)
{
    CARGO_EACH (cargo, i, job, ROUTE_STAGED) {
        if (!only_fixed || array_of(job, i)->is_off_heap) {
            cargo->route = ROUTE_HOSTED;
            job->has_hosted = true;
            job->hosts_heap |= !only_fixed;
        }
    }
}

static bool pins_must_wait(const struct job *job)
{
    bool must_wait = gate_count(&job->station->device->gate, SIDE_UNBOUNDED) > 0;
    CARGO_EACH (cargo, i, job, ROUTE_STAGED) {
        must_wait |= pin_outlook_of(job, i) != PIN_NOW;
    }
    return must_wait;
}

/* Whether copies of so many bytes are the better way to keep the pins of this launch short. */
static bool prefers_copies(const struct job *job, int64_t bytes)
{
    enum { FEWEST_SLICES = 8, KERNEL_TIMES_PER_COPY = 16 };
    const int64_t cheaper_than_slices = 2 * MIB;
    const double copy_time = 0.5 * (double)bytes;
    if (job->item_time == 0 || pins_must_wait(job) || (job->has_overrun && job->may_overrun)) {
        return true;
    }
    bool can_be_sliced =
        span_length(job->grid.layers) >= FEWEST_SLICES * plan_fewest_layers(job, 2);
    return (is_long(job) || job->may_overrun) &&
           (!can_be_sliced || bytes <= cheaper_than_slices ||
            KERNEL_TIMES_PER_COPY * copy_time <= duration_of_pass(job));
}

/* A buffer on the host's array needs a pin for as long as the kernel runs. That is best for a pass
 * that is sure to be short. Any other works on copies if they cost little, and otherwise runs in
 * slices. A launch that may compile, or that would have to wait for its pins, also works on copies.
 */
static void choose_hosting(struct job *job)
{
    const int64_t never_affordable = 64 * MIB;
    host_arrays(job, true);
    int64_t bytes = 0;
    int64_t room = job->memory_limit;
    CARGO_EACH (cargo, i, job, ROUTE_STAGED) {
        bytes += span_length(cargo->written) + (cargo->is_output ? 0 : span_length(cargo->touched));
        room -= cargo->array.size;
    }
    if (bytes == 0) {
        return;
    }
    bool can_copy = bytes <= never_affordable && room >= 0;
    bool copies = can_copy && prefers_copies(job, bytes);
    if (!copies) {
        pace_unless_short(job);
    }
    if (!copies && !(can_copy && is_cold(job))) {
        host_arrays(job, false);
    }
}

void plan_launch(struct job *job)
{
    job->shares_memory = job->request->share_memory && job_device(job)->shares_host_memory;
    job->is_paced = job->has_hosted = job->hosts_heap = job->is_windowed = false;
    survey_range(job);
    measure_cargo(job);
    choose_routes(job);
    choose_write_backs(job);
    job->can_host = can_host(job);
    if (windows_are_wanted(job)) {
        job->is_windowed = true;
        choose_write_backs(job);
    }
    if (job->station->error || !choose_variant_and_grid(job)) {
        return;
    }
    job->may_overrun = duration_safe_items(job) < grid_items(&job->grid);
    if (!dispatch_plan(job)) {
        return;
    }
    if (job->request->is_stoppable && !job->is_windowed) {
        pace_unless_short(job);
    }
    if (job->is_windowed) {
        windows_plan(job);
    } else if (job->can_host) {
        choose_hosting(job);
    }
    job->is_cold = is_cold(job);
    if (job->is_cold && !job->station->error) {
        station_note(job->station,
                     program_prepare_launch(job->advice.build->program, form_of(job)));
    }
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
    /* A long time that may have gone on compiling says nothing. */
    if (!job->is_cold || time / passes <= LONGEST_PIN) {
        job->item_time = (double)time / (double)passes / grid_items(&job->grid);
    }
}
