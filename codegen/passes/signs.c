/* NVIDIA's assembler takes `fabs(x) > -1` to hold for every float, and forgets NaN. It knows
 * nothing of a sign that is set with integer operations, so helpers do that. Doubles are not
 * affected. */
#include "codegen/passes/passes.h"

void mask_float_signs(struct ir_program *program)
{
    VEC_EACH (function, program->functions) {
        IR_EACH_IN_FUNCTION (value, function) {
            if (value->type != IR_FLOAT)
                continue;
            if (ir_is_builtin(value, BUILTIN_FABS))
                value->builtin = &ir_builtins[BUILTIN_FLOAT_ABS];
            else if (ir_is_builtin(value, BUILTIN_COPYSIGN))
                value->builtin = &ir_builtins[BUILTIN_FLOAT_COPYSIGN];
        }
    }
}
