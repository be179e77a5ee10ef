/* Decides whether a launch waits: for its own commands, and for the backlog before it queues them.
 *
 * A launch may return with its kernel still queued if the host has nothing to learn from it, and
 * nothing to give back afterwards. Some of those wait all the same, so that the history knows how
 * long the others take. */
#include "runtime/launch/plan/draft.h"

/* Why the launch needs more than the main queue, or holds pins; NULL if it does not. */
static const char *reason_to_run_alone(const struct draft *draft)
{
    const struct plan *plan = draft->plan;
    ARRAY_EACH (array, i, plan, ROUTES_ALL & ~ROUTE_PACKED) {
        if (array->route != ROUTE_RESIDENT) {
            return "it uses a large array that does not stay on the device";
        }
        if (draft->request->values[i].array.needs_upload) {
            return "it sends a kept array";
        }
    }
    if (plan->passes > 1 || plan->schedule != SCHEDULE_WHOLE) {
        return "it runs in several passes or slices";
    }
    return plan->may_overrun ? "its data could make it long" : NULL;
}

static const char *reason_to_wait(const struct draft *draft)
{
    const struct plan *plan = draft->plan;
    if (plan->variant.code->can_fault || plan->exit_policy != EXITS_IMPOSSIBLE ||
        plan->skips_items) {
        return "it may throw or take a side exit";
    }
    bool borrows = plan->scratch_share > 0;
    ARRAY_EACH (array, i, plan, ROUTES_ALL) {
        if (!span_is_empty(array->written) && array->route != ROUTE_RESIDENT) {
            return "it writes data that does not stay on the device";
        }
        borrows |= !span_is_empty(array->written) && plan->variant.relies_on->marked[i] &&
                   array->write_back != WRITE_BACK_MARKED;
    }
    return borrows ? "it needs scratch memory" : NULL;
}

void queueing_choose(struct draft *draft)
{
    struct plan *plan = draft->plan;
    plan->is_timed =
        draft->request->observe || draft->inputs->options->explains || plan->variant.is_trial;
    if (!draft->request->backlog) {
        return;
    }
    const char *alone = reason_to_run_alone(draft);
    const char *waits = reason_to_wait(draft);
    plan->reason_to_wait = waits ? waits : alone;
    plan->is_queueable = !plan->reason_to_wait;
    plan->most_instructions = grid_items(&plan->grid) * (draft->survey->most_work + 1);
    if (alone || plan->is_timed || plan->is_first_of_form) {
        return;
    }
    if (waits) {
        plan->queueing = QUEUEING_BEHIND;
        return;
    }
    plan->expected_time = history_time_if_queued(draft->inputs->history, plan->most_instructions);
    plan->queueing = plan->expected_time > 0 ? QUEUEING_AND_RETURNING : QUEUEING_ALONE;
}
