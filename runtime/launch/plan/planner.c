/* The order in which a plan's decisions are made. Each step may rely on those before it. */
#include "runtime/launch/plan/draft.h"

/* The packed buffer is handed over once, so the host must not need it between commands. */
static bool can_be_zero_copy(const struct plan *plan)
{
    unsigned routes = 0;
    ARRAY_EACH (array, i, plan, ROUTES_ALL & ~ROUTE_RESIDENT) {
        routes |= array->route;
    }
    return routes == ROUTE_PACKED && plan->is_record_packed && plan->passes == 1 &&
           plan->schedule != SCHEDULE_TIMED_SLICES;
}

/* On shared memory zero copy costs nothing. On a discrete GPU it is only for a launch that is known
 * to be short, and would spoil the tuner's timing. */
static bool choose_zero_copy(const struct draft *draft)
{
    const struct plan *plan = draft->plan;
    bool may_pay = draft->inputs->options->allows_zero_copy && !plan->variant.is_trial &&
                   (draft->inputs->survey->is_repeat || !plan->may_overrun) &&
                   history_favours_zero_copy(draft->inputs->history, plan_work(plan));
    return (plan->shares_memory || may_pay) && plan->queueing != QUEUEING_AND_RETURNING &&
           can_be_zero_copy(plan);
}

static struct bc2cl_error *choose_routes(struct draft *draft)
{
    routes_choose(draft);
    routes_choose_write_backs(draft);
    struct bc2cl_error *error = pins_check_in_place(draft);
    error = error ? error : windows_check_room(draft);
    exits_retry_if_quicker(draft);
    if (plan_has_windows(draft->plan) || draft->plan->exit_policy == EXITS_RETRY) {
        routes_choose_write_backs(draft);
    }
    return error;
}

static struct bc2cl_error *choose_variant_and_grid(struct draft *draft)
{
    struct bc2cl_error *error = variant_choice_make(draft);
    if (error) {
        return error;
    }
    slices_bound_duration(draft);
    slices_size_probe(draft);
    return commands_choose_size(draft);
}

static struct bc2cl_error *choose_schedule(struct draft *draft)
{
    if (plan_has_windows(draft->plan)) {
        return windows_choose(draft);
    }
    if (draft->request->is_stoppable || draft->plan->probe.code) {
        slices_time_unless_short(draft);
    }
    if (draft->can_use_in_place) {
        pins_choose_in_place(draft);
    }
    slices_overlap_if_quicker(draft);
    return NULL;
}

struct bc2cl_error *plan_create(const struct plan_inputs *inputs, struct plan_storage storage,
                                struct plan *plan)
{
    struct draft draft = {.inputs = inputs,
                          .request = inputs->survey->request,
                          .survey = inputs->survey->whole,
                          .device = &inputs->device->info,
                          .plan = plan,
                          .arrays = storage.arrays,
                          .marked = storage.marked};
    *plan = (struct plan){.translation = inputs->survey->translation,
                          .arrays = storage.arrays,
                          .first_pass = draft.request->first_pass,
                          .passes = draft.request->passes - draft.request->first_pass,
                          .shares_memory =
                              draft.request->share_memory && draft.device->shares_host_memory};

    struct bc2cl_error *error = exits_choose_policy(&draft);
    error = error ? error : choose_routes(&draft);
    error = error ? error : choose_variant_and_grid(&draft);
    error = error ? error : choose_schedule(&draft);
    if (error) {
        return error;
    }
    exits_choose_undoing(&draft);
    commands_identify_form(&draft);
    pins_choose_direct(&draft);
    queueing_choose(&draft);
    plan->is_zero_copy = choose_zero_copy(&draft);
    plan->may_block =
        plan->may_overrun ||
        (plan->is_first_of_form && device_needs(draft.device, WORKAROUND_NO_PINS_BEHIND_COMPILER));
    return NULL;
}
