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

/* The low and high words of a wide constant, or of a tree of selects among such. */
struct halves {
    struct ir_value *low, *high;
};

static struct halves halves_of(struct ir_builder *out, const struct halves *known,
                               const struct ir_value *value)
{
    if (value->op != IR_CONSTANT)
        return known[value->id];
    return (struct halves){ir_int(out, (int32_t)value->bits),
                           ir_int(out, (int32_t)(value->bits >> 32))};
}

static struct ir_value *join_halves(struct ir_builder *out, struct halves halves, enum ir_type type)
{
    struct ir_value *low = ir_binary(out, IR_AND, ir_convert(out, IR_LONG, halves.low),
                                     ir_constant(out->function, IR_LONG, UINT32_MAX));
    struct ir_value *high =
        ir_binary(out, IR_SHL, ir_convert(out, IR_LONG, halves.high), ir_int(out, 32));
    struct ir_value *bits = ir_binary(out, IR_OR, high, low);
    if (type == IR_LONG)
        return bits;
    struct ir_value *real = ir_call_builtin(out, BUILTIN_AS_DOUBLE, bits, NULL);
    real->type = IR_DOUBLE;
    return real;
}

/* A mask is as wide as an int, and widening it costs more than a second select. So a tree that ends
 * in wide constants chooses each half of the result. */
static void select_in_halves(struct ir_function *function)
{
    struct halves *known = ARENA_ARRAY(function->arena, struct halves, function->value_count);
    ir_values trees = {0};
    IR_EACH_IN_FUNCTION (value, function) {
        if (value->op != IR_SELECT || (value->type != IR_LONG && value->type != IR_DOUBLE))
            continue;
        struct ir_builder out = ir_build_before(function, value);
        struct ir_value *condition = ir_operand(value, 0);
        struct halves first = halves_of(&out, known, ir_operand(value, 1));
        struct halves second = halves_of(&out, known, ir_operand(value, 2));
        if (!first.low || !second.low)
            continue;
        known[value->id] = (struct halves){ir_select(&out, condition, first.low, second.low),
                                           ir_select(&out, condition, first.high, second.high)};
        if (ir_operand(value, 1)->op == IR_SELECT || ir_operand(value, 2)->op == IR_SELECT)
            VEC_PUSH(function->arena, trees, value);
    }
    VEC_EACH (tree, trees) {
        struct ir_builder out = ir_build_before(function, tree);
        ir_replace(tree, join_halves(&out, known[tree->id], tree->type));
    }
}

bool selects_replace_branches(struct ir_program *program, struct ir_function *function)
{
    if (count_masked_loads(function) < FEWEST_MASKED_LOADS)
        return false;
    ir_values moved = {0};
    while (empty_arms(function, &moved))
        simplify_function(function);
    select_in_halves(function);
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
