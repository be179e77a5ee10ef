/* Decides how a pass is cut into slices: for time, or so that transfers overlap with the kernel.
 *
 * A pin must not last long, nor must a command on a GPU with a watchdog. The history tells how long
 * a pass is likely to take, but this launch may have other data. The survey tells how long it could
 * take. Where either is too long, the pass runs a little at a time. */
#include "runtime/launch/plan/draft.h"
#include "runtime/memory/staging.h"

/* ---- How long a pass could take ---- */

/* What a launch may take if its data is at its worst. */
#define LONGEST_WORST_CASE (100.0 * MILLISECOND)

/* A step that data makes a thousand times as long as this is still bearable, and a shorter one
 * would be slowed by its overhead. A long pass has at least FEWEST_STEPS. */
#define SHORTEST_STEP (2.0 * MILLISECOND)
enum { FEWEST_STEPS = 32 };

/* In instructions a nanosecond, for one compute unit, and on the low side. */
static double unit_speed(const struct draft *draft)
{
    enum { GPU_SPEED = 32, SCALAR_SPEED = 2 };
    if (draft->device->type != BC2CL_DEVICE_CPU) {
        return GPU_SPEED;
    }
    return (double)greatest(draft->plan->variant.relies_on->lanes, SCALAR_SPEED);
}

void slices_bound_duration(struct draft *draft)
{
    struct plan *plan = draft->plan;
    double work = draft->survey->most_work + 1;
    /* None is safe if one work-item alone is too slow, at an instruction a nanosecond. */
    plan->safe_items = work > LONGEST_WORST_CASE ? 0
                                                 : LONGEST_WORST_CASE * unit_speed(draft) *
                                                       draft->device->compute_units / work;
    plan->may_overrun = plan->safe_items < grid_items(&plan->grid);
}

double slices_cautious_items(const struct plan *plan, double item_time)
{
    if (item_time == 0) {
        return plan->safe_items;
    }
    double step = item_time * grid_items(&plan->grid) / FEWEST_STEPS;
    step = step < SHORTEST_STEP ? SHORTEST_STEP : step < LONGEST_PIN ? step : LONGEST_PIN;
    return step / item_time > plan->safe_items ? step / item_time : plan->safe_items;
}

int64_t slices_fewest_layers(const struct draft *draft, double groups_per_unit)
{
    const struct grid *grid = &draft->plan->grid;
    double layer_groups = 1;
    for (uint32_t i = 0; i < grid->cut; i++) {
        layer_groups *= (double)grid->groups[i];
    }
    return 1 + (int64_t)(groups_per_unit * draft->device->compute_units / layer_groups);
}

/* ---- Timed slices, and batches of passes ---- */

/* The host looks at the cancel flag and the fault record between batches. */
#define BATCH_TIME (4 * MILLISECOND)
enum {
    MOST_PASSES_IN_A_BATCH = 512,
    MOST_GROWTH = 8,
    FIRST_SLICE_DIVISOR = 16,
    FIRST_STOPPABLE_DIVISOR = 1024
};

/* How much to do next, when `amount` took `time` and the aim is `aim`. */
static int64_t next_amount(int64_t amount, int64_t time, int64_t aim)
{
    return clamp(amount * aim / time, 1, MOST_GROWTH * amount);
}

static double layer_items(const struct plan *plan)
{
    return grid_items(&plan->grid) / (double)span_length(plan->grid.layers);
}

/* In a launch that may overrun, a slice should have no more than these items. It is never thinner
 * than the plan's thinnest, though. */
static int64_t limit_thickness(const struct plan *plan, int64_t thickness, double items)
{
    double layers = items / layer_items(plan);
    return greatest(plan->may_overrun && layers < (double)thickness ? (int64_t)layers : thickness,
                    plan->slicing.thinnest);
}

void slices_time_unless_short(struct draft *draft)
{
    struct plan *plan = draft->plan;
    double pass_time = draft_pass_time(draft);
    if (pass_time > 0 && pass_time <= LONGEST_PIN && !plan->may_overrun && !plan->probe.code) {
        return;
    }
    double layers = (double)span_length(plan->grid.layers);
    if (pass_time == 0) {
        layers /= draft->request->is_stoppable ? FIRST_STOPPABLE_DIVISOR : FIRST_SLICE_DIVISOR;
    } else if (pass_time > LONGEST_PIN) {
        layers *= LONGEST_PIN / 2.0 / pass_time;
    }
    plan->schedule = SCHEDULE_TIMED_SLICES;
    plan->slicing =
        (struct slicing){slices_fewest_layers(draft, 2), span_length(plan->grid.layers)};
    plan->first_thickness = limit_thickness(plan, (int64_t)layers, plan->safe_items);
}

int64_t plan_next_thickness(const struct plan *plan, int64_t thickness, int64_t time)
{
    double item_time = (double)time / (double)thickness / layer_items(plan);
    return limit_thickness(plan, next_amount(thickness, time, LONGEST_PIN * 3 / 4),
                           slices_cautious_items(plan, item_time));
}

int64_t plan_next_batch(const struct plan *plan, int64_t passes, int64_t time)
{
    double safe = plan->safe_items / grid_items(&plan->grid);
    int64_t most = plan->in_place == IN_PLACE_ALL && safe < MOST_PASSES_IN_A_BATCH
                       ? greatest((int64_t)safe, 1)
                       : MOST_PASSES_IN_A_BATCH;
    return least(next_amount(passes, time, BATCH_TIME), most);
}

/* ---- Probes ---- */

/* Whether it can take the variant's place in a slice, with the same boxes and the same record. */
static bool probe_fits(const struct plan *plan)
{
    const struct conditions *needs = plan->probe.relies_on;
    return plan->probe.code->can_fault == plan->variant.code->can_fault &&
           (plan->translation->uses_group || needs->padded[0] ||
            plan->grid.merged[0] % needs->lanes == 0);
}

void slices_size_probe(struct draft *draft)
{
    enum { PROBE_DIVISOR = 32, FEWEST_SLICES = 4 };
    struct plan *plan = draft->plan;
    if (!plan->probe.code) {
        return;
    }
    int64_t layers = span_length(plan->grid.layers);
    plan->probe_thickness = greatest(layers / PROBE_DIVISOR, slices_fewest_layers(draft, 2));
    if (layers < FEWEST_SLICES * plan->probe_thickness || plan_has_windows(plan) ||
        !draft->device->shares_host_memory || !probe_fits(plan)) {
        plan->probe = (struct planned_variant){0};
    }
}

/* ---- Overlapped slices ---- */

#define SMALLEST_OVERLAPPED_ARRAY (4 * MIB)
#define SMALLEST_DIRECT_PIECE (2 * MIB)
#define LARGEST_DIRECT_PIECE (32 * MIB)
enum { FULL_UNIT_ITEMS = 4096 };

static int64_t largest_staged(const struct plan *plan)
{
    int64_t largest = 0;
    ARRAY_EACH (array, i, plan, ROUTE_STAGED) {
        largest = greatest(largest, span_length(array->touched));
    }
    return largest;
}

/* Of a slice that moves this many bytes of the largest array, or more if that is too little work.
 */
static int64_t thickness_for(const struct draft *draft, int64_t piece)
{
    const struct grid *grid = &draft->plan->grid;
    int64_t group_items = grid_group_size(grid) * grid_merged(grid);
    int64_t fewest =
        slices_fewest_layers(draft, (double)greatest(FULL_UNIT_ITEMS / group_items, 2));
    return greatest(span_length(grid->layers) * piece / largest_staged(draft->plan), fewest);
}

int64_t slices_overlap_thickness(const struct draft *draft)
{
    return thickness_for(draft, staging_piece_size(largest_staged(draft->plan)));
}

/* The bus is idle one way during the first slice and the other way during the last, so those should
 * be thin. But each slice has a cost. If more moves in one direction than in the other, the other
 * catches up, and the slices in between may be thick. */
static struct slicing direct_slicing(const struct draft *draft)
{
    int64_t up = 0;
    int64_t down = 0;
    ARRAY_EACH (array, i, draft->plan, ROUTE_STAGED) {
        up += array_needs_upload(array) ? span_length(array->touched) : 0;
        down += span_length(array->written);
    }
    bool is_balanced = 3 * least(up, down) > 2 * greatest(up, down);
    int64_t piece = staging_piece_size(largest_staged(draft->plan));
    return (struct slicing){thickness_for(draft, least(piece, SMALLEST_DIRECT_PIECE)),
                            thickness_for(draft, is_balanced ? piece : LARGEST_DIRECT_PIECE)};
}

void slices_overlap_if_quicker(struct draft *draft)
{
    struct plan *plan = draft->plan;
    if (plan->schedule == SCHEDULE_WHOLE && !plan->shares_memory && plan->passes == 1 &&
        largest_staged(plan) >= SMALLEST_OVERLAPPED_ARRAY) {
        int64_t thickness = slices_overlap_thickness(draft);
        plan->schedule = SCHEDULE_OVERLAPPED;
        plan->slicing = (struct slicing){thickness, thickness};
        plan->direct_slicing = direct_slicing(draft);
    }
}
