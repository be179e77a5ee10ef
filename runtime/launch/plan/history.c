/* Updates the history after each launch. */
#include "runtime/launch/plan/history.h"

/* A busy machine does not make a step this long, so its data must have. */
#define OVERRUN_TIME (500 * MILLISECOND)

/* One or two long pins may be bad luck, such as a build that held up the driver. */
enum { MOST_LONG_PINS = 3, LAUNCHES_AFTER_LONG_PINS = 32 };

#define LONGEST_ZERO_COPY_LAUNCH (100 * MICROSECOND)
#define LEAST_CREDIT (10 * MICROSECOND)
#define MOST_CREDIT (20 * MILLISECOND)
enum { ALLOWANCE_DIVISOR = 32 };

#define SHORTEST_QUEUED_LAUNCH (5 * MICROSECOND)

/* A launch that must be retried costs double, which is little if it is one in so many. */
enum { LAUNCHES_AFTER_EXITS = 32 };
/* The time of a pass still tells of other passes if no more than one in so many items exited. */
enum { ITEMS_PER_EXIT = 8 };

bool history_expects_exits(const struct launch_history *history)
{
    return history->launches_to_expect_exits > 0;
}

bool history_expects_within(const struct launch_history *history, double work, int64_t limit)
{
    return history->last_work > 0 && history->last_time <= limit &&
           (double)history->last_time * work <= (double)limit * history->last_work;
}

/* A launch is timed again whenever those since the last may have filled a backlog. So a wrong time
 * does not last, and a long launch always waits. */
int64_t history_time_if_queued(const struct launch_history *history, double most_instructions)
{
    double time = history->instruction_time * most_instructions;
    return time > 0 && time <= (double)(LONGEST_BACKLOG - history->queued_time)
               ? greatest((int64_t)time, SHORTEST_QUEUED_LAUNCH)
               : 0;
}

bool history_favours_zero_copy(const struct launch_history *history, double work)
{
    return history->zero_copy_credit >= LEAST_CREDIT &&
           history_expects_within(history, work, LONGEST_ZERO_COPY_LAUNCH);
}

/* Zero copy is credited with the time that it saves, and charged what it loses. Each launch that
 * copies adds a small allowance, so zero copy is tried again now and then, and can never cost more
 * than that allowance. */
static void update_credit(struct launch_history *history, bool was_zero_copy, int64_t time)
{
    int64_t usual = history->copying_time;
    if (was_zero_copy) {
        history->zero_copy_credit += usual - time;
    } else if (time <= LONGEST_ZERO_COPY_LAUNCH) {
        history->copying_time = usual > 0 ? least(time, usual + usual / 16) : time;
        history->zero_copy_credit += history->copying_time / ALLOWANCE_DIVISOR;
    }
    history->zero_copy_credit = least(history->zero_copy_credit, MOST_CREDIT);
}

static void count_long_pins(struct launch_history *history, enum direct_pins pins)
{
    if (pins == DIRECT_WHOLE_LAUNCH) {
        history->long_pins = history->last_time > LONGEST_PIN ? history->long_pins + 1 : 0;
        history->launches_to_wait =
            history->long_pins >= MOST_LONG_PINS ? LAUNCHES_AFTER_LONG_PINS : 0;
    } else if (history->launches_to_wait > 0) {
        history->launches_to_wait--;
    }
}

void history_learn(struct launch_history *history, const struct plan *plan,
                   const struct launch_measurements *measured)
{
    if (plan->queueing == QUEUEING_AND_RETURNING) {
        history->queued_time += plan->expected_time;
        return;
    }
    if (plan->is_queueable && measured->is_complete && !plan->is_first_of_form) {
        history->instruction_time = (double)measured->passes_time / plan->most_instructions;
        history->queued_time = 0;
    }
    /* A long time is ignored if the driver may have spent it on compiling. */
    bool may_have_compiled = plan->is_first_of_form || measured->was_beside_build;
    bool is_typical = (double)measured->exited_items * ITEMS_PER_EXIT <= grid_items(&plan->grid);
    if (measured->passes > 0 && is_typical && !plan->probe.code &&
        (!may_have_compiled || measured->passes_time / measured->passes <= LONGEST_PIN)) {
        history->item_time =
            (double)measured->passes_time / (double)measured->passes / grid_items(&plan->grid);
    }
    history->has_overrun |= plan->in_place == IN_PLACE_ALL && !may_have_compiled &&
                            measured->longest_step_time > OVERRUN_TIME;

    history->last_work = measured->is_complete ? plan_work(plan) : 0;
    /* An array is page-locked only once, so the next launch will not spend that time. */
    history->last_time = measured->total_time - measured->page_locking_time;
    count_long_pins(history, measured->direct_pins);
    history->launches_to_expect_exits = measured->exited_items > 0
                                            ? LAUNCHES_AFTER_EXITS
                                            : greatest(history->launches_to_expect_exits - 1, 0);
    if (measured->is_complete) {
        update_credit(history, plan->is_zero_copy, measured->total_time);
    }
}
