/* Launches that nothing is tuned for build up heat. Enough of it starts a round, which takes the
 * latest launch as its subject: that variant, about that range, and the scalars that have stayed
 * the same. A round tries one change at a time, and keeps each that pays:
 *
 *     untuned -> constants -> each merge -> lanes -> each group shape -> the disk
 *
 * While a candidate builds, launches use the best so far. Each round needs more heat than the last,
 * and the last takes no constants, so values that keep changing cause no storm of builds. */
#include "runtime/launch/tuner.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/launch/background.h"
#include "runtime/launch/numbers.h"
#include "support/os/clock.h"
#include "support/vec.h"

enum { MOST_ROUNDS = 3, FEWEST_MISSES = 3, TIMINGS_IN_A_TRIAL = 3, FEWEST_THREADS_PER_UNIT = 256 };
#define FIRST_HEAT (100 * MILLISECOND)
/* Below either of these, a faster kernel would not be noticed. */
#define SHORTEST_KERNEL (15 * MICROSECOND)
#define LEAST_KERNEL_SHARE 0.1
#define MOST_ACCUMULATOR_BYTES (16 * KIB)

/* The steps of a round. */
enum {
    STEP_UNTUNED,
    STEP_REMEMBERED,
    STEP_CONSTANTS,
    STEP_MERGES,
    STEP_MOST_LANES = STEP_MERGES + MERGES,
    STEP_HALF_THE_LANES,
    STEP_ONE_LANE,
    STEP_GROUP_SHAPES,
    STEP_END = STEP_GROUP_SHAPES + GROUP_SHAPES,
};

struct contender {
    struct recipe recipe;
    struct build *build; /* NULL while it is being built */
    double time;         /* the least seen, for one work-item */
    int timings;
};

struct tuner {
    const struct repertoire *repertoire;
    uint32_t forced;
    struct mutex mutex;

    int64_t heat, misses;
    int64_t *latest, *repeats; /* each parameter's last number, and for how many launches */
    uint32_t rounds;

    /* The round's subject. A build in progress reads it, and no round starts meanwhile. */
    struct build *base;
    int64_t size[3];
    bool *fixed; /* the parameters whose numbers must be `values` */
    int64_t *values;
    bool has_constants, has_accumulators;

    int step;
    uint32_t trial, trial_launches;
    bool is_remembered;
    struct contender best, challenger;
    struct background builder;
    bool is_building;
    struct build *builds[MOST_TUNED_BUILDS];
    uint32_t build_count;
};

struct tuner *tuner_create(const struct repertoire *repertoire, uint32_t forced)
{
    size_t count = repertoire->translation->parameter_count;
    struct tuner *tuner = calloc(1, sizeof *tuner + count * (3 * sizeof(int64_t) + sizeof(bool)));
    if (!tuner) {
        return NULL;
    }
    tuner->repertoire = repertoire;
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

static void take_subject(struct tuner *tuner, const struct occasion *occasion)
{
    const struct translation *translation = tuner->repertoire->translation;
    bool allows_constants = tuner->forced || tuner->rounds + 1 < MOST_ROUNDS;
    int64_t room = MOST_ACCUMULATOR_BYTES;
    tuner->base = occasion->base;
    memcpy(tuner->size, occasion->size, sizeof tuner->size);
    tuner->has_constants = tuner->has_accumulators = false;
    for (uint32_t i = 0; i < translation->parameter_count; i++) {
        const struct parameter *parameter = &translation->parameters[i];
        int64_t number = occasion->numbers[i];
        bool steady = tuner->forced || tuner->repeats[i] >= tuner->misses / 2;
        bool constant = steady && allows_constants && can_be_constant(parameter);
        int64_t bytes = parameter_is_accumulator(parameter)
                            ? number * (int64_t)parameter_type_size(parameter->type)
                            : 0;
        bool accumulator = steady && bytes > 0 && bytes <= room;
        room -= accumulator ? bytes : 0;
        tuner->fixed[i] = constant || accumulator;
        tuner->values[i] = tuner->fixed[i] ? number : 0;
        tuner->has_constants |= constant;
        tuner->has_accumulators |= accumulator;
    }
}

static bool is_subject(const struct tuner *tuner, const struct occasion *occasion)
{
    bool same = occasion->base == tuner->base;
    for (int i = 0; i < 3; i++) {
        same &= occasion->size[i] < 2 * tuner->size[i] && 2 * occasion->size[i] > tuner->size[i];
    }
    for (uint32_t i = 0; i < tuner->repertoire->translation->parameter_count; i++) {
        same &= !tuner->fixed[i] || tuner->values[i] == occasion->numbers[i];
    }
    return same;
}

/* The values are left out: a recipe suits others just as well, and is timed again before it is
 * believed. */
static struct cache_key subject_key(const struct tuner *tuner)
{
    char text[160];
    struct cache_key program = tuner->base->program->key;
    (void)snprintf(text, sizeof text,
                   "%" PRIx64 " %" PRIx64 " %d %d %" PRId64 " %" PRId64 " %" PRId64, program.high,
                   program.low, tuner->has_constants, tuner->has_accumulators,
                   power_of_two_at_most(tuner->size[0]), power_of_two_at_most(tuner->size[1]),
                   power_of_two_at_most(tuner->size[2]));
    const char *parts[] = {"recipe", BC2CL_VERSION, text};
    return cache_key_of(parts, COUNT_OF(parts));
}

/* ---- Candidates ---- */

static bool has_lanes(const struct tuner *tuner)
{
    return tuner->base->relies_on.lanes > 0;
}

static bool can_merge(const struct tuner *tuner, const struct merge *merge)
{
    if (has_lanes(tuner)) {
        return merge == &recipe_merges[ACCUMULATING_MERGE] && tuner->has_accumulators;
    }
    return tuner->repertoire->translation->can_merge_items &&
           (!merge->accumulates || tuner->has_accumulators);
}

static bool is_promising(const struct tuner *tuner, const struct merge *merge)
{
    const struct repertoire *repertoire = tuner->repertoire;
    double threads = 1;
    for (int i = 0; i < 3; i++) {
        int64_t whole = tuner->size[i] / merge->items[i];
        threads *= (double)whole;
    }
    return can_merge(tuner, merge) &&
           (repertoire->translation->sharing_items & merge->sharing) == merge->sharing &&
           (has_lanes(tuner) ||
            threads >= (double)FEWEST_THREADS_PER_UNIT * repertoire->device->info.compute_units);
}

/* Inexact maths functions have been called on vectors of one length, and must stay so. */
static bool can_have_lanes(const struct tuner *tuner, uint32_t lanes)
{
    const struct repertoire *repertoire = tuner->repertoire;
    bool is_half =
        lanes == repertoire->lanes / 2 && !repertoire->translation->lanes.uses_inexact_maths;
    return has_lanes(tuner) && (lanes == 1 || lanes == repertoire->lanes || is_half);
}

static bool recall(const struct tuner *tuner, struct recipe *recipe)
{
    size_t size = 0;
    unsigned char *bytes = cache_load(subject_key(tuner), &size);
    bool found = bytes && size == sizeof *recipe;
    if (found) {
        memcpy(recipe, bytes, size);
    }
    free(bytes);
    return found && recipe->group_shape < GROUP_SHAPES && recipe->merge < MERGES &&
           (recipe->lanes == 0 || can_have_lanes(tuner, recipe->lanes)) &&
           (recipe->merge == 0 || can_merge(tuner, &recipe_merges[recipe->merge]));
}

/* Changes the recipe as the current step would. Returns false if the step does not apply. */
static bool propose(struct tuner *tuner, struct recipe *recipe)
{
    if (tuner->step == STEP_REMEMBERED) {
        tuner->is_remembered = recall(tuner, recipe);
        return tuner->is_remembered;
    }
    if (tuner->is_remembered) {
        return false;
    }
    if (tuner->step == STEP_CONSTANTS) {
        recipe->fixes = 1;
        return tuner->has_constants;
    }
    if (tuner->step < STEP_MOST_LANES) {
        recipe->merge = (uint8_t)(tuner->step - STEP_MERGES);
        return recipe->merge > 0 && is_promising(tuner, &recipe_merges[recipe->merge]);
    }
    if (tuner->step < STEP_GROUP_SHAPES) {
        uint32_t lanes = tuner->repertoire->lanes >> (tuner->step - STEP_MOST_LANES);
        recipe->lanes = (uint8_t)(tuner->step == STEP_ONE_LANE ? 1 : lanes);
        return can_have_lanes(tuner, recipe->lanes) &&
               recipe->lanes != tuner->base->relies_on.lanes;
    }
    recipe->group_shape = (uint8_t)(tuner->step - STEP_GROUP_SHAPES);
    const struct group_shape *shapes = has_lanes(tuner) ? recipe_box_shapes : recipe_group_shapes;
    bool only_turns = shapes[recipe->group_shape].row_width != shapes[0].row_width;
    return recipe->group_shape > 0 && !tuner->repertoire->translation->uses_group &&
           !(only_turns && tuner->size[1] == 1);
}

/* NULL if it does not build, which only costs the candidate. */
static struct build *build_recipe(const struct tuner *tuner, struct recipe recipe)
{
    const struct merge *merge = &recipe_merges[recipe.merge];
    struct variant_options tuning = {.fixed = recipe.fixes ? tuner->fixed : NULL,
                                     .values = tuner->values,
                                     .private_accumulators = merge->accumulates};
    memcpy(tuning.items, merge->items, sizeof tuning.items);
    struct conditions conditions = tuner->base->relies_on;
    conditions.lanes = recipe.lanes > 0 ? recipe.lanes : conditions.lanes;
    for (int i = 0; i < 3 && conditions.lanes == 0; i++) {
        conditions.padded[i] = !tuner->repertoire->translation->uses_group;
    }
    struct build *build = NULL;
    bc2cl_error_destroy(build_create(tuner->repertoire, &conditions, &tuning, &build));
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
    struct build *build = build_recipe(tuner, tuner->challenger.recipe);
    mutex_lock(&tuner->mutex);
    tuner->challenger.build = keep(tuner, build);
    tuner->is_building = false;
    mutex_unlock(&tuner->mutex);
}

/* Returns whether there is, or soon may be, a challenger to time. */
static bool challenge(struct tuner *tuner, struct recipe recipe)
{
    tuner->trial++;
    tuner->challenger = (struct contender){.recipe = recipe};
    const struct recipe *best = &tuner->best.recipe;
    if (recipe.fixes == best->fixes && recipe.merge == best->merge && recipe.lanes == best->lanes) {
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
        struct recipe recipe = tuner->best.recipe;
        if (propose(tuner, &recipe) && challenge(tuner, recipe)) {
            return;
        }
    }
    if (!tuner->is_remembered) {
        cache_store(subject_key(tuner), (const unsigned char *)&tuner->best.recipe,
                    sizeof tuner->best.recipe);
    }
}

static void force(struct tuner *tuner)
{
    struct recipe recipe = {.fixes = 1, .merge = (uint8_t)((tuner->forced - 1) % MERGES)};
    if (!can_merge(tuner, &recipe_merges[recipe.merge])) {
        recipe.merge = 0;
    }
    struct build *build = keep(tuner, build_recipe(tuner, recipe));
    if (build) {
        tuner->best = (struct contender){.recipe = recipe, .build = build};
    }
}

static void start_round(struct tuner *tuner, const struct occasion *occasion)
{
    take_subject(tuner, occasion);
    tuner->rounds++;
    tuner->heat = tuner->misses = 0;
    tuner->best = (struct contender){.build = occasion->base};
    tuner->is_remembered = false;
    if (tuner->forced) {
        force(tuner);
    } else {
        tuner->step = STEP_UNTUNED;
        challenge(tuner, tuner->best.recipe);
    }
}

static bool is_time_for_a_round(const struct tuner *tuner)
{
    if (tuner->forced) {
        return tuner->build_count < MOST_TUNED_BUILDS;
    }
    return tuner->rounds < MOST_ROUNDS && !tuner->is_building && tuner->misses >= FEWEST_MISSES &&
           tuner->heat >= FIRST_HEAT << 2 * tuner->rounds;
}

struct advice tuner_advise(struct tuner *tuner, const struct occasion *occasion)
{
    mutex_lock(&tuner->mutex);
    for (uint32_t i = 0; i < tuner->repertoire->translation->parameter_count; i++) {
        tuner->repeats[i] = occasion->numbers[i] == tuner->latest[i] ? tuner->repeats[i] + 1 : 0;
        tuner->latest[i] = occasion->numbers[i];
    }
    bool is_miss = !is_subject(tuner, occasion);
    if (is_miss && is_time_for_a_round(tuner)) {
        start_round(tuner, occasion);
        is_miss = false;
    }
    if (tuner->step < STEP_END && !tuner->is_building && !tuner->challenger.build) {
        next_step(tuner); /* the challenger did not build */
    }

    struct advice advice = {.build = occasion->base, .is_miss = is_miss};
    if (!is_miss) {
        bool tries = tuner->step < STEP_END && !tuner->is_building;
        /* A CPU's speed varies with whatever else it runs, so there the two take turns. */
        bool is_control = tries && has_lanes(tuner) && tuner->step != STEP_UNTUNED &&
                          tuner->trial_launches++ % 2 == 0;
        const struct contender *runner = tries && !is_control ? &tuner->challenger : &tuner->best;
        advice = (struct advice){runner->build, runner->recipe, tries ? tuner->trial : 0,
                                 is_control, false};
    }
    mutex_unlock(&tuner->mutex);
    return advice;
}

static void judge(struct tuner *tuner, const struct timing *timing)
{
    struct contender *challenger = &tuner->challenger;
    double time = timing->kernel_time / timing->items;
    if (challenger->timings++ == 0 || time < challenger->time) {
        challenger->time = time;
    }
    bool first = tuner->step == STEP_UNTUNED;
    bool hopeless = !first && challenger->time > 2 * tuner->best.time;
    if (challenger->timings < TIMINGS_IN_A_TRIAL && !hopeless) {
        return;
    }
    /* Constants get the benefit of the doubt, as merges gain from them. */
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
    tuner->heat = greatest(tuner->heat + (advice->is_miss ? timing->time : -timing->time), 0);
    tuner->misses = tuner->heat > 0 ? tuner->misses + advice->is_miss : 0;
    if (advice->trial == tuner->trial && tuner->step < STEP_END && timing->kernel_time > 0) {
        (advice->is_control ? time_the_best_again : judge)(tuner, timing);
    }
    mutex_unlock(&tuner->mutex);
}
