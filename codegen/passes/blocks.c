/* Tidies the control-flow graph: joins blocks that always follow each other, skips empty ones, and
 * turns a branch that only chooses between values into selects:
 *
 *     if (c) {} else {}
 *     x = phi(a, b)            =>     x = select c, a, b
 */
#include "codegen/ir/build.h"
#include "codegen/passes/simplify.h"

static bool is_empty(const struct ir_block *block)
{
    return block->first && block->first->op == IR_JUMP && block->successors.items[0] != block;
}

static bool has_successor(const struct ir_block *block, const struct ir_block *wanted)
{
    VEC_EACH (successor, block->successors) {
        if (successor == wanted)
            return true;
    }
    return false;
}

static bool absorb_successor(struct ir_block *block)
{
    if (block->last->op != IR_JUMP)
        return false;
    struct ir_block *next = block->successors.items[0];
    if (next->predecessors.count != 1 || next == block)
        return false;
    IR_EACH_PHI (phi, next)
        ir_replace(phi, ir_operand(phi, 0));
    ir_remove_terminator(block);
    ir_move_tail(next->first, block);
    return true;
}

/* The block from which one arm of a branch enters whatever follows the arm. */
static struct ir_block *end_of_arm(struct ir_block *block, uint32_t arm, struct ir_block **follows)
{
    struct ir_block *first = block->successors.items[arm];
    bool skipped = is_empty(first) && first->predecessors.count == 1;
    *follows = skipped ? first->successors.items[0] : first;
    return skipped ? first : block;
}

static bool choose_without_branching(struct ir_function *function, struct ir_block *block)
{
    if (block->last->op != IR_BRANCH)
        return false;
    struct ir_block *join = NULL;
    struct ir_block *other_join = NULL;
    struct ir_block *if_true = end_of_arm(block, 0, &join);
    struct ir_block *if_false = end_of_arm(block, 1, &other_join);
    if (join != other_join)
        return false;
    uint32_t true_edge = ir_edge_index(if_true, join);
    uint32_t false_edge = ir_edge_index(if_false, join);
    uint32_t choices = 0;
    IR_EACH_PHI (phi, join) {
        if (ir_operand(phi, true_edge) != ir_operand(phi, false_edge))
            choices += phi->type == IR_REFERENCE ? 2 : 1;
    }
    if (choices > 1) /* several assignments read better under one `if` */
        return false;

    struct ir_builder builder = ir_build_before(function, block->last);
    IR_EACH_PHI (phi, join) {
        phi->operands.items[true_edge] =
            ir_select(&builder, ir_operand(block->last, 0), ir_operand(phi, true_edge),
                      ir_operand(phi, false_edge));
    }
    ir_keep_successor(function, block, block->successors.items[0]);
    if (if_false != block)
        ir_remove_terminator(if_false);
    return true;
}

static bool avoid_unreachable(struct ir_function *function, struct ir_block *block)
{
    for (uint32_t arm = 0; block->last->op == IR_BRANCH && arm < 2; arm++) {
        if (block->successors.items[arm]->first->op == IR_UNREACHABLE) {
            ir_keep_successor(function, block, block->successors.items[1 - arm]);
            return true;
        }
    }
    return false;
}

static bool skip_empty_block(struct ir_function *function, struct ir_block *empty)
{
    if (!is_empty(empty))
        return false;
    struct ir_block *target = empty->successors.items[0];
    bool changed = false;
    for (uint32_t i = empty->predecessors.count; i-- > 0;) {
        struct ir_block *predecessor = empty->predecessors.items[i];
        if (has_successor(predecessor, target))
            continue;
        uint32_t edge = ir_edge_index(empty, target);
        ir_redirect_edge(function, predecessor, empty, target);
        IR_EACH_PHI (phi, target)
            VEC_PUSH(function->arena, phi->operands, phi->operands.items[edge]);
        changed = true;
    }
    if (changed && empty->predecessors.count == 0)
        ir_remove_terminator(empty);
    return changed;
}

bool simplify_blocks(struct ir_function *function)
{
    bool changed = false;
    /* Backwards, so that an inner choice is made before the one around it is looked at. */
    for (uint32_t i = function->blocks.count; i-- > 0;) {
        struct ir_block *block = function->blocks.items[i];
        if (block->last && ir_has_trait(block->last, IR_ENDS))
            changed |=
                avoid_unreachable(function, block) || choose_without_branching(function, block);
    }
    VEC_EACH (block, function->blocks) {
        while (block->successors.count > 0 && absorb_successor(block))
            changed = true;
    }
    VEC_EACH (block, function->blocks)
        changed |= skip_empty_block(function, block);
    return changed;
}
