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

bool ir_match_counted_loop(const struct ir_block *header, struct ir_counted_loop *loop)
{
    const struct ir_block *entry = ir_sole_entry(header);
    if (!entry || header->last->op != IR_BRANCH)
        return false;
    const struct ir_value *test = ir_operand(header->last, 0);
    bool stays_if_true = ir_in_loop(header->successors.items[0], header);
    if (test->op < IR_LT || test->op > IR_GE ||
        stays_if_true == ir_in_loop(header->successors.items[1], header))
        return false;
    const struct ir_value *counter = ir_operand(test, 0);
    if (counter->op != IR_PHI || counter->block != header || counter->type != IR_INT)
        return false;

    *loop = (struct ir_counted_loop){counter, ir_operand(counter, ir_edge_index(entry, header)),
                                     ir_operand(test, 1),
                                     .op = stays_if_true ? test->op : ir_negated(test->op)};
    for (uint32_t i = 0; i < counter->operands.count; i++) {
        if (header->predecessors.items[i] == entry)
            continue;
        int64_t step = step_of(ir_operand(counter, i), counter);
        if (step == 0 || (loop->step && step != loop->step))
            return false;
        loop->step = step;
    }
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
