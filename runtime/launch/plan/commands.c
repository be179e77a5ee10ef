/* Decides the commands that run a slice. One is enough, unless scratch memory, the driver or a
 * watchdog limits how many groups may be queued at once. */
#include "runtime/launch/plan/draft.h"
#include "runtime/opencl/pocl.h"

/* What GPUs allow in their second and third dimensions. */
enum { MOST_OUTER_GROUPS = 65535 };

/* For a watchdog's sake, a command is not made smaller than this. */
enum { FEWEST_THREADS_PER_UNIT = 4096 };

int64_t plan_scratch_share(const struct plan *plan, const struct launch_survey *survey,
                           const struct bc2cl_device *device, uint32_t position)
{
    const struct argument *argument = &plan->variant.code->arguments[position];
    if (argument->kind == ARGUMENT_GROUP_SCRATCH) {
        return divide_up((int64_t)device->local_memory_size, grid_group_size(&plan->grid));
    }
    if (argument->kind != ARGUMENT_SCRATCH) {
        return 0;
    }
    size_t share = variant_scratch_share(plan->variant.code, argument->index, survey->whole->sizes);
    return share > INT32_MAX ? (int64_t)INT32_MAX + 1 : greatest((int64_t)share, 1);
}

/* The most groups in one command that a watchdog is unlikely to end. */
static int64_t most_watched_groups(const struct draft *draft)
{
    const struct plan *plan = draft->plan;
    if (!draft->inputs->device->has_watchdog || !plan->may_overrun) {
        return INT64_MAX;
    }
    int64_t threads = grid_group_size(&plan->grid);
    double groups = slices_cautious_items(plan, draft->inputs->history->item_time) /
                    (double)(threads * grid_merged(&plan->grid));
    int64_t fewest = divide_up(FEWEST_THREADS_PER_UNIT, threads) * draft->device->compute_units;
    return groups < INT32_MAX ? greatest((int64_t)groups, fewest) : INT32_MAX;
}

/* The most groups whose scratch fits its budget. Groups shrink until each compute unit has one. */
static int64_t fit_scratch(struct draft *draft)
{
    struct plan *plan = draft->plan;
    int64_t budget = least(draft->device->shares_host_memory ? 64 * MIB : 1024 * MIB,
                           draft->inputs->options->memory_limit / 8);
    int64_t most_items = budget / plan->scratch_share;
    int64_t fair_group = most_items / draft->device->compute_units;
    if (!plan->translation->uses_group && fair_group < grid_group_size(&plan->grid)) {
        plan->grid = grid_choose(grid_of_items(&draft->request->range, plan->grid.row_width),
                                 draft->device, plan->variant.tuning, fair_group);
    }
    return most_items / grid_group_size(&plan->grid);
}

struct bc2cl_error *commands_choose_size(struct draft *draft)
{
    struct plan *plan = draft->plan;
    for (uint32_t i = 0; i < plan->variant.code->argument_count; i++) {
        int64_t share = plan_scratch_share(plan, draft->inputs->survey, draft->device, i);
        if (share > INT32_MAX) {
            return error_create(BC2CL_ERROR_MEMORY,
                                "the arrays that each work-item makes have no bound at this "
                                "launch that fits the device's memory");
        }
        plan->scratch_share += share;
    }
    int64_t most_groups = plan->scratch_share > 0 ? fit_scratch(draft) : INT64_MAX;
    most_groups = least(most_groups, most_watched_groups(draft));
    for (int i = 0; i < 3; i++) {
        int64_t side = clamp(most_groups, 1, plan->grid.groups[i]);
        plan->command_groups[i] = i > 0 ? least(side, MOST_OUTER_GROUPS) : side;
        most_groups /= plan->command_groups[i];
    }
    return NULL;
}

/* A form is what a driver specialises a kernel for. PoCL takes the local size, whether there is an
 * offset, and whether the grid is narrow, and it compiles inside the first launch of each form. */
void commands_identify_form(struct draft *draft)
{
    struct plan *plan = draft->plan;
    const struct grid *grid = &plan->grid;
    bool has_offset =
        plan->schedule == SCHEDULE_TIMED_SLICES || plan_has_windows(plan) || grid->layers.begin > 0;
    bool wide = false;
    uint64_t form = 0;
    for (int i = 0; i < 3; i++) {
        wide |= grid->groups[i] * grid->local[i] >= POCL_NARROW_GRID;
        form = form << 16 | (uint64_t)grid->local[i];
    }
    plan->form = form << 2 | (uint64_t)wide << 1 | (has_offset && !plan_has_lanes(plan));
    plan->is_first_of_form =
        plan->probe.code || !compiled_forms_have(plan->variant.forms, plan->form);
}
