/* A plan while it is being made, and the steps that planner.c takes it through. Only the files of
 * this folder see it. */
#ifndef RUNTIME_LAUNCH_PLAN_DRAFT_H
#define RUNTIME_LAUNCH_PLAN_DRAFT_H

#include "runtime/launch/plan/planner.h"

struct draft {
    const struct plan_inputs *inputs;
    const struct launch_request *request;
    const struct survey *survey; /* of the whole range */
    const struct bc2cl_device *device;
    struct plan *plan;
    struct array_plan *arrays; /* the plan's */
    bool *marked;              /* for each parameter: whether it needs marks */
    bool can_use_in_place;     /* true of every staged array that needs no private copy */
};

/* How long a pass is likely to take, by earlier launches; 0 if none has shown that. */
static inline double draft_pass_time(const struct draft *draft)
{
    return draft->inputs->history->item_time * grid_items(&draft->plan->grid);
}

/* Whether the kernel must work on a whole copy of the staged array, which an exit discards. */
static inline bool draft_needs_private_copy(const struct draft *draft,
                                            const struct array_plan *array)
{
    return draft->plan->exit_policy == EXITS_UNDO && !span_is_empty(array->written);
}

/* ---- exits.c ---- */

/* Sets the policy, which is not yet EXITS_RETRY, and the record's size. Fails if that is too large.
 */
struct bc2cl_error *exits_choose_policy(struct draft *draft);
/* Once arrays have routes: turns EXITS_KEEP into EXITS_RETRY, if that is quicker. */
void exits_retry_if_quicker(struct draft *draft);
/* Once routes and the schedule are final: settles the policy, and how arrays can be undone. */
void exits_choose_undoing(struct draft *draft);

/* ---- routes.c ---- */

/* Gives each array its spans, and makes it packed, staged or resident. Places the record too. */
void routes_choose(struct draft *draft);
/* Whether the kernel stores all of the array's written span, unless it faults or exits. */
bool routes_is_dense(const struct draft *draft, uint32_t index);
/* Also sets each array's use. Again whenever the exit policy changes, or windows are needed. */
void routes_choose_write_backs(struct draft *draft);

/* ---- windows.c ---- */

/* Sets SCHEDULE_WINDOWS if the staged arrays should not be on the device whole. Fails if the
 * resident ones do not fit. */
struct bc2cl_error *windows_check_room(struct draft *draft);
/* The bytes that the device has to spare if no array is windowed. May be negative. */
int64_t windows_spare_room(const struct draft *draft);
/* Decides the slices, which arrays are windowed and their buffers; or tells why there are none. */
struct bc2cl_error *windows_choose(struct draft *draft);

/* ---- variant_choice.c ---- */

/* Decides the variant, and a grid that suits it. */
struct bc2cl_error *variant_choice_make(struct draft *draft);
/* Adds to the other conditions whether the launch can have a tile, and which it should. */
void tile_choice_make(const struct draft *draft, struct conditions *conditions);

/* ---- commands.c ---- */

/* Decides the most groups in a command. Scratch memory may need smaller groups for that, after
 * which the grid is final. */
struct bc2cl_error *commands_choose_size(struct draft *draft);
/* Sets `form` and `is_first_of_form` for the plan's grid and schedule. */
void commands_identify_form(struct draft *draft);

/* ---- slices.c ---- */

/* Sets `safe_items` and `may_overrun`. */
void slices_bound_duration(struct draft *draft);
/* Drops a probe for which the launch has no slices. */
void slices_size_probe(struct draft *draft);
/* The most work-items that should run at once in a launch that may overrun, if each takes this
 * long. */
double slices_cautious_items(const struct plan *plan, double item_time);
/* A thinner slice than this would leave compute units with fewer groups than that. */
int64_t slices_fewest_layers(const struct draft *draft, double groups_per_unit);
/* The layers in a slice that keeps both the bus and the device busy. */
int64_t slices_overlap_thickness(const struct draft *draft);
/* Sets SCHEDULE_TIMED_SLICES, unless a pass is sure to be short enough for a pin. */
void slices_time_unless_short(struct draft *draft);
/* Sets SCHEDULE_OVERLAPPED if that would be quicker than whole passes. */
void slices_overlap_if_quicker(struct draft *draft);

/* ---- queueing.c ---- */

/* Once the schedule and the form are final: sets `is_timed`, `queueing` and what goes with it. */
void queueing_choose(struct draft *draft);

/* ---- pins.c ---- */

/* Sets `can_use_in_place`. */
struct bc2cl_error *pins_check_in_place(struct draft *draft);
/* Decides which staged arrays are used in place. It may ask for timed slices. */
void pins_choose_in_place(struct draft *draft);
/* Decides which arrays may be page-locked, and for how long they may be pinned. */
void pins_choose_direct(struct draft *draft);

#endif
