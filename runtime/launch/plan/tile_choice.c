/* The cost model that picks a GPU launch's first tile. The tuner checks it later. */
#include "runtime/launch/plan/draft.h"

/* In instructions for each work-item. A shorter loop is over before a team has formed, and its
 * neighbours' rows are in the same cache lines in any case. */
enum { LEAST_SHARED_WORK = 200, LONG_WORK = 2000, VERY_LONG_WORK = 30000 };

/* In instructions for the whole range. A smaller launch could not repay the longer build. */
#define LEAST_TILED_WORK 2e6

/* For each compute unit. Below the first, most of a GPU would be idle with a thread for each item.
 */
enum { FEW_ITEMS = 64, VERY_FEW_ITEMS = 8 };
/* Likewise. Below this, a thread for each column could not keep the memory busy. */
enum { FEW_COLUMNS = 512 };

static uint32_t teams_for(const struct draft *draft, const struct tile_outlook *outlook)
{
    double work = draft->survey->most_work;
    double items = grid_items(&draft->plan->grid) / draft->device->compute_units;
    if (outlook->runs_down && work >= LONG_WORK && items >= 1 && items < FEW_COLUMNS) {
        return TEAMS_COLUMNS;
    }
    if ((outlook->is_uneven && items >= FEW_ITEMS) || work < LONG_WORK) {
        return !outlook->pays ? 0 : work < LONG_WORK ? TEAMS_SHORT : TEAMS_UNEVEN;
    }
    if (!outlook->pays && items >= FEW_ITEMS) {
        return 0;
    }
    if (items < VERY_FEW_ITEMS) {
        return TEAMS_FEW;
    }
    /* Larger teams have fewer rows under way, so that those are still cached for the next loop. */
    return outlook->rereads && work >= VERY_LONG_WORK ? TEAMS_REREAD : TEAMS_LONG;
}

/* The largest tile that the range fills, and that leaves each compute unit a group. */
static uint32_t square_for(const struct draft *draft, enum tile_form form, uint32_t smallest)
{
    const struct grid *grid = &draft->plan->grid;
    for (uint32_t number = 1; number <= smallest; number++) {
        const struct tile *tile = tile_numbered(form, number);
        int64_t width = tile_side(tile, 0);
        int64_t height = tile_side(tile, 1);
        bool is_filled = 2 * grid->size[0] > width && 2 * grid->size[1] > height;
        double groups = grid_items(grid) / (double)(width * height);
        if (is_filled && (number == smallest || groups >= draft->device->compute_units)) {
            return number;
        }
    }
    return 0;
}

static uint32_t tile_for(const struct draft *draft, const struct tile_outlook *outlook)
{
    enum tile_form form = outlook->form;
    if (form == TILE_TURNED) {
        return square_for(draft, form, 1);
    }
    if (draft->survey->most_work < LEAST_SHARED_WORK) {
        return 0;
    }
    return form == TILE_PRODUCT ? square_for(draft, form, PRODUCT_SMALL)
                                : teams_for(draft, outlook);
}

void tile_choice_make(const struct draft *draft, struct conditions *conditions)
{
    const struct plan *plan = draft->plan;
    const struct grid *grid = &plan->grid;
    const struct tile_outlook *outlook = &conditions_sharing(conditions, plan->translation)->tiles;
    enum tile_form form = outlook->form;
    uint32_t forced = draft->inputs->options->test_hooks.forced_tile;
    conditions->allows_tiles = form != TILE_NONE && (form == TILE_TEAMS || grid->dimensions > 1) &&
                               (forced > 0 || draft->device->type != BC2CL_DEVICE_CPU) &&
                               conditions->lanes == 0 && conditions->bins.count == 0 &&
                               !conditions->windowed && !plan->skips_items &&
                               span_length(grid->part) == grid->size[grid->dimensions - 1];
    if (!conditions->allows_tiles) {
        return;
    }
    if (forced > 0) {
        conditions->tile = 1 + (forced - 1) % tile_count(form);
    } else if (grid_items(grid) * draft->survey->most_work >= LEAST_TILED_WORK) {
        conditions->tile = tile_for(draft, outlook);
    }
}
