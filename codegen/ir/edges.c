/* Edits of the control-flow graph that keep predecessors, successors and phis in step. */
#include <assert.h>

#include "codegen/ir/flow.h"

void ir_add_edge(struct ir_function *function, struct ir_block *from, struct ir_block *to)
{
    VEC_PUSH(function->arena, from->successors, to);
    VEC_PUSH(function->arena, to->predecessors, from);
}

static uint32_t index_among(const ir_blocks *blocks, const struct ir_block *block)
{
    uint32_t index = 0;
    while (index < blocks->count && blocks->items[index] != block)
        index++;
    assert(index < blocks->count);
    return index;
}

uint32_t ir_edge_index(const struct ir_block *from, const struct ir_block *to)
{
    return index_among(&to->predecessors, from);
}

static void forget_predecessor(struct ir_block *block, const struct ir_block *predecessor)
{
    uint32_t index = ir_edge_index(predecessor, block);
    struct ir_block *last = VEC_POP(block->predecessors);
    block->predecessors.items[index] = last;
    IR_EACH_PHI (phi, block) {
        struct ir_value *operand = VEC_POP(phi->operands);
        phi->operands.items[index] = operand;
    }
}

void ir_remove_terminator(struct ir_block *block)
{
    VEC_EACH (successor, block->successors)
        forget_predecessor(successor, block);
    block->successors.count = 0;
    if (block->last && ir_has_trait(block->last, IR_ENDS))
        ir_remove(block->last);
}

void ir_keep_successor(struct ir_function *function, struct ir_block *block, struct ir_block *kept)
{
    VEC_EACH (successor, block->successors) {
        if (successor != kept)
            forget_predecessor(successor, block);
    }
    block->successors.items[0] = kept;
    block->successors.count = 1;
    ir_remove(block->last);
    ir_insert(block, NULL, ir_new_value(function, IR_JUMP, IR_VOID));
}

void ir_redirect_edge(struct ir_function *function, struct ir_block *from, struct ir_block *old,
                      struct ir_block *to)
{
    forget_predecessor(old, from);
    from->successors.items[index_among(&from->successors, old)] = to;
    VEC_PUSH(function->arena, to->predecessors, from);
}

void ir_move_tail(struct ir_value *first, struct ir_block *to)
{
    struct ir_block *from = first->block;
    for (struct ir_value *value = first, *next = NULL; value; value = next) {
        next = value->next;
        ir_remove(value);
        ir_insert(to, NULL, value);
    }
    to->successors = from->successors;
    from->successors = (ir_blocks){0};
    VEC_EACH (successor, to->successors)
        successor->predecessors.items[ir_edge_index(from, successor)] = to;
}

struct ir_block *ir_split_block(struct ir_function *function, struct ir_value *first)
{
    struct ir_block *rest = ir_new_block(function);
    ir_move_tail(first, rest);
    return rest;
}

struct ir_block *ir_split_edge(struct ir_function *function, struct ir_block *from,
                               struct ir_block *to)
{
    struct ir_block *between = ir_new_block(function);
    ir_insert(between, NULL, ir_new_value(function, IR_JUMP, IR_VOID));
    from->successors.items[index_among(&from->successors, to)] = between;
    to->predecessors.items[ir_edge_index(from, to)] = between;
    VEC_PUSH(function->arena, between->predecessors, from);
    VEC_PUSH(function->arena, between->successors, to);
    return between;
}
