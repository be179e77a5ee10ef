#include "codegen/tiles/loops.h"

#include "codegen/ir/flow.h"

/* In instructions. This also bounds the depth of the recursions over a loop's values. */
enum { LARGEST_LOOP = 300 };

static const char *add_block(const struct ir_function *function, struct inner_loop *loop,
                             struct ir_block *block)
{
    if (block->loop != loop->header)
        return "it holds another loop";
    if (block->last->op == IR_SWITCH)
        return "it holds a switch";
    VEC_PUSH(function->arena, loop->blocks, block);
    IR_EACH (value, block)
        loop->size++;
    VEC_EACH (successor, block->successors) {
        loop->has_other_exits |= block != loop->header && !ir_in_loop(successor, loop->header);
        if (successor == loop->header && loop->latch)
            return "it goes round in several ways";
        loop->latch = successor == loop->header ? block : loop->latch;
    }
    return loop->size > LARGEST_LOOP ? "it is too large" : NULL;
}

const char *match_inner_loop(const struct ir_function *function, struct ir_block *header,
                             struct inner_loop *loop)
{
    *loop = (struct inner_loop){header, .entry = ir_sole_entry(header)};
    if (!ir_match_counted_loop(header, &loop->counted))
        return "it does not begin by comparing an int counter with a limit";
    VEC_EACH (block, function->blocks) {
        const char *obstacle = ir_in_loop(block, header) ? add_block(function, loop, block) : NULL;
        if (obstacle)
            return obstacle;
    }
    return NULL;
}

bool loop_has(const struct inner_loop *loop, const struct ir_value *value)
{
    return value->block && value->block->loop == loop->header;
}

bool loop_carries(const struct inner_loop *loop, const struct ir_value *value)
{
    return value->op == IR_PHI && value->block == loop->header;
}

bool loop_always_runs(const struct inner_loop *loop, const struct ir_block *block)
{
    return ir_dominates(block, loop->latch);
}

struct ir_value *loop_first(const struct inner_loop *loop, const struct ir_value *phi)
{
    return ir_operand(phi, ir_edge_index(loop->entry, loop->header));
}

struct ir_value *loop_next(const struct inner_loop *loop, const struct ir_value *phi)
{
    return ir_operand(phi, ir_edge_index(loop->latch, loop->header));
}

static const struct ir_value *amount_in(const struct ir_value *update, const struct ir_value *phi)
{
    if ((update->op == IR_ADD || update->op == IR_SUB) && ir_operand(update, 0) == phi)
        return ir_operand(update, 1);
    return update->op == IR_ADD && ir_operand(update, 1) == phi ? ir_operand(update, 0) : NULL;
}

const struct ir_value *induction_update(const struct ir_value *phi)
{
    const struct ir_block *header = phi->block;
    const struct ir_block *entry = phi->op == IR_PHI ? ir_sole_entry(header) : NULL;
    if (!entry || header->loop != header || phi->type != IR_INT || phi->operands.count != 2)
        return NULL;
    const struct ir_value *update = ir_operand(phi, 1 - ir_edge_index(entry, header));
    const struct ir_value *amount = amount_in(update, phi);
    return amount && !(amount->block && ir_in_loop(amount->block, header)) ? update : NULL;
}

const struct ir_value *induction_amount(const struct ir_value *phi)
{
    return amount_in(induction_update(phi), phi);
}
