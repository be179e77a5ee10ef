/* Finds the memories in which each work-item keeps to its own element, the one at its id. */
#include "codegen/passes/passes.h"

/* By function id, then by position. Parameters start as ids, until a call passes something else. */
typedef bool **id_marks;

static bool is_id(id_marks not_ids, const struct ir_function *function,
                  const struct ir_value *value)
{
    return value->op == IR_PARAMETER ? !not_ids[function->id][value->index]
                                     : value->op == IR_GLOBAL_ID && value->index == 0;
}

const bool *find_contended_memories(const struct ir_program *program)
{
    bool *is_contended = ARENA_ARRAY(program->arena, bool, program->memories.count);
    id_marks not_ids = ARENA_ARRAY(program->arena, bool *, program->functions.count);
    VEC_EACH (function, program->functions)
        not_ids[function->id] = ARENA_ARRAY(program->arena, bool, function->parameters.count);
    for (uint32_t i = program->functions.count; i-- > 0;) {
        const struct ir_function *function = program->functions.items[i];
        IR_EACH_IN_FUNCTION (value, function) {
            if (ir_uses_memory(value))
                is_contended[value->memory->id] |= !is_id(not_ids, function, ir_operand(value, 0));
            for (uint32_t k = 0; value->op == IR_CALL && k < value->operands.count; k++)
                not_ids[value->callee->id][k] |= !is_id(not_ids, function, ir_operand(value, k));
        }
    }
    return is_contended;
}
