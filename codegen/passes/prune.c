/* Removes what the kernel declares or takes but does not use. */
#include "codegen/ir/calls.h"
#include "codegen/passes/passes.h"
#include "codegen/passes/simplify.h"

static void remove_unread_stores(const struct ir_program *program)
{
    bool *read = ARENA_ARRAY(program->arena, bool, program->memories.count);
    VEC_EACH (function, program->functions) {
        IR_EACH_IN_FUNCTION (value, function) {
            if (ir_has_trait(value, IR_READS))
                read[value->memory->id] = true;
        }
    }
    VEC_EACH (function, program->functions) {
        bool changed = false;
        IR_EACH_IN_FUNCTION (value, function) {
            if (ir_has_trait(value, IR_WRITES) && value->memory->declared &&
                !read[value->memory->id]) {
                ir_remove(value);
                changed = true;
            }
        }
        if (changed)
            simplify_function(function);
    }
}

static void mark_uses(const struct ir_value *value, bool *memories, bool *inputs)
{
    VEC_EACH (operand, value->operands) {
        if (operand->op == IR_INPUT)
            inputs[operand->input->id] = true;
    }
    if (!ir_uses_memory(value))
        return;
    memories[value->memory->id] = true;
    if (value->memory->rows_of)
        memories[value->memory->rows_of->id] = true;
    const struct ir_extent *extent = &value->memory->extent;
    for (size_t i = 0; i < COUNT_OF(extent->sizes); i++) {
        if (extent->sizes[i])
            inputs[extent->sizes[i]->id] = true;
    }
}

void prune_program(struct ir_program *program)
{
    ir_order_functions(program);
    remove_unread_stores(program);
    ir_summarise_calls(program);
    bool *memories = ARENA_ARRAY(program->arena, bool, program->memories.count);
    bool *inputs = ARENA_ARRAY(program->arena, bool, program->inputs.count);
    VEC_EACH (function, program->functions) {
        IR_EACH_IN_FUNCTION (value, function)
            mark_uses(value, memories, inputs);
    }
    uint32_t kept = 0;
    VEC_EACH (memory, program->memories) {
        if (memories[memory->id])
            program->memories.items[memory->id = kept++] = memory;
    }
    program->memories.count = kept;
    kept = 0;
    VEC_EACH (input, program->inputs) {
        if (inputs[input->id])
            program->inputs.items[input->id = kept++] = input;
    }
    program->inputs.count = kept;
}
