/* An explanation has lines for the range, the variant, each array, side exits, queueing and the
 * checks, and then hints. */
#include "runtime/launch/explain.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_CHECKS_LISTED = 12, MOST_SMALL_ARRAYS_LISTED = 8, MOST_EXITS_LISTED = 3 };

struct explanation {
    const struct explained_launch *launch;
    struct text text;
    double bus_time; /* in nanoseconds, of the arrays that move with every call */
};

uint64_t explain_signature(const struct explained_launch *launch)
{
    enum { PRIME = 1000003 };
    const struct plan *plan = launch->plan;
    uint64_t signature = plan->variant.number * GROUP_SHAPES + plan->variant.tuning.group_shape;
    signature = signature << 4 | (uint64_t)launch->is_part << 3 |
                (uint64_t)plan->is_zero_copy << 2 |
                (uint64_t)(launch->measured->direct_pins != DIRECT_NEVER) << 1 |
                (plan->schedule == SCHEDULE_TIMED_SLICES);
    signature = signature * PRIME + plan->exit_policy;
    signature = signature * PRIME + plan->is_queueable;
    signature = signature * PRIME + plan->probe.number;
    for (uint32_t i = 0; i < plan->translation->parameter_count; i++) {
        signature = signature * PRIME + plan->arrays[i].route;
    }
    return signature;
}

static void add_sizes(struct text *text, const int64_t *sizes, uint32_t dimensions)
{
    for (uint32_t i = 0; i < dimensions; i++) {
        text_printf(text, "%s%" PRId64, i > 0 ? " x " : "", sizes[i]);
    }
}

static void explain_range(struct text *text, const struct explained_launch *launch)
{
    const struct plan *plan = launch->plan;
    const struct grid *grid = &plan->grid;
    text_append(text, "  Range: ");
    add_sizes(text, grid->size, grid->dimensions);
    text_append(text, grid->row_width > 0 ? ", by the rows and columns of the id" : "");
    if (plan_has_lanes(plan)) {
        text_append(text, ", in boxes of ");
        add_sizes(text, grid->merged, grid->dimensions);
    } else {
        text_append(text, ", in groups of ");
        add_sizes(text, grid->local, grid->dimensions);
        text_append(text, plan->translation->uses_group ? " as given"
                          : grid->team > 1              ? " teams"
                                                        : " threads");
    }
    text_printf(text, "%s.\n",
                plan->schedule == SCHEDULE_TIMED_SLICES ? ", in slices to keep pins short" : "");
    if (launch->is_part) {
        text_printf(text, "  Part: ids %" PRId64 " to %" PRId64 "; the rest runs elsewhere.\n",
                    grid->part.begin, grid->part.end - 1);
    }
}

/* For a CPU. NULL if the variant is not scalar. */
static const char *reason_for_scalar_code(const struct explained_launch *launch)
{
    const struct plan *plan = launch->plan;
    if (variant_lanes(plan->variant.code, plan->variant.relies_on) > 1) {
        return NULL;
    }
    if (plan->skips_items) {
        return "it skips the work-items that have exited";
    }
    if (!plan_has_lanes(plan)) {
        const char *obstacle = plan->translation->lanes.obstacle;
        if (obstacle) {
            return obstacle;
        }
        return launch->allows_lanes ? "its groups need too much memory, or keep changing in size"
                                    : "the device has no vectors that suit";
    }
    if (plan->variant.tuning.lanes == 1) {
        return "that measured faster";
    }
    switch (plan->variant.code->lane_form.declined) {
    case LANES_WOULD_BE_SLOWER:
        return "its lanes would mostly gather, scatter or wait for each other";
    case LANES_WOULD_BUILD_LONG: return "vector code would take seconds to build";
    default: return "the range is small or narrow, and vectors have not measured faster";
    }
}

static void explain_lane_form(struct text *text, const struct lane_form *form)
{
    if (form->rows_in_step > 0) {
        text_printf(text, ", %" PRIu32 " rows in step that share their loads", form->rows_in_step);
    } else if (form->runs_columns) {
        text_append(text, ", running down columns");
    }
    if (form->tiles_rows) {
        text_append(text, ", each lane's row moved through tiles");
    }
    if (form->selects) {
        text_append(text, ", small branches as selects");
    }
}

static void explain_tile(struct text *text, const struct tile *tile)
{
    if (tile->form == TILE_TEAMS && tile->team == 1) {
        text_printf(text, ", teams of %" PRIu32 " work-items lay their loops end to end",
                    tile->local[0]);
        return;
    }
    if (tile->form == TILE_TEAMS) {
        text_printf(text, ", %steams of %" PRIu32 " threads share each work-item's loops",
                    tile->interleaves ? "interleaved " : "", tile->team);
        return;
    }
    text_printf(text, ", %s tiles of %" PRIu32 " x %" PRIu32 " work-items",
                tile->form == TILE_PRODUCT ? "a product in" : "accesses turned in",
                tile_side(tile, 0), tile_side(tile, 1));
}

static void explain_variant(struct text *text, const struct explained_launch *launch)
{
    const struct plan *plan = launch->plan;
    struct tuning tuning = plan->variant.tuning;
    uint32_t lanes = variant_lanes(plan->variant.code, plan->variant.relies_on);
    text_printf(text, "  Variant: %s",
                tuning.has_constants ? "constants for the scalars that stay the same" : "general");
    if (lanes > 1) {
        text_printf(text, ", %" PRIu32 " work-items in the lanes of vectors", lanes);
        explain_lane_form(text, &plan->variant.code->lane_form);
    } else if (plan->variant.code->tile) {
        explain_tile(text, plan->variant.code->tile);
    } else if (lanes == 0 && grid_merged(&plan->grid) > 1) {
        text_append(text, ", ");
        add_sizes(text, plan->grid.merged, plan->grid.dimensions);
        text_append(text, " work-items to a thread");
    }
    if (tuning_merges[tuning.merge].accumulates) {
        text_printf(text, ", atomics gathered in each %s first", lanes > 0 ? "box" : "group");
    }
    if (plan->variant.relies_on->spills_local_memory) {
        text_append(text, ", local arrays in global memory, as they leave no room to spare");
    }
    text_append(text, ".\n");
    if (launch->device->type == BC2CL_DEVICE_CPU && reason_for_scalar_code(launch)) {
        text_printf(text, "  It stays scalar, because %s.\n", reason_for_scalar_code(launch));
    }
    const char *obstacle = plan->variant.code->tile_obstacle;
    if (!obstacle && launch->device->type != BC2CL_DEVICE_CPU) {
        obstacle = conditions_sharing(plan->variant.relies_on, plan->translation)->tiles.obstacle;
    }
    if (obstacle) {
        text_printf(text, "  A loop that would gain by tiles has none, because %s.\n", obstacle);
    }
    if (plan->probe.code) {
        text_printf(text,
                    "  Trial: with %" PRIu32 " to a vector, a slice took %.1f times as long.\n",
                    plan->probe.relies_on->lanes, launch->measured->probe_slowness);
    }
    text_printf(text, "  Kernel: %.3f ms a pass.\n",
                event_log_pass_time(launch->events) / MILLISECOND);
}

static void explain_transfer(struct explanation *explanation, uint32_t index,
                             enum launch_command direction, struct span bytes)
{
    const struct explained_launch *launch = explanation->launch;
    double time = event_log_transfer_time(launch->events, direction, index);
    if (time > 0) {
        double size = (double)span_length(bytes);
        text_printf(&explanation->text, "; %.2f MB %s at %.1f GB/s", size / 1e6,
                    direction == LAUNCH_UPLOAD ? "up" : "down", size / time);
        explanation->bus_time += launch->plan->arrays[index].route == ROUTE_STAGED ? time : 0;
    }
}

/* NULL if there is none. */
static const char *cost_of_undoing(const struct plan *plan, const struct array_plan *array,
                                   const struct array_report *report)
{
    if (!plan_is_undoable(plan) || span_is_empty(array->written) || array->route == ROUTE_PACKED) {
        return NULL;
    }
    if (array->route == ROUTE_RESIDENT || (array->has_backup && report->has_streamed)) {
        return "its old values are copied on the device";
    }
    if (plan->shares_memory) {
        return plan->exit_policy == EXITS_UNDO ? "it is never used in place" : NULL;
    }
    return plan->schedule != SCHEDULE_WHOLE && plan->schedule != SCHEDULE_TIMED_SLICES &&
                   !report->has_streamed
               ? "its download does not overlap with the kernel"
               : NULL;
}

static void explain_array(struct explanation *explanation, uint32_t index)
{
    struct text *text = &explanation->text;
    const struct plan *plan = explanation->launch->plan;
    const struct array_plan *array = &plan->arrays[index];
    const struct array_report report = runner_array_report(explanation->launch->runner, index);
    text_printf(text, "  %s: ", plan->translation->parameters[index].name);
    if (array->route == ROUTE_PACKED) {
        text_printf(text, "%" PRId64 " bytes, packed with other small arrays, %s",
                    span_length(array->touched),
                    plan->is_zero_copy              ? "left in the host's memory"
                    : span_is_empty(array->written) ? "up"
                                                    : "up and down");
    } else if (array->route == ROUTE_IN_PLACE) {
        text_append(text, "used in place");
    } else if (array->route == ROUTE_WINDOWED) {
        text_printf(text, "too large, so it passes through windows of %.2f MB",
                    (double)array->capacity / 1e6);
    } else if (array->route == ROUTE_RESIDENT) {
        text_append(text, "stays on the device");
        explain_transfer(explanation, index, LAUNCH_UPLOAD, (struct span){0, array->size});
    } else if (array->is_mapped) {
        text_append(text, "copied");
    } else {
        text_append(text, report.is_page_locked ? "moved straight from the heap" : "copied");
        explain_transfer(explanation, index, LAUNCH_UPLOAD, report.uploaded);
        explain_transfer(explanation, index, LAUNCH_DOWNLOAD, array->written);
    }
    if (array->write_back == WRITE_BACK_MARKED) {
        text_append(text, "; the kernel marks what it stores");
    }
    const char *cost = cost_of_undoing(plan, array, &report);
    if (cost) {
        text_printf(text, "; so that the launch can be undone, %s", cost);
    }
    text_append(text, ".\n");
}

static void explain_arrays(struct explanation *explanation)
{
    int small_count = 0;
    ARRAY_EACH (array, i, explanation->launch->plan, ROUTES_ALL) {
        if (array->route != ROUTE_PACKED || ++small_count <= MOST_SMALL_ARRAYS_LISTED) {
            explain_array(explanation, i);
        }
    }
    if (small_count > MOST_SMALL_ARRAYS_LISTED) {
        text_printf(&explanation->text, "  Small arrays packed with those: %d more.\n",
                    small_count - MOST_SMALL_ARRAYS_LISTED);
    }
}

static void explain_exits(struct text *text, const struct plan *plan)
{
    static const char *const consequences[] = {
        [EXITS_IMPOSSIBLE] = "no work-item of this launch can reach one",
        [EXITS_KEEP] = "the JVM runs a work-item that takes one, and the others' results stand",
        [EXITS_UNDO] = "one may follow an effect or leave a group, so the launch can be undone",
        [EXITS_RETRY] = "none has been taken lately, so one would make the launch start again"};
    const struct side_exits *exits = &plan->translation->exits;
    if (exits->count > 0) {
        text_printf(text, "  Side exits: %s.\n", consequences[plan->exit_policy]);
    }
    uint32_t possible = plan->exit_policy == EXITS_IMPOSSIBLE ? 0 : exits->count;
    for (uint32_t i = 0; i < possible && i < MOST_EXITS_LISTED; i++) {
        const char *report = exits->items[i].report;
        text_printf(text, "  Possible exit: %.*s.\n", (int)strcspn(report, "\n"), report);
    }
    if (possible > MOST_EXITS_LISTED) {
        text_printf(text, "  Possible exits: %" PRIu32 " more.\n", possible - MOST_EXITS_LISTED);
    }
}

static void explain_queueing(struct text *text, const struct plan *plan)
{
    if (plan->is_queueable) {
        text_append(text, "  A call like this is queued, unless it is being timed.\n");
    } else if (plan->reason_to_wait) {
        text_printf(text, "  The call waits for the device, because %s.\n", plan->reason_to_wait);
    }
}

static void explain_checks(struct text *text, const struct variant *variant)
{
#define AS_EXCEPTION(id, exception) exception,
    static const char *const exceptions[] = {FAULT_KINDS(AS_EXCEPTION)};
    if (variant->check_count == 0) {
        text_append(text, "  No run-time check is left.\n");
    }
    for (uint32_t i = 0; i < variant->check_count && i < MOST_CHECKS_LISTED; i++) {
        const struct source_position *at = &variant->checks[i].position;
        const char *exception = exceptions[variant->checks[i].kind];
        text_printf(text, "  Still checked: %s at %s:%" PRIu32 ".\n",
                    exception ? strrchr(exception, '/') + 1 : "a throw",
                    at->file ? at->file : at->class_name, at->line);
    }
    if (variant->check_count > MOST_CHECKS_LISTED) {
        text_printf(text, "  Still checked: %" PRIu32 " more.\n",
                    variant->check_count - MOST_CHECKS_LISTED);
    }
}

static void advise(struct explanation *explanation)
{
    enum { WARP = 32 };
    const struct explained_launch *launch = explanation->launch;
    const struct plan *plan = launch->plan;
    struct text *text = &explanation->text;
    double kernel_time = event_log_pass_time(launch->events) * (double)launch->measured->passes;
    if (explanation->bus_time > kernel_time && !plan->shares_memory) {
        text_append(text,
                    "  Hint: the data moves for longer than the kernel runs. In a Scope, or with "
                    "setExplicit(true), it stays on the device between calls.\n");
    }
    if (plan->variant.code->check_count > 0) {
        text_append(text, "  Hint: an index check goes away if the index follows from ids, loop "
                          "counters, scalar fields, masks, min and max.\n");
    }
    if (plan->translation->uses_group && grid_group_size(&plan->grid) % WARP != 0 &&
        launch->device->type == BC2CL_DEVICE_GPU) {
        text_append(text, "  Hint: a GPU runs best in groups of a multiple of 32 work-items.\n");
    }
}

static void compose(void *context)
{
    struct explanation *explanation = context;
    const struct explained_launch *launch = explanation->launch;
    const struct plan *plan = launch->plan;
    text_printf(&explanation->text, "%s on %s\n", plan->translation->name, launch->device->name);
    explain_range(&explanation->text, launch);
    explain_variant(&explanation->text, launch);
    explain_arrays(explanation);
    explain_exits(&explanation->text, plan);
    explain_queueing(&explanation->text, plan);
    explain_checks(&explanation->text, plan->variant.code);
    advise(explanation);
}

char *explain_launch(const struct explained_launch *launch)
{
    struct arena arena = {0};
    struct explanation explanation = {.launch = launch, .text.arena = &arena};
    char *text =
        arena_run(&arena, compose, &explanation) ? strdup(text_string(&explanation.text)) : NULL;
    arena_release(&arena);
    return text;
}
