/* Block order, dominators (Cooper, Harvey and Kennedy's iteration) and natural loops. Nothing here
 * recurses, since a method may have thousands of blocks in a row. */
#include "codegen/ir/flow.h"

struct visit {
    struct ir_block *block;
    uint32_t children_left;
};

static void sort_blocks(struct ir_function *function)
{
    uint32_t count = function->blocks.count;
    for (uint32_t i = 0; i < count; i++)
        function->blocks.items[i]->id = i;
    bool *seen = ARENA_ARRAY(function->arena, bool, count);
    struct visit *stack = ARENA_ARRAY(function->arena, struct visit, count);
    struct ir_block **order = ARENA_ARRAY(function->arena, struct ir_block *, count);
    uint32_t depth = 0;
    uint32_t first = count;

    struct ir_block *entry = function->blocks.items[0];
    seen[0] = true;
    stack[depth++] = (struct visit){entry, entry->successors.count};
    while (depth > 0) {
        struct visit *top = &stack[depth - 1];
        if (top->children_left == 0) {
            order[--first] = top->block;
            depth--;
            continue;
        }
        struct ir_block *next = top->block->successors.items[--top->children_left];
        if (!seen[next->id]) {
            seen[next->id] = true;
            stack[depth++] = (struct visit){next, next->successors.count};
        }
    }

    VEC_EACH (block, function->blocks) {
        if (!seen[block->id])
            ir_remove_terminator(block);
    }
    function->blocks.count = count - first;
    for (uint32_t i = 0; i < function->blocks.count; i++) {
        struct ir_block *block = function->blocks.items[i] = order[first + i];
        block->id = i;
        block->dominator = block->loop = block->outer_loop = NULL;
        block->dominated.count = 0;
    }
}

/* `climbed` marks, for this `search`, the blocks known to be under `left`, so that a join of many
 * paths is not climbed to the top from each. */
static struct ir_block *common_dominator(struct ir_block *left, struct ir_block *right,
                                         uint32_t *climbed, uint32_t search)
{
    while (left != right && climbed[right->id] != search) {
        if (left->id > right->id) {
            left = left->dominator;
        } else {
            climbed[right->id] = search;
            right = right->dominator;
        }
    }
    return left;
}

static void find_dominators(struct ir_function *function)
{
    uint32_t *climbed = ARENA_ARRAY(function->arena, uint32_t, function->blocks.count);
    uint32_t search = 0;
    for (bool changed = true; changed;) {
        changed = false;
        VEC_EACH (block, function->blocks) {
            struct ir_block *dominator = NULL;
            search++;
            VEC_EACH (predecessor, block->predecessors) {
                if (predecessor->dominator || predecessor->id == 0)
                    dominator = dominator
                                    ? common_dominator(dominator, predecessor, climbed, search)
                                    : predecessor;
            }
            changed |= dominator != block->dominator;
            block->dominator = dominator;
        }
    }
}

/* Numbers the tree in preorder; `left` is the number after a block's last descendant. */
static void number_dominator_tree(struct ir_function *function)
{
    VEC_EACH (block, function->blocks) {
        block->left = 1;
        if (block->dominator)
            VEC_PUSH(function->arena, block->dominator->dominated, block);
    }
    for (uint32_t i = function->blocks.count - 1; i > 0; i--)
        function->blocks.items[i]->dominator->left += function->blocks.items[i]->left;
    function->blocks.items[0]->entered = 0;
    VEC_EACH (block, function->blocks) {
        uint32_t next = block->entered + 1;
        VEC_EACH (child, block->dominated) {
            child->entered = next;
            next += child->left;
        }
        block->left = next;
    }
}

/* Inner loops have been found already, and are taken in whole. */
static void find_loop(struct arena *arena, struct ir_block *header, ir_blocks *work)
{
    VEC_EACH (predecessor, header->predecessors) {
        if (ir_dominates(header, predecessor)) {
            header->loop = header;
            VEC_PUSH(arena, *work, predecessor);
        }
    }
    while (work->count > 0) {
        struct ir_block *block = VEC_POP(*work);
        if (block->loop) {
            for (block = block->loop; block->outer_loop;)
                block = block->outer_loop;
            if (block == header)
                continue;
            block->outer_loop = header;
        } else {
            block->loop = header;
        }
        VEC_EACH (predecessor, block->predecessors)
            VEC_PUSH(arena, *work, predecessor);
    }
}

void ir_analyse_flow(struct ir_function *function)
{
    sort_blocks(function);
    find_dominators(function);
    number_dominator_tree(function);
    ir_blocks work = {0};
    for (uint32_t i = function->blocks.count; i-- > 0;)
        find_loop(function->arena, function->blocks.items[i], &work);
}

ir_blocks ir_dominator_order(const struct ir_function *function)
{
    uint32_t count = function->blocks.count;
    ir_blocks order = {ARENA_ARRAY(function->arena, struct ir_block *, count), count, count};
    VEC_EACH (block, function->blocks)
        order.items[block->entered] = block;
    return order;
}

bool ir_dominates(const struct ir_block *above, const struct ir_block *below)
{
    return above->entered <= below->entered && below->entered < above->left;
}

struct ir_block *ir_sole_entry(const struct ir_block *block)
{
    struct ir_block *entry = NULL;
    VEC_EACH (predecessor, block->predecessors) {
        if (ir_dominates(block, predecessor))
            continue;
        if (entry)
            return NULL;
        entry = predecessor;
    }
    return entry;
}

const struct ir_block *ir_last_certain_block(const struct ir_function *function)
{
    const struct ir_block *lowest = NULL;
    VEC_EACH (block, function->blocks) {
        if (block->last->op != IR_RETURN)
            continue;
        lowest = lowest ? lowest : block;
        while (!ir_dominates(lowest, block))
            lowest = lowest->dominator;
    }
    return lowest;
}

const bool *ir_find_blocks_leading_to(const struct ir_function *function, ir_blocks goals)
{
    bool *leads = ARENA_ARRAY(function->arena, bool, function->blocks.count);
    VEC_EACH (block, goals) {
        if (leads[block->id])
            continue;
        leads[block->id] = true;
        VEC_EACH (predecessor, block->predecessors)
            VEC_PUSH(function->arena, goals, predecessor);
    }
    return leads;
}

const bool *ir_find_blocks_reaching(const struct ir_function *function, enum ir_op terminator)
{
    ir_blocks goals = {0};
    VEC_EACH (block, function->blocks) {
        if (block->last->op == terminator)
            VEC_PUSH(function->arena, goals, block);
    }
    return ir_find_blocks_leading_to(function, goals);
}

bool ir_in_loop(const struct ir_block *block, const struct ir_block *header)
{
    const struct ir_block *loop = block->loop;
    while (loop && loop != header)
        loop = loop->outer_loop;
    return loop != NULL;
}

bool ir_is_irreducible(const struct ir_function *function)
{
    VEC_EACH (block, function->blocks) {
        VEC_EACH (successor, block->successors) {
            if (successor->id <= block->id && !ir_dominates(successor, block))
                return true;
        }
    }
    return false;
}
