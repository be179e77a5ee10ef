/* Chooses local sizes for kernels whose results do not depend on them. */
#include "runtime/launch/plan/grid.h"

#include "runtime/opencl/device.h"

enum { GROUPS_PER_UNIT = 4, SMALL_GPU_GROUP = 32 };

/* Whether groups may have this side, which must not make one reach out of the part. */
static bool suits_part(const struct grid *grid, uint32_t dimension, int64_t side)
{
    struct span part = grid->part;
    return dimension + 1 < grid->dimensions ||
           (part.begin % side == 0 && (part.end % side == 0 || part.end == grid->size[dimension]));
}

static void count_groups(struct grid *grid)
{
    grid->cut = grid->row_width > 0; /* only whole rows are a span of the flat range */
    for (uint32_t i = 0; i < 3; i++) {
        grid->groups[i] = divide_up(grid->size[i], grid->local[i] * grid->merged[i]);
        if (grid->groups[i] > 1 && i > grid->cut) {
            grid->cut = i;
        }
    }
    grid->layers = (struct span){0, grid->groups[grid->cut]};
    if (grid->cut + 1 == grid->dimensions) {
        int64_t depth = grid_layer_depth(grid);
        grid->layers = (struct span){grid->part.begin / depth, divide_up(grid->part.end, depth)};
    }
}

struct grid grid_of_items(const struct launch_range *range, int64_t row_width)
{
    struct grid grid = {.dimensions = range->dimensions,
                        .row_width = row_width,
                        .size = {1, 1, 1},
                        .merged = {1, 1, 1},
                        .local = {1, 1, 1},
                        .team = 1,
                        .part = range_part(range)};
    for (uint32_t i = 0; i < range->dimensions; i++) {
        grid.size[i] = range->global_size[i];
    }
    if (row_width > 0) {
        grid.dimensions = 2;
        grid.size[0] = row_width;
        grid.size[1] = grid.part.end = range->global_size[0] / row_width;
    }
    return grid;
}

struct grid grid_as_given(const struct launch_range *range)
{
    struct grid grid = grid_of_items(range, 0);
    for (uint32_t i = 0; i < range->dimensions; i++) {
        grid.local[i] = range->local_size[i];
    }
    count_groups(&grid);
    return grid;
}

struct grid grid_of_tiles(struct grid grid, const struct tile *tile)
{
    for (uint32_t i = 0; i < 2; i++) {
        grid.local[i] = tile->local[i];
        grid.merged[i] = tile->items[i];
    }
    grid.team = tile->team;
    count_groups(&grid);
    return grid;
}

/* Groups shrink until every compute unit has a few. Where the driver compiles the kernel anew for
 * each local size, they shrink in large steps. */
static int64_t good_group_size(const struct grid *grid, const struct bc2cl_device *device,
                               int64_t size)
{
    int64_t smallest = device->type == BC2CL_DEVICE_CPU ? 1 : SMALL_GPU_GROUP;
    int64_t divisor = device_needs(device, WORKAROUND_FEW_GROUP_SIZES) ? 16 : 2;
    double threads = grid_items(grid) / (double)grid_merged(grid);
    while (size > smallest && threads < (double)(size * GROUPS_PER_UNIT * device->compute_units)) {
        size = greatest(size / divisor, 1);
    }
    return size;
}

/* Doubles one side of the group for as long as that has a use. */
static void widen(struct grid *grid, const struct bc2cl_device *device, uint32_t dimension,
                  int64_t most_width, int64_t most_items)
{
    int64_t *side = &grid->local[dimension];
    most_width = least(most_width, (int64_t)device->max_work_item_sizes[dimension]);
    while (*side * grid->merged[dimension] < grid->size[dimension] && 2 * *side <= most_width &&
           2 * grid_group_size(grid) <= most_items &&
           suits_part(grid, dimension, 2 * *side * grid->merged[dimension])) {
        *side *= 2;
    }
}

struct grid grid_choose(struct grid grid, const struct bc2cl_device *device, struct tuning tuning,
                        int64_t most_items)
{
    const struct group_shape *shape = &tuning_group_shapes[tuning.group_shape];
    const struct merge *merge = &tuning_merges[tuning.merge];
    for (int i = 0; i < 3; i++) {
        grid.merged[i] = merge->items[i];
    }
    most_items = least(most_items, good_group_size(&grid, device, shape->size));
    most_items = least(most_items, (int64_t)device->max_work_group_size);
    /* Neighbours in the first dimension usually touch neighbouring memory. */
    widen(&grid, device, 0, merge->is_wide ? most_items : shape->row_width, most_items);
    widen(&grid, device, 1, most_items, most_items);
    widen(&grid, device, 2, most_items, most_items);
    widen(&grid, device, 0, most_items, most_items);
    count_groups(&grid);
    return grid;
}

static struct grid finish_boxes(struct grid grid, const int64_t unit[3])
{
    uint32_t last = grid.dimensions - 1;
    while (grid.merged[last] > unit[last] && !suits_part(&grid, last, grid.merged[last])) {
        grid.merged[last] -= unit[last];
    }
    count_groups(&grid);
    return grid;
}

/* Boxes should be many, so that cores which get cheap ones can take more; but each costs as much as
 * hundreds of brief work-items, and a thread with its own accumulators has those to clear and add
 * up. */
struct grid grid_of_boxes(struct grid grid, const struct bc2cl_device *device, struct tuning tuning,
                          const int64_t unit[3], bool has_brief_items, int64_t bins)
{
    enum { BOXES_PER_UNIT = 128, ACCUMULATING_FACTOR = 16, ITEMS_PER_BIN = 8, BRIEF_FACTOR = 16 };
    const struct group_shape *shape = &tuning_box_shapes[tuning.group_shape];
    double share = grid_items(&grid) / (BOXES_PER_UNIT * device->compute_units);
    int64_t widening = has_brief_items && bins == 0 ? BRIEF_FACTOR : 1;
    int64_t most = greatest(shape->size * widening, ITEMS_PER_BIN * bins);
    int64_t items = share < (double)most ? (int64_t)share + 1 : most;
    items *= bins > 0 ? ACCUMULATING_FACTOR : 1;

    int64_t width =
        greatest(least(items, shape->row_width * widening), items / grid.size[1] / grid.size[2]);
    grid.merged[0] = round_up(least(width, grid.size[0]), unit[0]);
    grid.merged[1] = round_up(clamp(items / grid.merged[0], 1, grid.size[1]), unit[1]);
    grid.merged[2] =
        round_up(clamp(items / grid.merged[0] / grid.merged[1], 1, grid.size[2]), unit[2]);
    return finish_boxes(grid, unit);
}

/* A column should be tall, to make up for its first row; so boxes get narrower before they get
 * lower. */
struct grid grid_of_columns(struct grid grid, const struct bc2cl_device *device,
                            struct tuning tuning, const int64_t unit[3])
{
    enum { BOXES_PER_UNIT = 16 };
    const struct group_shape *shape = &tuning_column_shapes[tuning.group_shape];
    double share = grid_items(&grid) / (BOXES_PER_UNIT * device->compute_units);
    int64_t items = share < (double)shape->size ? (int64_t)share + 1 : shape->size;
    int64_t height = least(shape->size / shape->row_width, items / unit[0]);
    grid.merged[1] = round_up(clamp(height, 1, grid.size[1]), unit[1]);
    grid.merged[0] = round_up(clamp(items / grid.merged[1], 1, grid.size[0]), unit[0]);
    return finish_boxes(grid, unit);
}
