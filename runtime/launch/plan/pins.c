/* Decides which large arrays avoid a copy by staying pinned, which holds up the host's collector.
 *
 * On shared memory the kernel may use an array in place. On a discrete GPU, a page-locked array may
 * move directly between the host's heap and the device. */
#include "runtime/launch/plan/draft.h"

static enum pin_outlook pin_outlook_of(const struct draft *draft, uint32_t index)
{
    const struct host_memory *host = &draft->request->host;
    return host->can_pin(host->context, draft->request->values[index].array.handle);
}

/* ---- In place ---- */

struct bc2cl_error *pins_check_in_place(struct draft *draft)
{
    bool has_staged = false;
    bool can_pin = draft->plan->shares_memory;
    ARRAY_EACH (array, i, draft->plan, ROUTE_STAGED) {
        if (!draft_needs_private_copy(draft, array)) {
            has_staged = true;
            can_pin = can_pin && pin_outlook_of(draft, i) != PIN_NEVER;
        }
    }
    const struct device_queries *queries = &draft->inputs->queries;
    return has_staged && can_pin
               ? queries->works_in_place(queries->context, &draft->can_use_in_place)
               : NULL;
}

static void use_in_place(struct draft *draft, enum in_place which)
{
    ARRAY_EACH (array, i, draft->plan, ROUTE_STAGED) {
        if (!draft_needs_private_copy(draft, array) &&
            (which == IN_PLACE_ALL || draft->request->values[i].array.is_off_heap)) {
            draft->arrays[i].route = ROUTE_IN_PLACE;
            draft->plan->in_place = which;
        }
    }
}

static bool pins_must_wait(const struct draft *draft)
{
    const struct device_queries *queries = &draft->inputs->queries;
    bool must_wait = queries->is_blocked(queries->context);
    ARRAY_EACH (array, i, draft->plan, ROUTE_STAGED) {
        must_wait |= !draft_needs_private_copy(draft, array) && pin_outlook_of(draft, i) != PIN_NOW;
    }
    return must_wait;
}

/* Whether copies of so many bytes are the better way to keep the pins of this launch short. */
static bool prefers_copies(const struct draft *draft, int64_t bytes)
{
    enum { FEWEST_SLICES = 8, KERNEL_TIMES_PER_COPY = 16 };
    const int64_t cheaper_than_slices = 2 * MIB;
    const double copy_time = 0.5 * (double)bytes;
    const struct plan *plan = draft->plan;
    const struct launch_history *history = draft->inputs->history;
    if (history->item_time == 0 || pins_must_wait(draft) ||
        (history->has_overrun && plan->may_overrun)) {
        return true;
    }
    double pass_time = draft_pass_time(draft);
    bool can_be_sliced =
        span_length(plan->grid.layers) >= FEWEST_SLICES * slices_fewest_layers(draft, 2);
    return (pass_time > LONGEST_PIN || plan->may_overrun) &&
           (!can_be_sliced || bytes <= cheaper_than_slices ||
            KERNEL_TIMES_PER_COPY * copy_time <= pass_time);
}

/* An array in the heap needs a pin for as long as the kernel uses it in place. That is best for a
 * pass that is sure to be short. Any other works on copies if they cost little, and otherwise runs
 * in timed slices. A launch in which the driver may compile, or that would have to wait for its
 * pins, also works on copies. */
void pins_choose_in_place(struct draft *draft)
{
    const int64_t most_copied_bytes = 64 * MIB;
    use_in_place(draft, IN_PLACE_OFF_HEAP);
    int64_t bytes = 0;
    int64_t room = draft->inputs->options->memory_limit;
    ARRAY_EACH (array, i, draft->plan, ROUTE_STAGED) {
        if (!draft_needs_private_copy(draft, array)) {
            bytes += span_length(array->written) +
                     (array->use == USE_OUTPUT ? 0 : span_length(array->touched));
        }
        room -= array->size;
    }
    bool can_copy = bytes <= most_copied_bytes && room >= 0;
    if (bytes == 0 || (can_copy && prefers_copies(draft, bytes))) {
        return;
    }
    slices_time_unless_short(draft);
    commands_identify_form(draft);
    if (!can_copy || !draft->plan->is_first_of_form) {
        use_in_place(draft, IN_PLACE_ALL);
    }
}

/* ---- Direct transfers ---- */

/* Staging takes about twice as long as moving directly. */
#define LONGEST_STAGED_LAUNCH (2 * LONGEST_PIN)

/* Only in a launch that is expected to be short. Its arrays stay pinned until it ends or, if its
 * data could make it long, for each transfer. */
static enum direct_pins longest_direct_pins(const struct draft *draft)
{
    const struct plan *plan = draft->plan;
    const struct launch_history *history = draft->inputs->history;
    if (!draft->inputs->options->keeps_page_locks || plan->shares_memory ||
        !history_expects_within(history, plan_work(plan), LONGEST_STAGED_LAUNCH)) {
        return DIRECT_NEVER;
    }
    return history->launches_to_wait == 0 && plan->safe_items >= plan_work(plan)
               ? DIRECT_WHOLE_LAUNCH
               : DIRECT_EACH_TRANSFER;
}

void pins_choose_direct(struct draft *draft)
{
    struct plan *plan = draft->plan;
    plan->direct_pins = longest_direct_pins(draft);
    ARRAY_EACH (array, i, plan, ROUTES_COPIED | ROUTE_RESIDENT) {
        /* The whole array is locked, so most of it should move, if only to other devices. */
        bool moves_mostly = 2 * span_length(array->touched) >= array->size ||
                            !span_is_empty(draft->request->range.part);
        bool is_worth_it = array->route == ROUTE_RESIDENT
                               ? draft->inputs->options->keeps_page_locks
                               : plan->direct_pins != DIRECT_NEVER && moves_mostly;
        draft->arrays[i].may_page_lock =
            is_worth_it && !draft->request->values[i].array.is_off_heap;
    }
}
