/* Floating-point arithmetic is left to the device: few identities hold for it, and the device
 * compiler folds constants as well as we could. */
#include "codegen/ir/fold.h"

enum ir_op ir_negated(enum ir_op comparison)
{
    static const enum ir_op negated[] = {[IR_EQ] = IR_NE, [IR_NE] = IR_EQ, [IR_LT] = IR_GE,
                                         [IR_LE] = IR_GT, [IR_GT] = IR_LE, [IR_GE] = IR_LT};
    return negated[comparison];
}

enum ir_op ir_mirrored(enum ir_op comparison)
{
    static const enum ir_op mirrored[] = {[IR_EQ] = IR_EQ, [IR_NE] = IR_NE, [IR_LT] = IR_GT,
                                          [IR_LE] = IR_GE, [IR_GT] = IR_LT, [IR_GE] = IR_LE};
    return mirrored[comparison];
}

/* The result may need truncating to the type, which ir_constant() does. */
static uint64_t compute(enum ir_op op, enum ir_type type, uint64_t left, uint64_t right)
{
    int64_t a = (int64_t)left;
    int64_t b = (int64_t)right;
    unsigned distance = right & (type == IR_LONG ? 63 : 31);
    switch (op) {
    case IR_ADD: return left + right;
    case IR_SUB: return left - right;
    case IR_MUL: return left * right;
    case IR_DIV: return b == 0 || b == -1 ? left * right : (uint64_t)(a / b);
    case IR_REM: return b == 0 || b == -1 ? 0 : (uint64_t)(a % b);
    case IR_AND: return left & right;
    case IR_OR: return left | right;
    case IR_XOR: return left ^ right;
    case IR_SHL: return left << distance;
    case IR_SHR: return (uint64_t)(a >> distance);
    case IR_USHR: return (type == IR_LONG ? left : (uint32_t)left) >> distance;
    case IR_MIN: return a < b ? left : right;
    case IR_MAX: return a > b ? left : right;
    case IR_EQ: return a == b;
    case IR_NE: return a != b;
    case IR_LT: return a < b;
    case IR_LE: return a <= b;
    case IR_GT: return a > b;
    case IR_GE: return a >= b;
    default: return (uint32_t)left < (uint32_t)right;
    }
}

static struct ir_value *rewrite(struct ir_function *function, struct ir_value *value, enum ir_op op,
                                struct ir_value *first, struct ir_value *second)
{
    value->op = op;
    value->bits = 0;
    value->operands.count = 0;
    VEC_PUSH(function->arena, value->operands, first);
    if (second)
        VEC_PUSH(function->arena, value->operands, second);
    return ir_fold(function, value);
}

static bool is_converted(const struct ir_value *value, enum ir_type from)
{
    return value->op == IR_CONVERT && ir_operand(value, 0)->type == from;
}

static struct ir_value *fold_with_constant(struct ir_function *function, struct ir_value *value,
                                           struct ir_value *left, struct ir_value *right)
{
    bool zero = right->bits == 0;
    bool ones = ir_is_constant(right, ir_element(right->type) == IR_BOOL ? 1 : -1);
    switch (value->op) {
    case IR_ADD:
    case IR_SUB:
    case IR_XOR:
    case IR_SHL:
    case IR_SHR:
    case IR_USHR: return zero ? left : value;
    case IR_MUL: return zero ? right : right->bits == 1 ? left : value;
    case IR_DIV: return right->bits == 1 ? left : value;
    case IR_AND: return zero ? right : ones ? left : value;
    case IR_OR: return zero ? left : ones ? right : value;
    case IR_EQ:
    case IR_NE:
        if (!is_converted(left, IR_BOOL) || right->bits > 1)
            return value;
        if ((value->op == IR_NE) == zero)
            return ir_operand(left, 0);
        return rewrite(function, value, IR_NOT, ir_operand(left, 0), NULL);
    default: return value;
    }
}

static struct ir_value *fold_binary(struct ir_function *function, struct ir_value *value)
{
    struct ir_value *left = ir_operand(value, 0);
    struct ir_value *right = ir_operand(value, 1);
    enum ir_type type = ir_element(left->type);
    if (!ir_is_integer(type) && type != IR_BOOL)
        return value;
    if (left->op == IR_CONSTANT && right->op == IR_CONSTANT) {
        uint64_t bits = compute(value->op, type, left->bits, right->bits);
        return ir_constant(function, value->type, bits);
    }
    if (left == right && ir_is_comparison(value->op))
        return ir_constant(function, value->type, compute(value->op, type, 0, 0));
    for (uint32_t i = 0; value->op == IR_SUB && left->op == IR_ADD && i < 2; i++) {
        if (ir_operand(left, i) == right) /* the length from `at` to `at + count` */
            return ir_operand(left, 1 - i);
    }
    if (right->op == IR_CONSTANT)
        return fold_with_constant(function, value, left, right);
    if (left->op == IR_CONSTANT && ir_has_trait(value, IR_COMMUTES))
        return fold_with_constant(function, value, right, left);
    return value;
}

static struct ir_value *fold_not(struct ir_function *function, struct ir_value *value)
{
    struct ir_value *operand = ir_operand(value, 0);
    if (operand->op == IR_CONSTANT)
        return ir_constant(function, value->type, !operand->bits);
    if (operand->op == IR_NOT)
        return ir_operand(operand, 0);
    if (!ir_is_comparison(operand->op) || operand->op == IR_BELOW)
        return value;
    struct ir_value *left = ir_operand(operand, 0);
    if (!ir_is_integer(ir_element(left->type)) && operand->op != IR_EQ && operand->op != IR_NE)
        return value;
    return rewrite(function, value, ir_negated(operand->op), left, ir_operand(operand, 1));
}

static struct ir_value *fold_select(struct ir_function *function, struct ir_value *value)
{
    struct ir_value *condition = ir_operand(value, 0);
    struct ir_value *if_true = ir_operand(value, 1);
    struct ir_value *if_false = ir_operand(value, 2);
    if (condition->op == IR_CONSTANT || if_true == if_false)
        return ir_is_constant(condition, true) ? if_true : if_false;
    if (value->type == IR_INT && ir_is_constant(if_true, 1) && ir_is_constant(if_false, 0))
        return rewrite(function, value, IR_CONVERT, condition, NULL);
    return value;
}

/* Whether the value is f((double) x) for a float x, and rounds to f(x). */
static bool has_float_form(const struct ir_value *value)
{
    return value->op == IR_BUILTIN && ir_calls_builtin(value, BUILTIN_NARROWS) &&
           is_converted(ir_operand(value, 0), IR_FLOAT);
}

static struct ir_value *fold_convert(struct ir_function *function, struct ir_value *value)
{
    struct ir_value *operand = ir_operand(value, 0);
    bool integral = ir_is_integer(operand->type) || operand->type == IR_BOOL;
    if (operand->op == IR_CONSTANT && integral && ir_is_integer(value->type))
        return ir_constant(function, value->type, operand->bits);
    if (value->type == IR_INT && operand->type == IR_LONG && is_converted(operand, IR_INT))
        return ir_operand(operand, 0);
    if (value->type == IR_FLOAT && operand->type == IR_DOUBLE && has_float_form(operand)) {
        rewrite(function, value, IR_BUILTIN, ir_operand(ir_operand(operand, 0), 0), NULL);
        value->builtin = &ir_builtins[operand->builtin->id];
    }
    return value;
}

static struct ir_value *fold_narrow(struct ir_function *function, struct ir_value *value)
{
    struct ir_value *operand = ir_operand(value, 0);
    if (operand->op == IR_NARROW && operand->index == value->index)
        return operand;
    if (operand->op != IR_CONSTANT)
        return value;
    uint64_t mask = value->index == 'B' ? 0xff : 0xffff;
    uint64_t sign = value->index == 'C' ? 0 : mask / 2 + 1;
    return ir_constant(function, value->type, ((operand->bits & mask) ^ sign) - sign);
}

static const struct ir_value *without_casts(const struct ir_value *reference)
{
    while (reference->op == IR_CAST)
        reference = ir_operand(reference, 0);
    return reference;
}

/* ecj compiles a type pattern to a comparison of the object with itself. */
static struct ir_value *fold_same(struct ir_function *function, struct ir_value *value)
{
    bool itself = without_casts(ir_operand(value, 0)) == without_casts(ir_operand(value, 1));
    return itself ? ir_constant(function, IR_BOOL, true) : value;
}

/* Of ids that rise from lane to lane, the first decides whether any is below a limit. */
static struct ir_value *fold_any_lane(struct ir_function *function, struct ir_value *value)
{
    const struct ir_value *mask = ir_operand(value, 0);
    if (mask->op == IR_CONSTANT)
        return ir_constant(function, IR_BOOL, mask->bits);
    if (mask->op != IR_LT && mask->op != IR_LE)
        return value;
    const struct ir_value *ids = ir_operand(mask, 0);
    const struct ir_value *limit = ir_operand(mask, 1);
    if (ids->op != IR_ADD || !ids->exact || ir_operand(ids, 0)->op != IR_LANE ||
        ir_operand(ids, 1)->op != IR_SPLAT || limit->op != IR_SPLAT)
        return value;
    return rewrite(function, value, mask->op, ir_operand(ir_operand(ids, 1), 0),
                   ir_operand(limit, 0));
}

struct ir_value *ir_fold(struct ir_function *function, struct ir_value *value)
{
    switch (value->op) {
    case IR_NOT: return fold_not(function, value);
    case IR_SELECT: return fold_select(function, value);
    case IR_CONVERT: return fold_convert(function, value);
    case IR_NARROW: return fold_narrow(function, value);
    case IR_SAME: return fold_same(function, value);
    case IR_ANY_LANE: return fold_any_lane(function, value);
    case IR_SPLAT:
        if (ir_operand(value, 0)->op == IR_CONSTANT)
            return ir_constant(function, value->type, ir_operand(value, 0)->bits);
        return value;
    case IR_NEG:
        if (ir_is_integer(value->type) && ir_operand(value, 0)->op == IR_CONSTANT)
            return ir_constant(function, value->type, -ir_operand(value, 0)->bits);
        return value;
    default:
        return value->op >= IR_ADD && value->op <= IR_BELOW ? fold_binary(function, value) : value;
    }
}
