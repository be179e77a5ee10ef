/* Decides how a launch will run, before anything moves. */
#include <inttypes.h>
#include <string.h>

#include "runtime/launch/depot.h"
#include "runtime/launch/job.h"

/* A CPU driver keeps a whole group's private arrays on one thread's stack, and reports no limit. A
 * GPU reserves them for every work-item that it could hold at once. */
#define CPU_GROUP_PRIVATE_BYTES (512 * KIB)
#define CPU_ITEM_PRIVATE_BYTES (16 * KIB)
#define GPU_ITEM_PRIVATE_BYTES (4 * KIB)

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

/* ---- The variant and the grid ---- */

size_t plan_private_limit(const struct bc2cl_device *device, int64_t group_size)
{
    return device->type == BC2CL_DEVICE_CPU
               ? (size_t)least(CPU_ITEM_PRIVATE_BYTES, CPU_GROUP_PRIVATE_BYTES / group_size)
               : GPU_ITEM_PRIVATE_BYTES;
}

/* On a GPU the guard costs nothing, and saves a second build. A CPU's vector loops do better
 * without. */
static bool always_pads(const struct job *job)
{
    return !job->translation->uses_group && device_info(job)->type != BC2CL_DEVICE_CPU;
}

struct conditions plan_typical_conditions(struct job *job)
{
    survey_typical_launch(job->survey);
    job->surveyed.passes = 0;
    bool padded = always_pads(job);
    return (struct conditions){.facts = job->survey->facts,
                               .padded = {padded, padded, padded},
                               .constant_memory = true,
                               .private_limit = plan_private_limit(device_info(job), 1)};
}

static bool constants_fit(const struct job *job)
{
    const struct device *device = job->repertoire->device;
    uint32_t count = 0;
    int64_t size = 0;
    for (uint32_t i = 0; i < job->translation->parameter_count; i++) {
        const struct parameter *parameter = &job->translation->parameters[i];
        if (parameter_is_buffer(parameter) && parameter->space == SPACE_CONSTANT) {
            count++;
            size += depot_buffer_size(device, job->cargo[i].size);
        }
    }
    /* The kernel's own tables need a place and some room as well. */
    return count < device->max_constant_buffers &&
           (uint64_t)size <= device->info.max_constant_buffer_size / 8 * 7;
}

static void take_advice(struct job *job)
{
    const struct occasion occasion = {job->choice.build, job->grid.size, job->numbers};
    job->advice = job->tuner ? tuner_advise(job->tuner, &occasion)
                             : (struct advice){.build = job->choice.build};
    if (job->advice.trial != 0) {
        station_set_timed(job->station, true);
    }
}

static bool choose_variant(struct job *job)
{
    const struct grid *grid = &job->grid;
    struct conditions conditions = {
        .facts = job->survey->facts,
        .constant_memory = constants_fit(job),
        .private_limit = plan_private_limit(
            device_info(job), job->translation->uses_group ? grid_group_size(grid) : 1)};
    for (int i = 0; i < 3; i++) {
        conditions.padded[i] = always_pads(job) || grid->size[i] % grid->local[i] != 0;
    }
    if (!station_note(job->station,
                      repertoire_choose(job->repertoire, &conditions, &job->choice))) {
        return false;
    }
    take_advice(job);
    return true;
}

static bool check_given_grid(const struct job *job)
{
    const struct bc2cl_device *device = device_info(job);
    const int64_t *local = job->grid.local;
    bool fits = true;
    for (int i = 0; i < 3; i++) {
        fits &= (uint64_t)local[i] <= device->max_work_item_sizes[i];
    }
    return (fits && (uint64_t)grid_group_size(&job->grid) <= device->max_work_group_size) ||
           station_note(job->station,
                        error_create(BC2CL_ERROR_ARGUMENT,
                                     "a group of %" PRId64 " x %" PRId64 " x %" PRId64
                                     " work-items is too large for %s, which allows %zu in all and "
                                     "%zu x %zu x %zu at most",
                                     local[0], local[1], local[2], device->name,
                                     device->max_work_group_size, device->max_work_item_sizes[0],
                                     device->max_work_item_sizes[1],
                                     device->max_work_item_sizes[2]));
}

static bool check_local_memory(const struct job *job)
{
    enum { ALIGNMENT = 128 }; /* of OpenCL's largest type */
    const struct variant *variant = job_variant(job);
    uint64_t size = job->advice.build->local_memory_size;
    for (uint32_t i = 0; i < variant->argument_count; i++) {
        const struct argument *argument = &variant->arguments[i];
        if (argument->kind == ARGUMENT_PARAMETER &&
            job->translation->parameters[argument->index].space == SPACE_LOCAL) {
            size += (uint64_t)round_up(job->cargo[argument->index].size, ALIGNMENT);
        }
    }
    const struct bc2cl_device *device = device_info(job);
    return size <= device->local_memory_size ||
           station_note(job->station, error_create(BC2CL_ERROR_MEMORY,
                                                   "the kernel needs %" PRIu64
                                                   " bytes of local memory, and %s has %" PRIu64,
                                                   size, device->name, device->local_memory_size));
}

static bool choose_variant_and_grid(struct job *job)
{
    const struct launch_range *range = &job->request->range;
    const struct bc2cl_device *device = device_info(job);
    if (job->translation->uses_group) {
        job->grid = grid_as_given(range);
        return check_given_grid(job) && choose_variant(job) && check_local_memory(job);
    }
    job->grid = grid_choose(range, device, (struct recipe){0}, INT64_MAX);
    if (!choose_variant(job)) {
        return false;
    }
    int64_t most_items = (int64_t)job->advice.build->max_group_size;
    if (device->type == BC2CL_DEVICE_CPU) {
        int64_t bytes = greatest((int64_t)job_variant(job)->private_bytes, 1);
        most_items = least(most_items, CPU_GROUP_PRIVATE_BYTES / bytes);
    }
    job->grid = grid_choose(range, device, job->advice.recipe, most_items);
    return true;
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
    return form << 2 | (uint64_t)wide << 1 | job->is_paced;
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
