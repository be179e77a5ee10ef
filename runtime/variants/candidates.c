#include "runtime/variants/candidates.h"

#include <string.h>

enum { FEWEST_THREADS_PER_UNIT = 256 };

static const struct sharing_outlook *sharing_of(const struct subject *subject)
{
    return conditions_sharing(&subject->base->relies_on, subject->variants->translation);
}

bool candidates_can_merge(const struct subject *subject, const struct merge *merge)
{
    if (subject_has_lanes(subject)) {
        return merge == &tuning_merges[ACCUMULATING_MERGE] && subject->bins.count > 0;
    }
    return subject->variants->translation->can_merge_items &&
           (!merge->accumulates || subject->bins.count > 0);
}

static bool is_promising(const struct subject *subject, const struct merge *merge)
{
    const struct variant_cache *variants = subject->variants;
    double threads = 1;
    for (int i = 0; i < 3; i++) {
        int64_t whole = subject->size[i] / merge->items[i];
        threads *= (double)whole;
    }
    return candidates_can_merge(subject, merge) &&
           (sharing_of(subject)->dimensions & merge->sharing) == merge->sharing &&
           (subject_has_lanes(subject) ||
            threads >= (double)FEWEST_THREADS_PER_UNIT * variants->device->info.compute_units);
}

/* Inexact maths functions have been called on vectors of one length, and must stay so. */
static bool can_have_lanes(const struct subject *subject, uint32_t lanes)
{
    const struct variant_cache *variants = subject->variants;
    bool is_half = lanes == variants->lanes / 2 && !variants->translation->lanes.uses_inexact_maths;
    return subject_has_lanes(subject) && (lanes == 1 || lanes == variants->lanes || is_half);
}

static uint32_t tile_of(const struct subject *subject, const struct tuning *tuning)
{
    return tuning->tile > 0 ? tuning->tile - 1U : subject->base->relies_on.tile;
}

static bool can_have_tile(const struct subject *subject, uint32_t number)
{
    return number == 0 ||
           (subject->allows_tiles && number <= tile_count(sharing_of(subject)->tiles.form));
}

/* Where the first tile has lost to none, or was not to be had, so would most others. Loops of equal
 * length are not laid end to end, and only those down columns suit interleaved teams. */
static bool is_tile_promising(const struct subject *subject, const struct build *best,
                              uint32_t number)
{
    const struct tile_outlook *outlook = &sharing_of(subject)->tiles;
    const struct tile *tile = tile_numbered(outlook->form, number);
    uint32_t first = subject->base->relies_on.tile;
    if (tile && tile->form == TILE_TEAMS &&
        ((tile->team == 1 && !outlook->is_uneven) || tile->interleaves != outlook->runs_down)) {
        return false;
    }
    return can_have_tile(subject, number) && number != first &&
           (best->variant->tile ||
            (first == 0 && (number <= TEAMS_SHORT || (tile && tile->interleaves))));
}

static bool recall(const struct subject *subject, struct tuning *tuning)
{
    return subject_load_tuning(subject, tuning) &&
           can_have_tile(subject, tile_of(subject, tuning)) && tuning->group_shape < GROUP_SHAPES &&
           tuning->merge < MERGES &&
           (tuning->lanes == 0 || can_have_lanes(subject, tuning->lanes)) &&
           (tuning->merge == 0 || candidates_can_merge(subject, &tuning_merges[tuning->merge]));
}

static uint32_t lanes_of(const struct build *build)
{
    return variant_lanes(build->variant, &build->relies_on);
}

/* Half the lanes are not worth a build once one has done better than all. */
static bool propose_lanes(const struct subject *subject, int step, const struct build *best,
                          struct tuning *tuning)
{
    uint32_t most = subject->variants->lanes;
    bool is_half = step == STEP_HALF_THE_LANES;
    tuning->lanes = (uint8_t)(step == STEP_ONE_LANE ? 1 : is_half ? most / 2 : most);
    const struct lane_form *form = &subject->base->variant->lane_form;
    bool is_other_choice = (tuning->lanes == 1) != (lanes_of(subject->base) == 1);
    return can_have_lanes(subject, tuning->lanes) && tuning->lanes != lanes_of(subject->base) &&
           !(is_half && (form->is_small || lanes_of(best) == 1)) &&
           !(is_other_choice && form->is_sure);
}

bool candidates_propose(const struct subject *subject, int step, const struct build *best,
                        struct tuning *tuning)
{
    if (step == STEP_REMEMBERED) {
        return recall(subject, tuning);
    }
    if (step <= STEP_MOST_LANES || step == STEP_HALF_THE_LANES) {
        return propose_lanes(subject, step, best, tuning);
    }
    if (step == STEP_CONSTANTS) {
        tuning->has_constants = 1;
        return subject->has_constants;
    }
    if (step < STEP_MERGES) {
        tuning->tile = (uint8_t)(1 + step - STEP_TILES);
        return is_tile_promising(subject, best, tile_of(subject, tuning));
    }
    if (best->variant->tile) {
        return false;
    }
    if (step < STEP_HALF_THE_LANES) {
        tuning->merge = (uint8_t)(step - STEP_MERGES);
        return tuning->merge != conditions_tuning(&subject->base->relies_on).merge &&
               (tuning->merge == 0 || is_promising(subject, &tuning_merges[tuning->merge]));
    }
    tuning->group_shape = (uint8_t)(step - STEP_GROUP_SHAPES);
    const struct group_shape *shapes =
        subject_has_lanes(subject) ? tuning_box_shapes : tuning_group_shapes;
    bool only_turns = shapes[tuning->group_shape].row_width != shapes[0].row_width;
    return tuning->group_shape > 0 && !subject->variants->translation->uses_group &&
           !(only_turns && subject->size[1] == 1);
}

bool candidates_is_long_shot(const struct subject *subject, int step)
{
    bool divides = subject->base->variant->lane_form.divides_by_variable;
    return subject_has_lanes(subject) &&
           (step == STEP_HALF_THE_LANES || (step == STEP_CONSTANTS && !divides));
}

struct build *candidates_build(const struct subject *subject, struct tuning tuning,
                               uint32_t longest_time)
{
    const struct merge *merge = &tuning_merges[tuning.merge];
    struct variant_options options = {.fixed = tuning.has_constants ? subject->fixed : NULL,
                                      .values = subject->values,
                                      .may_decline_lanes = tuning.lanes == 0 &&
                                                           subject->variants->may_decline_lanes};
    memcpy(options.items, merge->items, sizeof options.items);
    struct conditions conditions = subject->base->relies_on;
    conditions.bins = merge->accumulates ? subject->bins : (struct private_bins){0};
    conditions.lanes = tuning.lanes > 0 ? tuning.lanes : conditions.lanes;
    conditions.tile = tuning.merge > 0 ? 0 : tile_of(subject, &tuning);
    for (int i = 0; i < 3 && conditions.lanes == 0; i++) {
        conditions.padded[i] = !subject->variants->translation->uses_group;
    }
    struct build *build = NULL;
    bc2cl_error_destroy(
        build_create(subject->variants, &conditions, &options, longest_time, &build));
    return build;
}
