/* A range as work-groups: how large they are, and how many. */
#ifndef RUNTIME_LAUNCH_PLAN_GRID_H
#define RUNTIME_LAUNCH_PLAN_GRID_H

#include "codegen/types/tile.h"
#include "runtime/launch/survey/request.h"
#include "runtime/numbers.h"
#include "runtime/variants/tuning.h"

/* Each array holds 1 for an unused dimension. */
struct grid {
    uint32_t dimensions;
    int64_t row_width; /* unless it is 0, the launch has a flat range, and this is its rows */
    int64_t size[3];   /* of the range */
    int64_t merged[3]; /* work-items that one thread runs */
    int64_t local[3];  /* threads in a group */
    int64_t team;      /* each of which stands for so many, side by side in dimension 0 */
    int64_t groups[3]; /* enough to cover the range */
    struct span part;  /* the ids in the last dimension that are to run */
    /* Slices are cut across this dimension, the last with several groups. A layer is the groups
     * that have one id in it, and a slice is a span of layers. */
    uint32_t cut;
    struct span layers; /* that are to run */
};

/* The work-items of the range, in no groups yet. The functions that take a grid take such a one. */
struct grid grid_of_items(const struct launch_range *range, int64_t row_width);

/* With the local sizes that the range has, which must divide it. */
struct grid grid_as_given(const struct launch_range *range);

/* With the local sizes that suit the device: powers of two, at most `most_items` in a group. A
 * lower limit never brings padding to a dimension that had none. */
struct grid grid_choose(struct grid grid, const struct bc2cl_device *device, struct tuning tuning,
                        int64_t most_items);

/* For a variant with lanes: each group is one thread, which runs a box of work-items. Its
 * sides are multiples of those of the unit. The thread has so many private bins. */
struct grid grid_of_boxes(struct grid grid, const struct bc2cl_device *device, struct tuning tuning,
                          const int64_t unit[3], bool has_brief_items, int64_t bins);

/* Likewise, for a variant whose threads run down columns. */
struct grid grid_of_columns(struct grid grid, const struct bc2cl_device *device,
                            struct tuning tuning, const int64_t unit[3]);

struct grid grid_of_tiles(struct grid grid, const struct tile *tile);

static inline int64_t grid_group_size(const struct grid *grid)
{
    return grid->local[0] * grid->local[1] * grid->local[2];
}

/* The ids that a layer has in the dimension of the cut. */
static inline int64_t grid_layer_depth(const struct grid *grid)
{
    return grid->local[grid->cut] * grid->merged[grid->cut];
}

/* The ids that these layers have there. */
static inline struct span grid_layer_ids(const struct grid *grid, struct span layers)
{
    struct span ids = span_scaled(layers, grid_layer_depth(grid));
    return (struct span){ids.begin, least(ids.end, grid->size[grid->cut])};
}

static inline int64_t grid_merged(const struct grid *grid)
{
    return grid->merged[0] * grid->merged[1] * grid->merged[2];
}

/* Work-items that are to run. Three int sizes can overflow any integer. */
static inline double grid_items(const struct grid *grid)
{
    double items = (double)span_length(grid->part);
    for (uint32_t i = 0; i + 1 < grid->dimensions; i++) {
        items *= (double)grid->size[i];
    }
    return items;
}

#endif
