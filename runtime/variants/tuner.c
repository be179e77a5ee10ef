/* Once launches that nothing is tuned for have taken enough time, a round starts, with the latest
 * launch as its subject. A round tries one candidate at a time, keeps each that is faster, and
 * stores the result on disk. It puts off the long shots until the kernel has run for several times
 * as long as their builds take, and then goes through the steps again for those alone.
 *
 * While a candidate builds, launches use the best so far. Each round waits for more time than the
 * last, and the last takes no constants, so values that keep changing cause only a few builds. */
#include "runtime/variants/tuner.h"

#include <stdlib.h>

#include "runtime/numbers.h"
#include "runtime/variants/background.h"
#include "runtime/variants/candidates.h"
#include "support/os/clock.h"

enum {
    MOST_ROUNDS = 3,
    FEWEST_MISSES = 3,
    TIMINGS_IN_A_TRIAL = 3,
    BUILD_TIMES_BEFORE_LONG_SHOTS = 8
};
#define FIRST_ROUND_TIME (100 * MILLISECOND)
/* Below either of these, a faster kernel would not be noticed. */
#define SHORTEST_KERNEL (15 * MICROSECOND)
#define LEAST_KERNEL_SHARE 0.1
/* A slice of a shorter kernel could not be timed, and little is lost on the whole. */
#define SHORTEST_PROBED_KERNEL (4 * MILLISECOND)
#define HOPELESS_SLOWNESS 2.0
/* In milliseconds. A CPU's driver may do half of a build inside the candidate's first launch. */
enum { LONGEST_CANDIDATE_BUILD = 2000 };

struct candidate {
    struct tuning tuning;
    struct build *build; /* NULL while it is being built */
    double time;         /* the least seen, for one work-item */
    int64_t launch_time; /* likewise, for a whole launch */
    int timings;
    bool is_probed;
};

struct tuner {
    uint32_t forced;
    struct mutex mutex;

    int64_t untuned_time, misses;
    int64_t *latest, *repeats; /* each parameter's last number, and for how many launches */
    uint32_t rounds;

    struct subject subject; /* a build in progress reads it, and no round starts meanwhile */
    int64_t subject_time;   /* that its launches have taken */
    enum { LONG_SHOTS_NONE, LONG_SHOTS_PUT_OFF, LONG_SHOTS_DUE } long_shots;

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
    tuner->subject.variants = variants;
    tuner->forced = forced;
    tuner->step = STEP_END;
    tuner->latest = (int64_t *)(tuner + 1);
    tuner->repeats = tuner->latest + count;
    tuner->subject.values = tuner->repeats + count;
    tuner->subject.fixed = (bool *)(tuner->subject.values + count);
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

/* ---- A round ---- */

static struct build *keep(struct tuner *tuner, struct build *build)
{
    if (build) {
        build->number = MOST_BUILDS + tuner->build_count;
        tuner->builds[tuner->build_count++] = build;
    }
    return build;
}

static void build_challenger(void *context)
{
    struct tuner *tuner = context;
    struct build *build =
        candidates_build(&tuner->subject, tuner->challenger.tuning, LONGEST_CANDIDATE_BUILD);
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

/* Returns whether the current step has a candidate to try now. */
static bool propose(struct tuner *tuner, struct tuning *tuning)
{
    bool is_long_shot = candidates_is_long_shot(&tuner->subject, tuner->step);
    bool are_due = tuner->long_shots == LONG_SHOTS_DUE;
    if (tuner->is_remembered || (are_due && !is_long_shot) ||
        !candidates_propose(&tuner->subject, tuner->step, tuner->best.build, tuning)) {
        return false;
    }
    tuner->is_remembered = tuner->step == STEP_REMEMBERED;
    if (is_long_shot && !are_due) {
        tuner->long_shots = LONG_SHOTS_PUT_OFF;
        return false;
    }
    return true;
}

static void next_step(struct tuner *tuner)
{
    while (++tuner->step < STEP_END) {
        struct tuning tuning = tuner->best.tuning;
        if (propose(tuner, &tuning) && challenge(tuner, tuning)) {
            return;
        }
    }
    if (!tuner->is_remembered && tuner->long_shots != LONG_SHOTS_PUT_OFF) {
        subject_store_tuning(&tuner->subject, tuner->best.tuning);
    }
}

static void start_long_shots_if_due(struct tuner *tuner)
{
    if (tuner->step == STEP_END && tuner->long_shots == LONG_SHOTS_PUT_OFF &&
        tuner->subject_time / BUILD_TIMES_BEFORE_LONG_SHOTS >=
            tuner->subject.base->variant->build_time * MILLISECOND) {
        tuner->long_shots = LONG_SHOTS_DUE;
        tuner->step = STEP_UNTUNED;
        next_step(tuner);
    }
}

static void force(struct tuner *tuner)
{
    struct tuning tuning = {.has_constants = 1, .merge = (uint8_t)((tuner->forced - 1) % MERGES)};
    if (!candidates_can_merge(&tuner->subject, &tuning_merges[tuning.merge])) {
        tuning.merge = 0;
    }
    struct build *build = keep(tuner, candidates_build(&tuner->subject, tuning, UINT32_MAX));
    if (build) {
        tuner->best = (struct candidate){.tuning = tuning, .build = build};
    }
}

static void start_round(struct tuner *tuner, const struct tuner_launch *launch)
{
    for (uint32_t i = 0; i < tuner->subject.variants->translation->parameter_count; i++) {
        tuner->subject.fixed[i] = tuner->forced || (tuner->repeats[i] >= tuner->misses / 2 &&
                                                    tuner->rounds + 1 < MOST_ROUNDS);
    }
    subject_take(&tuner->subject, launch);
    tuner->long_shots = LONG_SHOTS_NONE;
    tuner->rounds++;
    tuner->untuned_time = tuner->misses = tuner->subject_time = 0;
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
    const int64_t *size = tuner->subject.size;
    double items = (double)size[0] * (double)size[1] * (double)size[2];
    return !challenger->is_probed && tuner->step != STEP_REMEMBERED &&
           challenger->tuning.lanes != tuner->best.tuning.lanes &&
           tuner->best.time * items >= SHORTEST_PROBED_KERNEL;
}

struct advice tuner_advise(struct tuner *tuner, const struct tuner_launch *launch)
{
    mutex_lock(&tuner->mutex);
    for (uint32_t i = 0; i < tuner->subject.variants->translation->parameter_count; i++) {
        tuner->repeats[i] = launch->numbers[i] == tuner->latest[i] ? tuner->repeats[i] + 1 : 0;
        tuner->latest[i] = launch->numbers[i];
    }
    bool is_miss = !subject_covers(&tuner->subject, launch);
    if (is_miss && is_time_for_a_round(tuner)) {
        start_round(tuner, launch);
        is_miss = false;
    }
    start_long_shots_if_due(tuner);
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
        bool is_control = tries && subject_has_lanes(&tuner->subject) &&
                          tuner->step != STEP_UNTUNED && tuner->trial_launches++ % 2 == 0;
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
    if (challenger->timings == 0 || timing->time < challenger->launch_time) {
        challenger->launch_time = timing->time;
    }
    if (challenger->timings++ == 0 || time < challenger->time) {
        challenger->time = time;
    }
    bool first = tuner->step == STEP_UNTUNED;
    bool hopeless = !first && challenger->time > HOPELESS_SLOWNESS * tuner->best.time;
    if (challenger->timings < TIMINGS_IN_A_TRIAL && !hopeless) {
        return;
    }
    /* A CPU's times are noisy. Elsewhere constants are kept even if they measure slightly slower,
     * since merges gain from them. */
    double margin = subject_has_lanes(&tuner->subject) ? 0.85
                    : tuner->step == STEP_CONSTANTS    ? 1.01
                                                       : 0.985;
    if (first || challenger->time < margin * tuner->best.time) {
        tuner->best = *challenger;
    }
    double all_passes = timing->kernel_time * (double)timing->passes;
    if (first && (timing->kernel_time < SHORTEST_KERNEL ||
                  all_passes < LEAST_KERNEL_SHARE * (double)challenger->launch_time)) {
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
    tuner->subject_time += advice->is_miss ? 0 : timing->time;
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
