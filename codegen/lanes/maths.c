#include "codegen/lanes/maths.h"

#include "codegen/ir/build.h"

bool maths_is_inexact(const struct ir_value *value)
{
    return value->op == IR_BUILTIN && ir_calls_builtin(value, BUILTIN_INEXACT_LANES);
}

static void call_on_vectors(struct ir_program *program, struct ir_function *function,
                            uint32_t lanes)
{
    IR_EACH_IN_FUNCTION (value, function) {
        if (!maths_is_inexact(value) || ir_is_vector(value->type))
            continue;
        program->lanes = lanes;
        enum ir_type type = ir_vector(value->type, lanes);
        struct ir_builder builder = ir_build_before(function, value);
        ir_values operands = {0};
        VEC_EACH (operand, value->operands)
            VEC_PUSH(function->arena, operands, ir_emit(&builder, IR_SPLAT, type, operand, NULL));
        struct ir_value *call = ir_emit(&builder, IR_BUILTIN, type, NULL, NULL);
        call->builtin = value->builtin;
        call->operands = operands;
        value->op = IR_FIRST_LANE;
        value->bits = 0;
        value->operands.items[0] = call;
        value->operands.count = 1;
    }
}

void maths_call_on_vectors(struct ir_program *program, uint32_t lanes)
{
    VEC_EACH (function, program->functions)
        call_on_vectors(program, function, lanes);
}
