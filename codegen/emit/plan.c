/* The record kept for each value, and the removal of values that need none. */
#include "codegen/emit/plan.h"

struct value_plan *plan_of(struct plan *plan, const struct ir_value *value)
{
    if (value->id >= plan->values.count) {
        uint32_t count = plan->function->value_count - plan->values.count;
        struct value_plan *added = ARENA_ARRAY(plan->arena, struct value_plan, count);
        for (uint32_t i = 0; i < count; i++)
            VEC_PUSH(plan->arena, plan->values, &added[i]);
    }
    return plan->values.items[value->id];
}

enum motion plan_motion(struct plan *plan, const struct ir_value *value)
{
    const struct interface *interface = plan->interface;
    if (value->type == IR_VOID || value->op == IR_PHI || value->op == IR_RESULT)
        return MOVES_NEVER;
    switch (value->op) {
    case IR_LOAD:
    case IR_LOAD_WORD:
    case IR_ADDRESS:
    case IR_LOAD_LANES:
    case IR_LOAD_SPACED:
    case IR_GATHER:
        if (value->memory->is_volatile)
            return MOVES_UNTIL_ACCESS;
        return interface->memories[value->memory->id].written ? MOVES_UNTIL_EFFECT : MOVES_FREELY;
    case IR_CALL:
        return interface->signatures[value->callee->id].ordered ? MOVES_UNTIL_ACCESS
                                                                : MOVES_UNTIL_EFFECT;
    case IR_PENDING: return MOVES_UNTIL_EFFECT;
    case IR_SELECT: return plan_of(plan, value)->guards_reads ? MOVES_UNTIL_EFFECT : MOVES_FREELY;
    default: return ir_has_trait(value, IR_PURE) ? MOVES_FREELY : MOVES_UNTIL_ACCESS;
    }
}

void plan_count_uses(struct plan *plan)
{
    VEC_EACH (value, plan->values)
        value->uses = 0;
    IR_EACH_IN_FUNCTION (user, plan->function) {
        for (uint32_t i = 0; i < user->operands.count; i++) {
            struct value_plan *used = plan_of(plan, user->operands.items[i]);
            used->uses++;
            used->phi = user->op == IR_PHI ? user : NULL;
            used->user = used->phi ? user->block->predecessors.items[i]->last : user;
        }
    }
}

struct c_variable *plan_new_variable(struct plan *plan, enum ir_type type, const char *hint)
{
    struct c_variable *variable = ARENA_NEW(plan->arena, struct c_variable);
    variable->type = type;
    variable->hint = hint;
    return variable;
}

static bool must_run(const struct ir_value *value)
{
    return value->op == IR_CALL ? value->callee->has_effect
                                : ir_has_trait(value, IR_EFFECT | IR_ENDS);
}

void plan_prune(struct ir_function *function)
{
    ir_values work = {0};
    bool *needed = ARENA_ARRAY(function->arena, bool, function->value_count);
    IR_EACH_IN_FUNCTION (value, function) {
        struct ir_value *call = value->op == IR_RESULT ? ir_operand(value, 0) : NULL;
        if (call && call->callee->results.count == 1) {
            call->type = value->type;
            ir_replace(value, call);
        } else if (must_run(value)) {
            needed[value->id] = true;
            VEC_PUSH(function->arena, work, value);
        }
    }
    ir_resolve_operands(function);
    VEC_EACH (value, work) {
        VEC_EACH (operand, value->operands) {
            if (!needed[operand->id])
                VEC_PUSH(function->arena, work, operand);
            needed[operand->id] = true;
        }
    }
    IR_EACH_IN_FUNCTION (value, function) {
        if (!needed[value->id])
            ir_remove(value);
    }
}
