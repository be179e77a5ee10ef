/* A loop from `row * n` to `(row + 1) * n` ends at another number in each lane, and would need
 * masks. Where the arithmetic does not wrap, the difference is `n`, and all lanes can count to
 * that. */
#include "codegen/lanes/trips.h"

#include "codegen/ir/build.h"

/* ---- Steps ---- */

static struct trip_step step_of(const struct trip_step *steps, const struct ir_value *value,
                                const struct ir_block *header)
{
    if (value->op == IR_PHI) {
        int64_t amount =
            value->block == header && value->type == IR_INT ? ir_step_each_trip(value) : 0;
        return (struct trip_step){amount != 0, (int32_t)amount};
    }
    bool is_fixed = value->op == IR_LOAD ? !value->memory->written && !value->memory->is_volatile
                                         : ir_has_trait(value, IR_PURE);
    VEC_EACH (operand, value->operands)
        is_fixed &= trip_step_is(steps[operand->id], 0);
    if (is_fixed || (value->op != IR_ADD && value->op != IR_SUB))
        return (struct trip_step){.is_known = is_fixed};
    struct trip_step left = steps[ir_operand(value, 0)->id];
    struct trip_step right = steps[ir_operand(value, 1)->id];
    uint32_t added = value->op == IR_ADD ? (uint32_t)right.amount : -(uint32_t)right.amount;
    return (struct trip_step){left.is_known && right.is_known,
                              (int32_t)((uint32_t)left.amount + added)};
}

const struct trip_step *trips_find_steps(const struct ir_function *function,
                                         const struct ir_block *header)
{
    struct trip_step *steps = ARENA_ARRAY(function->arena, struct trip_step, function->value_count);
    for (uint32_t i = 0; i < function->value_count; i++)
        steps[i].is_known = true;
    IR_EACH_IN_FUNCTION (value, function) {
        if (ir_in_loop(value->block, header))
            steps[value->id] = step_of(steps, value, header);
    }
    return steps;
}

/* ---- Differences ---- */

enum { DEEPEST_DIFFERENCE = 5 };

struct subtraction {
    struct ir_builder out;
    const struct stride *strides;
    const struct ir_block *header;
};

/* The int as a long, if it is the same in all lanes and can be had before the loop; or NULL. */
static struct ir_value *uniform_term(struct subtraction *self, struct ir_value *value)
{
    bool suits = !value->block || (stride_is_uniform(self->strides[value->id]) &&
                                   !ir_in_loop(value->block, self->header));
    return suits ? ir_convert(&self->out, IR_LONG, value) : NULL;
}

static struct ir_value *combine(struct subtraction *self, enum ir_op op, struct ir_value *left,
                                struct ir_value *right)
{
    return left && right ? ir_binary(&self->out, op, left, right) : NULL;
}

static bool is_exact(const struct ir_value *value, enum ir_op op)
{
    return value->op == op && value->exact;
}

/* `left - right` from uniform terms, as a long; or NULL. */
static struct ir_value *difference(struct subtraction *self, struct ir_value *left,
                                   struct ir_value *right, uint32_t depth)
{
    if (left == right)
        return ir_zero(&self->out, IR_LONG);
    struct ir_value *result =
        combine(self, IR_SUB, uniform_term(self, left), uniform_term(self, right));
    for (uint32_t side = 0; side < 2 && !result && depth > 0; side++) {
        struct ir_value *term = NULL;
        if ((is_exact(left, IR_ADD) || (side == 1 && is_exact(left, IR_SUB))) &&
            (term = uniform_term(self, ir_operand(left, side)))) {
            result = combine(self, left->op,
                             difference(self, ir_operand(left, !side), right, depth - 1), term);
        } else if ((is_exact(right, IR_ADD) || (side == 1 && is_exact(right, IR_SUB))) &&
                   (term = uniform_term(self, ir_operand(right, side)))) {
            result = combine(self, right->op == IR_ADD ? IR_SUB : IR_ADD,
                             difference(self, left, ir_operand(right, !side), depth - 1), term);
        } else if (is_exact(left, IR_MUL) && is_exact(right, IR_MUL) &&
                   (term = uniform_term(self, ir_operand(left, side)))) {
            uint32_t other = ir_operand(right, 1) == ir_operand(left, side);
            if (ir_operand(right, other) == ir_operand(left, side))
                result = combine(self, IR_MUL, term,
                                 difference(self, ir_operand(left, !side),
                                            ir_operand(right, !other), depth - 1));
        }
    }
    return result;
}

/* ---- Counting ---- */

static struct ir_value *add_counter(struct ir_function *function, struct ir_block *header)
{
    struct ir_builder out = ir_build_before(function, header->first);
    struct ir_value *number = ir_emit(&out, IR_PHI, IR_INT, NULL, NULL);
    number->name = "trip";
    VEC_EACH (predecessor, header->predecessors) {
        out = ir_build_before(function, predecessor->last);
        ir_add_operand(&out, number,
                       ir_in_loop(predecessor, header)
                           ? ir_binary(&out, IR_ADD, number, ir_int(&out, 1))
                           : ir_int(&out, 0));
    }
    return number;
}

struct trip trips_count(struct ir_function *function, struct ir_block *header,
                        const struct ir_counted_loop *loop, const struct stride *strides)
{
    struct ir_value *test = ir_operand(header->last, 0);
    struct ir_value *counter = ir_operand(test, 0);
    struct ir_value *limit = ir_operand(test, 1);
    const struct ir_block *entry = ir_sole_entry(header);
    struct subtraction self = {ir_build_before(function, entry->last), strides, header};
    struct ir_value *count =
        strides ? difference(&self, limit, ir_operand(counter, ir_edge_index(entry, header)),
                             DEEPEST_DIFFERENCE)
                : NULL;
    struct trip trip = {.number = add_counter(function, header)};
    struct ir_builder out = ir_build_before(function, header->last);
    if (count) {
        count = ir_binary(&self.out, IR_MAX, count, ir_constant(function, IR_LONG, UINT64_MAX));
        counter = trip.number;
        limit = ir_convert(&self.out, IR_INT, count);
        header->last->operands.items[0] = ir_binary(&out, test->op, counter, limit);
    }
    trip.to_come = ir_binary(&out, IR_SUB, ir_binary(&out, IR_SUB, limit, counter),
                             ir_int(&out, loop->op == IR_LT));
    return trip;
}
