/* Lets each global buffer begin at any element of its array:
 *
 *     a[i]     =>     a[i - a_origin]
 *
 * Checks still compare the array's own index with its own length. */
#include "codegen/ir/build.h"
#include "codegen/passes/passes.h"
#include "support/text.h"

static const struct ir_input *add_origin(struct ir_program *program, const struct ir_memory *memory)
{
    if (memory->declared || memory->space != SPACE_GLOBAL)
        return NULL;
    return ir_add_input(
        program, (struct ir_input){.name = text_format(program->arena, "%s_origin", memory->name),
                                   .type = IR_INT,
                                   .argument = {ARGUMENT_ORIGIN, memory->argument.index}});
}

void index_windows(struct ir_program *program)
{
    const struct ir_input **origins =
        ARENA_ARRAY(program->arena, const struct ir_input *, program->memories.count);
    VEC_EACH (memory, program->memories)
        origins[memory->id] = add_origin(program, memory);

    VEC_EACH (function, program->functions) {
        IR_EACH_IN_FUNCTION (value, function) {
            if (!ir_uses_memory(value) || !origins[value->memory->id])
                continue;
            struct ir_builder builder = ir_build_before(function, value);
            struct ir_value *index = ir_operand(value, 0);
            struct ir_value *origin = ir_input_value(function, origins[value->memory->id]);
            value->operands.items[0] =
                ir_exact(&builder, IR_SUB, index, ir_convert(&builder, index->type, origin));
        }
    }
}
