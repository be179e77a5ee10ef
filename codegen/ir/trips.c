#include "codegen/ir/trips.h"

#include "codegen/ir/flow.h"
#include "codegen/ir/fold.h"

/* What the value adds to the counter, or 0 if it is not the counter plus a constant. */
static int64_t step_of(const struct ir_value *value, const struct ir_value *counter)
{
    if ((value->op != IR_ADD && value->op != IR_SUB) || ir_operand(value, 0) != counter ||
        ir_operand(value, 1)->op != IR_CONSTANT)
        return 0;
    int64_t amount = (int64_t)ir_operand(value, 1)->bits;
    return value->op == IR_ADD ? amount : -amount;
}

static bool comes_round(const struct ir_value *phi, uint32_t operand)
{
    return ir_in_loop(phi->block->predecessors.items[operand], phi->block);
}

int64_t ir_step_each_trip(const struct ir_value *phi)
{
    int64_t common = 0;
    for (uint32_t i = 0; i < phi->operands.count; i++) {
        if (!comes_round(phi, i))
            continue;
        int64_t step = step_of(ir_operand(phi, i), phi);
        if (step == 0 || (common && step != common))
            return 0;
        common = step;
    }
    return common;
}

/* The comparison, other than for equality, with which the header may leave its loop; or NULL. */
static const struct ir_value *exit_test(const struct ir_block *header)
{
    if (header->last->op != IR_BRANCH || ir_in_loop(header->successors.items[0], header) ==
                                             ir_in_loop(header->successors.items[1], header))
        return NULL;
    const struct ir_value *test = ir_operand(header->last, 0);
    return test->op >= IR_LT && test->op <= IR_GE ? test : NULL;
}

static bool scales(const struct ir_value *value, const struct ir_value *counter)
{
    bool shifts = value->op == IR_SHL || value->op == IR_SHR || value->op == IR_USHR;
    return (shifts || value->op == IR_MUL || value->op == IR_DIV) &&
           ir_operand(value, 0) == counter && ir_operand(value, 1)->op == IR_CONSTANT &&
           (int64_t)ir_operand(value, 1)->bits >= (shifts ? 1 : 2);
}

bool ir_is_geometric_counter(const struct ir_value *phi)
{
    const struct ir_value *test = exit_test(phi->block);
    bool holds = test && ir_operand(test, 0) == phi;
    for (uint32_t i = 0; holds && i < phi->operands.count; i++)
        holds = !comes_round(phi, i) || scales(ir_operand(phi, i), phi);
    return holds;
}

bool ir_match_counted_loop(const struct ir_block *header, struct ir_counted_loop *loop)
{
    const struct ir_block *entry = ir_sole_entry(header);
    const struct ir_value *test = entry ? exit_test(header) : NULL;
    const struct ir_value *counter = test ? ir_operand(test, 0) : NULL;
    if (!counter || counter->op != IR_PHI || counter->block != header || counter->type != IR_INT)
        return false;
    bool stays_if_true = ir_in_loop(header->successors.items[0], header);
    *loop = (struct ir_counted_loop){
        counter, ir_operand(counter, ir_edge_index(entry, header)), ir_operand(test, 1),
        stays_if_true ? test->op : ir_negated(test->op), ir_step_each_trip(counter)};
    return loop->step != 0 && (loop->step > 0) == (loop->op == IR_LT || loop->op == IR_LE);
}

uint32_t ir_most_trips(const struct ir_block *header)
{
    struct ir_counted_loop loop;
    if (!ir_match_counted_loop(header, &loop) || loop.start->op != IR_CONSTANT ||
        loop.limit->op != IR_CONSTANT)
        return UINT32_MAX;
    int64_t limit = (int64_t)loop.limit->bits;
    if (limit + loop.step != (int32_t)(limit + loop.step))
        return UINT32_MAX; /* the counter could wrap before it gets there */
    int64_t steps = (limit - (int64_t)loop.start->bits) / loop.step;
    return steps < 0 ? 1 : steps < INT32_MAX ? (uint32_t)steps + 2 : UINT32_MAX;
}
