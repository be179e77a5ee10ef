/* What earlier launches of a kernel have shown. The planner reads it, and only history_learn()
 * changes it. Times are in nanoseconds. */
#ifndef RUNTIME_LAUNCH_PLAN_HISTORY_H
#define RUNTIME_LAUNCH_PLAN_HISTORY_H

#include "runtime/launch/plan/plan.h"

/* A zeroed one is that of a kernel that has never run. */
struct launch_history {
    double item_time; /* of one work-item when last measured, or 0 */
    bool has_overrun; /* at some launch, data made a slice far too long while arrays were pinned */

    int64_t last_time;
    double last_work; /* in work-items times passes; 0 if that launch ended early */

    int64_t long_pins;        /* in a row, of launches with DIRECT_WHOLE_LAUNCH */
    int64_t launches_to_wait; /* before that may be tried again */

    int64_t copying_time;     /* of a usual short launch whose packed arrays are copied */
    int64_t zero_copy_credit; /* the time that zero copy may yet lose against that */

    int64_t launches_to_expect_exits; /* counts down from the last launch that had any */

    double instruction_time; /* in the last launch that waited only to be timed, or 0 */
    int64_t queued_time;     /* expected, of those that have been queued since */
};

/* What a run measured. The times of one that was left queued are the plan's guess. */
struct launch_measurements {
    int64_t passes;      /* that ran; 0 after an error, or if a cancel cut one short */
    int64_t passes_time; /* with the transfers that overlap them */
    int64_t longest_step_time;
    int64_t total_time, page_locking_time; /* the first includes the second */
    bool is_complete;                      /* all passes ran, with no fault, exit or error */
    bool was_beside_build;                 /* on another thread, which may have held it up */
    int64_t exited_items;
    double probe_slowness;        /* its time over the variant's; 0 if they were not both timed */
    enum direct_pins direct_pins; /* that it achieved */
};

void history_learn(struct launch_history *history, const struct plan *plan,
                   const struct launch_measurements *measured);

/* Whether the last launch suggests that one with so much work ends within the limit. */
bool history_expects_within(const struct launch_history *history, double work, int64_t limit);

/* How long a launch that could be queued is likely to take; 0 if it should wait and be timed. */
int64_t history_time_if_queued(const struct launch_history *history, double most_instructions);

/* Whether a work-item has lately exited. It is true straight after a launch in which one did. */
bool history_expects_exits(const struct launch_history *history);

/* Whether zero copy is worth its risk on a discrete GPU, where each access then crosses the bus. */
bool history_favours_zero_copy(const struct launch_history *history, double work);

#endif
