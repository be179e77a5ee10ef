/* Folds arithmetic on constant doubles, which is otherwise left to the driver. Inlining makes such
 * code of a helper's arguments, and of the test for a square in Math.pow. */
#include <string.h>

#include "codegen/doubles/forms.h"

double double_of_constant(const struct ir_value *constant)
{
    double number = 0;
    memcpy(&number, &constant->bits, sizeof number);
    return number;
}

struct ir_value *float_constant(struct ir_function *function, float number)
{
    uint32_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    return ir_constant(function, IR_FLOAT, bits);
}

static struct ir_value *double_constant(struct ir_function *function, double number)
{
    uint64_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    return ir_constant(function, IR_DOUBLE, bits);
}

/* NULL if the operation is none of these. */
static struct ir_value *compute(struct ir_function *function, enum ir_op op, double x, double y)
{
    switch (op) {
    case IR_NEG: return double_constant(function, -x);
    case IR_ADD: return double_constant(function, x + y);
    case IR_SUB: return double_constant(function, x - y);
    case IR_MUL: return double_constant(function, x * y);
    case IR_DIV: return double_constant(function, x / y);
    case IR_EQ: return ir_constant(function, IR_BOOL, x == y);
    case IR_NE: return ir_constant(function, IR_BOOL, x != y);
    case IR_LT: return ir_constant(function, IR_BOOL, x < y);
    case IR_LE: return ir_constant(function, IR_BOOL, x <= y);
    case IR_GT: return ir_constant(function, IR_BOOL, x > y);
    case IR_GE: return ir_constant(function, IR_BOOL, x >= y);
    default: return NULL;
    }
}

static struct ir_value *folded(struct ir_function *function, const struct ir_value *value)
{
    if (value->operands.count == 0)
        return NULL;
    const struct ir_value *first = ir_operand(value, 0);
    const struct ir_value *last = ir_operand(value, value->operands.count - 1);
    if (first->op != IR_CONSTANT || last->op != IR_CONSTANT)
        return NULL;
    if (value->op == IR_CONVERT && value->type == IR_DOUBLE && ir_is_integer(first->type))
        return double_constant(function, (double)(int64_t)first->bits);
    return first->type == IR_DOUBLE
               ? compute(function, value->op, double_of_constant(first), double_of_constant(last))
               : NULL;
}

bool fold_double_constants(struct ir_function *function)
{
    bool changed = false;
    IR_EACH_IN_FUNCTION (value, function) {
        struct ir_value *constant = folded(function, value);
        if (constant) {
            ir_replace(value, constant);
            changed = true;
        }
    }
    ir_resolve_operands(function);
    return changed;
}
