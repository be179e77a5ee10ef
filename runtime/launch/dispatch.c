/* Turns a slice of a pass into commands. One is enough, unless scratch memory, the driver or a
 * watchdog limits how many groups may be queued at once; then the slice is covered with tiles. */
#include <stdlib.h>

#include "runtime/launch/depot.h"
#include "runtime/launch/job.h"

/* What GPUs allow in their second and third dimensions. */
enum { MOST_OUTER_GROUPS = 65535 };

static cl_kernel kernel_of(const struct job *job)
{
    return job->kernels[job->advice.build->number];
}

/* ---- Scratch memory ---- */

static int64_t scratch_budget(const struct job *job)
{
    return least(job_device(job)->shares_host_memory ? 64 * MIB : 1024 * MIB,
                 job->memory_limit / 8);
}

/* One work-item's bytes in the buffer of an argument: 0 unless that is scratch. */
static int64_t scratch_share(const struct job *job, uint32_t position)
{
    const struct variant *variant = job_variant(job);
    const struct argument *argument = &variant->arguments[position];
    if (argument->kind == ARGUMENT_GROUP_SCRATCH) {
        return divide_up((int64_t)job_device(job)->local_memory_size, grid_group_size(&job->grid));
    }
    if (argument->kind != ARGUMENT_SCRATCH) {
        return 0;
    }
    size_t share = variant_scratch_share(variant, argument->index, job->survey->sizes);
    return share > INT32_MAX ? (int64_t)INT32_MAX + 1 : greatest((int64_t)share, 1);
}

/* A command that fills the device this many times over is cut no further. */
enum { FEWEST_THREADS_PER_UNIT = 4096 };

/* The most groups in one command that a watchdog is unlikely to end. */
static int64_t most_watched_groups(const struct job *job)
{
    if (!job->station->device->has_watchdog || !job->may_overrun) {
        return INT64_MAX;
    }
    int64_t threads = grid_group_size(&job->grid);
    double groups =
        duration_cautious_items(job, job->item_time) / (double)(threads * grid_merged(&job->grid));
    int64_t fewest = divide_up(FEWEST_THREADS_PER_UNIT, threads) * job_device(job)->compute_units;
    return groups < INT32_MAX ? greatest((int64_t)groups, fewest) : INT32_MAX;
}

static void choose_tile(struct job *job, int64_t most_groups)
{
    most_groups = least(most_groups, most_watched_groups(job));
    for (int i = 0; i < 3; i++) {
        job->tile[i] = clamp(most_groups, 1, job->grid.groups[i]);
        if (i > 0) {
            job->tile[i] = least(job->tile[i], MOST_OUTER_GROUPS);
        }
        most_groups /= job->tile[i];
    }
}

bool dispatch_plan(struct job *job)
{
    int64_t share = 0;
    for (uint32_t i = 0; i < job_variant(job)->argument_count; i++) {
        if (scratch_share(job, i) > INT32_MAX) {
            return station_note(
                job->station,
                error_create(BC2CL_ERROR_MEMORY,
                             "the arrays that each work-item makes have no bound at this "
                             "launch that fits the device's memory"));
        }
        share += scratch_share(job, i);
    }
    job->has_scratch = share > 0;
    if (!job->has_scratch) {
        choose_tile(job, INT64_MAX);
        return true;
    }
    int64_t most_items = scratch_budget(job) / share;
    int64_t fair_group = most_items / job_device(job)->compute_units;
    if (!job->translation->uses_group && fair_group < grid_group_size(&job->grid)) {
        job->grid =
            grid_choose(&job->request->range, job_device(job), job->advice.recipe, fair_group);
    }
    choose_tile(job, most_items / grid_group_size(&job->grid));
    return true;
}

static void make_scratch(struct job *job)
{
    uint32_t count = job_variant(job)->argument_count;
    job->scratch = calloc(count, sizeof *job->scratch);
    if (!job->scratch) {
        station_note(job->station, error_out_of_memory());
        return;
    }
    int64_t items = job->tile[0] * job->tile[1] * job->tile[2] * grid_group_size(&job->grid);
    for (uint32_t i = 0; i < count; i++) {
        struct scratch *scratch = &job->scratch[i];
        scratch->size = scratch_share(job, i) * items;
        if (scratch->size > 0) {
            scratch->buffer = depot_take_buffer(job->station, scratch->size);
        }
    }
}

void dispatch_open(struct job *job)
{
    if (!kernel_of(job)) {
        const struct build *build = job->advice.build;
        station_note(job->station, build_create_kernel(build, &job->kernels[build->number]));
    }
    if (job->has_scratch && !job->station->error) {
        make_scratch(job);
    }
}

void dispatch_close(struct job *job)
{
    for (uint32_t i = 0; job->scratch && i < job_variant(job)->argument_count; i++) {
        depot_return_buffer(job->station->device, job->scratch[i].buffer, job->scratch[i].size);
    }
    free(job->scratch);
    job->scratch = NULL;
}

/* ---- Arguments ---- */

static void set(const struct job *job, uint32_t position, size_t size, const void *value)
{
    if (!job->station->error) {
        station_check(job->station, opencl.clSetKernelArg(kernel_of(job), position, size, value),
                      "clSetKernelArg");
    }
}

static void set_int(const struct job *job, uint32_t position, int64_t value)
{
    cl_uint bits = (cl_uint)value;
    set(job, position, sizeof bits, &bits);
}

/* Not every driver takes NULL for a buffer that goes unused, so that gets the parcel's last bytes.
 */
static void set_buffer(const struct job *job, uint32_t position, cl_mem buffer)
{
    if (!buffer) {
        int64_t size = (int64_t)job->station->device->buffer_alignment;
        buffer = parcel_part(job->station, (struct span){PARCEL_SIZE - size, PARCEL_SIZE});
    }
    set(job, position, sizeof(cl_mem), &buffer);
}

static void set_parameter(const struct job *job, uint32_t position, uint32_t index)
{
    const struct parameter *parameter = &job->translation->parameters[index];
    const struct cargo *cargo = &job->cargo[index];
    if (!parameter_is_buffer(parameter)) {
        const int64_t *bits = &job->request->values[index].scalar;
        if (parameter->type == 'J' || parameter->type == 'D') {
            set(job, position, sizeof *bits, bits);
        } else {
            set_int(job, position, *bits);
        }
    } else if (parameter->space == SPACE_LOCAL) {
        set(job, position, (size_t)greatest(cargo->array.size, cargo->array.element_size), NULL);
    } else {
        set_buffer(job, position, cargo->buffer);
    }
}

void dispatch_set_arguments(struct job *job)
{
    const struct variant *variant = job_variant(job);
    for (uint32_t i = 0; i < variant->argument_count && !job->station->error; i++) {
        uint32_t index = variant->arguments[i].index;
        switch (variant->arguments[i].kind) {
        case ARGUMENT_PARAMETER: set_parameter(job, i, index); break;
        case ARGUMENT_GLOBAL_SIZE: set_int(job, i, job->grid.size[index]); break;
        case ARGUMENT_RUN: set_int(job, i, job->grid.merged[index]); break;
        case ARGUMENT_ORIGIN:
            set_int(job, i, job->cargo[index].origin / job->cargo[index].array.element_size);
            break;
        case ARGUMENT_SIZE: set_int(job, i, job->survey->sizes[index]); break;
        case ARGUMENT_FAULT_RECORD: set_buffer(job, i, job->fault_buffer); break;
        case ARGUMENT_MARKS: set_buffer(job, i, job->cargo[index].marks); break;
        case ARGUMENT_GROUP_SCRATCH:
        case ARGUMENT_SCRATCH: set_buffer(job, i, job->scratch[i].buffer); break;
        case ARGUMENT_PASS:
        case ARGUMENT_FIRST_GROUP: break; /* these change with each command */
        }
    }
}

/* ---- Commands ---- */

static void run_tile(struct job *job, int32_t pass, const int64_t first[3], const int64_t end[3])
{
    struct station *station = job->station;
    const struct variant *variant = job_variant(job);
    for (uint32_t i = 0; i < variant->argument_count; i++) {
        if (variant->arguments[i].kind == ARGUMENT_PASS) {
            set_int(job, i, pass);
        } else if (variant->arguments[i].kind == ARGUMENT_FIRST_GROUP) {
            set_int(job, i, first[variant->arguments[i].index]);
        }
    }
    size_t offset[3];
    size_t global[3];
    size_t local[3];
    for (int i = 0; i < 3; i++) {
        local[i] = (size_t)job->grid.local[i];
        offset[i] = job_has_lanes(job) ? 0 : (size_t)first[i] * local[i];
        global[i] = (size_t)least(end[i] - first[i], job->tile[i]) * local[i];
    }
    struct wait_list wait = station_wait_list(station, QUEUE_MAIN);
    bool wants_event = station->timed || station->overlaps ||
                       device_needs(&station->device->info, WORKAROUND_CHECK_EVENTS_FOR_ABORTS);
    cl_event event = NULL;
    if (station->error || !station_check(station,
                                         opencl.clEnqueueNDRangeKernel(
                                             station->queues[QUEUE_MAIN], kernel_of(job),
                                             job->grid.dimensions, offset, global, local,
                                             wait.count, wait.events, wants_event ? &event : NULL),
                                         "clEnqueueNDRangeKernel")) {
        return;
    }
    station_queued(station, QUEUE_MAIN, event);
    if (!station->has_run_kernel) {
        cargo_note_stores(job);
        station->has_run_kernel = true;
    }
    journal_add(station, LAUNCH_RUN, (uint32_t)pass, event);
    /* Windows times all the commands that a driver submits together. */
    if (station->device->has_watchdog) {
        station_flush(station, QUEUE_MAIN);
    }
}

void dispatch_slice(struct job *job, int32_t pass, struct span layers)
{
    const struct grid *grid = &job->grid;
    int64_t begin[3] = {0, 0, 0};
    int64_t end[3] = {grid->groups[0], grid->groups[1], grid->groups[2]};
    begin[grid->cut] = layers.begin;
    end[grid->cut] = layers.end;
    for (int64_t z = begin[2]; z < end[2]; z += job->tile[2]) {
        for (int64_t y = begin[1]; y < end[1]; y += job->tile[1]) {
            for (int64_t x = begin[0]; x < end[0] && !job->station->error; x += job->tile[0]) {
                run_tile(job, pass, (const int64_t[3]){x, y, z}, end);
            }
        }
    }
}
