/* Lanes leave a loop in different rounds, and the rounds after that overwrite what they computed. A
 * phi at each exit is the place to save it. */
#include "codegen/lanes/loops.h"

#include "codegen/ir/build.h"
#include "codegen/ir/variables.h"
#include "codegen/passes/simplify.h"

/* Leads the edges from those predecessors that are in the loop, or else those outside it, through a
 * new block. The header must have no phis. */
static void funnel(struct ir_function *function, struct ir_block *header, bool inside)
{
    ir_blocks chosen = {0};
    VEC_EACH (predecessor, header->predecessors) {
        if (ir_in_loop(predecessor, header) == inside)
            VEC_PUSH(function->arena, chosen, predecessor);
    }
    struct ir_builder through = ir_build_block(function);
    through.block->loop = inside ? header : header->outer_loop;
    VEC_EACH (predecessor, chosen)
        ir_redirect_edge(function, predecessor, header, through.block);
    ir_jump(&through, header);
}

static bool leaves_a_loop(const struct ir_block *from, const struct ir_block *to)
{
    return from->loop && !ir_in_loop(to, from->loop);
}

static void add_blocks(struct ir_function *function)
{
    uint32_t count = function->blocks.count;
    for (uint32_t i = 0; i < count; i++) {
        struct ir_block *block = function->blocks.items[i];
        if (block->loop == block) {
            funnel(function, block, false);
            funnel(function, block, true);
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        struct ir_block *block = function->blocks.items[i];
        VEC_EACH (successor, block->successors) {
            if (leaves_a_loop(block, successor))
                ir_split_edge(function, block, successor);
        }
    }
}

/* Gives the values that are used outside their loops, and sets `numbers` for
 * ir_route_through_variables(). */
static ir_values find_escaping_values(struct ir_function *function, uint32_t *numbers)
{
    ir_values escaping = {0};
    IR_EACH_IN_FUNCTION (user, function) {
        for (uint32_t i = 0; i < user->operands.count; i++) {
            struct ir_value *value = ir_operand(user, i);
            const struct ir_block *use =
                user->op == IR_PHI ? user->block->predecessors.items[i] : user->block;
            if (value->block && leaves_a_loop(value->block, use) && !numbers[value->id]) {
                numbers[value->id] = ir_new_variable(function) + 1;
                VEC_PUSH(function->arena, escaping, value);
            }
        }
    }
    return escaping;
}

static void save_at_exit(struct ir_function *function, struct ir_block *exit,
                         const struct ir_value *value, uint32_t variable)
{
    struct ir_builder inside = ir_build_before(function, exit->predecessors.items[0]->last);
    struct ir_builder outside = ir_build_before(function, exit->first);
    struct ir_value *phi =
        ir_emit(&outside, IR_PHI, value->type, ir_get(&inside, variable, value->type), NULL);
    outside = ir_build_after(function, phi);
    ir_set(&outside, variable, phi)->name = value->name;
}

static void close_loops(struct ir_function *function)
{
    uint32_t *numbers = ARENA_ARRAY(function->arena, uint32_t, function->value_count);
    ir_values escaping = find_escaping_values(function, numbers);
    ir_route_through_variables(function, numbers);
    VEC_EACH (exit, function->blocks) {
        const struct ir_block *from =
            exit->predecessors.count == 1 ? exit->predecessors.items[0] : NULL;
        if (!from || !leaves_a_loop(from, exit))
            continue;
        const struct ir_block *outermost = from->loop;
        while (outermost->outer_loop && !ir_in_loop(exit, outermost->outer_loop))
            outermost = outermost->outer_loop;
        VEC_EACH (value, escaping) {
            if (ir_in_loop(value->block, outermost) && ir_dominates(value->block, from))
                save_at_exit(function, exit, value, numbers[value->id] - 1);
        }
    }
    ir_promote_variables(function);
}

void regularise_loops(struct ir_function *function)
{
    ir_demote_phis(function);
    add_blocks(function);
    ir_promote_variables(function);
    close_loops(function);
    remove_dead_code(function);
}
