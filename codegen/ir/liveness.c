/* Liveness by path exploration: from each use of a value, walk back to its definition. The cost is
 * that of the answer, with no iteration. */
#include "codegen/ir/liveness.h"

struct liveness {
    struct arena *arena;
    const struct ir_liveness_query *query;
    ir_values *live_out;                  /* by block */
    const struct ir_value **last_live_in; /* by block: the value being followed, if it is */
    ir_blocks work;
    bool *listed; /* by value, for the block being scanned */
};

static bool is_tracked(const struct liveness *liveness, const struct ir_value *value)
{
    return (value->block || value->op == IR_PARAMETER) &&
           liveness->query->tracks(value, liveness->query->context);
}

static void mark_live_out(struct liveness *liveness, struct ir_value *value, struct ir_block *block)
{
    ir_values *live = &liveness->live_out[block->id];
    if (live->count == 0 || VEC_LAST(*live) != value) {
        VEC_PUSH(liveness->arena, *live, value);
        VEC_PUSH(liveness->arena, liveness->work, block);
    }
}

static void follow_use(struct liveness *liveness, struct ir_value *value,
                       const struct ir_value *user)
{
    if (user->op != IR_PHI)
        VEC_PUSH(liveness->arena, liveness->work, user->block);
    for (uint32_t i = 0; user->op == IR_PHI && i < user->operands.count; i++) {
        if (ir_operand(user, i) == value)
            mark_live_out(liveness, value, user->block->predecessors.items[i]);
    }
    while (liveness->work.count > 0) {
        struct ir_block *block = VEC_POP(liveness->work);
        if (block == value->block || liveness->last_live_in[block->id] == value)
            continue;
        liveness->last_live_in[block->id] = value;
        VEC_EACH (predecessor, block->predecessors)
            mark_live_out(liveness, value, predecessor);
    }
}

static void find_live_out(struct liveness *liveness, const struct ir_function *function)
{
    ir_values *users = ARENA_ARRAY(liveness->arena, ir_values, function->value_count);
    ir_values tracked = {0};
    IR_EACH_IN_FUNCTION (user, function) {
        VEC_EACH (operand, user->operands) {
            if (!is_tracked(liveness, operand))
                continue;
            if (users[operand->id].count == 0)
                VEC_PUSH(liveness->arena, tracked, operand);
            VEC_PUSH(liveness->arena, users[operand->id], user);
        }
    }
    VEC_EACH (value, tracked) {
        VEC_EACH (user, users[value->id])
            follow_use(liveness, value, user);
    }
}

/* Drops from the list what is no longer marked as listed, and gives a copy of the rest. */
static ir_values snapshot(const struct liveness *liveness, ir_values *live)
{
    ir_values copy = {0};
    VEC_EACH (value, *live) {
        if (liveness->listed[value->id]) {
            live->items[copy.count] = value;
            VEC_PUSH(liveness->arena, copy, value);
        }
    }
    live->count = copy.count;
    return copy;
}

static void scan_block(const struct liveness *liveness, const struct ir_block *block,
                       ir_values *answers)
{
    ir_values live = liveness->live_out[block->id];
    VEC_EACH (value, live)
        liveness->listed[value->id] = true;
    for (struct ir_value *at = block->last; at && at->op != IR_PHI; at = at->previous) {
        liveness->listed[at->id] = false;
        if (liveness->query->asks_at(at, liveness->query->context))
            answers[at->id] = snapshot(liveness, &live);
        VEC_EACH (operand, at->operands) {
            if (is_tracked(liveness, operand) && !liveness->listed[operand->id]) {
                liveness->listed[operand->id] = true;
                VEC_PUSH(liveness->arena, live, operand);
            }
        }
    }
    VEC_EACH (value, live)
        liveness->listed[value->id] = false;
}

ir_values *ir_live_across(const struct ir_function *function, const struct ir_liveness_query *query)
{
    struct arena *arena = function->arena;
    struct liveness liveness = {
        .arena = arena,
        .query = query,
        .live_out = ARENA_ARRAY(arena, ir_values, function->blocks.count),
        .last_live_in = ARENA_ARRAY(arena, const struct ir_value *, function->blocks.count),
        .listed = ARENA_ARRAY(arena, bool, function->value_count),
    };
    find_live_out(&liveness, function);
    ir_values *answers = ARENA_ARRAY(arena, ir_values, function->value_count);
    VEC_EACH (block, function->blocks)
        scan_block(&liveness, block, answers);
    return answers;
}
