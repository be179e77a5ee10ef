#include "codegen/tiles/steps.h"

#include "codegen/ir/flow.h"

static const struct step unknown = {.kind = STEP_UNKNOWN};

static struct step with_amount(enum step_kind kind, int64_t amount)
{
    bool is_small = amount > INT16_MIN && amount < INT16_MAX;
    return (struct step){kind > STEP_ROUGH || is_small ? kind : STEP_FAR, is_small ? amount : 0};
}

static enum step_kind worst(struct step left, struct step right)
{
    return left.kind > right.kind ? left.kind : right.kind;
}

static struct step scaled(struct step step, const struct ir_value *factor)
{
    if (factor->op == IR_CONSTANT)
        return with_amount(step.kind, step.amount * (int64_t)factor->bits);
    return (struct step){.kind = step.kind == STEP_UNKNOWN ? STEP_UNKNOWN : STEP_FAR};
}

/* For a value that is one of the two. */
static struct step either(struct step left, struct step right)
{
    struct step wider = step_is_wide(left) || step_is_zero(right) ? left : right;
    return (struct step){wider.kind == STEP_EXACT ? STEP_ROUGH : wider.kind, wider.amount};
}

/* For an int with some operand that moves. */
static struct step step_of_operation(const struct step *steps, const struct ir_value *value)
{
    const struct ir_value *last = ir_operand(value, value->operands.count - 1);
    struct step left = steps[ir_operand(value, value->op == IR_SELECT)->id];
    struct step right = steps[last->id];
    switch (value->op) {
    case IR_ADD: return with_amount(worst(left, right), left.amount + right.amount);
    case IR_SUB: return with_amount(worst(left, right), left.amount - right.amount);
    case IR_NEG: return with_amount(left.kind, -left.amount);
    case IR_MUL:
        return step_is_zero(right)  ? scaled(left, last)
               : step_is_zero(left) ? scaled(right, ir_operand(value, 0))
                                    : unknown;
    case IR_SHL:
        return last->op == IR_CONSTANT
                   ? with_amount(left.kind, left.amount * ((int64_t)1 << (last->bits & 31)))
                   : unknown;
    case IR_DIV:
    case IR_REM:
    case IR_SHR:
    case IR_USHR:
    case IR_AND: return step_is_zero(right) ? either(left, right) : unknown;
    case IR_MIN:
    case IR_MAX:
    case IR_SELECT: return either(left, right);
    default: return unknown;
    }
}

static struct step step_of(const struct step *steps, const struct ir_value *value)
{
    if (value->op == IR_LOAD ? value->memory->written : !ir_has_trait(value, IR_PURE))
        return unknown;
    VEC_EACH (operand, value->operands) {
        if (!step_is_zero(steps[operand->id]))
            return value->type == IR_INT ? step_of_operation(steps, value) : unknown;
    }
    return (struct step){0};
}

const struct step *steps_along_dimension(const struct ir_function *function, uint32_t dimension)
{
    struct step *steps = ARENA_ARRAY(function->arena, struct step, function->value_count);
    IR_EACH_IN_FUNCTION (value, function) {
        if (value->op == IR_GLOBAL_ID) {
            steps[value->id].amount = value->index == dimension;
        } else if (induction_update(value) && step_is_zero(steps[induction_amount(value)->id])) {
            uint32_t entry = ir_edge_index(ir_sole_entry(value->block), value->block);
            steps[value->id] = steps[ir_operand(value, entry)->id];
        } else {
            steps[value->id] = step_of(steps, value);
        }
    }
    return steps;
}

const struct step *steps_along_loop(const struct ir_function *function,
                                    const struct inner_loop *loop)
{
    struct step *steps = ARENA_ARRAY(function->arena, struct step, function->value_count);
    VEC_EACH (block, loop->blocks) {
        IR_EACH (value, block) {
            const struct ir_value *update = induction_update(value);
            steps[value->id] = update
                                   ? scaled((struct step){.amount = update->op == IR_ADD ? 1 : -1},
                                            induction_amount(value))
                                   : step_of(steps, value);
        }
    }
    return steps;
}

static bool is_unchanged(const struct ir_function *function, const struct ir_value *load,
                         enum moment moment)
{
    if (!load->memory->written || moment == AT_ANY_TIME || load->block->loop)
        return !load->memory->written;
    IR_EACH_IN_FUNCTION (value, function) {
        if (value == load || (ir_has_trait(value, IR_WRITES) && value->memory == load->memory))
            return value == load;
    }
    return false;
}

const bool *find_recomputable(const struct ir_function *function, enum moment moment)
{
    enum { DEEPEST = 48 }; /* which bounds the recursion that computes one */
    uint32_t *depths = ARENA_ARRAY(function->arena, uint32_t, function->value_count);
    IR_EACH_IN_FUNCTION (value, function) {
        bool is_pure = value->op == IR_LOAD
                           ? is_global_access(value) && is_unchanged(function, value, moment)
                           : ir_has_trait(value, IR_PURE);
        uint32_t *depth = &depths[value->id];
        *depth = is_pure ? 1 : DEEPEST;
        VEC_EACH (operand, value->operands)
            *depth = depths[operand->id] < *depth ? *depth : depths[operand->id] + 1;
    }
    bool *is_recomputable = ARENA_ARRAY(function->arena, bool, function->value_count);
    for (uint32_t id = 0; id < function->value_count; id++)
        is_recomputable[id] = depths[id] < DEEPEST;
    return is_recomputable;
}
