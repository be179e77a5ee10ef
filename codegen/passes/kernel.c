/* Wraps the entry method in what a launch needs:
 *
 *     if (get_global_id(0) >= global_size_x) return;      where the launch is padded
 *     if (an earlier pass failed) return;                 these two, if the method can throw
 *     run();
 *     if (pending) report();
 */
#include "codegen/ir/build.h"
#include "codegen/ir/calls.h"
#include "codegen/ir/variables.h"
#include "codegen/passes/passes.h"
#include "codegen/passes/simplify.h"
#include "support/text.h"

static struct ir_value *launch_value(struct ir_program *program, enum argument_kind kind,
                                     uint32_t index)
{
    return ir_input_value(program->root, ir_launch_input(program, (struct argument){kind, index}));
}

/* OpenCL numbers groups within one enqueue, and Java within the whole range. */
static void offset_group_ids(struct ir_program *program)
{
    VEC_EACH (function, program->functions) {
        IR_EACH_IN_FUNCTION (value, function) {
            if (value->op != IR_GROUP_ID)
                continue;
            struct ir_builder builder = ir_build_before(function, value);
            struct ir_value *own =
                ir_emit_indexed(&builder, IR_GROUP_ID, IR_INT, NULL, value->index);
            struct argument first = {ARGUMENT_FIRST_GROUP, value->index};
            ir_replace(value, ir_exact(&builder, IR_ADD, own,
                                       ir_input_value(function, ir_launch_input(program, first))));
        }
        ir_resolve_operands(function);
    }
}

/* Gives the block that follows the call. */
static struct ir_block *call_from_new_root(struct ir_program *program)
{
    struct ir_function *body = program->root;
    struct ir_function *root = program->root = ir_new_function(program->arena, body->name);
    root->owner = body->owner;
    root->position = body->position;
    VEC_PUSH(program->arena, program->functions, root);
    struct ir_builder builder = ir_build_block(root);
    ir_values results = {0};
    ir_call(&builder, body, (ir_values){0}, &results)->caught = true;
    return builder.block;
}

static void report_at(struct ir_program *program, struct ir_block *end,
                      const struct ir_memory *record)
{
    struct ir_builder builder = {.function = program->root, .block = end};
    struct ir_builder report = ir_build_block(program->root);
    struct ir_builder done = ir_build_block(program->root);
    ir_branch(&builder, ir_is_pending(&builder), report.block, done.block);
    ir_emit(&report, IR_REPORT, IR_VOID, launch_value(program, ARGUMENT_PASS, 0), NULL)->memory =
        record;
    ir_jump(&report, done.block);
    ir_end(&done, IR_RETURN);
}

static void return_if(struct ir_builder *builder, struct ir_value *condition)
{
    struct ir_builder leave = ir_build_block(builder->function);
    ir_end(&leave, IR_RETURN);
    ir_branch_away(builder, condition, leave.block);
}

/* `record` is NULL if nothing can throw. */
static void add_guards(struct ir_program *program, const bool *padded,
                       const struct ir_memory *record)
{
    struct ir_builder builder = {.function = program->root,
                                 .block = program->root->blocks.items[0]};
    struct ir_block *body = ir_split_block(program->root, builder.block->first);
    struct ir_value *beyond = ir_zero(&builder, IR_BOOL);
    for (uint32_t dimension = 0; dimension < 3; dimension++) {
        if (!padded[dimension])
            continue;
        struct ir_value *id = ir_emit_indexed(&builder, IR_GLOBAL_ID, IR_INT, NULL, dimension);
        struct ir_value *size = launch_value(program, ARGUMENT_GLOBAL_SIZE, dimension);
        beyond = ir_binary(&builder, IR_OR, beyond, ir_binary(&builder, IR_GE, id, size));
    }
    return_if(&builder, beyond);
    if (record) {
        /* A fault in this very pass must not count: it would split a group before its barriers. */
        struct ir_value *passes = ir_load(&builder, record, ir_int(&builder, 0));
        struct ir_value *failed_pass = ir_exact(&builder, IR_SUB, passes, ir_int(&builder, 1));
        failed_pass->name = "failed_pass";
        return_if(&builder, ir_binary(&builder, IR_BELOW, failed_pass,
                                      launch_value(program, ARGUMENT_PASS, 0)));
    }
    ir_jump(&builder, body);
}

bool make_kernel(struct ir_program *program, const struct variant_options *options)
{
    if (options->sliced)
        offset_group_ids(program);
    const struct ir_memory *record = NULL;
    if (program->root->throws) {
        record =
            ir_add_memory(program, (struct ir_memory){.name = "faults",
                                                      .element = 'I',
                                                      .written = true,
                                                      .argument = {.kind = ARGUMENT_FAULT_RECORD}});
        report_at(program,
                  program->root->has_barrier ? vote_at_barriers(program)
                                             : call_from_new_root(program),
                  record);
    }
    program->root->name =
        text_format(program->arena, "%s_%s", program->root->owner, program->root->name);
    add_guards(program, options->padded, record);
    ir_promote_variables(program->root);
    simplify_function(program->root);
    ir_summarise_calls(program);
    return record != NULL;
}
