/* The root is the function that becomes the OpenCL kernel. At first it is the entry method. These
 * functions put another in its place, and make it report an exception instead of throwing it. */
#include "codegen/ir/calls.h"
#include "codegen/ir/variables.h"
#include "codegen/passes/passes.h"
#include "codegen/passes/simplify.h"
#include "support/text.h"

struct ir_memory *fault_record_of(struct ir_program *program)
{
    VEC_EACH (memory, program->memories) {
        if (!memory->declared && memory->argument.kind == ARGUMENT_FAULT_RECORD)
            return memory;
    }
    return ir_add_memory(program, (struct ir_memory){.name = "faults",
                                                     .element = 'I',
                                                     .written = true,
                                                     .argument = {.kind = ARGUMENT_FAULT_RECORD}});
}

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
    struct ir_value *item[3];
    for (uint32_t dimension = 0; dimension < 3; dimension++)
        item[dimension] =
            ids ? ids[dimension] : ir_emit_indexed(builder, IR_GLOBAL_ID, IR_INT, NULL, dimension);
    if (program->is_unflattened) {
        struct ir_value *width = launch_value(program, ARGUMENT_GLOBAL_SIZE, 0);
        item[0] = ir_binary(builder, IR_ADD, ir_binary(builder, IR_MUL, item[1], width), item[0]);
        item[1] = ir_int(builder, 0);
    }
    ir_values operands = {0};
    VEC_PUSH(program->arena, operands, launch_value(program, ARGUMENT_PASS, 0));
    for (uint32_t dimension = 0; dimension < 3; dimension++)
        VEC_PUSH(program->arena, operands, item[dimension]);
    for (uint32_t part = 0; part < 3; part++) {
        VEC_PUSH(program->arena, operands,
                 ir_emit_indexed(builder, IR_PENDING, part == 0 ? IR_INT : IR_LONG, NULL, part));
    }
    if (program->exit_count > 0) {
        for (uint32_t dimension = 0; dimension < 2; dimension++)
            VEC_PUSH(program->arena, operands,
                     launch_value(program, ARGUMENT_GLOBAL_SIZE, dimension));
        VEC_PUSH(program->arena, operands, ir_int(builder, program->exit_count));
    }
    struct ir_value *report = ir_emit(builder, IR_REPORT, IR_VOID, NULL, NULL);
    report->operands = operands;
    report->memory = record;
}

void catch_in_new_root(struct ir_program *program, const struct ir_memory *record)
{
    struct ir_function *body = program->root;
    struct ir_builder builder = begin_new_root(program);
    ir_values results = {0};
    ir_call(&builder, body, (ir_values){0}, &results)->caught = true;
    ir_return_if(&builder, ir_unary(&builder, IR_NOT, ir_is_pending(&builder)));
    report_exception(program, &builder, record, NULL);
    ir_end(&builder, IR_RETURN);
}

void finish_root(struct ir_program *program)
{
    struct ir_function *root = program->root;
    root->name = text_format(program->arena, "%s_%s", root->owner, root->name);
    ir_promote_variables(root);
    simplify_function(root);
    ir_summarise_calls(program);
}
