/* Plans for side exits, so that one that is never taken costs as little as it can.
 *
 * An item that exits leaves a gap among stores that would have been dense. Marks or old values can
 * find the gap, at a cost to every launch. Where a launch is easy to undo, it is cheaper to assume
 * that there is none, and to run again with marks if there is. */
#include <inttypes.h>

#include "runtime/launch/plan/draft.h"

#define MOST_MARK_BYTES (1024 * MIB)

struct bc2cl_error *exits_choose_policy(struct draft *draft)
{
    struct plan *plan = draft->plan;
    const struct side_exits *exits = &plan->translation->exits;
    plan->skips_items = draft->request->skipped != NULL;
    plan->record_size = sizeof(struct fault_record);
    if (exits->count > 0 && draft->survey->may_exit) {
        plan->exit_policy = exits->recovery == RECOVERY_REPLAY ? EXITS_KEEP : EXITS_UNDO;
    } else if (!plan->skips_items) {
        return NULL;
    }
    int64_t mark_bytes = exit_mark_words(&draft->request->range) * (int64_t)sizeof(uint32_t);
    if (mark_bytes > MOST_MARK_BYTES) {
        return error_create(BC2CL_ERROR_MEMORY,
                            "the range is too large for a kernel with side exits, which needs a "
                            "bit for each work-item and has room for %" PRId64 " of them",
                            8 * MOST_MARK_BYTES);
    }
    plan->record_size = exit_marks_word(exits) * (int64_t)sizeof(uint32_t) + mark_bytes;
    return NULL;
}

/* Of several passes, too much work could be lost. A resident array would need a backup, which costs
 * more than its marks do, and a large array that has marks in any case would stop streaming. */
void exits_retry_if_quicker(struct draft *draft)
{
    struct plan *plan = draft->plan;
    if (plan->exit_policy != EXITS_KEEP || plan->passes > 1 || plan_has_windows(plan) ||
        history_expects_exits(draft->inputs->history)) {
        return;
    }
    bool gains = false;
    ARRAY_EACH (array, i, plan, ROUTES_ALL) {
        bool is_dense = routes_is_dense(draft, i);
        if (!span_is_empty(array->written) &&
            (array->route == ROUTE_RESIDENT || (array->route == ROUTE_STAGED && !is_dense))) {
            return;
        }
        gains |= is_dense;
    }
    if (gains) {
        plan->exit_policy = EXITS_RETRY;
    }
}

/* With a backup, an array that is uploaded in any case can stream, as it would without exits. Its
 * stores must be dense, so that putting old values back disturbs no other thread's elements. */
static void back_up_streams(struct draft *draft)
{
    int64_t room = windows_spare_room(draft);
    ARRAY_EACH (array, i, draft->plan, ROUTE_STAGED) {
        if (array->use == USE_READ && routes_is_dense(draft, i) &&
            span_length(array->written) <= room) {
            draft->arrays[i].has_backup = true;
            room -= span_length(array->written);
        }
    }
}

void exits_choose_undoing(struct draft *draft)
{
    struct plan *plan = draft->plan;
    /* Stores in place cannot be undone, but neither can they leave anything wrong in a gap. */
    ARRAY_EACH (array, i, plan, ROUTE_IN_PLACE) {
        if (plan->exit_policy == EXITS_RETRY && !span_is_empty(array->written)) {
            plan->exit_policy = EXITS_KEEP;
            routes_choose_write_backs(draft);
        }
    }
    if (!plan_is_undoable(plan)) {
        return;
    }
    if (plan->schedule == SCHEDULE_OVERLAPPED) {
        back_up_streams(draft);
    }
    /* A CPU's buffers are ordinary memory, so staging would only double the cost of the copy. */
    ARRAY_EACH (array, i, plan, ROUTE_STAGED) {
        draft->arrays[i].is_mapped = plan->shares_memory && !plan_has_windows(plan) &&
                                     draft->device->type == BC2CL_DEVICE_CPU;
    }
}
