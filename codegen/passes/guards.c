/* Makes a work-item return at once if it has nothing to do:
 *
 *     if (get_global_id(0) >= global_size_x) return;      where the launch is padded
 *     if (an earlier pass failed) return;                 if the kernel can throw
 *     if (the JVM is to run this item) return;            after a launch was undone
 */
#include "codegen/ir/build.h"
#include "codegen/passes/passes.h"

/* The fault record has a `stopped` flag for even passes and one for odd ones. A pass reads only the
 * flag of the pass before it, and copies it to its own. Reading its own flag would race with the
 * work-items that are failing, and could send only a part of a group to a barrier. */
struct ir_value *leave_after_failure(struct ir_program *program, struct ir_builder *builder,
                                     const struct ir_memory *record, struct ir_block *target)
{
    struct ir_value *one = ir_int(builder, 1);
    struct ir_value *flags =
        ir_int(builder, offsetof(struct fault_record, stopped) / sizeof(int32_t));
    struct ir_value *parity =
        ir_binary(builder, IR_AND, launch_value(program, ARGUMENT_PASS, 0), one);
    struct ir_value *own = ir_exact(builder, IR_ADD, parity, flags);
    struct ir_value *stopped = ir_load(builder, record, ir_binary(builder, IR_XOR, own, one));
    own->name = "mark";
    stopped->name = "stopped";

    struct ir_value *has_failed = ir_binary(builder, IR_NE, stopped, ir_int(builder, 0));
    struct ir_builder stop = ir_build_block(program->root);
    ir_branch_away(builder, has_failed, stop.block);
    ir_store(&stop, record, own, one);
    if (target)
        ir_jump(&stop, target);
    else
        ir_end(&stop, IR_RETURN);
    return has_failed;
}

void add_guards(struct ir_program *program, const bool *padded, const struct ir_memory *record)
{
    struct ir_builder builder = {.function = program->root,
                                 .block = program->root->blocks.items[0]};
    struct ir_block *body = ir_split_block(program->root, builder.block->first);
    struct ir_value *beyond = ir_zero(&builder, IR_BOOL);
    for (uint32_t dimension = 0; dimension < 3; dimension++) {
        if (!padded || !padded[dimension])
            continue;
        struct ir_value *id = ir_emit_indexed(&builder, IR_GLOBAL_ID, IR_INT, NULL, dimension);
        struct ir_value *size = launch_value(program, ARGUMENT_GLOBAL_SIZE, dimension);
        beyond = ir_binary(&builder, IR_OR, beyond, ir_binary(&builder, IR_GE, id, size));
    }
    ir_return_if(&builder, beyond);
    if (record)
        leave_after_failure(program, &builder, record, NULL);
    ir_jump(&builder, body);
}

void skip_marked_items(struct ir_program *program, const struct ir_memory *record)
{
    struct ir_builder out = {.function = program->root, .block = program->root->blocks.items[0]};
    struct ir_block *body = ir_split_block(program->root, out.block->first);
    struct ir_value *item = ir_zero(&out, IR_LONG);
    for (uint32_t dimension = 3; dimension-- > 0;) {
        struct ir_value *size = launch_value(program, ARGUMENT_GLOBAL_SIZE, dimension);
        struct ir_value *id = ir_emit_indexed(&out, IR_GLOBAL_ID, IR_INT, NULL, dimension);
        item = ir_exact(&out, IR_ADD, ir_exact(&out, IR_MUL, item, ir_convert(&out, IR_LONG, size)),
                        ir_convert(&out, IR_LONG, id));
    }
    item->name = "item";
    struct side_exits exits = {.count = program->exit_count};
    struct ir_value *index = ir_exact(&out, IR_ADD, ir_binary(&out, IR_SHR, item, ir_int(&out, 5)),
                                      ir_constant(out.function, IR_LONG, exit_marks_word(&exits)));
    struct ir_value *bit = ir_binary(&out, IR_SHL, ir_int(&out, 1), ir_convert(&out, IR_INT, item));
    struct ir_value *mark = ir_binary(&out, IR_AND, ir_load(&out, record, index), bit);
    ir_return_if(&out, ir_binary(&out, IR_NE, mark, ir_int(&out, 0)));
    ir_jump(&out, body);
}
