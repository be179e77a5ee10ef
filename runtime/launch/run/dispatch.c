/* Sets the kernel's arguments, and covers a slice of a pass with commands of the plan's size. */
#include <stdlib.h>

#include "runtime/launch/run/run.h"
#include "runtime/memory/buffer_pool.h"

/* ---- Scratch memory ---- */

void dispatch_take_scratch(struct run *run)
{
    const struct plan *plan = run->plan;
    if (plan->scratch_share == 0 || run->connection->error) {
        return;
    }
    uint32_t count = plan->variant.code->argument_count;
    run->scratch = calloc(count, sizeof *run->scratch);
    if (!run->scratch) {
        connection_note(run->connection, error_out_of_memory());
        return;
    }
    const int64_t *groups = plan->command_groups;
    int64_t items = groups[0] * groups[1] * groups[2] * grid_group_size(&plan->grid);
    for (uint32_t i = 0; i < count; i++) {
        struct scratch_buffer *scratch = &run->scratch[i];
        scratch->size =
            plan_scratch_share(plan, run->survey, &run->connection->device->info, i) * items;
        if (scratch->size > 0) {
            scratch->buffer = buffer_pool_take(run->connection, scratch->size);
        }
    }
}

void dispatch_return_scratch(struct run *run)
{
    for (uint32_t i = 0; run->scratch && i < run->plan->variant.code->argument_count; i++) {
        buffer_pool_return(run->connection->device, run->scratch[i].buffer, run->scratch[i].size);
    }
    free(run->scratch);
}

/* ---- Arguments ---- */

static void set(const struct run *run, uint32_t position, size_t size, const void *value)
{
    CONNECTION_TRY(run->connection, opencl_set_argument(run->kernel, position, size, value));
}

static void set_int(const struct run *run, uint32_t position, int64_t value)
{
    uint32_t bits = (uint32_t)value;
    set(run, position, sizeof bits, &bits);
}

/* Not every driver takes NULL for a buffer that goes unused, so that gets a placeholder: the last
 * bytes of the packed buffer. */
static void set_buffer(const struct run *run, uint32_t position, buffer_handle buffer)
{
    if (!buffer) {
        int64_t size = (int64_t)run->connection->device->buffer_alignment;
        buffer = packed_buffer_part(run->connection,
                                    (struct span){PACKED_BUFFER_SIZE - size, PACKED_BUFFER_SIZE});
    }
    set(run, position, sizeof(buffer_handle), &buffer);
}

static void set_parameter(const struct run *run, uint32_t position, uint32_t index)
{
    const struct parameter *parameter = &run->plan->translation->parameters[index];
    const struct array_plan *array = &run->plan->arrays[index];
    if (!parameter_is_buffer(parameter)) {
        const int64_t *bits = &run->request->values[index].scalar;
        if (parameter->type == 'J' || parameter->type == 'D') {
            set(run, position, sizeof *bits, bits);
        } else {
            set_int(run, position, *bits);
        }
    } else if (parameter->space == SPACE_LOCAL) {
        set(run, position, (size_t)greatest(array->size, array->element_size), NULL);
    } else {
        set_buffer(run, position, run->buffers[index].buffer);
    }
}

static int64_t buffer_end(const struct array_plan *array)
{
    return array->route == ROUTE_NONE ? 0 : array->capacity / array->element_size;
}

void dispatch_set_arguments(struct run *run)
{
    const struct plan *plan = run->plan;
    const struct variant *variant = plan->variant.code;
    for (uint32_t i = 0; i < variant->argument_count && !run->connection->error; i++) {
        uint32_t index = variant->arguments[i].index;
        switch (variant->arguments[i].kind) {
        case ARGUMENT_PARAMETER: set_parameter(run, i, index); break;
        case ARGUMENT_GLOBAL_SIZE: set_int(run, i, plan->grid.size[index]); break;
        case ARGUMENT_RUN: set_int(run, i, plan->grid.merged[index]); break;
        case ARGUMENT_ORIGIN:
            set_int(run, i, run->buffers[index].origin / plan->arrays[index].element_size);
            break;
        case ARGUMENT_END: set_int(run, i, buffer_end(&plan->arrays[index])); break;
        case ARGUMENT_SIZE: set_int(run, i, run->survey->whole->sizes[index]); break;
        case ARGUMENT_FAULT_RECORD: set_buffer(run, i, run->fault_buffer); break;
        case ARGUMENT_MARKS: set_buffer(run, i, run->buffers[index].marks); break;
        case ARGUMENT_GROUP_SCRATCH:
        case ARGUMENT_SCRATCH: set_buffer(run, i, run->scratch[i].buffer); break;
        case ARGUMENT_PASS:
        case ARGUMENT_FIRST_GROUP: break; /* these change with each command */
        }
    }
}

/* ---- Commands ---- */

/* Queues the groups from `first` on, as many as a command takes and no further than `end`. */
static void queue_command(struct run *run, int32_t pass, const int64_t first[3],
                          const int64_t end[3])
{
    const struct plan *plan = run->plan;
    const struct variant *variant = plan->variant.code;
    struct connection *connection = run->connection;
    for (uint32_t i = 0; i < variant->argument_count; i++) {
        if (variant->arguments[i].kind == ARGUMENT_PASS) {
            set_int(run, i, pass);
        } else if (variant->arguments[i].kind == ARGUMENT_FIRST_GROUP) {
            set_int(run, i, first[variant->arguments[i].index]);
        }
    }
    size_t offset[3];
    size_t global[3];
    size_t local[3];
    for (int i = 0; i < 3; i++) {
        local[i] = (size_t)(plan->grid.local[i] * (i == 0 ? plan->grid.team : 1));
        offset[i] = plan_has_lanes(plan) ? 0 : (size_t)first[i] * local[i];
        global[i] = (size_t)least(end[i] - first[i], plan->command_groups[i]) * local[i];
    }
    bool wants_event = connection->timed || run->overlaps ||
                       device_needs(&connection->device->info, WORKAROUND_CHECK_EVENTS_FOR_ABORTS);
    event_handle event = NULL;
    struct command command =
        connection_next_command(connection, QUEUE_MAIN, wants_event ? &event : NULL);
    if (!CONNECTION_TRY(connection, opencl_run(command, run->kernel, plan->grid.dimensions, offset,
                                               global, local))) {
        return;
    }
    event_log_add(connection, LAUNCH_RUN, (uint32_t)pass, event);
    connection_queued(connection, QUEUE_MAIN, event);
    if (!connection->has_run_kernel) {
        argument_buffers_note_stores(run);
        connection->has_run_kernel = true;
    }
    /* The watchdog of Microsoft Windows times all the commands that a driver submits together. */
    if (connection->device->has_watchdog) {
        connection_flush(connection, QUEUE_MAIN);
    }
}

void dispatch_slice(struct run *run, int32_t pass, struct span layers)
{
    const struct grid *grid = &run->plan->grid;
    const int64_t *step = run->plan->command_groups;
    int64_t begin[3] = {0, 0, 0};
    int64_t end[3] = {grid->groups[0], grid->groups[1], grid->groups[2]};
    begin[grid->cut] = layers.begin;
    end[grid->cut] = layers.end;
    for (int64_t z = begin[2]; z < end[2]; z += step[2]) {
        for (int64_t y = begin[1]; y < end[1]; y += step[1]) {
            for (int64_t x = begin[0]; x < end[0] && !run->connection->error; x += step[0]) {
                queue_command(run, pass, (const int64_t[3]){x, y, z}, end);
            }
        }
    }
}
