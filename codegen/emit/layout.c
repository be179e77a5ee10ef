#include "codegen/emit/layout.h"

#include <string.h>

#include "codegen/emit/statements.h"
#include "codegen/ir/flow.h"

/* The weight up to which the code of an exit goes inside its loop, if that saves a goto. */
enum { LIGHT_EXIT = 6 };

bool layout_reaches(const struct ir_block *above, const struct ir_block *target)
{
    VEC_EACH (predecessor, target->predecessors) {
        if (ir_dominates(above, predecessor))
            return true;
    }
    return false;
}

static bool is_exceptional(const struct site *sites, const struct ir_block *block)
{
    bool handles = block->predecessors.count > 0;
    VEC_EACH (predecessor, block->predecessors)
        handles &= sites[predecessor->id].exceptional && predecessor->successors.count == 1;
    IR_EACH (value, block)
        handles |= value->op == IR_REPORT;
    return handles || (block->dominated.count == 0 && statements_raise(block));
}

static void describe(struct plan *plan, struct site *sites, const struct ir_block *block)
{
    struct site *site = &sites[block->id];
    uint32_t entries = 0;
    uint32_t latches = 0;
    VEC_EACH (predecessor, block->predecessors) {
        if (ir_dominates(block, predecessor))
            site->latch = latches++ == 0 ? predecessor : NULL;
        else
            entries++;
    }
    site->code = statements_of(plan, block);
    site->returns = block->last->op == IR_RETURN && c_completes(site->code);
    site->unwritten = site->returns && site->code.count == 0;
    site->at_edge = entries == 1 && !site->unwritten;
    site->exceptional = is_exceptional(sites, block);
}

static void weigh(struct site *sites, const struct ir_block *block)
{
    struct site *site = &sites[block->id];
    site->weight += site->code.count + (block->successors.count > 1);
    VEC_EACH (successor, block->successors)
        site->returns |= sites[successor->id].unwritten;
    if (block->dominator) {
        sites[block->dominator->id].weight += site->weight;
        sites[block->dominator->id].returns |= site->returns;
    }
}

static void place_join(struct arena *arena, struct site *sites, struct ir_block *join)
{
    const struct ir_block *left = NULL;
    for (const struct ir_block *loop = join->dominator->loop; loop && !ir_in_loop(join, loop);
         loop = loop->outer_loop)
        left = loop;
    ir_blocks *list = left ? &sites[left->id].after_loop : &sites[join->dominator->id].followers;
    VEC_PUSH(arena, *list, join);
}

/* A loop's own end is its test at the top, else that at the bottom, else the exit to most code. */
static void consider_exits(struct site *sites, const struct ir_block *block, uint32_t *best_ranks)
{
    const struct ir_block *header = block->loop;
    VEC_EACH (target, block->successors) {
        if (ir_in_loop(target, header) || sites[target->id].exceptional)
            continue;
        uint32_t rank = sites[target->id].weight + 1;
        if (block == header && sites[header->id].code.count == 0)
            rank = UINT32_MAX;
        else if (block == sites[header->id].latch)
            rank = UINT32_MAX - 1;
        if (rank > best_ranks[header->id]) {
            best_ranks[header->id] = rank;
            sites[header->id].exit = target;
        }
    }
}

/* A join that several ways out of the loop lead to, or NULL. */
static struct ir_block *common_exit(const struct site *sites, const struct ir_block *header)
{
    const struct site *loop = &sites[header->id];
    VEC_EACH (join, loop->after_loop) {
        if (!sites[join->id].exceptional)
            return join;
    }
    const struct ir_block *own = loop->exit;
    if (!own || !sites[own->id].at_edge || own->last->op != IR_JUMP)
        return NULL;
    struct ir_block *join = own->successors.items[0];
    if (ir_dominates(own, join) || sites[join->id].unwritten)
        return NULL;
    VEC_EACH (predecessor, join->predecessors) {
        if (predecessor != own && ir_dominates(header, predecessor) &&
            !sites[predecessor->id].exceptional)
            return join;
    }
    return NULL;
}

static void choose_exit(struct arena *arena, struct site *sites, const struct ir_block *header)
{
    struct site *loop = &sites[header->id];
    struct ir_block *common = common_exit(sites, header);
    struct site *own = loop->exit ? &sites[loop->exit->id] : NULL;
    bool movable = own && own->at_edge && !ir_dominates(loop->exit, header);
    if (common && !(movable && own->weight > LIGHT_EXIT)) {
        loop->exit = common;
    } else if (movable) {
        own->at_edge = false;
        VEC_PUSH(arena, loop->after_loop, NULL);
        memmove(loop->after_loop.items + 1, loop->after_loop.items,
                (loop->after_loop.count - 1) * sizeof *loop->after_loop.items);
        loop->after_loop.items[0] = loop->exit;
    }
}

struct site *layout_blocks(struct plan *plan)
{
    const ir_blocks blocks = plan->function->blocks;
    struct site *sites = ARENA_ARRAY(plan->arena, struct site, blocks.count);
    uint32_t *best_ranks = ARENA_ARRAY(plan->arena, uint32_t, blocks.count);
    VEC_EACH (block, blocks)
        describe(plan, sites, block);
    for (uint32_t i = blocks.count; i-- > 0;)
        weigh(sites, blocks.items[i]);
    VEC_EACH (block, blocks) {
        if (block->dominator && !sites[block->id].at_edge && !sites[block->id].unwritten)
            place_join(plan->arena, sites, block);
        if (block->loop)
            consider_exits(sites, block, best_ranks);
    }
    VEC_EACH (block, blocks) {
        if (block->loop == block)
            choose_exit(plan->arena, sites, block);
    }
    return sites;
}
