/* Adds up the instructions that a work-item runs, once as scalars and once as its share of a
 * vector.
 *
 * A block's weight is how often it runs. A loop multiplies that by a guess at its trips. Scalar
 * code takes one arm of a branch, and lanes that disagree take both; lanes that leave a loop at
 * different times all wait for the last. Costs are in simple scalar instructions, of which a core
 * runs about four in a cycle. */
#include "codegen/lanes/costs.h"

#include "codegen/ir/flow.h"
#include "codegen/ir/trips.h"
#include "codegen/lanes/maths.h"
#include "codegen/lanes/patterns.h"
#include "codegen/lanes/trips.h"

enum { USUAL_TRIPS = 32, UNEVEN_LOOP_FACTOR = 2, MISPREDICTION = 12, DRIVER_GAIN = 4 };
/* Each trip of a loop waits so long for a real number from the one before. */
enum { RECURRENCE = 8 };
/* For all the lanes together. */
enum { VECTOR_OPERATION = 3, MASK_TEST = 6, MASKED_ACCESS = 8 };
/* For each lane. */
enum { SCATTERED_LANE = 16, MASKED_SCATTERED_LANE = 32, LONE_LANE = 6, TURNED_LANE = 6 };

struct weights {
    double scalar, vector;
};

static double scalar_cost(const struct ir_value *value)
{
    enum { DIVISION = 8, FUNCTION = 4, ROUTINE = 60 };
    if (value->op == IR_BUILTIN && (ir_routine_of(value) || maths_is_inexact(value)))
        return ROUTINE;
    if (value->op == IR_BUILTIN)
        return ir_calls_builtin(value, BUILTIN_SIMPLE) ? 1 : FUNCTION;
    if (value->op == IR_DIV || value->op == IR_REM)
        return DIVISION;
    if (value->op == IR_PHI && value->block->loop == value->block &&
        (value->type == IR_FLOAT || value->type == IR_DOUBLE))
        return RECURRENCE;
    return value->op != IR_PHI && value->op != IR_LANE && !ir_has_trait(value, IR_ENDS);
}

/* Scalar code calls the driver's functions on whole vectors too. What is regular from lane to lane
 * is mostly arithmetic on indices, much of which a compiler takes out of loops. */
static double scalar_factor(const struct patterns *patterns, const struct ir_value *value)
{
    return maths_is_inexact(value)               ? VECTOR_OPERATION
           : patterns->strides[value->id].varies ? 1
                                                 : 0.5;
}

/* For all the lanes. */
static double vector_cost(const struct patterns *patterns, const struct ir_value *value,
                          uint32_t lanes)
{
    double own = scalar_cost(value);
    if (!patterns->strides[value->id].varies)
        return own;
    if (value->op == IR_LOAD || value->op == IR_STORE) {
        const struct ir_value *index = ir_operand(value, 0);
        struct stride stride = patterns->strides[index->id];
        bool has_all_lanes = turns_has_all_lanes(&patterns->turns, value->block);
        if (value->op == IR_LOAD && has_all_lanes && stride_is_short(stride))
            return 2 * stride.step * VECTOR_OPERATION; /* a load and a shuffle for each vector */
        if (patterns->of[index->id] == PATTERN_SCATTERED)
            return lanes * (has_all_lanes ? SCATTERED_LANE : MASKED_SCATTERED_LANE);
        return stride.varies ? MASKED_ACCESS : VECTOR_OPERATION;
    }
    if (value->op == IR_ATOMIC || (own > 1 && value->type == IR_LONG && value->op != IR_BUILTIN &&
                                   ir_operand(value, 1)->op != IR_CONSTANT))
        return lanes * (own + LONE_LANE);
    if (value->op == IR_READ_ROWS || value->op == IR_WRITE_ROWS)
        return lanes * TURNED_LANE;
    return ir_has_trait(value, IR_ENDS) ? MASK_TEST : own * VECTOR_OPERATION;
}

static bool is_disputed(const struct patterns *patterns, const struct ir_block *block)
{
    return patterns->of[block->last->id] == PATTERN_SCATTERED &&
           turns_splits(&patterns->turns, block);
}

static bool stays_in(const struct ir_block *block, const struct ir_block *successor)
{
    return !block->loop || ir_in_loop(successor, block->loop);
}

/* A loop that is neither counted nor uneven is most often one that corrects a value. */
static void weigh_loop(const struct ir_function *function, const struct patterns *patterns,
                       const struct ir_block *header, struct weights *weights)
{
    bool is_uneven = false;
    VEC_EACH (block, function->blocks) {
        VEC_EACH (successor, block->successors)
            is_uneven |= ir_in_loop(block, header) && !ir_in_loop(successor, header) &&
                         is_disputed(patterns, block);
    }
    bool has_counter = false;
    IR_EACH_PHI (phi, header)
        has_counter |= ir_step_each_trip(phi) != 0;
    uint32_t most = has_counter || is_uneven ? ir_most_trips(header) : 1;
    double trips = most < USUAL_TRIPS ? most : USUAL_TRIPS;
    weights->scalar *= trips;
    weights->vector *= trips * (is_uneven ? UNEVEN_LOOP_FACTOR : 1);
}

/* From the block's dominator, or for the exit of a loop from what comes before the loop. */
static struct weights weights_of(const struct patterns *patterns, const struct weights *all,
                                 const struct ir_block *block)
{
    const struct ir_block *above = block->dominator;
    if (!above)
        return (struct weights){1, 1};
    if (!stays_in(above, block)) {
        while (!stays_in(above, block))
            above = above->loop->dominator;
        return all[above->id];
    }
    uint32_t arms = 0;
    VEC_EACH (successor, above->successors)
        arms += stays_in(above, successor) && !patterns->turns.of[successor->id].is_doomed;
    struct weights weights = all[above->id];
    if (arms > 1 && block->predecessors.count == 1) {
        weights.scalar /= arms;
        weights.vector /= is_disputed(patterns, above) ? 1 : arms;
    }
    return weights;
}

/* ---- Loops that the driver vectorises ---- */

/* A counter, or a total of integers, which a driver may work out in any order. */
static bool can_be_reordered(const struct ir_value *phi)
{
    bool is_total = false;
    VEC_EACH (next, phi->operands) {
        is_total |= (next->op == IR_SUB || ir_has_trait(next, IR_COMMUTES)) &&
                    (ir_operand(next, 0) == phi || ir_operand(next, 1) == phi);
    }
    return is_total && ir_is_integer(phi->type);
}

/* Whether the loop uses what the store writes at another index too. */
static bool has_other_index(const struct ir_function *function, const struct ir_value *store)
{
    IR_EACH_IN_FUNCTION (value, function) {
        if (value->block->loop == store->block->loop && ir_uses_memory(value) &&
            value->memory == store->memory && ir_operand(value, 0) != ir_operand(store, 0))
            return true;
    }
    return false;
}

static bool suits_vectors(const struct ir_function *function, const struct trip_step *steps,
                          const struct ir_value *value)
{
    if (value->op == IR_PHI)
        return can_be_reordered(value);
    if (value->op != IR_LOAD && value->op != IR_STORE)
        return trip_step_is(steps[value->id], 0) || ir_has_trait(value, IR_ENDS) ||
               (ir_has_trait(value, IR_PURE) &&
                (scalar_cost(value) <= 1 || (value->op == IR_DIV && !ir_is_integer(value->type))));
    struct trip_step step = steps[ir_operand(value, 0)->id];
    return value->op == IR_LOAD ? trip_step_is(step, 0) || trip_step_is(step, 1)
                                : trip_step_is(step, 1) && !has_other_index(function, value);
}

/* In scalar code, a driver puts its own vectors along a long loop of straight code whose trips are
 * independent, and use consecutive elements. */
static bool driver_vectorises(const struct ir_function *function, struct ir_block *header)
{
    if (ir_most_trips(header) < USUAL_TRIPS)
        return false;
    const struct trip_step *steps = trips_find_steps(function, header);
    bool runs_along = false;
    IR_EACH_IN_FUNCTION (value, function) {
        if (!ir_in_loop(value->block, header))
            continue;
        if ((value->block != header && value->block->successors.count != 1) ||
            !suits_vectors(function, steps, value))
            return false;
        runs_along |= ir_uses_memory(value) && trip_step_is(steps[ir_operand(value, 0)->id], 1);
    }
    return runs_along;
}

/* ---- The sums ---- */

static struct weights *weigh_blocks(const struct ir_function *function,
                                    const struct patterns *patterns)
{
    struct weights *all = ARENA_ARRAY(function->arena, struct weights, function->blocks.count);
    VEC_EACH (block, function->blocks) {
        if (patterns->turns.of[block->id].is_doomed)
            continue;
        all[block->id] = weights_of(patterns, all, block);
        if (block->loop == block)
            weigh_loop(function, patterns, block, &all[block->id]);
    }
    return all;
}

double costs_in_scalars(struct ir_function *function)
{
    const struct patterns patterns = find_patterns(function);
    const struct weights *weights = weigh_blocks(function, &patterns);
    bool *has_vectors = ARENA_ARRAY(function->arena, bool, function->blocks.count);
    double total = 1;
    VEC_EACH (block, function->blocks) {
        has_vectors[block->id] = block->loop == block ? driver_vectorises(function, block)
                                                      : block->loop && has_vectors[block->loop->id];
        bool is_choice = is_disputed(&patterns, block) &&
                         stays_in(block, block->successors.items[0]) &&
                         stays_in(block, block->successors.items[1]);
        double cost = is_choice ? MISPREDICTION : 0;
        IR_EACH (value, block)
            cost += scalar_cost(value) * scalar_factor(&patterns, value);
        total += weights[block->id].scalar * cost / (has_vectors[block->id] ? DRIVER_GAIN : 1);
    }
    return total;
}

double costs_in_lanes(struct ir_function *function, uint32_t lanes)
{
    const struct patterns patterns = find_patterns(function);
    const struct weights *weights = weigh_blocks(function, &patterns);
    double total = 1;
    IR_EACH_IN_FUNCTION (value, function)
        total += weights[value->block->id].vector * vector_cost(&patterns, value, lanes);
    return total / lanes;
}
