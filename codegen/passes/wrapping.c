/* Hides wrapping arithmetic from a driver that assumes it away. NVIDIA's (580) does so in two
 * places.
 *
 * It recognises the idioms for an absolute value and takes the result to be positive, which in Java
 * it is not for the least int or long. So a negation that may wrap goes through a helper that
 * spells that case out, in whichever of these forms it was written:
 *
 *     -x      0 - x      x * -1      x / -1      (x ^ sign) - sign      (x + sign) ^ sign
 *
 * And in large kernels it can turn (long)(x + 4) into (long)x + 4, though the sum is unsigned. So
 * an int that may have wrapped is widened by a helper that joins two halves. */
#include "codegen/ir/build.h"
#include "codegen/passes/passes.h"
#include "codegen/passes/simplify.h"

static struct ir_value *negate(struct ir_builder *builder, struct ir_value *value)
{
    enum builtin helper = value->type == IR_LONG ? BUILTIN_LONG_NEGATE : BUILTIN_INT_NEGATE;
    return ir_call_builtin(builder, helper, value, NULL);
}

/* The operand that is not this one, or NULL if neither is. */
static struct ir_value *other_operand(const struct ir_value *value, const struct ir_value *operand)
{
    if (ir_operand(value, 1) == operand)
        return ir_operand(value, 0);
    return ir_operand(value, 0) == operand && ir_has_trait(value, IR_COMMUTES)
               ? ir_operand(value, 1)
               : NULL;
}

static struct ir_value *negated_by(struct ir_function *function, const struct ir_value *value)
{
    if (value->op == IR_NEG)
        return ir_operand(value, 0);
    if (value->op == IR_SUB && ir_is_constant(ir_operand(value, 0), 0))
        return ir_operand(value, 1);
    if (value->op == IR_MUL || value->op == IR_DIV)
        return other_operand(value, ir_constant(function, value->type, UINT64_MAX));
    return NULL;
}

static struct ir_value *made_absolute_by(const struct ir_value *value)
{
    for (uint32_t i = 0; (value->op == IR_SUB || value->op == IR_XOR) && i < 2; i++) {
        const struct ir_value *sign = ir_operand(value, i);
        const struct ir_value *inner = other_operand(value, sign);
        if (sign->op == IR_SHR &&
            ir_is_constant(ir_operand(sign, 1), value->type == IR_LONG ? 63 : 31) && inner &&
            inner->op == (value->op == IR_SUB ? IR_XOR : IR_ADD) &&
            other_operand(inner, sign) == ir_operand(sign, 0))
            return ir_operand(sign, 0);
    }
    return NULL;
}

static bool may_have_wrapped(const struct ir_value *value)
{
    switch (value->op) {
    case IR_ADD:
    case IR_SUB:
    case IR_MUL: return !value->exact;
    case IR_LOAD: return value->memory->written;
    default:
        return value->op == IR_SHL || value->op == IR_PHI || value->op == IR_SELECT ||
               value->op == IR_PARAMETER || value->op == IR_RESULT;
    }
}

static void protect(struct ir_function *function, struct ir_value *value)
{
    struct ir_builder builder = ir_build_before(function, value);
    if (value->op == IR_CONVERT && ir_operand(value, 0)->type == IR_INT &&
        may_have_wrapped(ir_operand(value, 0))) {
        value->op = IR_BUILTIN;
        value->builtin = &ir_builtins[BUILTIN_INT_TO_LONG];
        return;
    }
    struct ir_value *operand = negated_by(function, value);
    if (operand) {
        ir_replace(value, negate(&builder, operand));
        return;
    }
    operand = made_absolute_by(value);
    if (operand) {
        struct ir_value *negative =
            ir_binary(&builder, IR_LT, operand, ir_zero(&builder, value->type));
        ir_replace(value, ir_select(&builder, negative, negate(&builder, operand), operand));
    }
}

void protect_wrapping(struct ir_program *program)
{
    VEC_EACH (function, program->functions) {
        IR_EACH_IN_FUNCTION (value, function) {
            if (ir_is_integer(value->type) && !value->exact)
                protect(function, value);
        }
        remove_dead_code(function);
    }
}

/* Intel's CPU driver takes `-x < 0` for `x > 0` in vectors. It cannot tell that the sign of the
 * pass is zero. */
void hide_negations(struct ir_program *program)
{
    VEC_EACH (function, program->functions) {
        IR_EACH_IN_FUNCTION (value, function) {
            struct ir_value *operand =
                ir_is_integer(value->type) && !value->exact ? negated_by(function, value) : NULL;
            if (!operand)
                continue;
            struct ir_builder builder = ir_build_before(function, value);
            struct ir_value *pass = ir_input_value(
                function, ir_launch_input(program, (struct argument){.kind = ARGUMENT_PASS}));
            struct ir_value *zero = ir_binary(&builder, IR_SHR, pass, ir_int(&builder, 31));
            ir_replace(value, ir_binary(&builder, IR_SUB, ir_convert(&builder, value->type, zero),
                                        operand));
        }
        ir_resolve_operands(function);
    }
}
