/* What the tuner tries at each step of a round, given the best so far:
 *
 *     untuned -> one lane, or all -> constants -> each tile, or none -> each merge
 *             -> half the lanes -> each group shape
 */
#ifndef RUNTIME_VARIANTS_CANDIDATES_H
#define RUNTIME_VARIANTS_CANDIDATES_H

#include "runtime/variants/subject.h"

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

/* Changes the best build's tuning as the step would. Returns false if the step does not apply, or
 * is not promising. */
bool candidates_propose(const struct subject *subject, int step, const struct build *best,
                        struct tuning *tuning);

/* Whether the step seldom gains, and its build takes a core from the kernel. */
bool candidates_is_long_shot(const struct subject *subject, int step);

bool candidates_can_merge(const struct subject *subject, const struct merge *merge);

/* NULL if it does not build, or is guessed to take more milliseconds. */
struct build *candidates_build(const struct subject *subject, struct tuning tuning,
                               uint32_t longest_time);

#endif
