/* Works out the conditions that a launch's variant must suit, and then the grid for that variant.
 */
#include <inttypes.h>

#include "runtime/launch/plan/draft.h"
#include "runtime/memory/buffer_pool.h"

/* A CPU driver keeps a whole group's private arrays on one thread's stack, and reports no limit. A
 * GPU reserves them for every work-item that it could hold at once. */
#define CPU_GROUP_PRIVATE_BYTES (512 * KIB)
#define CPU_ITEM_PRIVATE_BYTES (16 * KIB)
#define GPU_ITEM_PRIVATE_BYTES (4 * KIB)

size_t plan_private_limit(const struct bc2cl_device *device, int64_t group_size)
{
    return device_needs(device, WORKAROUND_LIMIT_GROUP_PRIVATE_MEMORY)
               ? (size_t)least(CPU_ITEM_PRIVATE_BYTES, CPU_GROUP_PRIVATE_BYTES / group_size)
               : GPU_ITEM_PRIVATE_BYTES;
}

/* ---- Lanes and padding ---- */

/* For rows of this width. Vector code takes longer to build, and needs enough work-items to keep
 * every core busy; where it is not taken at once, the tuner may still find it. But inexact maths
 * costs a whole vector's time in any case. */
static uint32_t lanes_for(const struct plan_inputs *inputs, int64_t width, double items)
{
    enum { FEWEST_VECTORS_PER_UNIT = 4 };
    const struct lanes_outlook *outlook = &inputs->survey->translation->lanes;
    uint32_t lanes = inputs->lanes;
    if (inputs->options->test_hooks.forced_lanes > 0) {
        return lanes;
    }
    if (width == 1) {
        return 1;
    }
    if (outlook->uses_inexact_maths) {
        return lanes;
    }
    return items < FEWEST_VECTORS_PER_UNIT * lanes * inputs->device->info.compute_units
               ? 1
               : (uint32_t)least(lanes, power_of_two_at_least(width));
}

/* One thread keeps the private memory of a whole group, with its rows made up to whole vectors. */
static void choose_lanes_for_groups(const struct plan_inputs *inputs, const struct grid *grid,
                                    struct conditions *conditions)
{
    int64_t places = round_up(grid->local[0], MOST_LANES) * grid->local[1] * grid->local[2];
    if (places * inputs->survey->translation->lanes.item_bytes <= CPU_GROUP_PRIVATE_BYTES) {
        conditions->lanes = lanes_for(inputs, grid->local[0], grid_items(grid));
        for (int i = 0; i < 3; i++) {
            conditions->group_size[i] = (uint32_t)grid->local[i];
        }
    }
}

static void choose_padding_and_lanes(const struct plan_inputs *inputs, const struct grid *grid,
                                     struct conditions *conditions)
{
    bool uses_group = inputs->survey->translation->uses_group;
    if (inputs->lanes > 0 && uses_group) {
        choose_lanes_for_groups(inputs, grid, conditions);
    } else if (inputs->lanes > 0) {
        conditions->lanes = lanes_for(inputs, grid->size[0], grid_items(grid));
        conditions->padded[0] = conditions->lanes == 1 || grid->size[0] % MOST_LANES != 0;
    } else {
        /* On a GPU the test for padding costs nothing, and saves a second build. A CPU's vector
         * loops are faster without it. */
        bool always_pads = !uses_group && inputs->device->info.type != BC2CL_DEVICE_CPU;
        for (int i = 0; i < 3; i++) {
            conditions->padded[i] = always_pads || grid->size[i] % grid->local[i] != 0;
        }
    }
}

struct conditions plan_typical_conditions(const struct plan_inputs *inputs,
                                          struct plan_storage storage)
{
    const struct translation *translation = inputs->survey->translation;
    const struct survey *survey = inputs->survey->whole;
    const struct bc2cl_device *device = &inputs->device->info;
    for (uint32_t i = 0; i < translation->parameter_count; i++) {
        storage.marked[i] = !device->shares_host_memory &&
                            parameter_can_be_marked(&translation->parameters[i]) &&
                            !survey->accesses[i].overwritten;
    }
    struct conditions conditions = {.facts = survey->facts,
                                    .marked = storage.marked,
                                    .constant_memory = true,
                                    .private_limit = plan_private_limit(device, 1)};
    if (!translation->uses_group) {
        const struct grid typical =
            grid_as_given(&(struct launch_range){1, {1 << 20}, .local_size = {1}});
        choose_padding_and_lanes(inputs, &typical, &conditions);
    }
    return conditions;
}

/* ---- Constant and local memory ---- */

static bool constants_fit(const struct draft *draft)
{
    const struct translation *translation = draft->plan->translation;
    const struct device *device = draft->inputs->device;
    uint32_t count = 0;
    int64_t size = 0;
    for (uint32_t i = 0; i < translation->parameter_count; i++) {
        const struct parameter *parameter = &translation->parameters[i];
        if (parameter_is_buffer(parameter) && parameter->space == SPACE_CONSTANT) {
            count++;
            size += buffer_pool_rounded_size(device, draft->arrays[i].size);
        }
    }
    /* The kernel's own tables need a buffer and some room as well. */
    return count < device->max_constant_buffers &&
           (uint64_t)size <= device->info.max_constant_buffer_size / 8 * 7;
}

/* With each array rounded up to a multiple of `alignment`. */
static uint64_t local_bytes(const struct plan *plan, int64_t alignment)
{
    uint64_t size = 0;
    for (uint32_t i = 0; i < plan->translation->parameter_count; i++) {
        if (plan->translation->parameters[i].space == SPACE_LOCAL) {
            size += (uint64_t)round_up(plan->arrays[i].size, alignment);
        }
    }
    return size;
}

/* A program may use all the local memory that a device reports. But arrays are aligned, a kernel
 * that runs in rounds has some flags there, and NVIDIA's driver takes a few bytes for itself. */
static bool local_memory_is_tight(const struct draft *draft)
{
    enum { ALIGNMENT = 128 }; /* of OpenCL's largest type */
    uint64_t size = local_bytes(draft->plan, ALIGNMENT);
    return size > 0 && size + ALIGNMENT > draft->device->local_memory_size;
}

/* ---- Private bins ---- */

/* Each copy must be cleared and added up, so it should serve many more work-items than it has bins.
 * On a GPU a thread then runs many items, and there must still be enough threads: more of them if
 * their time does not go into the atomics. */
static bool bins_plainly_pay(const struct draft *draft, const struct private_bins *bins,
                             bool has_lanes)
{
    enum { ITEMS_PER_UNIT_AND_BIN = 32, WARP = 32, LIGHT_WORK = 256 };
    enum { LIGHT_THREADS_PER_UNIT = 256, THREADS_PER_UNIT = 2048 };
    const struct plan *plan = draft->plan;
    double unit_items = grid_items(&plan->grid) / draft->device->compute_units;
    if (has_lanes) {
        return unit_items >= (double)(ITEMS_PER_UNIT_AND_BIN * bins_total(bins));
    }
    int64_t merged = tuning_merges[ACCUMULATING_MERGE].items[0];
    int64_t threads =
        draft->survey->most_work <= LIGHT_WORK ? LIGHT_THREADS_PER_UNIT : THREADS_PER_UNIT;
    return draft->device->type != BC2CL_DEVICE_CPU && plan->translation->can_merge_items &&
           plan->grid.size[0] >= WARP * merged && unit_items >= (double)(threads * merged);
}

static void choose_bins(const struct draft *draft, struct conditions *conditions)
{
    bool has_lanes = conditions->lanes > 0;
    struct private_bins bins =
        bins_choose(draft->plan->translation, draft->inputs->survey->numbers, has_lanes);
    if (!draft->plan->skips_items && bins_plainly_pay(draft, &bins, has_lanes)) {
        conditions->bins = bins;
    }
}

/* ---- Rows ---- */

/* The width of the rows in which a flat range is to run, or 0. Vectors and groups should waste few
 * threads at the end of a row, and there should be enough rows to share loads. */
static int64_t choose_row_width(const struct draft *draft)
{
    enum { WARP = 32, WIDE_ROW = 100, FEWEST_ROWS = 16 };
    const struct plan_inputs *inputs = draft->inputs;
    const struct launch_range *range = &draft->request->range;
    struct row_width rows = draft->plan->translation->row_width;
    int64_t size = range->global_size[0];
    int64_t width = rows.kind == WIDTH_PARAMETER ? (int32_t)inputs->survey->numbers[rows.number]
                                                 : (int32_t)rows.number;
    if (width <= 0 || size % width != 0 || range->dimensions > 1 ||
        span_length(range_part(range)) < size || plan_has_windows(draft->plan) ||
        draft->plan->skips_items) {
        return 0;
    }
    if (inputs->options->test_hooks.forced_tile > 0 ||
        inputs->options->test_hooks.forced_lanes > 0) {
        return width;
    }
    bool has_forms = inputs->lanes > 0 || draft->device->type != BC2CL_DEVICE_CPU;
    return has_forms && (width % WARP == 0 || width >= WIDE_ROW) && size / width >= FEWEST_ROWS
               ? width
               : 0;
}

/* ---- The variant and its grid ---- */

static struct bc2cl_error *check_given_group(const struct draft *draft)
{
    const struct bc2cl_device *device = draft->device;
    const int64_t *local = draft->plan->grid.local;
    bool fits = true;
    for (int i = 0; i < 3; i++) {
        fits &= (uint64_t)local[i] <= device->max_work_item_sizes[i];
    }
    if (!fits || (uint64_t)grid_group_size(&draft->plan->grid) > device->max_work_group_size) {
        return error_create(BC2CL_ERROR_ARGUMENT,
                            "a group of %" PRId64 " x %" PRId64 " x %" PRId64
                            " work-items is too large for %s, which allows %zu in all and "
                            "%zu x %zu x %zu at most",
                            local[0], local[1], local[2], device->name, device->max_work_group_size,
                            device->max_work_item_sizes[0], device->max_work_item_sizes[1],
                            device->max_work_item_sizes[2]);
    }
    uint64_t size = local_bytes(draft->plan, 1);
    if (size > device->local_memory_size) {
        return error_create(BC2CL_ERROR_MEMORY,
                            "the kernel needs %" PRIu64
                            " bytes of local memory, and %s has %" PRIu64,
                            size, device->name, device->local_memory_size);
    }
    return NULL;
}

static struct bc2cl_error *choose_variant(struct draft *draft)
{
    struct plan *plan = draft->plan;
    const struct device_queries *queries = &draft->inputs->queries;
    int64_t group_size = plan->translation->uses_group ? grid_group_size(&plan->grid) : 1;
    struct conditions conditions = {.facts = draft->survey->facts,
                                    .is_unflattened = plan->grid.row_width > 0,
                                    .marked = draft->marked,
                                    .windowed = plan_has_windows(plan),
                                    .constant_memory = constants_fit(draft),
                                    .spills_local_memory = local_memory_is_tight(draft),
                                    .private_limit = plan_private_limit(draft->device, group_size)};
    choose_padding_and_lanes(draft->inputs, &plan->grid, &conditions);
    choose_bins(draft, &conditions);
    tile_choice_make(draft, &conditions);
    return queries->choose_variant(queries->context, &conditions, plan->grid.size, &plan->variant,
                                   &plan->probe);
}

static struct grid grid_for_variant(const struct draft *draft)
{
    const struct plan *plan = draft->plan;
    int64_t row_width = plan->variant.relies_on->is_unflattened ? plan->grid.row_width : 0;
    struct grid items = grid_of_items(&draft->request->range, row_width);
    bool is_given = plan->translation->uses_group;
    if (plan_has_lanes(plan)) {
        const struct lane_form *form = &plan->variant.code->lane_form;
        const int64_t vector[3] = {plan->variant.relies_on->lanes, greatest(form->rows_in_step, 1),
                                   1};
        if (form->runs_columns) {
            return grid_of_columns(items, draft->device, plan->variant.tuning, vector);
        }
        return grid_of_boxes(items, draft->device, plan->variant.tuning,
                             is_given ? plan->grid.local : vector, form->is_brief,
                             bins_total(&plan->variant.relies_on->bins));
    }
    if (plan->variant.code->tile) {
        return grid_of_tiles(items, plan->variant.code->tile);
    }
    if (is_given) {
        return plan->grid;
    }
    int64_t most_items = (int64_t)plan->variant.max_group_size;
    if (device_needs(draft->device, WORKAROUND_LIMIT_GROUP_PRIVATE_MEMORY)) {
        int64_t bytes = greatest((int64_t)plan->variant.code->private_bytes, 1);
        most_items = least(most_items, CPU_GROUP_PRIVATE_BYTES / bytes);
    }
    return grid_choose(items, draft->device, plan->variant.tuning, most_items);
}

/* The variant is chosen for a provisional grid, which then gives way to one within its limits. */
struct bc2cl_error *variant_choice_make(struct draft *draft)
{
    struct plan *plan = draft->plan;
    const struct launch_range *range = &draft->request->range;
    bool is_given = plan->translation->uses_group;
    struct grid items = grid_of_items(range, choose_row_width(draft));
    plan->grid = is_given ? grid_as_given(range)
                          : grid_choose(items, draft->device, (struct tuning){0}, INT64_MAX);
    struct bc2cl_error *error = is_given ? check_given_group(draft) : NULL;
    error = error ? error : choose_variant(draft);
    if (!error) {
        plan->grid = grid_for_variant(draft);
    }
    return error;
}
