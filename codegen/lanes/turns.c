#include "codegen/lanes/turns.h"

#include "codegen/ir/flow.h"

/* ---- The order ---- */

/* Its dominator; but a block beyond a loop must wait for all of the loop. */
static const struct ir_block *parent_of(const struct ir_block *block)
{
    const struct ir_block *parent = block->dominator;
    for (const struct ir_block *loop = parent->loop; loop && !ir_in_loop(block, loop);
         loop = loop->outer_loop)
        parent = loop;
    return parent;
}

static void put_in_order(struct turns *turns, const struct ir_function *function)
{
    struct arena *arena = function->arena;
    ir_blocks *children = ARENA_ARRAY(arena, ir_blocks, function->blocks.count);
    for (int beyond = 0; beyond <= 1; beyond++) {
        VEC_EACH (block, function->blocks) {
            const struct ir_block *parent = block->dominator ? parent_of(block) : NULL;
            if (parent && beyond == (parent->loop == parent && !ir_in_loop(block, parent)))
                VEC_PUSH(arena, children[parent->id], block);
        }
    }
    ir_blocks work = {0};
    VEC_PUSH(arena, work, function->blocks.items[0]);
    while (work.count > 0) {
        struct ir_block *block = VEC_POP(work);
        turns->of[block->id].place = turns->order.count;
        VEC_PUSH(arena, turns->order, block);
        while (children[block->id].count > 0) {
            struct ir_block *child = VEC_POP(children[block->id]);
            VEC_PUSH(arena, work, child);
        }
    }
}

struct turns turns_create(const struct ir_function *function)
{
    struct arena *arena = function->arena;
    struct turns turns = {.of = ARENA_ARRAY(arena, struct turn, function->blocks.count),
                          .words = function->blocks.count / 64 + 1};
    const bool *returns = ir_find_blocks_reaching(function, IR_RETURN);
    VEC_EACH (block, function->blocks) {
        turns.of[block->id].is_doomed = !returns[block->id];
        turns.of[block->id].waiting = ARENA_ARRAY(arena, uint64_t, turns.words);
    }
    put_in_order(&turns, function);
    return turns;
}

/* ---- Questions ---- */

bool turns_waits_at(const struct turns *turns, const struct ir_block *running,
                    const struct ir_block *place)
{
    uint32_t bit = turns->of[place->id].place;
    return turns->of[running->id].waiting[bit / 64] >> bit % 64 & 1;
}

struct ir_block *turns_next(const struct turns *turns, const struct ir_block *block,
                            struct ir_block *target)
{
    if (target && turns->of[target->id].is_doomed)
        return target;
    const uint64_t *waiting = turns->of[block->id].waiting;
    for (uint32_t word = 0; word < turns->words; word++) {
        if (waiting[word]) {
            uint32_t first = 64 * word + (uint32_t)__builtin_ctzll(waiting[word]);
            return target && turns->of[target->id].place < first ? target
                                                                 : turns->order.items[first];
        }
    }
    return target;
}

bool turns_is_escape(const struct turns *turns, const struct ir_block *block, uint32_t edge)
{
    return turns->of[block->id].is_doomed ? edge > 0
                                          : turns->of[block->successors.items[edge]->id].is_doomed;
}

bool turns_splits(const struct turns *turns, const struct ir_block *block)
{
    uint32_t ways = 0;
    for (uint32_t edge = 0; edge < block->successors.count; edge++)
        ways += !turns_is_escape(turns, block, edge);
    return turns->of[block->id].diverges && ways > 1;
}

bool turns_has_all_lanes(const struct turns *turns, const struct ir_block *block)
{
    return !turns->of[block->id].is_doomed && !turns_next(turns, block, NULL);
}

/* ---- Who waits where ---- */

/* These set `changed` if they learn anything. */

static void note_waiting(struct turns *turns, const struct ir_block *running,
                         const struct ir_block *place, bool *changed)
{
    if (place == running || turns_waits_at(turns, running, place))
        return;
    uint32_t bit = turns->of[place->id].place;
    turns->of[running->id].waiting[bit / 64] |= UINT64_C(1) << bit % 64;
    turns->of[place->id].gathers = true;
    *changed = true;
}

/* Those that wait while one block runs still do while the next one does. */
static void hand_on(struct turns *turns, const struct ir_block *block, const struct ir_block *next,
                    bool *changed)
{
    for (uint32_t word = 0; word < turns->words; word++) {
        for (uint64_t bits = turns->of[block->id].waiting[word]; bits; bits &= bits - 1) {
            uint32_t place = 64 * word + (uint32_t)__builtin_ctzll(bits);
            note_waiting(turns, next, turns->order.items[place], changed);
        }
    }
}

static void follow_edges(struct turns *turns, const struct ir_block *block, bool *changed)
{
    bool splits = turns_splits(turns, block);
    struct ir_block *first = NULL;
    VEC_EACH (successor, block->successors) {
        const struct turn *turn = &turns->of[successor->id];
        if (!turn->is_doomed && (!first || turn->place < turns->of[first->id].place))
            first = successor;
    }
    VEC_EACH (successor, block->successors) {
        struct turn *turn = &turns->of[successor->id];
        if (turn->is_doomed)
            continue;
        const struct ir_block *next = turns_next(turns, block, splits ? first : successor);
        hand_on(turns, block, next, changed);
        note_waiting(turns, next, successor, changed);
        bool merges = turns_waits_at(turns, block, successor);
        *changed |= merges > turn->merges || splits > turn->gathers;
        turn->merges |= merges;
        turn->gathers |= splits;
    }
}

bool turns_update(struct turns *turns)
{
    bool changed = false;
    VEC_EACH (block, turns->order) {
        const struct ir_block *instead = turns_next(turns, block, NULL);
        if (turns->of[block->id].gathers && instead)
            hand_on(turns, block, instead, &changed);
        follow_edges(turns, block, &changed);
    }
    return changed;
}
