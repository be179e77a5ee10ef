/* Private arrays that are too large for a work-item's stack, or whose size only the launch knows,
 * move to a global buffer in which each work-item has a share. So do a group's local arrays, if
 * they leave the driver and the kernel's own flags no room. */
#include <stdlib.h>

#include "codegen/ir/build.h"
#include "codegen/passes/passes.h"
#include "codegen/passes/simplify.h"

static uint64_t bytes_of(const struct ir_memory *memory)
{
    if (memory->extent.sizes[0] || memory->extent.sizes[1] || memory->extent.constant > INT32_MAX)
        return UINT64_MAX;
    return memory->extent.constant * parameter_type_size(memory->element);
}

static int compare_sizes(const void *left, const void *right)
{
    const struct ir_memory *a = *(struct ir_memory *const *)left;
    const struct ir_memory *b = *(struct ir_memory *const *)right;
    if (bytes_of(a) != bytes_of(b))
        return bytes_of(a) < bytes_of(b) ? -1 : 1;
    return a->id < b->id ? -1 : 1;
}

static void address_shares(struct ir_function *function)
{
    IR_EACH_IN_FUNCTION (value, function) {
        if (!ir_uses_memory(value) || value->memory->argument.kind != ARGUMENT_SCRATCH)
            continue;
        struct ir_builder builder = ir_build_before(function, value);
        struct ir_value *item = ir_emit(&builder, IR_ITEM_NUMBER, IR_LONG, NULL, NULL);
        struct ir_value *share =
            ir_convert(&builder, IR_LONG, ir_extent_size(&builder, value->memory->extent));
        struct ir_value *start = ir_exact(&builder, IR_MUL, item, share);
        value->operands.items[0] =
            ir_exact(&builder, IR_ADD, start, ir_convert(&builder, IR_LONG, ir_operand(value, 0)));
    }
    simplify_function(function);
}

size_t place_private_memory(struct ir_program *program, size_t limit, scratch_list *moved)
{
    VEC(struct ir_memory *) smallest_first = {0};
    VEC_EACH (memory, program->memories) {
        if (memory->space == SPACE_PRIVATE)
            VEC_PUSH(program->arena, smallest_first, memory);
    }
    if (smallest_first.count > 1)
        qsort(smallest_first.items, smallest_first.count, sizeof(struct ir_memory *),
              compare_sizes);
    size_t total = 0;
    VEC_EACH (memory, smallest_first) {
        if (bytes_of(memory) != UINT64_MAX && bytes_of(memory) <= limit - total) {
            total += bytes_of(memory);
            memory->extent.constant += memory->extent.constant == 0; /* C has no empty arrays */
            continue;
        }
        memory->space = SPACE_GLOBAL;
        memory->declared = false;
        memory->argument = (struct argument){ARGUMENT_SCRATCH, moved->count};
        VEC_PUSH(program->arena, *moved,
                 (struct scratch){memory->extent, parameter_type_size(memory->element)});
    }
    for (uint32_t i = 0; moved->count > 0 && i < program->functions.count; i++)
        address_shares(program->functions.items[i]);
    return total;
}

/* ---- Local memory ---- */

static void address_group_shares(struct ir_function *function, uint32_t share)
{
    IR_EACH_IN_FUNCTION (value, function) {
        if (value->op == IR_BARRIER)
            value->index |= IR_FENCE_GLOBAL;
        if (!ir_uses_memory(value) || value->memory->space != SPACE_LOCAL)
            continue;
        struct ir_builder builder = ir_build_before(function, value);
        struct ir_value *group = ir_emit(&builder, IR_GROUP_NUMBER, IR_INT, NULL, NULL);
        int64_t count = (int64_t)(share / parameter_type_size(value->memory->element));
        struct ir_value *start = ir_exact(&builder, IR_MUL, group, ir_int(&builder, count));
        struct ir_value *index = ir_operand(value, 0);
        value->operands.items[0] =
            ir_binary(&builder, IR_ADD, ir_convert(&builder, index->type, start), index);
    }
    simplify_function(function);
}

void spill_local_memory(struct ir_program *program, uint32_t share)
{
    VEC_EACH (function, program->functions)
        address_group_shares(function, share);
    VEC_EACH (memory, program->memories) {
        if (memory->space == SPACE_LOCAL) {
            memory->space = SPACE_GLOBAL;
            memory->declared = false;
            memory->argument = (struct argument){.kind = ARGUMENT_GROUP_SCRATCH};
        }
    }
}
