#include "codegen/emit/cases.h"

#include "codegen/emit/literals.h"
#include "codegen/ir/flow.h"

struct arm {
    struct switch_case label;
    struct arm *falls_into;
    bool listed;
};

struct arms {
    const struct ir_block *block;
    const struct site *sites;
    struct arm *all; /* by successor */
    struct map by_target;
};

static struct arm *arm_of(const struct arms *arms, const struct ir_block *target)
{
    return map_get(&arms->by_target, &target->id, sizeof target->id);
}

/* The one earlier case that holds all other ways into the join, or NULL. */
static struct arm *feeder_of(const struct arms *arms, const struct ir_block *join)
{
    const struct ir_block *feeder = NULL;
    VEC_EACH (from, join->predecessors) {
        if (from == arms->block || ir_dominates(join, from) ||
            (feeder && ir_dominates(feeder, from)))
            continue;
        if (feeder)
            return NULL;
        for (feeder = from; feeder->dominator != arms->block;)
            feeder = feeder->dominator;
    }
    struct arm *arm = feeder && feeder->id < join->id ? arm_of(arms, feeder) : NULL;
    bool inside = arm && (arms->sites[feeder->id].at_edge || arm->label.fallen_into);
    return inside && !arm->falls_into ? arm : NULL;
}

static void find_falls(struct arms *arms, ir_blocks *followers, const struct ir_block *next)
{
    /* Unless the cases meet further on, the last join is where they break to. */
    bool meet_later = next && layout_reaches(arms->block, next);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < followers->count; i++) {
        struct ir_block *join = followers->items[i];
        struct arm *arm = arm_of(arms, join);
        bool is_end = i + 1 == followers->count && (!meet_later || arm == &arms->all[0]);
        bool is_case = arm && !is_end && !arms->sites[join->id].unwritten;
        struct arm *feeder = is_case ? feeder_of(arms, join) : NULL;
        if (feeder) {
            feeder->falls_into = arm;
            arm->label.fallen_into = true;
        } else {
            followers->items[kept++] = join;
        }
    }
    followers->count = kept;
}

static void list_chain(struct arena *arena, switch_cases *list, struct arm *arm)
{
    if (arm->listed || arm->label.fallen_into)
        return;
    for (; arm; arm = arm->falls_into) {
        arm->listed = true;
        VEC_PUSH(arena, *list, arm->label);
    }
}

switch_cases cases_arrange(struct arena *arena, struct site *sites, const struct ir_block *block,
                           const struct ir_block *next)
{
    struct arms arms = {block, sites, ARENA_ARRAY(arena, struct arm, block->successors.count), {0}};
    for (uint32_t i = 0; i < block->successors.count; i++) {
        struct ir_block *target = block->successors.items[i];
        arms.all[i].label = (struct switch_case){.target = target, .is_default = i == 0};
        *map_slot(arena, &arms.by_target, &target->id, sizeof target->id) = &arms.all[i];
    }
    VEC_EACH (entry, *block->last->cases) {
        if (entry.successor != 0) {
            VEC_PUSH(arena, arms.all[entry.successor].label.keys,
                     literal_of(arena, IR_INT, (uint64_t)entry.key, LITERAL_PLAIN));
        }
    }
    find_falls(&arms, &sites[block->id].followers, next);

    switch_cases list = {0};
    VEC_EACH (entry, *block->last->cases) {
        if (entry.successor != 0)
            list_chain(arena, &list, &arms.all[entry.successor]);
    }
    for (uint32_t i = 0; i < block->successors.count; i++)
        list_chain(arena, &list, &arms.all[i]);
    return list;
}
