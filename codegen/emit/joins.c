/* SSA puts a phi's constants on its edges, where a person would not:
 *
 *     for (...) { if (i >= n) { found = 0; break; } ... }      found = 0; for (; i < n; ) ...
 *     if (a) { ...; t = 1; goto end; } ... end: return t;      if (a) { ...; return 1; }
 *
 * This file prepares the forms on the right. */
#include "codegen/emit/plan.h"
#include "codegen/ir/build.h"

/* Whether the block only returns values that meet there, and that Java has no name for. */
static bool gathers_results(const struct ir_block *block)
{
    const struct ir_value *value = block->first;
    while (value->op == IR_PHI && !value->name)
        value = value->next;
    return value != block->first && value->op == IR_RETURN;
}

static void return_early(struct ir_function *function, struct ir_block *join)
{
    while (join->predecessors.count > 0) {
        uint32_t edge = join->predecessors.count - 1;
        struct ir_block *from = join->predecessors.items[edge];
        if (from->last->op != IR_JUMP)
            from = ir_split_edge(function, from, join);
        struct ir_value *copy = ir_new_value(function, IR_RETURN, IR_VOID);
        VEC_EACH (result, join->last->operands) {
            VEC_PUSH(function->arena, copy->operands,
                     result->block == join ? ir_operand(result, edge) : result);
        }
        ir_remove_terminator(from);
        ir_insert(from, NULL, copy);
    }
}

/* The last block on every way to the join that is in none of the loops that end there. */
static struct ir_block *before_branches(const struct ir_block *join)
{
    struct ir_block *block = join->dominator;
    while (block->loop && !ir_in_loop(join, block->loop))
        block = block->loop->dominator;
    return block;
}

/* Replaces one constant that comes straight from a branch by a value, which plan_variables() then
 * puts in the phi's variable if that is free. */
static void preset(struct plan *plan, struct ir_value *phi)
{
    struct ir_block *join = phi->block;
    struct ir_value *leaf = NULL;
    for (uint32_t i = 0; !leaf && i < phi->operands.count; i++) {
        if (!ir_operand(phi, i)->block && ir_operand(phi, i)->op != IR_PARAMETER &&
            join->predecessors.items[i]->last->op != IR_JUMP)
            leaf = ir_operand(phi, i);
    }
    if (!leaf)
        return;
    struct ir_builder builder = ir_build_before(plan->function, before_branches(join)->last);
    struct ir_value *copy = ir_emit(&builder, IR_CONVERT, leaf->type, leaf, NULL);
    plan_of(plan, copy)->preset = true;
    for (uint32_t i = 0; i < phi->operands.count; i++) {
        if (phi->operands.items[i] == leaf)
            phi->operands.items[i] = copy;
    }
}

void plan_joins(struct plan *plan)
{
    struct ir_function *function = plan->function;
    for (uint32_t i = function->blocks.count; i-- > 0;) {
        if (gathers_results(function->blocks.items[i]))
            return_early(function, function->blocks.items[i]);
    }
    ir_analyse_flow(function);
    VEC_EACH (block, function->blocks) {
        if (block->loop == block)
            continue;
        IR_EACH_PHI (phi, block)
            preset(plan, phi);
    }
}
