/* Recovers &&, || and ?: from the branches that a Java compiler made of them.
 *
 *     if (a) { if (b) goto T; } goto F;                     if (a && b) goto T; goto F;
 *     if (a) { if (b) goto T; } else { if (c) goto T; }      if (a ? b : c) goto T;
 *     if (a) x = b; else x = c;                             x = a ? b : c;
 *
 * The instructions of b and c move up to the branch, marked as guarded: they are printed inside the
 * selection, so C evaluates them exactly when the branches did. Blocks are visited last to first,
 * which builds inner conditions before outer ones. */
#include "codegen/emit/plan.h"
#include "codegen/ir/build.h"

/* Instructions in one arm. This also bounds the depth of the expression. */
enum { LARGEST_ARM = 48 };

/* Whether the block is one expression for its terminator, or else for `result`. */
static bool is_expression(struct plan *plan, const struct ir_block *block,
                          const struct ir_value *result)
{
    uint32_t count = 0;
    uint32_t used_inside = result && result->block == block;
    if (block->predecessors.count != 1)
        return false;
    IR_EACH (value, block) {
        for (uint32_t i = 0; i < value->operands.count; i++)
            used_inside += ir_operand(value, i)->block == block;
        if (value != block->last && (++count > LARGEST_ARM || plan_of(plan, value)->uses != 1 ||
                                     plan_motion(plan, value) > MOVES_UNTIL_EFFECT))
            return false;
    }
    return used_inside == count;
}

/* Moves the arm's instructions in front of the selection that guards them. */
static void guard(struct plan *plan, struct ir_block *arm, struct ir_value *select)
{
    IR_EACH (value, arm) {
        if (value == arm->last)
            break;
        plan_of(plan, value)->guarded = true;
        plan_of(plan, select)->guards_reads |= plan_motion(plan, value) == MOVES_UNTIL_EFFECT;
        ir_remove(value);
        ir_insert(select->block, select, value);
    }
}

/* A selection by the block's branch condition, unfolded. */
static struct ir_value *add_select(struct plan *plan, struct ir_block *block,
                                   struct ir_value *const arms[2])
{
    struct ir_builder builder = ir_build_before(plan->function, block->last);
    struct ir_value *select =
        ir_emit(&builder, IR_SELECT, arms[0]->type, ir_operand(block->last, 0), arms[0]);
    ir_add_operand(&builder, select, arms[1]);
    plan_of(plan, select)->uses = 1;
    return select;
}

/* Counts the phis that tell the two edges apart, and gives one of them. */
static uint32_t differing_phis(const struct ir_block *join, const struct ir_block *one,
                               const struct ir_block *other, struct ir_value **found)
{
    uint32_t count = 0;
    uint32_t first = ir_edge_index(one, join);
    uint32_t second = ir_edge_index(other, join);
    IR_EACH_PHI (phi, join) {
        if (ir_operand(phi, first) != ir_operand(phi, second)) {
            *found = phi;
            count++;
        }
    }
    return count;
}

/* Makes the block take the place of its successor `arm` as the predecessor of `target`. */
static void bypass(struct ir_block *block, struct ir_block *arm, struct ir_block *target)
{
    target->predecessors.items[ir_edge_index(arm, target)] = block;
    arm->predecessors.count = 0;
}

static bool merge_branches(struct plan *plan, struct ir_block *block, uint32_t side)
{
    struct ir_block *arm = block->successors.items[side];
    struct ir_block *shared = block->successors.items[!side];
    if (arm->last->op != IR_BRANCH)
        return false;
    uint32_t shared_side = arm->successors.items[1] == shared;
    struct ir_block *target = arm->successors.items[!shared_side];
    struct ir_value *phi = NULL;
    if (arm->successors.items[shared_side] != shared || !is_expression(plan, arm, NULL) ||
        differing_phis(shared, block, arm, &phi) > 0)
        return false;

    struct ir_value *arms[2];
    arms[side] = ir_operand(arm->last, 0);
    arms[!side] = ir_constant(plan->function, IR_BOOL, shared_side == 0);
    struct ir_value *select = add_select(plan, block, arms);
    block->last->operands.items[0] = select;
    guard(plan, arm, select);
    block->successors.items[shared_side] = shared;
    block->successors.items[!shared_side] = target;
    bypass(block, arm, target);
    arm->successors.items[0] = shared;
    arm->successors.count = 1;
    ir_remove_terminator(arm);
    return true;
}

/* Both successors only test, and choose between the same two blocks. */
static bool merge_tests(struct plan *plan, struct ir_block *block)
{
    struct ir_block *arms[] = {block->successors.items[0], block->successors.items[1]};
    if (arms[0]->last->op != IR_BRANCH || arms[1]->last->op != IR_BRANCH)
        return false;
    struct ir_block *const *targets = arms[0]->successors.items;
    uint32_t crossed = arms[1]->successors.items[1] == targets[0];
    struct ir_value *phi = NULL;
    for (uint32_t side = 0; side < 2; side++) {
        if (arms[1]->successors.items[side ^ crossed] != targets[side] ||
            !is_expression(plan, arms[side], NULL) ||
            differing_phis(targets[side], arms[0], arms[1], &phi) > 0)
            return false;
    }

    struct ir_value *tests[] = {ir_operand(arms[0]->last, 0), ir_operand(arms[1]->last, 0)};
    if (crossed) {
        struct ir_builder builder = ir_build_before(plan->function, arms[1]->last);
        tests[1] = ir_emit(&builder, IR_NOT, IR_BOOL, tests[1], NULL);
        plan_of(plan, tests[1])->uses = 1;
    }
    struct ir_value *select = add_select(plan, block, tests);
    block->last->operands.items[0] = select;
    for (uint32_t side = 0; side < 2; side++) {
        guard(plan, arms[side], select);
        block->successors.items[side] = targets[side];
        bypass(block, arms[0], targets[side]);
    }
    arms[0]->successors.count = 0;
    ir_remove_terminator(arms[1]);
    return true;
}

/* Where the successor leads if it is only passed through; otherwise itself. */
static struct ir_block *beyond(struct ir_block *successor)
{
    bool passes = successor->last->op == IR_JUMP && successor->predecessors.count == 1;
    return passes ? successor->successors.items[0] : successor;
}

/* Whether the edge leaves a Java variable as it was, which reads better as an `if`. */
static bool keeps_variable(const struct ir_value *phi, const struct ir_value *operand,
                           const struct ir_block *arm)
{
    return phi->name && operand->name && text_equal(phi->name, operand->name) &&
           (!arm || operand->block != arm);
}

static bool merge_values(struct plan *plan, struct ir_block *block)
{
    struct ir_block *join = beyond(block->successors.items[0]);
    struct ir_block *arms[2];
    struct ir_block *sources[2];
    for (uint32_t side = 0; side < 2; side++) {
        struct ir_block *successor = block->successors.items[side];
        if (beyond(successor) != join)
            return false;
        arms[side] = successor == join ? NULL : successor;
        sources[side] = successor == join ? block : successor;
    }
    struct ir_value *phi = NULL;
    if (differing_phis(join, sources[0], sources[1], &phi) != 1)
        return false;
    struct ir_value *values[2];
    for (uint32_t side = 0; side < 2; side++) {
        values[side] = ir_operand(phi, ir_edge_index(sources[side], join));
        if (keeps_variable(phi, values[side], arms[side]) ||
            (arms[side] && !is_expression(plan, arms[side], values[side])))
            return false;
    }

    struct ir_value *select = add_select(plan, block, values);
    for (uint32_t side = 0; side < 2; side++) {
        if (arms[side])
            guard(plan, arms[side], select);
    }
    struct ir_block *dropped = arms[0] ? arms[0] : arms[1];
    ir_remove_terminator(dropped);
    if (arms[0] && arms[1]) {
        bypass(block, arms[1], join);
        arms[1]->successors.count = 0;
    }
    block->successors.items[0] = join;
    block->successors.count = 1;
    block->last->op = IR_JUMP;
    block->last->operands.count = 0;
    phi->operands.items[ir_edge_index(block, join)] = select;
    return true;
}

static bool is_short(const struct ir_block *block)
{
    uint32_t count = 0;
    for (const struct ir_value *value = block->first; value && count <= LARGEST_ARM;
         value = value->next)
        count++;
    return count <= LARGEST_ARM;
}

/* Takes in a successor that nothing else leads to. A long one could be no arm, and stays. */
static bool absorb_successor(struct plan *plan, struct ir_block *block)
{
    struct ir_block *successor = block->successors.items[0];
    if (successor->predecessors.count != 1)
        return false;
    IR_EACH_PHI (phi, successor) {
        plan_of(plan, ir_operand(phi, 0))->uses += plan_of(plan, phi)->uses - 1;
        ir_replace(phi, ir_operand(phi, 0));
    }
    if (!is_short(successor))
        return false;
    ir_remove_terminator(block);
    ir_move_tail(successor->first, block);
    return true;
}

static bool simplify(struct plan *plan, struct ir_block *block)
{
    if (block->last->op == IR_JUMP)
        return absorb_successor(plan, block);
    return block->last->op == IR_BRANCH &&
           (merge_branches(plan, block, 0) || merge_branches(plan, block, 1) ||
            merge_tests(plan, block) || merge_values(plan, block));
}

void plan_conditions(struct plan *plan)
{
    struct ir_function *function = plan->function;
    plan_count_uses(plan);
    for (uint32_t i = function->blocks.count; i-- > 0;) {
        while (simplify(plan, function->blocks.items[i]))
            continue;
    }
    ir_analyse_flow(function);
    ir_resolve_operands(function);
}
