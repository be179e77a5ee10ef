/* Decides which variant runs a launch, and in which grid. */
#include <inttypes.h>

#include "runtime/launch/depot.h"
#include "runtime/launch/job.h"

/* A CPU driver keeps a whole group's private arrays on one thread's stack, and reports no limit. A
 * GPU reserves them for every work-item that it could hold at once. */
#define CPU_GROUP_PRIVATE_BYTES (512 * KIB)
#define CPU_ITEM_PRIVATE_BYTES (16 * KIB)
#define GPU_ITEM_PRIVATE_BYTES (4 * KIB)

size_t choose_private_limit(const struct bc2cl_device *device, int64_t group_size)
{
    return device_needs(device, WORKAROUND_LIMIT_GROUP_PRIVATE_MEMORY)
               ? (size_t)least(CPU_ITEM_PRIVATE_BYTES, CPU_GROUP_PRIVATE_BYTES / group_size)
               : GPU_ITEM_PRIVATE_BYTES;
}

/* On a GPU the guard costs nothing, and saves a second build. A CPU's vector loops do better
 * without. */
static bool always_pads(const struct job *job)
{
    return !job->translation->uses_group && job_device(job)->type != BC2CL_DEVICE_CPU;
}

/* For rows of this width. Vector code takes longer to build, and needs enough work-items to keep
 * every core busy; where it is not taken at once, the tuner may still find it. But inexact maths
 * costs a whole vector's time in any case. */
static uint32_t lanes_for(const struct job *job, int64_t width, double items)
{
    enum { LARGEST_UNTRIED_SIZE = 2000, FEWEST_VECTORS_PER_UNIT = 4 };
    const struct lanes_outlook *outlook = &job->translation->lanes;
    uint32_t lanes = job->repertoire->lanes;
    if (job->repertoire->forces_lanes) {
        return lanes;
    }
    if (outlook->flat_size > LARGEST_UNTRIED_SIZE || width == 1) {
        return 1;
    }
    if (outlook->uses_inexact_maths) {
        return lanes;
    }
    return items < FEWEST_VECTORS_PER_UNIT * lanes * job_device(job)->compute_units
               ? 1
               : (uint32_t)least(lanes, power_of_two_at_least(width));
}

/* One thread keeps the private memory of a whole group, with its rows made up to whole vectors. */
static void choose_lanes_for_groups(const struct job *job, const struct grid *grid,
                                    struct conditions *conditions)
{
    int64_t places = round_up(grid->local[0], MOST_LANES) * grid->local[1] * grid->local[2];
    if (places * job->translation->lanes.item_bytes <= CPU_GROUP_PRIVATE_BYTES) {
        conditions->lanes = lanes_for(job, grid->local[0], grid_items(grid));
        for (int i = 0; i < 3; i++) {
            conditions->group_size[i] = (uint32_t)grid->local[i];
        }
    }
}

/* For a range with this grid. */
static void choose_padding_and_lanes(const struct job *job, const struct grid *grid,
                                     struct conditions *conditions)
{
    if (job->repertoire->lanes > 0 && job->translation->uses_group) {
        choose_lanes_for_groups(job, grid, conditions);
        return;
    }
    if (job->repertoire->lanes > 0) {
        conditions->lanes = lanes_for(job, grid->size[0], grid_items(grid));
        conditions->padded[0] = conditions->lanes == 1 || grid->size[0] % MOST_LANES != 0;
        return;
    }
    for (int i = 0; i < 3; i++) {
        conditions->padded[i] = always_pads(job) || grid->size[i] % grid->local[i] != 0;
    }
}

struct conditions choose_typical_conditions(struct job *job)
{
    const struct grid typical =
        grid_as_given(&(struct launch_range){1, {1 << 20}, .local_size = {1}});
    survey_typical_launch(job->survey);
    job->surveyed.passes = 0;
    for (uint32_t i = 0; i < job->translation->parameter_count; i++) {
        job->marked[i] = !job_device(job)->shares_host_memory &&
                         repertoire_can_mark(job->repertoire, i) &&
                         !job->survey->accesses[i].overwritten;
    }
    struct conditions conditions = {.facts = job->survey->facts,
                                    .marked = job->marked,
                                    .constant_memory = true,
                                    .private_limit = choose_private_limit(job_device(job), 1)};
    if (!job->translation->uses_group) {
        choose_padding_and_lanes(job, &typical, &conditions);
    }
    return conditions;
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
            size += depot_buffer_size(device, job->cargo[i].array.size);
        }
    }
    /* The kernel's own tables need a place and some room as well. */
    return count < device->max_constant_buffers &&
           (uint64_t)size <= device->info.max_constant_buffer_size / 8 * 7;
}

/* With each array rounded up to a multiple of `alignment`. */
static uint64_t local_bytes(const struct job *job, int64_t alignment)
{
    uint64_t size = 0;
    for (uint32_t i = 0; i < job->translation->parameter_count; i++) {
        if (job->translation->parameters[i].space == SPACE_LOCAL) {
            size += (uint64_t)round_up(job->cargo[i].array.size, alignment);
        }
    }
    return size;
}

/* A program may use all the local memory that a device reports. But arrays are aligned, a kernel
 * that runs in rounds has some flags there, and NVIDIA's driver takes a few bytes for itself. */
static bool local_memory_is_tight(const struct job *job)
{
    enum { ALIGNMENT = 128 }; /* of OpenCL's largest type */
    uint64_t size = local_bytes(job, ALIGNMENT);
    return size > 0 && size + ALIGNMENT > job_device(job)->local_memory_size;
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
        .windowed = job->is_windowed,
        .marked = job->marked,
        .spills_local_memory = local_memory_is_tight(job),
        .private_limit = choose_private_limit(
            job_device(job), job->translation->uses_group ? grid_group_size(grid) : 1)};
    choose_padding_and_lanes(job, grid, &conditions);
    if (!station_note(job->station,
                      repertoire_choose(job->repertoire, &conditions, &job->choice))) {
        return false;
    }
    take_advice(job);
    return true;
}

static bool check_given_grid(const struct job *job)
{
    const struct bc2cl_device *device = job_device(job);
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
    uint64_t size = local_bytes(job, 1);
    const struct bc2cl_device *device = job_device(job);
    return size <= device->local_memory_size ||
           station_note(job->station, error_create(BC2CL_ERROR_MEMORY,
                                                   "the kernel needs %" PRIu64
                                                   " bytes of local memory, and %s has %" PRIu64,
                                                   size, device->name, device->local_memory_size));
}

bool choose_variant_and_grid(struct job *job)
{
    const struct launch_range *range = &job->request->range;
    const struct bc2cl_device *device = job_device(job);
    bool is_given = job->translation->uses_group;
    job->grid =
        is_given ? grid_as_given(range) : grid_choose(range, device, (struct recipe){0}, INT64_MAX);
    if ((is_given && !(check_given_grid(job) && check_local_memory(job))) || !choose_variant(job)) {
        return false;
    }
    if (job_has_lanes(job)) {
        const int64_t vector[3] = {job->advice.build->relies_on.lanes, 1, 1};
        job->grid =
            grid_of_boxes(range, device, job->advice.recipe, is_given ? job->grid.local : vector);
    }
    if (is_given || job_has_lanes(job)) {
        return true;
    }
    int64_t most_items = (int64_t)job->advice.build->max_group_size;
    if (device_needs(device, WORKAROUND_LIMIT_GROUP_PRIVATE_MEMORY)) {
        int64_t bytes = greatest((int64_t)job_variant(job)->private_bytes, 1);
        most_items = least(most_items, CPU_GROUP_PRIVATE_BYTES / bytes);
    }
    job->grid = grid_choose(range, device, job->advice.recipe, most_items);
    return true;
}
