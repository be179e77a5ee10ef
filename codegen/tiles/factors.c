#include "codegen/tiles/factors.h"

#include "codegen/ir/flow.h"
#include "codegen/tiles/steps.h"

/* What a value depends on. The first two bits are the dimensions. */
enum { BOTH_DIMENSIONS = 3, ITERATION = 4, MOVING_LOAD = 8, RECURRENCE = 16 };

enum { FEWEST_TRIPS = 8 };

static void find_dependence(const struct ir_function *body, struct factors *found)
{
    const struct inner_loop *loop = &found->loop;
    uint8_t *depends = found->depends = ARENA_ARRAY(body->arena, uint8_t, body->value_count);
    uint8_t conditions = 0;
    IR_EACH_IN_FUNCTION (value, body) {
        uint8_t own = value->op == IR_GLOBAL_ID ? 1U << value->index & BOTH_DIMENSIONS : 0;
        VEC_EACH (operand, value->operands)
            own |= depends[operand->id];
        if (loop_carries(loop, value))
            own |= induction_update(value) ? ITERATION | depends[induction_amount(value)->id]
                                           : RECURRENCE;
        else if (loop_has(loop, value) &&
                 (value->op == IR_PHI || !loop_always_runs(loop, value->block)))
            own |= conditions;
        if (value->op == IR_LOAD && own & ITERATION)
            own |= MOVING_LOAD;
        if (value->op == IR_BRANCH && loop_has(loop, value) && value->block != loop->header)
            conditions |= own;
        depends[value->id] = own;
    }
}

static bool can_be_factor(const struct factors *found, const struct ir_value *value)
{
    uint8_t depends = found->depends[value->id] & ~ITERATION;
    return depends == (MOVING_LOAD | 1) || depends == (MOVING_LOAD | 2);
}

/* A load in the loop that the value comes from, or else a phi that chooses among some. */
static const struct ir_value *first_load_of(const struct factors *found,
                                            const struct ir_value *value)
{
    VEC_EACH (operand, value->operands) {
        if (value->op != IR_LOAD && value->op != IR_PHI &&
            found->depends[operand->id] & MOVING_LOAD)
            return first_load_of(found, operand);
    }
    return value;
}

static void add_factor(const struct ir_function *body, struct factors *found,
                       const struct ir_value *value)
{
    VEC_EACH (known, found->all) {
        if (known.value == value)
            return;
    }
    const struct ir_value *load = first_load_of(found, value);
    const struct step *steps = steps_along_loop(body, &found->loop);
    VEC_PUSH(body->arena, found->all,
             (struct factor){value, (found->depends[value->id] & BOTH_DIMENSIONS) - 1U,
                             .lies_along_loop = load->op == IR_LOAD &&
                                                step_is_near(steps[ir_operand(load, 0)->id])});
}

/* Gives whether the instruction can run ahead of the rest of the body. */
static bool survey_instruction(const struct ir_function *body, struct factors *found,
                               const bool *is_recomputable, struct ir_value *value)
{
    if (loop_carries(&found->loop, value) && !induction_update(value))
        VEC_PUSH(body->arena, found->recurrences, value);
    VEC_EACH (operand, value->operands) {
        if (!loop_has(&found->loop, operand) && !is_recomputable[operand->id])
            return false;
        if (can_be_factor(found, operand) && !can_be_factor(found, value))
            add_factor(body, found, operand);
    }
    return value->op == IR_LOAD ? is_global_access(value) && !value->memory->written
                                : value->op == IR_PHI || ir_has_trait(value, IR_PURE | IR_ENDS);
}

/* A condition on the way that is the same for all work-items may keep a long loop from running. */
static bool survey_approach(struct factors *found)
{
    for (const struct ir_block *block = found->loop.header->dominator; block;
         block = block->dominator) {
        if (block->successors.count < 2)
            continue;
        found->is_speculative = true;
        if (!(found->depends[block->last->id] & BOTH_DIMENSIONS))
            return false;
    }
    return true;
}

/* The counter must reach its limit without wrapping, in fewer steps than an int can count. */
static bool has_common_trips(const struct factors *found)
{
    const struct ir_counted_loop *counted = &found->loop.counted;
    const struct ir_value *low = counted->step > 0 ? counted->start : counted->limit;
    return low->op == IR_CONSTANT && (int64_t)low->bits >= 0 &&
           induction_update(counted->counter)->exact &&
           (found->depends[counted->start->id] | found->depends[counted->limit->id]) == 0;
}

static bool match_loop(const struct ir_function *body, struct ir_block *header,
                       struct factors *found)
{
    *found = (struct factors){0};
    if (header->loop != header || header->outer_loop ||
        match_inner_loop(body, header, &found->loop) || found->loop.has_other_exits ||
        ir_most_trips(header) < FEWEST_TRIPS)
        return false;
    find_dependence(body, found);
    const bool *is_recomputable = find_recomputable(body, AT_THE_START);
    VEC_EACH (block, found->loop.blocks) {
        IR_EACH (value, block) {
            if (!survey_instruction(body, found, is_recomputable, value))
                return false;
        }
    }
    unsigned dimensions = 0;
    VEC_EACH (factor, found->all)
        dimensions |= 1U << factor.dimension;
    return dimensions == BOTH_DIMENSIONS && has_common_trips(found) && survey_approach(found);
}

bool find_factors(const struct ir_function *body, struct factors *found)
{
    VEC_EACH (block, body->blocks) {
        if (match_loop(body, block, found))
            return true;
    }
    return false;
}
