/* Once launches that nothing is tuned for have taken enough time, a round starts, with the latest
 * launch as its subject: that variant, about that range, and the scalars that have stayed the same.
 * A round tries one change at a time, keeps each that is faster, and stores the result on disk:
 *
 *     untuned -> one lane, or all -> constants -> each tile, or none -> each merge
 *             -> half the lanes -> each group shape
 *
 * While a candidate builds, launches use the best so far. Each round waits for more time than the
 * last, and the last takes no constants, so values that keep changing cause only a few builds. */
#include "runtime/variants/tuner.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/numbers.h"
#include "runtime/variants/background.h"
#include "support/os/clock.h"
#include "support/vec.h"

enum { MOST_ROUNDS = 3, FEWEST_MISSES = 3, TIMINGS_IN_A_TRIAL = 3, FEWEST_THREADS_PER_UNIT = 256 };
#define FIRST_ROUND_TIME (100 * MILLISECOND)
/* Below either of these, a faster kernel would not be noticed. */
#define SHORTEST_KERNEL (15 * MICROSECOND)
#define LEAST_KERNEL_SHARE 0.1
/* A slice of a shorter kernel could not be timed, and little is lost on the whole. */
#define SHORTEST_PROBED_KERNEL (4 * MILLISECOND)
#define HOPELESS_SLOWNESS 2.0
/* In milliseconds. A CPU's driver may do half of a build inside the candidate's first launch. */
enum { LONGEST_CANDIDATE_BUILD = 2000 };

/* The steps of a round. */
enum {
    STEP_UNTUNED,
    STEP_REMEMBERED,
    STEP_ONE_LANE,
    STEP_MOST_LANES,
    STEP_CONSTANTS,
    STEP_TILES,
    STEP_MERGES = STEP_TILES + 1 + MOST_TILES,
    STEP_HALF_THE_LANES = STEP_MERGES + MERGES,
    STEP_GROUP_SHAPES,
    STEP_END = STEP_GROUP_SHAPES + GROUP_SHAPES,
};

struct candidate {
    struct tuning tuning;
    struct build *build; /* NULL while it is being built */
    double time;         /* the least seen, for one work-item */
    int timings;
    bool is_probed;
};

struct tuner {
    const struct variant_cache *variants;
    uint32_t forced;
    struct mutex mutex;

    int64_t untuned_time, misses;
    int64_t *latest, *repeats; /* each parameter's last number, and for how many launches */
    uint32_t rounds;

    /* The round's subject. A build in progress reads it, and no round starts meanwhile. */
    struct build *base;
    int64_t size[3];
    bool *fixed; /* the parameters whose numbers must be `values` */
    int64_t *values;
    bool has_constants, allows_tiles;
    struct private_bins bins;

    int step;
    uint32_t trial, trial_launches;
    bool is_remembered;
    struct candidate best, challenger;
    struct background builder;
    bool is_building;
    struct build *builds[MOST_TUNED_BUILDS];
    uint32_t build_count;
};

struct tuner *tuner_create(const struct variant_cache *variants, uint32_t forced)
{
    size_t count = variants->translation->parameter_count;
    struct tuner *tuner = calloc(1, sizeof *tuner + count * (3 * sizeof(int64_t) + sizeof(bool)));
    if (!tuner) {
        return NULL;
    }
    tuner->variants = variants;
    tuner->forced = forced;
    tuner->step = STEP_END;
    tuner->latest = (int64_t *)(tuner + 1);
    tuner->repeats = tuner->latest + count;
    tuner->values = tuner->repeats + count;
    tuner->fixed = (bool *)(tuner->values + count);
    mutex_init(&tuner->mutex);
    return tuner;
}

void tuner_destroy(struct tuner *tuner)
{
    if (!tuner) {
        return;
    }
    background_join(&tuner->builder);
    for (uint32_t i = 0; i < tuner->build_count; i++) {
        build_destroy(tuner->builds[i]);
    }
    mutex_destroy(&tuner->mutex);
    free(tuner);
}

/* ---- The subject ---- */

/* A compiler might fold a maths function of a constant float differently from the device. */
static bool can_be_constant(const struct parameter *parameter)
{
    return (parameter->kind == PARAMETER_FIELD || parameter->kind == PARAMETER_LENGTH) &&
           parameter->type != 'F' && parameter->type != 'D';
}

static struct private_bins bins_for(const struct tuner *tuner, const struct tuner_launch *launch)
{
    return bins_choose(tuner->variants->translation, launch->numbers,
                       launch->base->relies_on.lanes > 0);
}

static void take_subject(struct tuner *tuner, const struct tuner_launch *launch)
{
    const struct translation *translation = tuner->variants->translation;
    bool allows_constants = tuner->forced || tuner->rounds + 1 < MOST_ROUNDS;
    tuner->base = launch->base;
    tuner->allows_tiles = launch->allows_tiles;
    memcpy(tuner->size, launch->size, sizeof tuner->size);
    tuner->bins = bins_for(tuner, launch);
    tuner->has_constants = false;
    for (uint32_t i = 0; i < translation->parameter_count; i++) {
        const struct parameter *parameter = &translation->parameters[i];
        int64_t number = launch->numbers[i];
        bool steady = tuner->forced || tuner->repeats[i] >= tuner->misses / 2;
        tuner->fixed[i] = steady && allows_constants && can_be_constant(parameter);
        tuner->values[i] = tuner->fixed[i] ? number : 0;
        tuner->has_constants |= tuner->fixed[i];
    }
}

static bool is_subject(const struct tuner *tuner, const struct tuner_launch *launch)
{
    struct private_bins bins = bins_for(tuner, launch);
    bool same = launch->base == tuner->base && bins_are_equal(&bins, &tuner->bins) &&
                launch->allows_tiles == tuner->allows_tiles;
    for (int i = 0; i < 3; i++) {
        same &= launch->size[i] < 2 * tuner->size[i] && 2 * launch->size[i] > tuner->size[i];
    }
    for (uint32_t i = 0; i < tuner->variants->translation->parameter_count; i++) {
        same &= !tuner->fixed[i] || tuner->values[i] == launch->numbers[i];
    }
    return same;
}

/* The values are left out: a tuning suits others just as well, and is timed again before it is
 * believed. */
static struct cache_key subject_key(const struct tuner *tuner)
{
    char text[160];
    struct cache_key program = tuner->base->program->key;
    (void)snprintf(text, sizeof text,
                   "%" PRIx64 " %" PRIx64 " %d %d %" PRId64 " %" PRId64 " %" PRId64, program.high,
                   program.low, tuner->has_constants, tuner->bins.count > 0,
                   power_of_two_at_most(tuner->size[0]), power_of_two_at_most(tuner->size[1]),
                   power_of_two_at_most(tuner->size[2]));
    const char *parts[] = {"tuning", BC2CL_VERSION, text};
    return cache_key_of(parts, COUNT_OF(parts));
}

/* ---- Candidates ---- */

static bool has_lanes(const struct tuner *tuner)
{
    return tuner->base->relies_on.lanes > 0;
}

static const struct sharing_outlook *sharing_of(const struct tuner *tuner)
{
    return conditions_sharing(&tuner->base->relies_on, tuner->variants->translation);
}

static bool can_merge(const struct tuner *tuner, const struct merge *merge)
{
    if (has_lanes(tuner)) {
        return merge == &tuning_merges[ACCUMULATING_MERGE] && tuner->bins.count > 0;
    }
    return tuner->variants->translation->can_merge_items &&
           (!merge->accumulates || tuner->bins.count > 0);
}

static bool is_promising(const struct tuner *tuner, const struct merge *merge)
{
    const struct variant_cache *variants = tuner->variants;
    double threads = 1;
    for (int i = 0; i < 3; i++) {
        int64_t whole = tuner->size[i] / merge->items[i];
        threads *= (double)whole;
    }
    return can_merge(tuner, merge) &&
           (sharing_of(tuner)->dimensions & merge->sharing) == merge->sharing &&
           (has_lanes(tuner) ||
            threads >= (double)FEWEST_THREADS_PER_UNIT * variants->device->info.compute_units);
}

/* Inexact maths functions have been called on vectors of one length, and must stay so. */
static bool can_have_lanes(const struct tuner *tuner, uint32_t lanes)
{
    const struct variant_cache *variants = tuner->variants;
    bool is_half = lanes == variants->lanes / 2 && !variants->translation->lanes.uses_inexact_maths;
    return has_lanes(tuner) && (lanes == 1 || lanes == variants->lanes || is_half);
}

static uint32_t tile_of(const struct tuner *tuner, const struct tuning *tuning)
{
    return tuning->tile > 0 ? tuning->tile - 1U : tuner->base->relies_on.tile;
}

static bool can_have_tile(const struct tuner *tuner, uint32_t number)
{
    return number == 0 ||
           (tuner->allows_tiles && number <= tile_count(sharing_of(tuner)->tiles.form));
}

/* Where the first tile has lost to none, or was not to be had, so would most others. Loops of equal
 * length are not laid end to end. */
static bool is_tile_promising(const struct tuner *tuner, uint32_t number)
{
    const struct tile_outlook *outlook = &sharing_of(tuner)->tiles;
    const struct tile *tile = tile_numbered(outlook->form, number);
    uint32_t first = tuner->base->relies_on.tile;
    if (tile && tile->form == TILE_TEAMS && tile->team == 1 && !outlook->is_uneven) {
        return false;
    }
    return can_have_tile(tuner, number) && number != first &&
           (tuner->best.build->variant->tile || (first == 0 && number <= TEAMS_SHORT));
}

static bool recall(const struct tuner *tuner, struct tuning *tuning)
{
    size_t size = 0;
    unsigned char *bytes = cache_load(subject_key(tuner), &size);
    bool found = bytes && size == sizeof *tuning;
    if (found) {
        memcpy(tuning, bytes, size);
    }
    free(bytes);
    return found && can_have_tile(tuner, tile_of(tuner, tuning)) &&
           tuning->group_shape < GROUP_SHAPES && tuning->merge < MERGES &&
           (tuning->lanes == 0 || can_have_lanes(tuner, tuning->lanes)) &&
           (tuning->merge == 0 || can_merge(tuner, &tuning_merges[tuning->merge]));
}

static uint32_t lanes_of(const struct build *build)
{
    return variant_lanes(build->variant, &build->relies_on);
}

/* Half the lanes are not worth a build once one has done better than all. */
static bool propose_lanes(const struct tuner *tuner, struct tuning *tuning)
{
    uint32_t most = tuner->variants->lanes;
    bool is_half = tuner->step == STEP_HALF_THE_LANES;
    tuning->lanes = (uint8_t)(tuner->step == STEP_ONE_LANE ? 1 : is_half ? most / 2 : most);
    const struct lane_form *form = &tuner->base->variant->lane_form;
    bool is_other_choice = (tuning->lanes == 1) != (lanes_of(tuner->base) == 1);
    return can_have_lanes(tuner, tuning->lanes) && tuning->lanes != lanes_of(tuner->base) &&
           !(is_half && (form->is_small || lanes_of(tuner->best.build) == 1)) &&
           !(is_other_choice && form->is_sure);
}

/* Changes the tuning as the current step would. Returns false if the step does not apply. */
static bool propose(struct tuner *tuner, struct tuning *tuning)
{
    if (tuner->step == STEP_REMEMBERED) {
        tuner->is_remembered = recall(tuner, tuning);
        return tuner->is_remembered;
    }
    if (tuner->is_remembered) {
        return false;
    }
    if (tuner->step <= STEP_MOST_LANES || tuner->step == STEP_HALF_THE_LANES) {
        return propose_lanes(tuner, tuning);
    }
    if (tuner->step == STEP_CONSTANTS) {
        tuning->has_constants = 1;
        return tuner->has_constants;
    }
    if (tuner->step < STEP_MERGES) {
        tuning->tile = (uint8_t)(1 + tuner->step - STEP_TILES);
        return is_tile_promising(tuner, tile_of(tuner, tuning));
    }
    if (tuner->best.build->variant->tile) {
        return false;
    }
    if (tuner->step < STEP_HALF_THE_LANES) {
        tuning->merge = (uint8_t)(tuner->step - STEP_MERGES);
        return tuning->merge != conditions_tuning(&tuner->base->relies_on).merge &&
               (tuning->merge == 0 || is_promising(tuner, &tuning_merges[tuning->merge]));
    }
    tuning->group_shape = (uint8_t)(tuner->step - STEP_GROUP_SHAPES);
    const struct group_shape *shapes = has_lanes(tuner) ? tuning_box_shapes : tuning_group_shapes;
    bool only_turns = shapes[tuning->group_shape].row_width != shapes[0].row_width;
    return tuning->group_shape > 0 && !tuner->variants->translation->uses_group &&
           !(only_turns && tuner->size[1] == 1);
}

/* NULL if it does not build, in which case the candidate is skipped. */
static struct build *build_tuning(const struct tuner *tuner, struct tuning tuning)
{
    const struct merge *merge = &tuning_merges[tuning.merge];
    struct variant_options options = {.fixed = tuning.has_constants ? tuner->fixed : NULL,
                                      .values = tuner->values,
                                      .may_decline_lanes =
                                          tuning.lanes == 0 && tuner->variants->may_decline_lanes};
    memcpy(options.items, merge->items, sizeof options.items);
    struct conditions conditions = tuner->base->relies_on;
    conditions.bins = merge->accumulates ? tuner->bins : (struct private_bins){0};
    conditions.lanes = tuning.lanes > 0 ? tuning.lanes : conditions.lanes;
    conditions.tile = tuning.merge > 0 ? 0 : tile_of(tuner, &tuning);
    for (int i = 0; i < 3 && conditions.lanes == 0; i++) {
        conditions.padded[i] = !tuner->variants->translation->uses_group;
    }
    struct build *build = NULL;
    uint32_t longest = tuner->forced ? UINT32_MAX : LONGEST_CANDIDATE_BUILD;
    bc2cl_error_destroy(build_create(tuner->variants, &conditions, &options, longest, &build));
    return build;
}

static struct build *keep(struct tuner *tuner, struct build *build)
{
    if (build) {
        build->number = MOST_BUILDS + tuner->build_count;
        tuner->builds[tuner->build_count++] = build;
    }
    return build;
}

/* ---- A round ---- */

static void build_challenger(void *context)
{
    struct tuner *tuner = context;
    struct build *build = build_tuning(tuner, tuner->challenger.tuning);
    mutex_lock(&tuner->mutex);
    tuner->challenger.build = keep(tuner, build);
    tuner->is_building = false;
    mutex_unlock(&tuner->mutex);
}

/* Returns whether there is, or soon may be, a challenger to time. */
static bool challenge(struct tuner *tuner, struct tuning tuning)
{
    tuner->trial++;
    tuner->challenger = (struct candidate){.tuning = tuning};
    const struct tuning *best = &tuner->best.tuning;
    if (tuning.has_constants == best->has_constants && tuning.merge == best->merge &&
        tuning.lanes == best->lanes && tuning.tile == best->tile) {
        tuner->challenger.build = tuner->best.build;
        return true;
    }
    tuner->is_building = tuner->build_count < MOST_TUNED_BUILDS &&
                         background_start(&tuner->builder, build_challenger, tuner);
    return tuner->is_building;
}

static void next_step(struct tuner *tuner)
{
    while (++tuner->step < STEP_END) {
        struct tuning tuning = tuner->best.tuning;
        if (propose(tuner, &tuning) && challenge(tuner, tuning)) {
            return;
        }
    }
    if (!tuner->is_remembered) {
        cache_store(subject_key(tuner), (const unsigned char *)&tuner->best.tuning,
                    sizeof tuner->best.tuning);
    }
}

static void force(struct tuner *tuner)
{
    struct tuning tuning = {.has_constants = 1, .merge = (uint8_t)((tuner->forced - 1) % MERGES)};
    if (!can_merge(tuner, &tuning_merges[tuning.merge])) {
        tuning.merge = 0;
    }
    struct build *build = keep(tuner, build_tuning(tuner, tuning));
    if (build) {
        tuner->best = (struct candidate){.tuning = tuning, .build = build};
    }
}

static void start_round(struct tuner *tuner, const struct tuner_launch *launch)
{
    take_subject(tuner, launch);
    tuner->rounds++;
    tuner->untuned_time = tuner->misses = 0;
    tuner->best =
        (struct candidate){conditions_tuning(&launch->base->relies_on), .build = launch->base};
    tuner->is_remembered = false;
    if (tuner->forced) {
        force(tuner);
    } else {
        tuner->step = STEP_UNTUNED;
        challenge(tuner, tuner->best.tuning);
    }
}

static bool is_time_for_a_round(const struct tuner *tuner)
{
    if (tuner->forced) {
        return tuner->build_count < MOST_TUNED_BUILDS;
    }
    return tuner->rounds < MOST_ROUNDS && !tuner->is_building && tuner->misses >= FEWEST_MISSES &&
           tuner->untuned_time >= FIRST_ROUND_TIME << 2 * tuner->rounds;
}

/* Another number of lanes can be tens of times as slow. */
static bool needs_probe(const struct tuner *tuner)
{
    const struct candidate *challenger = &tuner->challenger;
    double items = (double)tuner->size[0] * (double)tuner->size[1] * (double)tuner->size[2];
    return !challenger->is_probed && tuner->step != STEP_REMEMBERED &&
           challenger->tuning.lanes != tuner->best.tuning.lanes &&
           tuner->best.time * items >= SHORTEST_PROBED_KERNEL;
}

struct advice tuner_advise(struct tuner *tuner, const struct tuner_launch *launch)
{
    mutex_lock(&tuner->mutex);
    for (uint32_t i = 0; i < tuner->variants->translation->parameter_count; i++) {
        tuner->repeats[i] = launch->numbers[i] == tuner->latest[i] ? tuner->repeats[i] + 1 : 0;
        tuner->latest[i] = launch->numbers[i];
    }
    bool is_miss = !is_subject(tuner, launch);
    if (is_miss && is_time_for_a_round(tuner)) {
        start_round(tuner, launch);
        is_miss = false;
    }
    if (tuner->step < STEP_END && !tuner->is_building && !tuner->challenger.build) {
        next_step(tuner); /* the challenger did not build */
    }

    struct advice advice = {launch->base, conditions_tuning(&launch->base->relies_on),
                            .is_miss = is_miss};
    bool tries = tuner->step < STEP_END && !tuner->is_building;
    if (!is_miss && tries && needs_probe(tuner)) {
        advice = (struct advice){tuner->best.build, tuner->best.tuning, tuner->trial,
                                 .probe = tuner->challenger.build};
    } else if (!is_miss) {
        /* A CPU's speed varies with whatever else it runs, so there the two take turns. */
        bool is_control = tries && has_lanes(tuner) && tuner->step != STEP_UNTUNED &&
                          tuner->trial_launches++ % 2 == 0;
        const struct candidate *runner = tries && !is_control ? &tuner->challenger : &tuner->best;
        advice = (struct advice){runner->build, runner->tuning, tries ? tuner->trial : 0,
                                 .is_control = is_control};
    }
    mutex_unlock(&tuner->mutex);
    return advice;
}

static void judge(struct tuner *tuner, const struct timing *timing)
{
    struct candidate *challenger = &tuner->challenger;
    double time = timing->kernel_time / timing->items;
    if (challenger->timings++ == 0 || time < challenger->time) {
        challenger->time = time;
    }
    bool first = tuner->step == STEP_UNTUNED;
    bool hopeless = !first && challenger->time > HOPELESS_SLOWNESS * tuner->best.time;
    if (challenger->timings < TIMINGS_IN_A_TRIAL && !hopeless) {
        return;
    }
    /* Constants are kept even if they measure slightly slower, since merges gain from them. */
    double margin = tuner->step == STEP_CONSTANTS ? 1.01 : has_lanes(tuner) ? 0.85 : 0.985;
    if (first || challenger->time < margin * tuner->best.time) {
        tuner->best = *challenger;
    }
    double all_passes = timing->kernel_time * (double)timing->passes;
    if (first && (timing->kernel_time < SHORTEST_KERNEL ||
                  all_passes < LEAST_KERNEL_SHARE * (double)timing->time)) {
        tuner->step = STEP_END;
    } else {
        next_step(tuner);
    }
}

static void time_the_best_again(struct tuner *tuner, const struct timing *timing)
{
    double time = timing->kernel_time / timing->items;
    tuner->best.time = time < tuner->best.time ? time : tuner->best.time;
}

void tuner_review(struct tuner *tuner, const struct advice *advice, const struct timing *timing)
{
    mutex_lock(&tuner->mutex);
    tuner->untuned_time =
        greatest(tuner->untuned_time + (advice->is_miss ? timing->time : -timing->time), 0);
    tuner->misses = tuner->untuned_time > 0 ? tuner->misses + advice->is_miss : 0;
    if (advice->trial == tuner->trial && tuner->step < STEP_END && timing->kernel_time > 0) {
        (advice->is_control ? time_the_best_again : judge)(tuner, timing);
    }
    mutex_unlock(&tuner->mutex);
}

void tuner_review_probe(struct tuner *tuner, const struct advice *advice, double slowness)
{
    mutex_lock(&tuner->mutex);
    if (advice->trial == tuner->trial && tuner->step < STEP_END) {
        tuner->challenger.is_probed = true;
        if (slowness > HOPELESS_SLOWNESS) {
            next_step(tuner);
        }
    }
    mutex_unlock(&tuner->mutex);
}
