/* The optimiser shares `n - 1` between its uses, which would cost it a variable and a line, and a
 * loop whose test uses it its `for`. People write such things out each time, and so do we: the
 * driver's compiler shares them again. */
#include "codegen/emit/plan.h"
#include "codegen/ir/fold.h"

enum { MOST_REPEATS = 3 };

static bool is_slight(const struct ir_value *value)
{
    enum ir_op op = value->op;
    bool is_cast = op == IR_CONVERT && c_type_of(ir_operand(value, 0)->type) != C_REAL;
    if (value->name || !(op == IR_ADD || op == IR_SUB || op == IR_MUL || op == IR_NEG || is_cast ||
                         ir_is_comparison(op)))
        return false;
    VEC_EACH (operand, value->operands) {
        if (operand->block && !operand->name && operand->op != IR_PHI)
            return false;
    }
    return true;
}

static struct ir_value *repeat_before(struct ir_function *function, const struct ir_value *value,
                                      struct ir_value *user)
{
    struct ir_value *copy = ir_new_value(function, value->op, value->type);
    copy->exact = value->exact;
    VEC_EACH (operand, value->operands)
        VEC_PUSH(function->arena, copy->operands, operand);
    ir_insert(user->block, user, copy);
    return copy;
}

/* An `a[i + 1]` in the body must not take the `i++` away from the loop's end. */
static void separate_step(struct plan *plan, struct ir_value *counter)
{
    for (uint32_t edge = 0; edge < counter->operands.count; edge++) {
        struct ir_value *step = ir_operand(counter, edge);
        struct ir_value *end = counter->block->predecessors.items[edge]->last;
        if ((step->op != IR_ADD && step->op != IR_SUB) || end->op != IR_JUMP ||
            plan_of(plan, step)->uses < 2)
            continue;
        struct ir_value *left = ir_operand(step, 0);
        struct ir_value *right = ir_operand(step, 1);
        if ((left == counter && !right->block) || (right == counter && !left->block)) {
            struct ir_value *own = repeat_before(plan->function, step, end);
            if (step->op == IR_ADD) {
                own->operands.items[0] = counter;
                own->operands.items[1] = left == counter ? right : left;
            }
            counter->operands.items[edge] = own;
            plan_of(plan, step)->uses--;
            if (step->name && counter->name && text_equal(step->name, counter->name))
                step->name = NULL;
        }
    }
}

void plan_repeats(struct plan *plan)
{
    struct ir_function *function = plan->function;
    plan_count_uses(plan);
    VEC_EACH (block, function->blocks) {
        IR_EACH_PHI (phi, block)
            separate_step(plan, phi);
    }
    bool *repeated = ARENA_ARRAY(plan->arena, bool, function->value_count);
    IR_EACH_IN_FUNCTION (value, function) {
        uint32_t uses = plan_of(plan, value)->uses;
        repeated[value->id] = uses > 1 && uses <= MOST_REPEATS && is_slight(value);
    }
    /* What a phi takes needs a variable anyway. */
    VEC_EACH (block, function->blocks) {
        IR_EACH_PHI (phi, block) {
            VEC_EACH (operand, phi->operands)
                repeated[operand->id] = false;
        }
    }
    IR_EACH_IN_FUNCTION (user, function) {
        if (repeated[user->id])
            ir_remove(user);
        for (uint32_t i = 0; i < user->operands.count; i++) {
            if (repeated[user->operands.items[i]->id])
                user->operands.items[i] = repeat_before(function, user->operands.items[i], user);
        }
    }
}
