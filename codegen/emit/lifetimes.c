/* Liveness by walking back from each use to the definition. A use inside a nested value counts at
 * the statement that holds it, and a phi's use at the end of the predecessor. */
#include "codegen/emit/lifetimes.h"

#include <stdlib.h>
#include <string.h>

struct lifetimes {
    struct arena *arena;
    uint32_t *places;                    /* by value; a phi has that of its block's start */
    uint32_t *starts;                    /* by block, then where the last one ends */
    ir_values *readers;                  /* by value: the statements that read it */
    const struct ir_value **live_in_for; /* by block: the value being followed, if it is */
    ir_blocks work;
    lifetime pieces;
};

static void note_read(struct lifetimes *lifetimes, struct plan *plan, const struct ir_value *value,
                      struct ir_value *statement)
{
    if (!plan_of(plan, value)->nested) {
        if (value->block || value->op == IR_PARAMETER)
            VEC_PUSH(lifetimes->arena, lifetimes->readers[value->id], statement);
        return;
    }
    VEC_EACH (operand, value->operands)
        note_read(lifetimes, plan, operand, statement);
}

struct lifetimes *lifetimes_of(struct plan *plan)
{
    struct arena *arena = plan->arena;
    const struct ir_function *function = plan->function;
    struct lifetimes *lifetimes = ARENA_NEW(arena, struct lifetimes);
    *lifetimes = (struct lifetimes){
        .arena = arena,
        .places = ARENA_ARRAY(arena, uint32_t, function->value_count),
        .starts = ARENA_ARRAY(arena, uint32_t, function->blocks.count + 1),
        .readers = ARENA_ARRAY(arena, ir_values, function->value_count),
        .live_in_for = ARENA_ARRAY(arena, const struct ir_value *, function->blocks.count),
    };
    uint32_t place = 0;
    VEC_EACH (block, function->blocks) {
        IR_EACH (value, block) {
            bool is_phi = value->op == IR_PHI;
            lifetimes->places[value->id] = is_phi ? place : ++place;
            for (uint32_t i = 0; !plan_of(plan, value)->nested && i < value->operands.count; i++) {
                note_read(lifetimes, plan, ir_operand(value, i),
                          is_phi ? block->predecessors.items[i]->last : value);
            }
        }
        lifetimes->starts[block->id + 1] = ++place;
    }
    return lifetimes;
}

static void keep_until(struct lifetimes *lifetimes, const struct ir_value *value,
                       struct ir_block *block, uint32_t end)
{
    bool defines = block == value->block;
    uint32_t begin = defines ? lifetimes->places[value->id] : lifetimes->starts[block->id];
    VEC_PUSH(lifetimes->arena, lifetimes->pieces, (struct interval){begin, end});
    if (!defines && lifetimes->live_in_for[block->id] != value) {
        lifetimes->live_in_for[block->id] = value;
        VEC_PUSH(lifetimes->arena, lifetimes->work, block);
    }
}

static int by_begin(const void *left, const void *right)
{
    uint32_t first = ((const struct interval *)left)->begin;
    uint32_t second = ((const struct interval *)right)->begin;
    return (first > second) - (first < second);
}

lifetime lifetimes_find(struct lifetimes *lifetimes, const struct ir_value *value)
{
    uint32_t defined = lifetimes->places[value->id];
    lifetimes->pieces.count = 0;
    VEC_PUSH(lifetimes->arena, lifetimes->pieces, (struct interval){defined, defined + 1});
    VEC_EACH (reader, lifetimes->readers[value->id])
        keep_until(lifetimes, value, reader->block, lifetimes->places[reader->id]);
    while (lifetimes->work.count > 0) {
        const struct ir_block *block = VEC_POP(lifetimes->work);
        VEC_EACH (predecessor, block->predecessors)
            keep_until(lifetimes, value, predecessor, lifetimes->starts[predecessor->id + 1]);
    }

    qsort(lifetimes->pieces.items, lifetimes->pieces.count, sizeof(struct interval), by_begin);
    lifetime life = {0};
    VEC_EACH (piece, lifetimes->pieces) {
        if (life.count == 0 || VEC_LAST(life).end < piece.begin)
            VEC_PUSH(lifetimes->arena, life, piece);
        else if (VEC_LAST(life).end < piece.end)
            VEC_LAST(life).end = piece.end;
    }
    return life;
}

/* The first interval that ends after the place. */
static uint32_t first_after(const lifetime *life, uint32_t place)
{
    uint32_t low = 0;
    for (uint32_t high = life->count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (life->items[middle].end > place)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

bool lifetime_overlaps(const lifetime *life, const lifetime *other)
{
    VEC_EACH (piece, *other) {
        uint32_t at = first_after(life, piece.begin);
        if (at < life->count && life->items[at].begin < piece.end)
            return true;
    }
    return false;
}

void lifetime_add(struct arena *arena, lifetime *life, const lifetime *other)
{
    VEC_EACH (piece, *other) {
        uint32_t at = first_after(life, piece.begin);
        if (at > 0 && life->items[at - 1].end == piece.begin) {
            life->items[at - 1].end = piece.end;
        } else if (at < life->count && life->items[at].begin == piece.end) {
            life->items[at].begin = piece.begin;
        } else {
            VEC_PUSH(arena, *life, piece);
            memmove(&life->items[at + 1], &life->items[at], (life->count - 1 - at) * sizeof piece);
            life->items[at] = piece;
        }
    }
}
