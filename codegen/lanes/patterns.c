/* Strides settle the values that do not vary. The others start as the same in all lanes, and are
 * corrected until nothing changes. */
#include "codegen/lanes/patterns.h"

#include "codegen/ir/copy.h"
#include "codegen/lanes/loops.h"

/* A quotient by a smaller number changes several times within a vector. */
enum { LEAST_PERIOD = 16, LEAST_PERIOD_SHIFT = 4 };

static enum pattern worse(enum pattern left, enum pattern right)
{
    return left > right ? left : right;
}

static enum pattern operand_pattern(const enum pattern *of, const struct ir_value *value,
                                    uint32_t index)
{
    return of[ir_operand(value, index)->id];
}

static enum pattern worst_operand(const enum pattern *of, const struct ir_value *value,
                                  uint32_t first)
{
    enum pattern worst = PATTERN_SAME;
    for (uint32_t i = first; i < value->operands.count; i++)
        worst = worse(worst, operand_pattern(of, value, i));
    return worst;
}

static bool may_reach(const struct ir_value *value, int64_t least)
{
    return value->op != IR_CONSTANT || (int64_t)value->bits >= least;
}

/* One operand is consecutive, and any other is the same in all lanes. */
static enum pattern from_consecutive(const enum pattern *of, const struct ir_value *value)
{
    bool is_left = operand_pattern(of, value, 0) == PATTERN_CONSECUTIVE;
    const struct ir_value *other = ir_operand(value, is_left && value->operands.count > 1);
    bool has_period = is_left && may_reach(other, LEAST_PERIOD);
    switch (value->op) {
    case IR_ADD:
    case IR_MIN:
    case IR_MAX: return PATTERN_CONSECUTIVE;
    case IR_SUB: return is_left ? PATTERN_CONSECUTIVE : PATTERN_SCATTERED;
    case IR_REM: return has_period ? PATTERN_CONSECUTIVE : PATTERN_SCATTERED;
    case IR_AND:
        return may_reach(other, LEAST_PERIOD - 1) ? PATTERN_CONSECUTIVE : PATTERN_SCATTERED;
    case IR_DIV: return has_period ? PATTERN_SAME : PATTERN_SCATTERED;
    case IR_SHR:
    case IR_USHR:
        return is_left && may_reach(other, LEAST_PERIOD_SHIFT) ? PATTERN_SAME : PATTERN_SCATTERED;
    case IR_CONVERT: return ir_is_integer(value->type) ? PATTERN_CONSECUTIVE : PATTERN_SCATTERED;
    default: /* a test of an id has one outcome in all vectors but a few */
        return value->op >= IR_EQ && value->op <= IR_BELOW ? PATTERN_SAME : PATTERN_SCATTERED;
    }
}

/* What chose between a phi's operands: the branches from its dominator on. */
static enum pattern choice_before(const enum pattern *of, const struct ir_block *block)
{
    enum pattern worst = of[block->dominator->last->id];
    VEC_EACH (predecessor, block->predecessors) {
        for (const struct ir_block *above = predecessor; above && above != block->dominator;
             above = above->dominator)
            worst = worse(worst, of[above->last->id]);
    }
    return worst;
}

static enum pattern guess(const enum pattern *of, const struct turns *turns,
                          const struct ir_value *value)
{
    if (value->op == IR_PHI) {
        bool merges = turns->of[value->block->id].merges;
        return merges && choice_before(of, value->block) != PATTERN_SAME
                   ? PATTERN_SCATTERED
                   : worst_operand(of, value, 0);
    }
    if (value->op == IR_SELECT && operand_pattern(of, value, 0) == PATTERN_SAME)
        return worst_operand(of, value, 1);
    uint32_t differing = 0;
    for (uint32_t i = 0; i < value->operands.count; i++)
        differing += operand_pattern(of, value, i) != PATTERN_SAME;
    if (value->op == IR_ATOMIC || differing > 1 || worst_operand(of, value, 0) == PATTERN_SCATTERED)
        return PATTERN_SCATTERED;
    return differing == 0 ? PATTERN_SAME : from_consecutive(of, value);
}

struct patterns find_patterns(struct ir_function *function)
{
    ir_unify_returns(function);
    regularise_loops(function);
    enum pattern *of = ARENA_ARRAY(function->arena, enum pattern, function->value_count);
    struct patterns patterns = {.of = of, .turns = turns_create(function)};
    patterns.strides = find_strides(function, &patterns.turns, LANES_AT_ONCE, PARAMETERS_UNIFORM);
    for (bool changed = true; changed;) {
        changed = false;
        IR_EACH_IN_FUNCTION (value, function) {
            struct stride stride = patterns.strides[value->id];
            enum pattern pattern = stride.varies      ? guess(of, &patterns.turns, value)
                                   : stride.step == 0 ? PATTERN_SAME
                                   : stride.step == 1 ? PATTERN_CONSECUTIVE
                                                      : PATTERN_SCATTERED;
            changed |= pattern > of[value->id];
            of[value->id] = worse(of[value->id], pattern);
        }
    }
    return patterns;
}
