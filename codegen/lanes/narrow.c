/* Generic code, such as that of a reduction, carries an int or the bits of a float in a long. In
 * lanes that takes twice the registers, and shuffles in each trip of a loop, which no driver
 * removes:
 *
 *     x = phi((long) a, (long) b)     =>     x = (long) phi(a, b)
 */
#include "codegen/lanes/narrow.h"

#include "codegen/ir/build.h"
#include "codegen/passes/simplify.h"

static bool is_widened_int(const struct ir_value *value)
{
    return value->op == IR_CONSTANT
               ? (int64_t)value->bits == (int32_t)value->bits
               : value->op == IR_CONVERT && ir_operand(value, 0)->type == IR_INT;
}

/* By value id. Each phi of longs is taken for narrow until an operand shows that it is not. */
static const bool *find_narrow_phis(const struct ir_function *function)
{
    bool *is_narrow = ARENA_ARRAY(function->arena, bool, function->value_count);
    IR_EACH_IN_FUNCTION (value, function)
        is_narrow[value->id] = value->op == IR_PHI && value->type == IR_LONG;
    for (bool changed = true; changed;) {
        changed = false;
        IR_EACH_IN_FUNCTION (phi, function) {
            for (uint32_t i = 0; is_narrow[phi->id] && i < phi->operands.count; i++) {
                const struct ir_value *operand = ir_operand(phi, i);
                is_narrow[phi->id] = is_narrow[operand->id] || is_widened_int(operand);
                changed |= !is_narrow[phi->id];
            }
        }
    }
    return is_narrow;
}

void narrow_phis(struct ir_function *function)
{
    const bool *is_narrow = find_narrow_phis(function);
    ir_values phis = {0};
    IR_EACH_IN_FUNCTION (value, function) {
        if (is_narrow[value->id])
            VEC_PUSH(function->arena, phis, value);
    }
    VEC_EACH (phi, phis) {
        struct ir_builder out = ir_build_before(function, phi);
        struct ir_value *narrow = ir_emit(&out, IR_PHI, IR_INT, NULL, NULL);
        for (uint32_t i = 0; i < phi->operands.count; i++) {
            out = ir_build_before(function, phi->block->predecessors.items[i]->last);
            ir_add_operand(&out, narrow, ir_convert(&out, IR_INT, ir_operand(phi, i)));
        }
        narrow->name = phi->name;
        out = ir_build_after(function, narrow);
        ir_replace(phi, ir_convert(&out, IR_LONG, narrow));
    }
    if (phis.count > 0)
        simplify_function(function);
}
