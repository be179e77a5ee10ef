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
#include "codegen/lanes/lanes.h"
#include "codegen/passes/items.h"
#include "codegen/passes/passes.h"
#include "codegen/passes/simplify.h"
#include "support/text.h"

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

static void call_from_new_root(struct ir_program *program, const struct ir_memory *record)
{
    struct ir_function *body = program->root;
    struct ir_builder builder = begin_new_root(program);
    ir_values results = {0};
    ir_call(&builder, body, (ir_values){0}, &results)->caught = true;
    ir_return_if(&builder, ir_unary(&builder, IR_NOT, ir_is_pending(&builder)));
    report_exception(program, &builder, record, NULL);
    ir_end(&builder, IR_RETURN);
}

/* A pass reads only the mark that the one before it sets, and hands it on. A fault in this very
 * pass must not count: reading of it would be a race, and would split a group before its barriers.
 */
static void stop_after_failure(struct ir_program *program, struct ir_builder *builder,
                               const struct ir_memory *record)
{
    struct ir_value *one = ir_int(builder, 1);
    struct ir_value *marks =
        ir_int(builder, offsetof(struct fault_record, stopped) / sizeof(int32_t));
    struct ir_value *parity =
        ir_binary(builder, IR_AND, launch_value(program, ARGUMENT_PASS, 0), one);
    struct ir_value *own = ir_exact(builder, IR_ADD, parity, marks);
    struct ir_value *stopped = ir_load(builder, record, ir_binary(builder, IR_XOR, own, one));
    own->name = "mark";
    stopped->name = "stopped";

    struct ir_builder stop = ir_build_block(program->root);
    ir_branch_away(builder, ir_binary(builder, IR_NE, stopped, ir_int(builder, 0)), stop.block);
    ir_store(&stop, record, own, one);

    ir_end(&stop, IR_RETURN);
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
    ir_return_if(&builder, beyond);
    if (record)
        stop_after_failure(program, &builder, record);
    ir_jump(&builder, body);
}

bool make_kernel(struct ir_program *program, const struct variant_options *options,
                 const struct parameter *parameters)
{
    if (options->sliced && !options->lanes)
        offset_group_ids(program);
    const struct ir_memory *record = NULL;
    if (program->root->throws) {
        record =
            ir_add_memory(program, (struct ir_memory){.name = "faults",
                                                      .element = 'I',
                                                      .written = true,
                                                      .argument = {.kind = ARGUMENT_FAULT_RECORD}});
    }
    static const bool unpadded[3] = {false};
    if (options->lanes) {
        run_in_lanes(program, options, parameters, record);
    } else if (merges_items(options)) {
        merge_items(program, options, parameters, record);
    } else if (program->root->has_barrier &&
               (record || ((options->workarounds & WORKAROUND_UNCONDITIONAL_BARRIERS) &&
                           !has_plain_barriers(program)))) {
        inline_barriers(program);
        run_in_rounds(program, record, options->workarounds & WORKAROUND_BARRIER_BEFORE_ROUND);
        program->must_stay_scalar = options->workarounds & WORKAROUND_UNVECTORISED_ROUNDS;
    } else if (record) {
        call_from_new_root(program, record);
    }
    program->root->name =
        text_format(program->arena, "%s_%s", program->root->owner, program->root->name);
    add_guards(program, options->lanes || merges_items(options) ? unpadded : options->padded,
               record);
    ir_promote_variables(program->root);
    simplify_function(program->root);
    ir_summarise_calls(program);
    return record != NULL;
}
