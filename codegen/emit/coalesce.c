/* Out of SSA. A phi and its operands share a variable where their lifetimes allow, as do the
 * successive values of one Java variable. Values with different names never do, so that `best = x`
 * stays the assignment that it was. */
#include "codegen/emit/lifetimes.h"
#include "codegen/ir/flow.h"

/* The values that share a variable, as a union-find tree. The rest is valid at its root. */
struct group {
    struct group *parent;
    lifetime life;
    const char *name;
    struct c_variable *variable;
};

struct coalescer {
    struct plan *plan;
    struct lifetimes *lifetimes;
    struct group *groups; /* by value */
};

static struct group *root_of(struct group *group)
{
    for (; group->parent; group = group->parent) {
        if (group->parent->parent)
            group->parent = group->parent->parent;
    }
    return group;
}

static struct group *group_of(const struct coalescer *coalescer, const struct ir_value *value)
{
    struct group *group = &coalescer->groups[value->id];
    if (group->life.count == 0) {
        group->life = lifetimes_find(coalescer->lifetimes, value);
        group->name = value->name;
    }
    return root_of(group);
}

static bool is_stored(struct plan *plan, const struct ir_value *value)
{
    return (value->block || value->op == IR_PARAMETER) && !plan_of(plan, value)->nested;
}

static bool same_name(const char *left, const char *right)
{
    return left && right && text_equal(left, right);
}

static void try_to_join(const struct coalescer *coalescer, const struct ir_value *value,
                        const struct ir_value *other)
{
    struct group *large = group_of(coalescer, value);
    struct group *small = group_of(coalescer, other);
    if (large->life.count < small->life.count) {
        struct group *swapped = large;
        large = small;
        small = swapped;
    }
    if (large == small || (large->name && small->name && !same_name(large->name, small->name)) ||
        lifetime_overlaps(&large->life, &small->life))
        return;
    lifetime_add(coalescer->plan->arena, &large->life, &small->life);
    small->parent = large;
    if (!large->name)
        large->name = small->name;
}

/* Lower ranks are joined first. */
enum { RANK_SAME_NAME, RANK_OTHER, RANK_PRESET };

static void join_phis(const struct coalescer *coalescer, int wanted)
{
    struct plan *plan = coalescer->plan;
    /* Backwards, so that the edges inside a loop come before those that enter it. */
    for (uint32_t i = plan->function->blocks.count; i-- > 0;) {
        IR_EACH_PHI (phi, plan->function->blocks.items[i]) {
            for (uint32_t edge = phi->operands.count; edge-- > 0;) {
                const struct ir_value *operand = ir_operand(phi, edge);
                int rank = same_name(phi->name, operand->name) ? RANK_SAME_NAME : RANK_OTHER;
                if (is_stored(plan, operand) &&
                    (plan_of(plan, operand)->preset ? RANK_PRESET : rank) == wanted)
                    try_to_join(coalescer, phi, operand);
            }
        }
    }
}

/* Joins `x = ... x ...` with the x that it reads. */
static void join_updates(const struct coalescer *coalescer, const struct ir_value *value,
                         const struct ir_value *part)
{
    VEC_EACH (operand, part->operands) {
        if (plan_of(coalescer->plan, operand)->nested)
            join_updates(coalescer, value, operand);
        else if (is_stored(coalescer->plan, operand) && operand->type == value->type &&
                 same_name(value->name, operand->name))
            try_to_join(coalescer, value, operand);
    }
}

static bool is_counter(const struct ir_value *phi)
{
    VEC_EACH (next, phi->operands) {
        if (next->op == IR_ADD && ir_operand(next, 0) == phi &&
            ir_is_constant(ir_operand(next, 1), 1))
            return true;
    }
    return false;
}

/* Something better than "t" for a value that Java does not name, or NULL. */
static const char *describe(const struct ir_value *value)
{
    static const char *const ids[][3] = {
        {"gid", "gid_y", "gid_z"},
        {"lid", "lid_y", "lid_z"},
        {"group", "group_y", "group_z"},
        {"group_size", "group_size_y", "group_size_z"},
    };
    switch (value->op) {
    case IR_GLOBAL_ID: return ids[0][value->index];
    case IR_LOCAL_ID: return ids[1][value->index];
    case IR_GROUP_ID: return ids[2][value->index];
    case IR_LOCAL_SIZE: return ids[3][value->index];
    case IR_ITEM_NUMBER: return "item";
    case IR_PHI: return is_counter(value) ? "i" : NULL;
    default: return NULL;
    }
}

/* A value that starts a loop's variable and outlives that leaves the variable's name to the loop.
 */
static void rename_starts(const struct coalescer *coalescer, const struct ir_value *phi)
{
    VEC_EACH (start, phi->operands) {
        if (!start->block || start->op == IR_PHI || !is_stored(coalescer->plan, start) ||
            ir_in_loop(start->block, phi->block))
            continue;
        struct group *group = group_of(coalescer, start);
        if (group != group_of(coalescer, phi) && same_name(group->name, phi->name)) {
            const char *own = describe(start);
            group->name = own ? own : text_format(coalescer->plan->arena, "first_%s", phi->name);
        }
    }
}

static void give_variable(const struct coalescer *coalescer, const struct ir_value *value)
{
    struct plan *plan = coalescer->plan;
    struct group *group = root_of(&coalescer->groups[value->id]);
    if (!group->variable)
        group->variable =
            plan_new_variable(plan, value->type, group->name ? group->name : value->name);
    if (!group->variable->hint)
        group->variable->hint = describe(value);
    plan_of(plan, value)->variable = group->variable;
}

/* A preset that did not get its phi's variable is better back on the edges. */
static void withdraw_presets(const struct coalescer *coalescer, struct ir_value *phi)
{
    VEC_EACH (operand, phi->operands) {
        if (operand->block && plan_of(coalescer->plan, operand)->preset &&
            group_of(coalescer, operand) != group_of(coalescer, phi))
            ir_replace(operand, ir_operand(operand, 0));
    }
}

static bool needs_copies(struct plan *plan, const struct ir_block *block, uint32_t edge)
{
    IR_EACH_PHI (phi, block) {
        if (plan_of(plan, ir_operand(phi, edge))->variable != plan_of(plan, phi)->variable)
            return true;
    }
    return false;
}

static void split_edges(struct plan *plan)
{
    VEC_EACH (block, plan->function->blocks) {
        for (uint32_t edge = 0; edge < block->predecessors.count; edge++) {
            struct ir_block *from = block->predecessors.items[edge];
            if (from->last->op != IR_JUMP && needs_copies(plan, block, edge))
                ir_split_edge(plan->function, from, block);
        }
    }
    ir_analyse_flow(plan->function);
}

void plan_variables(struct plan *plan)
{
    struct ir_function *function = plan->function;
    struct coalescer coalescer = {
        .plan = plan,
        .lifetimes = lifetimes_of(plan),
        .groups = ARENA_ARRAY(plan->arena, struct group, function->value_count),
    };
    join_phis(&coalescer, RANK_SAME_NAME);
    join_phis(&coalescer, RANK_OTHER);
    IR_EACH_IN_FUNCTION (value, function) {
        if (value->name && value->op != IR_PHI && is_stored(plan, value))
            join_updates(&coalescer, value, value);
    }
    join_phis(&coalescer, RANK_PRESET);
    VEC_EACH (block, function->blocks) {
        IR_EACH_PHI (phi, block) {
            withdraw_presets(&coalescer, phi);
            if (block->loop == block)
                rename_starts(&coalescer, phi);
        }
    }
    ir_resolve_operands(function);

    VEC_EACH (parameter, function->parameters)
        give_variable(&coalescer, parameter);
    IR_EACH_IN_FUNCTION (value, function) {
        if (value->type != IR_VOID && is_stored(plan, value) && plan_of(plan, value)->uses > 0)
            give_variable(&coalescer, value);
    }
    split_edges(plan);
}
