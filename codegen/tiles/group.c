#include "codegen/tiles/group.h"

#include "codegen/passes/passes.h"

void group_begin(struct group *group)
{
    struct ir_builder *out = &group->out;
    *out = begin_new_root(group->program);
    const struct tile *tile = group->tile;
    group->program->tile = tile;
    for (uint32_t dimension = 0; dimension < 3; dimension++) {
        struct ir_value *number = ir_emit_indexed(out, IR_GROUP_ID, IR_INT, NULL, dimension);
        uint32_t side = dimension < 2 ? tile_side(tile, dimension) : 1;
        group->corner[dimension] = ir_exact(out, IR_MUL, number, ir_int(out, side));
    }
    group->is_running = ir_constant(out->function, IR_BOOL, true);
    if (group->record) {
        struct ir_block *rest = ir_new_block(out->function);
        struct ir_value *has_failed = leave_after_failure(group->program, out, group->record, rest);
        group_end_if(group, rest);
        group->is_running = ir_unary(out, IR_NOT, has_failed);
    }
}

struct ir_value *group_thread(struct group *group, uint32_t dimension)
{
    return ir_emit_indexed(&group->out, IR_LOCAL_ID, IR_INT, NULL, dimension);
}

struct ir_value *group_range(struct group *group, uint32_t dimension)
{
    return launch_value(group->program, ARGUMENT_GLOBAL_SIZE, dimension);
}

struct ir_value *group_id(struct group *group, uint32_t dimension, struct ir_value *offset)
{
    return ir_binary(&group->out, IR_ADD, group->corner[dimension], offset);
}

struct ir_value *group_has_item(struct group *group, struct ir_value *const *ids)
{
    struct ir_builder *out = &group->out;
    struct ir_value *has = group->is_running;
    for (uint32_t dimension = 0; dimension < 2; dimension++)
        has = ir_binary(out, IR_AND, has,
                        ir_binary(out, IR_BELOW, ids[dimension], group_range(group, dimension)));
    return has;
}

const struct ir_memory *group_array(struct group *group, const char *name, enum ir_type type,
                                    uint64_t length)
{
    struct ir_memory *array =
        ir_declare_private(group->program, name, ir_letter_of(ir_stored_type(type)),
                           (struct ir_extent){.constant = length});
    array->space = SPACE_LOCAL;
    array->is_volatile = length == 1; /* the work-around VOLATILE_LOCAL_SCALARS */
    return array;
}

void group_wait(struct group *group)
{
    ir_emit_indexed(&group->out, IR_BARRIER, IR_VOID, NULL, IR_FENCE_LOCAL | IR_FENCE_GLOBAL);
}

struct ir_block *group_if(struct group *group, struct ir_value *condition)
{
    struct ir_block *then = ir_new_block(group->out.function);
    struct ir_block *after = ir_new_block(group->out.function);
    ir_branch(&group->out, condition, then, after);
    group->out.block = then;
    return after;
}

void group_end_if(struct group *group, struct ir_block *after)
{
    ir_jump(&group->out, after);
    group->out.block = after;
}

void group_run_item(struct group *group, ir_values arguments)
{
    struct ir_builder *out = &group->out;
    ir_values results = {0};
    ir_call(out, group->body, arguments, &results)->caught = true;
    if (!group->body->throws)
        return;
    struct ir_block *after = group_if(group, ir_is_pending(out));
    report_exception(group->program, out, group->record, arguments.items);
    ir_clear_pending(out);
    group_end_if(group, after);
}

struct ir_value *group_offset(struct group *group, struct ir_value *base, struct ir_value *index,
                              uint32_t scale)
{
    struct ir_builder *out = &group->out;
    return ir_exact(out, IR_ADD, ir_exact(out, IR_MUL, index, ir_int(out, scale)), base);
}
