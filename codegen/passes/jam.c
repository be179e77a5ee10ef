/* Runs several work-items in step. Where they take the same path, each instruction is copied once
 * for every value that it can have, so the items of a row share one load and those of a column
 * another:
 *
 *     sum += a[row][k] * b[k][column]    =>    a0, a1, b0, b1 are loaded; four sums are updated
 *
 * A stretch where they may part is copied whole for each item, and the copies run in turn. Phis
 * become variables, one for each copy. */
#include "codegen/ir/copy.h"
#include "codegen/passes/divergence.h"
#include "codegen/passes/items.h"
#include "codegen/passes/passes.h"

struct jam {
    struct ir_program *program;
    struct ir_builder out;
    const struct item_block *block;
    struct jam_ends ends;
    struct divergence divergence;
    uint32_t item_count;
    struct ir_value **values; /* by value id, then item */
    struct ir_block **blocks; /* by block id, then item */
    uint32_t *variables;      /* by the id of a phi: the first of its variables */
};

/* The first item for which the value is the same as for this one. */
static uint32_t owner_of(const struct jam *jam, const struct ir_value *value, uint32_t item)
{
    if (value->block && jam->divergence.stretches[value->block->id])
        return item;
    uint32_t owner = 0;
    for (uint32_t dimension = 3; dimension-- > 0;) {
        bool varies = jam->divergence.varies_with[value->id] >> dimension & 1;
        owner = owner * jam->block->counts[dimension] +
                (varies ? jam->block->items.items[item].place[dimension] : 0);
    }
    return owner;
}

static struct ir_value *copy_for(const struct jam *jam, const struct ir_value *value, uint32_t item)
{
    if (value->op == IR_CONSTANT)
        return ir_constant(jam->out.function, value->type, value->bits);
    if (value->op == IR_INPUT)
        return ir_input_value(jam->out.function, value->input);
    if (value->op == IR_PARAMETER)
        return jam->block->arguments.items[value->index];
    return jam->values[(size_t)value->id * jam->item_count + owner_of(jam, value, item)];
}

static struct ir_block **block_for(const struct jam *jam, const struct ir_block *block,
                                   uint32_t item)
{
    return &jam->blocks[(size_t)block->id * jam->item_count + item];
}

static struct ir_value *copy_instruction(struct jam *jam, const struct ir_value *value,
                                         uint32_t item)
{
    if (value->op == IR_GLOBAL_ID)
        return jam->block->items.items[item].ids[value->index];
    if (value->op == IR_PHI)
        return ir_get(&jam->out, jam->variables[value->id] + item, value->type);
    struct ir_value *copy = ir_copy_instruction(jam->out.function, value);
    VEC_EACH (operand, value->operands)
        ir_add_operand(&jam->out, copy, copy_for(jam, operand, item));
    ir_insert(jam->out.block, NULL, copy);
    return copy;
}

/* For the items from `first` up to `end`. */
static void copy_instructions(struct jam *jam, const struct ir_block *block, uint32_t first,
                              uint32_t end)
{
    for (const struct ir_value *value = block->first; value != block->last; value = value->next) {
        for (uint32_t item = first; item < end; item++) {
            if (owner_of(jam, value, item) == item)
                jam->values[(size_t)value->id * jam->item_count + item] =
                    copy_instruction(jam, value, item);
        }
    }
    VEC_EACH (successor, block->successors) {
        IR_EACH_PHI (phi, successor) {
            const struct ir_value *operand = ir_operand(phi, ir_edge_index(block, successor));
            for (uint32_t item = first; item < end; item++) {
                if (owner_of(jam, phi, item) == item)
                    ir_set(&jam->out, jam->variables[phi->id] + item, copy_for(jam, operand, item))
                        ->name = phi->name;
            }
        }
    }
}

/* Where an item goes along an edge: out of a stretch, to the next item's turn at it. */
static struct ir_block *target_for(const struct jam *jam, const struct ir_block *from,
                                   const struct ir_block *to, uint32_t item)
{
    const struct stretch *stretch = jam->divergence.stretches[from->id];
    if (stretch && to != stretch->join)
        return *block_for(jam, to, item);
    if (stretch && item + 1 < jam->item_count)
        return *block_for(jam, stretch->blocks.items[0], item + 1);
    return *block_for(jam, to, 0);
}

static void copy_block(struct jam *jam, const struct ir_block *block, uint32_t first, uint32_t end)
{
    jam->out.block = *block_for(jam, block, first);
    copy_instructions(jam, block, first, end);
    if (block->last->op == IR_UNWIND && jam->ends.start_again) {
        ir_jump(&jam->out, jam->ends.start_again);
        return;
    }
    if (block->last->op == IR_UNWIND) {
        report_exception(jam->program, &jam->out, jam->ends.record,
                         jam->block->items.items[end - 1].ids);
        ir_clear_pending(&jam->out);
    }
    if (block->last->op == IR_UNWIND || block->last->op == IR_RETURN) {
        ir_jump(&jam->out, jam->ends.done);
        return;
    }
    copy_instruction(jam, block->last, first);
    VEC_EACH (successor, block->successors)
        ir_add_edge(jam->out.function, jam->out.block, target_for(jam, block, successor, first));
}

static void make_room(struct jam *jam, const struct ir_function *body)
{
    struct ir_function *function = jam->out.function;
    struct arena *arena = function->arena;
    jam->values =
        ARENA_ARRAY(arena, struct ir_value *, (size_t)body->value_count * jam->item_count);
    jam->blocks =
        ARENA_ARRAY(arena, struct ir_block *, (size_t)body->blocks.count * jam->item_count);
    jam->variables = ARENA_ARRAY(arena, uint32_t, body->value_count);
    VEC_EACH (block, body->blocks) {
        for (uint32_t item = 0; item < (jam->divergence.stretches[block->id] ? jam->item_count : 1);
             item++)
            *block_for(jam, block, item) = ir_new_block(function);
        IR_EACH_PHI (phi, block) {
            jam->variables[phi->id] = function->variable_count;
            function->variable_count += jam->item_count;
        }
    }
}

void jam_items(struct ir_program *program, struct ir_builder *builder, struct ir_function *body,
               const struct item_block *block, struct jam_ends ends)
{
    uint8_t dimensions = 0;
    for (uint32_t dimension = 0; dimension < 3; dimension++)
        dimensions |= (block->counts[dimension] > 1) << dimension;
    struct jam jam = {program,
                      *builder,
                      block,
                      ends,
                      analyse_divergence(body, dimensions),
                      .item_count = block->items.count};
    make_room(&jam, body);
    ir_jump(builder, *block_for(&jam, body->blocks.items[0], 0));
    VEC_EACH (original, body->blocks) {
        if (!jam.divergence.stretches[original->id])
            copy_block(&jam, original, 0, jam.item_count);
        for (uint32_t item = 0; jam.divergence.stretches[original->id] && item < jam.item_count;
             item++)
            copy_block(&jam, original, item, item + 1);
    }
}
