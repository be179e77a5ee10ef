/* Each value starts as regular as can be, and is corrected until nothing changes. A value that is
 * not uniform makes a branch diverge, that makes lanes merge somewhere, and the phis there vary. */
#include "codegen/lanes/strides.h"

static const struct stride varying = {.is_known = true, .varies = true};

static struct stride stepping(uint32_t step)
{
    return (struct stride){.is_known = true, .step = (int32_t)step};
}

static struct stride either(struct stride left, struct stride right)
{
    if (!left.is_known || !right.is_known)
        return left.is_known ? left : right;
    return left.varies || right.varies || left.step != right.step ? varying : left;
}

static struct stride operand_stride(const struct stride *strides, const struct ir_value *value,
                                    uint32_t index)
{
    const struct ir_value *operand = ir_operand(value, index);
    return operand->block || operand->op == IR_PARAMETER ? strides[operand->id] : stepping(0);
}

/* No operand varies, and some have a step. */
static struct stride linear_stride(const struct stride *strides, const struct ir_value *value)
{
    uint32_t left = (uint32_t)operand_stride(strides, value, 0).step;
    if (value->op == IR_NEG)
        return stepping(-left);
    if (value->operands.count != 2)
        return varying;
    uint32_t right = (uint32_t)operand_stride(strides, value, 1).step;
    const struct ir_value *factor = ir_operand(value, left != 0);
    switch (value->op) {
    case IR_ADD: return stepping(left + right);
    case IR_SUB: return stepping(left - right);
    case IR_MUL:
        return factor->op == IR_CONSTANT ? stepping((left + right) * (uint32_t)factor->bits)
                                         : varying;
    case IR_SHL:
        return left && factor->op == IR_CONSTANT ? stepping(left << (factor->bits & 31)) : varying;
    default: return varying;
    }
}

/* Of the operands from `first` on, one of which is the result. */
static struct stride chosen_stride(const struct stride *strides, const struct ir_value *value,
                                   uint32_t first)
{
    struct stride stride = {0};
    for (uint32_t i = first; i < value->operands.count; i++)
        stride = either(stride, operand_stride(strides, value, i));
    return stride;
}

/* Lanes that load at once from one address may as well see one value, even if others are writing
 * there. Lanes that take turns really do see several. */
static bool always_varies(const struct ir_value *value, enum lane_timing timing)
{
    if (value->op == IR_LOAD)
        return timing == LANES_IN_TURN && (value->memory->written || value->memory->is_volatile);
    return value->op == IR_ATOMIC || value->op == IR_GLOBAL_ID || value->op == IR_LOCAL_ID;
}

static struct stride stride_of(const struct stride *strides, const struct turns *turns,
                               const struct ir_value *value)
{
    if (value->op == IR_LANE)
        return stepping(1);
    if (value->op == IR_PHI)
        return turns->of[value->block->id].merges ? varying : chosen_stride(strides, value, 0);
    if (value->op == IR_SELECT && stride_is_uniform(operand_stride(strides, value, 0)))
        return chosen_stride(strides, value, 1);
    bool steps = false;
    for (uint32_t i = 0; i < value->operands.count; i++) {
        struct stride stride = operand_stride(strides, value, i);
        if (stride.varies)
            return varying;
        steps |= stride.step != 0;
    }
    return steps ? linear_stride(strides, value) : stepping(0);
}

/* Gives whether anything changed. */
static bool update(struct stride *strides, struct turns *turns, enum lane_timing timing)
{
    bool changed = false;
    VEC_EACH (block, turns->order) {
        IR_EACH (value, block) {
            struct stride old = strides[value->id];
            struct stride new = strides[value->id] =
                always_varies(value, timing) ? varying
                                             : either(old, stride_of(strides, turns, value));
            changed |= new.is_known != old.is_known || new.varies != old.varies;
        }
        turns->of[block->id].diverges = strides[block->last->id].varies;
    }
    return changed;
}

const struct stride *find_strides(const struct ir_function *function, struct turns *turns,
                                  enum lane_timing timing, enum parameter_form form)
{
    struct stride *strides = ARENA_ARRAY(function->arena, struct stride, function->value_count);
    VEC_EACH (parameter, function->parameters)
        strides[parameter->id] = form == PARAMETERS_VARY ? varying : stepping(0);
    for (bool changed = true; changed;) {
        changed = update(strides, turns, timing);
        changed |= turns_update(turns);
    }
    return strides;
}
