/* Value numbering. One walk in reverse postorder folds each instruction, replaces it by an equal
 * one that dominates it, and decides the branches and checks whose outcome is known by then:
 *
 *     if (i < a.length)                      if (i < a.length)
 *         check below(i, a.length)     =>        check i >= 0
 */
#include "codegen/ir/build.h"
#include "codegen/ir/fold.h"
#include "codegen/passes/simplify.h"

enum { KEY_OPERANDS = 3 };

struct key {
    uint64_t attribute;
    uint32_t operation;
    uint32_t operands[KEY_OPERANDS];
};

/* A condition is known in the blocks that `from` dominates. */
struct knowledge {
    const struct ir_block *from;
    bool truth;
};

struct numbering {
    struct ir_function *function;
    struct arena *arena;
    struct map values, conditions;
    bool changed;
};

static struct key key_of(const struct ir_value *value)
{
    struct key key = {.attribute = value->bits, .operation = value->op << 8 | value->type};
    for (uint32_t i = 0; i < value->operands.count; i++)
        key.operands[i] = ir_operand(value, i)->id + 1;
    if (ir_has_trait(value, IR_COMMUTES) && key.operands[0] > key.operands[1]) {
        key.operands[0] = key.operands[1];
        key.operands[1] = ir_operand(value, 0)->id + 1;
    }
    return key;
}

/* ---- Known conditions ---- */

/* A condition as a key and the truth that makes it hold. All four orderings of two integers are
 * stated through "less than", so that any of them answers for the others. */
struct claim {
    struct key key;
    bool truth;
};

static struct claim less_than(const struct ir_value *left, const struct ir_value *right, bool truth)
{
    return (struct claim){{.operation = IR_LT, .operands = {left->id, right->id}}, truth};
}

static struct claim claim_of(const struct ir_value *condition)
{
    bool truth = true;
    for (; condition->op == IR_NOT; condition = ir_operand(condition, 0))
        truth = !truth;
    enum ir_op op = condition->op;
    if (op < IR_EQ || op > IR_GE || !ir_is_integer(ir_operand(condition, 0)->type))
        return (struct claim){{.operands = {condition->id}}, truth};
    const struct ir_value *left = ir_operand(condition, 0);
    const struct ir_value *right = ir_operand(condition, 1);
    if (op == IR_LT || op == IR_GE)
        return less_than(left, right, truth == (op == IR_LT));
    if (op == IR_GT || op == IR_LE)
        return less_than(right, left, truth == (op == IR_GT));
    return (struct claim){{.operation = IR_EQ, .operands = {left->id, right->id}},
                          truth == (op == IR_EQ)};
}

static void learn(struct numbering *numbering, const struct ir_value *condition, bool holds,
                  const struct ir_block *from)
{
    struct claim claim = claim_of(condition);
    void **slot = map_slot(numbering->arena, &numbering->conditions, &claim.key, sizeof claim.key);
    if (!*slot)
        *slot = ARENA_NEW(numbering->arena, struct knowledge);
    *(struct knowledge *)*slot = (struct knowledge){from, claim.truth == holds};
}

static bool is_known(const struct numbering *numbering, struct claim claim, bool holds,
                     const struct ir_block *block)
{
    const struct knowledge *known = map_get(&numbering->conditions, &claim.key, sizeof claim.key);
    return known && ir_dominates(known->from, block) && (known->truth == claim.truth) == holds;
}

/* The condition of a branch or check, made simpler by what is known there. */
static struct ir_value *decide(struct numbering *numbering, struct ir_value *user)
{
    struct ir_value *condition = ir_operand(user, 0);
    if (condition->op == IR_BELOW) {
        struct ir_value *index = ir_operand(condition, 0);
        if (is_known(numbering, less_than(index, ir_operand(condition, 1), true), true,
                     user->block)) {
            struct ir_builder builder = ir_build_before(numbering->function, user);
            condition = ir_binary(&builder, IR_GE, index, ir_int(&builder, 0));
        }
    }
    struct claim claim = claim_of(condition);
    for (int holds = 0; holds <= 1; holds++) {
        if (is_known(numbering, claim, holds, user->block))
            condition = ir_constant(numbering->function, IR_BOOL, (uint64_t)holds);
    }
    return user->operands.items[0] = condition;
}

/* ---- Instructions ---- */

/* Gives false if nothing after the check can run. */
static bool visit_check(struct numbering *numbering, struct ir_value *check)
{
    const struct ir_value *condition = decide(numbering, check);
    if (condition->op != IR_CONSTANT) {
        learn(numbering, condition, true, check->block);
    } else if (condition->bits) {
        ir_remove(check);
    } else if (check->next->op != IR_UNREACHABLE) {
        struct ir_builder builder = {.function = numbering->function, .block = check->block};
        ir_remove_terminator(ir_split_block(numbering->function, check->next));
        ir_end(&builder, IR_UNREACHABLE);
        numbering->changed = true;
        return false;
    }
    return true;
}

static void visit_terminator(struct numbering *numbering, struct ir_value *terminator)
{
    struct ir_block *block = terminator->block;
    uint32_t taken = 0;
    if (terminator->op == IR_BRANCH) {
        const struct ir_value *condition = decide(numbering, terminator);
        if (condition->op != IR_CONSTANT)
            return;
        taken = !condition->bits;
    } else if (block->successors.count > 1) {
        const struct ir_value *key = ir_operand(terminator, 0);
        if (key->op != IR_CONSTANT)
            return;
        VEC_EACH (one, *terminator->cases) {
            if (ir_is_constant(key, one.key))
                taken = one.successor;
        }
    }
    ir_keep_successor(numbering->function, block, block->successors.items[taken]);
    numbering->changed = true;
}

static struct ir_value *only_operand(struct ir_value *phi)
{
    struct ir_value *only = phi;
    for (uint32_t i = 0; i < phi->operands.count; i++) {
        struct ir_value *operand = ir_operand(phi, i);
        if (operand != phi && only != phi && operand != only)
            return phi;
        if (operand != phi)
            only = operand;
    }
    return only;
}

static struct ir_value *number(struct numbering *numbering, struct ir_value *value)
{
    if (value->op == IR_PHI)
        return only_operand(value);
    bool pure =
        ir_has_trait(value, IR_READS) ? !value->memory->written : ir_has_trait(value, IR_PURE);
    if (!pure || value->operands.count > KEY_OPERANDS)
        return value;
    struct ir_value *folded = ir_fold(numbering->function, value);
    if (folded != value)
        return folded;
    struct key key = key_of(value);
    void **slot = map_slot(numbering->arena, &numbering->values, &key, sizeof key);
    struct ir_value *earlier = *slot;
    if (earlier && ir_dominates(earlier->block, value->block))
        return earlier;
    return *slot = value;
}

static void visit_block(struct numbering *numbering, struct ir_block *block)
{
    const struct ir_block *above = ir_sole_entry(block);
    if (above && above->last->op == IR_BRANCH)
        learn(numbering, ir_operand(above->last, 0), above->successors.items[0] == block, block);
    IR_EACH (value, block) {
        if (value->op == IR_CHECK) {
            if (!visit_check(numbering, value))
                return;
        } else if (value->op == IR_BRANCH || value->op == IR_SWITCH) {
            visit_terminator(numbering, value);
        } else {
            struct ir_value *simpler = number(numbering, value);
            if (simpler == value)
                continue;
            /* Users further down see the change in this walk, but those round a loop do not. */
            numbering->changed |= block->loop != NULL || value->op == IR_PHI;
            ir_replace(value, simpler);
        }
    }
}

/* Removing edges outdates the dominators, but each that was found remains one. */
static bool is_reached(const struct ir_block *block)
{
    VEC_EACH (predecessor, block->predecessors) {
        if (predecessor->id < block->id || !ir_dominates(block, predecessor))
            return true;
    }
    return block->id == 0;
}

bool simplify_values(struct ir_function *function)
{
    struct numbering numbering = {.function = function, .arena = function->arena};
    uint32_t count = function->blocks.count;
    for (uint32_t i = 0; i < count; i++) {
        struct ir_block *block = function->blocks.items[i];
        if (is_reached(block))
            visit_block(&numbering, block);
        else
            ir_remove_terminator(block);
    }
    return numbering.changed;
}
