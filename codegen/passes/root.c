/* Pieces that every kind of kernel root is made of. */
#include "codegen/passes/passes.h"

struct ir_builder begin_new_root(struct ir_program *program)
{
    const struct ir_function *body = program->root;
    struct ir_function *root = program->root = ir_new_function(program->arena, body->name);
    root->owner = body->owner;
    root->position = body->position;
    VEC_PUSH(program->arena, program->functions, root);
    return ir_build_block(root);
}

struct ir_value *launch_value(struct ir_program *program, enum argument_kind kind, uint32_t index)
{
    return ir_input_value(program->root, ir_launch_input(program, (struct argument){kind, index}));
}

void report_exception(struct ir_program *program, struct ir_builder *builder,
                      const struct ir_memory *record, struct ir_value *const *ids)
{
    ir_values operands = {0};
    VEC_PUSH(program->arena, operands, launch_value(program, ARGUMENT_PASS, 0));
    for (uint32_t dimension = 0; dimension < 3; dimension++) {
        VEC_PUSH(program->arena, operands,
                 ids ? ids[dimension]
                     : ir_emit_indexed(builder, IR_GLOBAL_ID, IR_INT, NULL, dimension));
    }
    for (uint32_t part = 0; part < 3; part++) {
        VEC_PUSH(program->arena, operands,
                 ir_emit_indexed(builder, IR_PENDING, part == 0 ? IR_INT : IR_LONG, NULL, part));
    }
    struct ir_value *report = ir_emit(builder, IR_REPORT, IR_VOID, NULL, NULL);
    report->operands = operands;
    report->memory = record;
}
