/* PoCL's maths functions cast their arguments to integers, which is harmless when it runs. But when
 * its compiler finds an argument to be a constant NaN, infinity or large number, it takes the cast
 * for undefined, and the kernel gives noise or crashes. So such arguments go through a helper that
 * the compiler cannot see through. */
#include "codegen/ir/build.h"
#include "codegen/passes/passes.h"

static bool is_real(const struct ir_value *value)
{
    return value->type == IR_FLOAT || value->type == IR_DOUBLE;
}

static bool calls_maths_library(const struct ir_value *value)
{
    if (value->op == IR_BUILTIN || value->op == IR_FOREIGN)
        return !ir_calls_builtin(value, BUILTIN_SIMPLE);
    return value->op == IR_REM && is_real(value);
}

/* Between 2^-8 and 2^8, either way from zero. */
static bool is_modest_constant(const struct ir_value *value)
{
    int64_t exponent = value->type == IR_FLOAT ? (int64_t)(value->bits >> 23 & 0xff) - 127
                                               : (int64_t)(value->bits >> 52 & 0x7ff) - 1023;
    return value->op == IR_CONSTANT && exponent >= -8 && exponent < 8;
}

static void hide_operands(struct ir_program *program, struct ir_function *function,
                          struct ir_value *call)
{
    struct ir_builder builder = ir_build_before(function, call);
    struct ir_value *pass = ir_input_value(
        function, ir_launch_input(program, (struct argument){.kind = ARGUMENT_PASS}));
    for (uint32_t i = 0; i < call->operands.count; i++) {
        struct ir_value *operand = ir_operand(call, i);
        /* A second operand that is constant, as in pow(x, 2), is worth letting the compiler see. */
        if (!is_real(operand) || operand->op == IR_INPUT || (i > 0 && is_modest_constant(operand)))
            continue;
        enum builtin helper =
            operand->type == IR_DOUBLE ? BUILTIN_DOUBLE_OPAQUE : BUILTIN_FLOAT_OPAQUE;
        call->operands.items[i] = ir_call_builtin(&builder, helper, operand, pass);
    }
}

void hide_maths_arguments(struct ir_program *program)
{
    VEC_EACH (function, program->functions) {
        IR_EACH_IN_FUNCTION (value, function) {
            if (calls_maths_library(value))
                hide_operands(program, function, value);
        }
    }
}
