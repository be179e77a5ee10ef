/* Decides which values are written inside the expression of their one user, which delays them until
 * that statement. Values that have a name in Java keep a statement of their own.
 *
 * Two clocks say what a delay would cross. One advances at each effect, the other at each effect or
 * read, and both where paths join. */
#include "codegen/emit/plan.h"

enum { DEEPEST_EXPRESSION = 16 };

struct clocks {
    uint32_t effects, accesses;
};

struct timing {
    struct clocks before, after;
    /* The statement that the value is part of, or the nested effect whose operand it is. */
    const struct ir_value *anchor;
    uint32_t depth;
    bool conditional; /* C may skip it */
};

static void run_clocks(struct plan *plan, struct timing *timings)
{
    uint32_t ticks = 0;
    VEC_EACH (block, plan->function->blocks) {
        ticks++;
        struct clocks now = {ticks, ticks};
        if (block->predecessors.count == 1)
            now.effects = timings[block->predecessors.items[0]->last->id].after.effects;
        IR_EACH (value, block) {
            enum motion motion = plan_motion(plan, value);
            bool is_effect = motion == MOVES_UNTIL_ACCESS ||
                             (motion == MOVES_NEVER && ir_has_trait(value, IR_EFFECT));
            timings[value->id].before = now;
            if (is_effect || motion == MOVES_UNTIL_EFFECT)
                now.accesses = ++ticks;
            if (is_effect)
                now.effects = ticks;
            timings[value->id].after = now;
        }
    }
}

static bool may_skip(const struct ir_value *user, const struct ir_value *operand)
{
    bool is_logic = user->type == IR_BOOL && (user->op == IR_AND || user->op == IR_OR);
    return (is_logic || user->op == IR_SELECT) && ir_operand(user, 0) != operand;
}

static bool wants_nesting(const struct ir_value *value, const struct value_plan *use)
{
    if (use->uses != 1 || use->preset)
        return false;
    if (!use->phi)
        return !value->name;
    return use->user->op == IR_JUMP && use->user->block == value->block &&
           (!value->name || (use->phi->name && text_equal(value->name, use->phi->name)));
}

static bool may_delay(enum motion motion, const struct ir_value *value, const struct timing *own,
                      const struct timing *timings)
{
    const struct clocks *then = &timings[own->anchor->id].before;
    if (own->depth > DEEPEST_EXPRESSION || own->anchor->block->loop != value->block->loop)
        return false;
    switch (motion) {
    case MOVES_FREELY: return true;
    case MOVES_UNTIL_EFFECT: return then->effects == own->after.effects;
    case MOVES_UNTIL_ACCESS: return then->accesses == own->after.accesses && !own->conditional;
    default: return false;
    }
}

static void decide(struct plan *plan, const struct ir_value *value, struct timing *timings)
{
    struct value_plan *use = plan_of(plan, value);
    struct timing *own = &timings[value->id];
    enum motion motion = plan_motion(plan, value);
    if (use->guarded || wants_nesting(value, use)) {
        const struct timing *user = &timings[use->user->id];
        own->anchor = user->anchor;
        own->depth = user->depth + 1;
        own->conditional = user->conditional || may_skip(use->user, value);
        use->nested = use->guarded || may_delay(motion, value, own, timings);
    }
    if (!use->nested) {
        own->depth = 0;
        own->conditional = false;
    }
    if (!use->nested || motion == MOVES_UNTIL_ACCESS)
        own->anchor = value;
}

void plan_nesting(struct plan *plan)
{
    const struct ir_function *function = plan->function;
    struct timing *timings = ARENA_ARRAY(plan->arena, struct timing, function->value_count);
    plan_count_uses(plan);
    run_clocks(plan, timings);
    for (uint32_t i = function->blocks.count; i-- > 0;) {
        for (struct ir_value *value = function->blocks.items[i]->last; value;
             value = value->previous)
            decide(plan, value, timings);
    }
}
