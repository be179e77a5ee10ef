/* A value varies with a dimension if it is computed from that dimension's id. A branch on such a
 * value is divergent, and its neighbours become so too, one at a time, until each connected group
 * has one way in and one way on. The phis in and after a group vary, which can make more branches
 * divergent, so the steps alternate. */
#include "codegen/passes/divergence.h"

#include "codegen/ir/build.h"
#include "codegen/ir/copy.h"

struct finder {
    struct ir_function *function;
    struct arena *arena;
    uint8_t dimensions;
    struct divergence result;
    bool *divergent;     /* by block id */
    const bool *returns; /* by block id: whether the return can be reached from it */
};

/* ---- Values ---- */

static uint8_t variation(const struct finder *finder, const struct ir_value *value)
{
    if (value->op == IR_GLOBAL_ID)
        return finder->dimensions & 1U << value->index;
    /* Each work-item does its own writing, and may read what it wrote. */
    bool shareable = value->op == IR_LOAD ? !value->memory->written
                                          : value->op == IR_PHI || value->op == IR_CHECK ||
                                                ir_has_trait(value, IR_PURE | IR_ENDS);
    uint8_t dimensions = shareable ? 0 : finder->dimensions;
    for (uint32_t i = 0; i < value->operands.count; i++) {
        dimensions |= finder->result.varies_with[value->operands.items[i]->id];
        if (value->op == IR_PHI && (finder->divergent[value->block->id] ||
                                    finder->divergent[value->block->predecessors.items[i]->id]))
            dimensions = finder->dimensions;
    }
    return dimensions;
}

/* Gives whether anything changed. */
static bool spread_variation(const struct finder *finder)
{
    bool changed = false;
    IR_EACH_IN_FUNCTION (value, finder->function) {
        uint8_t dimensions = variation(finder, value);
        changed |= dimensions != finder->result.varies_with[value->id];
        finder->result.varies_with[value->id] = dimensions;
        if (dimensions && ir_has_trait(value, IR_ENDS))
            finder->divergent[value->block->id] = true;
    }
    return changed;
}

/* ---- Stretches ---- */

static void add_neighbours(const struct finder *finder, struct stretch *stretch,
                           ir_blocks neighbours, ir_blocks *work)
{
    VEC_EACH (block, neighbours) {
        if (finder->divergent[block->id] && !finder->result.stretches[block->id]) {
            finder->result.stretches[block->id] = stretch;
            VEC_PUSH(finder->arena, *work, block);
        }
    }
}

static void group_blocks(const struct finder *finder)
{
    struct stretch **stretches = finder->result.stretches;
    VEC_EACH (block, finder->function->blocks)
        stretches[block->id] = NULL;
    VEC_EACH (block, finder->function->blocks) {
        if (!finder->divergent[block->id])
            continue;
        ir_blocks work = {0};
        if (!stretches[block->id]) {
            stretches[block->id] = ARENA_NEW(finder->arena, struct stretch);
            VEC_PUSH(finder->arena, work, block);
        }
        VEC_EACH (member, work) {
            add_neighbours(finder, stretches[block->id], member->predecessors, &work);
            add_neighbours(finder, stretches[block->id], member->successors, &work);
        }
        VEC_PUSH(finder->arena, stretches[block->id]->blocks, block);
    }
}

static uint32_t loop_depth(const struct ir_block *block)
{
    uint32_t depth = 0;
    for (const struct ir_block *loop = block->loop; loop; loop = loop->outer_loop)
        depth++;
    return depth;
}

/* Of two ways on, the stretch should take in the one that leads to the other. */
static bool comes_first(const struct stretch *stretch, const struct ir_block *left,
                        const struct ir_block *right)
{
    if (left->last->op == IR_RETURN || right->last->op == IR_RETURN)
        return right->last->op == IR_RETURN;
    if (loop_depth(left) != loop_depth(right))
        return loop_depth(left) > loop_depth(right);
    uint32_t head = stretch->blocks.items[0]->id;
    return (left->id > head) != (right->id > head) ? left->id > head : left->id < right->id;
}

/* Sets the join, and gives a block that the stretch must take in, or NULL if it is complete. */
static struct ir_block *find_missing_block(const struct finder *finder, struct stretch *stretch)
{
    struct ir_block *missing = NULL;
    VEC_EACH (block, stretch->blocks) {
        VEC_EACH (next, block->successors) {
            if (finder->divergent[next->id] || next == stretch->join)
                continue;
            if (!finder->returns[next->id])
                return next;
            if (!stretch->join || comes_first(stretch, next, stretch->join)) {
                missing = stretch->join ? next : NULL;
                stretch->join = next;
            } else {
                missing = stretch->join;
            }
        }
    }
    for (uint32_t i = 1; !missing && i < stretch->blocks.count; i++) {
        VEC_EACH (predecessor, stretch->blocks.items[i]->predecessors)
            missing = finder->divergent[predecessor->id] ? missing : predecessor;
    }
    return missing;
}

static bool grow_stretches(const struct finder *finder)
{
    group_blocks(finder);
    ir_blocks missing = {0};
    VEC_EACH (block, finder->function->blocks) {
        struct stretch *stretch = finder->result.stretches[block->id];
        struct ir_block *wanted = stretch && block == stretch->blocks.items[0]
                                      ? find_missing_block(finder, stretch)
                                      : NULL;
        if (wanted)
            VEC_PUSH(finder->arena, missing, wanted);
    }
    VEC_EACH (block, missing)
        finder->divergent[block->id] = true;
    return missing.count > 0;
}

struct divergence analyse_divergence(struct ir_function *function, uint8_t dimensions)
{
    struct arena *arena = function->arena;
    ir_unify_returns(function);
    struct finder finder = {
        .function = function,
        .arena = arena,
        .dimensions = dimensions,
        .result = {ARENA_ARRAY(arena, uint8_t, function->value_count),
                   ARENA_ARRAY(arena, struct stretch *, function->blocks.count)},
        .divergent = ARENA_ARRAY(arena, bool, function->blocks.count),
        .returns = ir_find_blocks_reaching(function, IR_RETURN),
    };
    while (spread_variation(&finder) || grow_stretches(&finder))
        continue;
    return finder.result;
}
