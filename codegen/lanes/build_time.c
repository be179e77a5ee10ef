/* The figures, in microseconds, are those of PoCL 3.1 on one core of an EPYC 7003. A driver inlines
 * the helper of each access that is not plain, and takes longer over a block than over an
 * instruction. */
#include "codegen/lanes/lanes.h"

enum { START = 400000, INSTRUCTION = 100, VECTOR = 1000, BLOCK = 3000, HELPER = 30000 };

static uint64_t time_for(const struct ir_value *value)
{
    switch (value->op) {
    case IR_LOAD_LANES:
    case IR_STORE_LANES: return ir_is_constant(VEC_LAST(value->operands), true) ? VECTOR : HELPER;
    case IR_LOAD_SPACED:
    case IR_GATHER:
    case IR_SCATTER:
    case IR_READ_ROWS:
    case IR_WRITE_ROWS: return HELPER;
    default:
        return ir_has_trait(value, IR_ENDS) ? BLOCK
               : ir_is_vector(value->type)  ? VECTOR
                                            : INSTRUCTION;
    }
}

uint32_t guess_build_time(const struct ir_program *program)
{
    uint64_t time = START;
    VEC_EACH (function, program->functions) {
        IR_EACH_IN_FUNCTION (value, function)
            time += time_for(value);
    }
    return (uint32_t)(time / 1000);
}
