/* A driver takes tens of milliseconds to build each load under a mask. Where a kernel has many, the
 * small arms of its branches run in all lanes instead, and a select takes the result:
 *
 *     x = a[i] < 3 ? (a[j] < 5 ? p : q) : r     =>     x = select(a[i] < 3, select(a[j] < 5, p, q),
 * r)
 *
 * Value numbering then leaves one load of each element. A load that has left its arm may have any
 * index, so it is only made if that lies in the buffer. */
#include "codegen/lanes/selects.h"

#include "codegen/ir/build.h"
#include "codegen/lanes/patterns.h"
#include "codegen/lanes/widen.h"
#include "codegen/passes/simplify.h"

/* Larger arms keep their branches, so that lanes which agree still skip most of a deep tree. */
enum { FEWEST_MASKED_LOADS = 24, LARGEST_ARM = 96 };

static bool is_movable_load(const struct ir_value *value)
{
    return value->op == IR_LOAD && !value->memory->written && !value->memory->is_volatile &&
           !value->memory->declared && value->memory->space != SPACE_LOCAL &&
           ir_operand(value, 0)->type == IR_INT;
}

static uint32_t count_masked_loads(struct ir_function *function)
{
    const struct patterns patterns = find_patterns(function);
    uint32_t count = 0;
    IR_EACH_IN_FUNCTION (value, function)
        count += is_movable_load(value) && patterns.strides[value->id].varies &&
                 !turns_has_all_lanes(&patterns.turns, value->block);
    simplify_function(function);
    return count;
}

/* Whether the block is a whole arm of a branch, which may run for any work-item. */
static bool can_run_always(const struct ir_block *arm)
{
    uint32_t size = 0;
    IR_EACH (value, arm) {
        if (value != arm->last &&
            (!(is_harmless(value) || is_movable_load(value)) || ++size > LARGEST_ARM))
            return false;
    }
    return arm->predecessors.count == 1 && arm->last->op == IR_JUMP;
}

/* Empties such arms into the block before them. What was known of their arithmetic no longer is. */
static bool empty_arms(struct ir_function *function, ir_values *moved)
{
    bool changed = false;
    VEC_EACH (block, function->blocks) {
        VEC_EACH (arm, block->successors) {
            if (block->last->op != IR_BRANCH || arm->loop != block->loop || !can_run_always(arm))
                continue;
            while (arm->first != arm->last) {
                struct ir_value *value = arm->first;
                ir_remove(value);
                ir_insert(block, block->last, value);
                value->exact = false;
                changed = true;
                if (value->op == IR_LOAD)
                    VEC_PUSH(function->arena, *moved, value);
            }
        }
    }
    return changed;
}

static void guard_load(struct ir_program *program, struct ir_function *function,
                       struct ir_value *load)
{
    struct ir_value *end = ir_input_value(function, ir_buffer_end(program, load->memory));
    struct ir_builder out = {function, load->block, .position = load->position};
    struct ir_block *rest = ir_split_block(function, load);
    struct ir_builder inside = ir_build_block(function);
    ir_branch(&out, ir_binary(&out, IR_BELOW, ir_operand(load, 0), end), inside.block, rest);
    struct ir_value *guarded = ir_load(&inside, load->memory, ir_operand(load, 0));
    ir_jump(&inside, rest);
    out = ir_build_before(function, load);
    ir_replace(load, ir_emit(&out, IR_PHI, load->type, ir_zero(&out, load->type), guarded));
}

bool selects_replace_branches(struct ir_program *program, struct ir_function *function)
{
    if (count_masked_loads(function) < FEWEST_MASKED_LOADS)
        return false;
    ir_values moved = {0};
    while (empty_arms(function, &moved))
        simplify_function(function);
    bool *has_moved = ARENA_ARRAY(function->arena, bool, function->value_count);
    VEC_EACH (load, moved)
        has_moved[load->id] = true;
    ir_values remaining = {0};
    IR_EACH_IN_FUNCTION (value, function) {
        if (has_moved[value->id])
            VEC_PUSH(function->arena, remaining, value);
    }
    VEC_EACH (load, remaining)
        guard_load(program, function, load);
    simplify_function(function);
    return moved.count > 0;
}
