/* Has the kernel note which elements it stores, so that the host can fetch those and no others:
 *
 *     a[i] = x;     =>     a[i] = x;  a_marks[i] = 1;
 *
 * This comes after the passes that move stores or make vectors of them, so a mark always has the
 * index and the mask of its store, and an accumulator is marked only where its total is added. */
#include "codegen/ir/build.h"
#include "codegen/passes/passes.h"
#include "support/text.h"

static const struct ir_memory *add_marks(struct ir_program *program, const struct ir_memory *memory,
                                         const bool *marked)
{
    if (memory->declared || memory->argument.kind != ARGUMENT_PARAMETER ||
        !marked[memory->argument.index])
        return NULL;
    return ir_add_memory(
        program, (struct ir_memory){.name = text_format(program->arena, "%s_marks", memory->name),
                                    .element = 'B',
                                    .written = true,
                                    .argument = {ARGUMENT_MARKS, memory->argument.index}});
}

static void mark_store(struct ir_function *function, struct ir_value *store,
                       const struct ir_memory *marks)
{
    struct ir_builder builder = ir_build_before(function, store->next);
    if (store->op == IR_STORE || store->op == IR_ATOMIC) {
        ir_store(&builder, marks, ir_operand(store, 0), ir_int(&builder, 1));
        return;
    }
    if (store->op == IR_WRITE_ROWS) {
        struct ir_value *mark = ir_emit(&builder, IR_MARK_ROWS, IR_VOID, NULL, NULL);
        mark->memory = marks;
        VEC_EACH (operand, store->operands)
            ir_add_operand(&builder, mark, operand);
        return;
    }
    /* The last two operands of a vector's store are its values and its mask. */
    struct ir_value *mark = ir_emit(&builder, store->op, IR_VOID, NULL, NULL);
    mark->memory = marks;
    for (uint32_t i = 0; i < store->operands.count; i++) {
        struct ir_value *operand = ir_operand(store, i);
        if (i + 2 == store->operands.count)
            operand = ir_constant(function, ir_vector(IR_INT, ir_lane_count(operand->type)), 1);
        ir_add_operand(&builder, mark, operand);
    }
}

void mark_stores(struct ir_program *program, const bool *marked)
{
    uint32_t count = program->memories.count;
    const struct ir_memory **marks = ARENA_ARRAY(program->arena, const struct ir_memory *, count);
    for (uint32_t i = 0; i < count; i++)
        marks[i] = add_marks(program, program->memories.items[i], marked);

    VEC_EACH (function, program->functions) {
        IR_EACH_IN_FUNCTION (value, function) {
            if (!ir_has_trait(value, IR_WRITES))
                continue;
            const struct ir_memory *stored =
                value->op == IR_WRITE_ROWS ? value->memory->rows_of : value->memory;
            if (marks[stored->id])
                mark_store(function, value, marks[stored->id]);
        }
    }
}
