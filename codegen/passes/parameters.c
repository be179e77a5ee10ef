/* Changes the kernel's parameters to suit one variant. The program must be simplified next. */
#include "codegen/passes/passes.h"

void fix_scalars(struct ir_program *program, const bool *fixed, const int64_t *values)
{
    VEC_EACH (input, program->inputs) {
        if (input->argument.kind != ARGUMENT_PARAMETER || !fixed[input->argument.index])
            continue;
        uint64_t bits = (uint64_t)values[input->argument.index];
        VEC_EACH (function, program->functions) {
            ir_replace(ir_input_value(function, input),
                       ir_constant(function, input->type,
                                   input->type == IR_FLOAT ? (uint32_t)bits : bits));
        }
    }
}

void avoid_constant_memory(struct ir_program *program)
{
    VEC_EACH (memory, program->memories) {
        if (memory->space == SPACE_CONSTANT)
            memory->space = SPACE_GLOBAL;
    }
}
