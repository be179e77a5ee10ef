/* Programs for Aparapi use the kernel's fields as variables of each work-item, and other programs
 * leave results in them. An assigned field is such a variable, called scratch, if
 *
 *   - a work-item may read it after assigning it; or it is read, and every work-item assigns it or
 *     the kernel has other scratch, which it may guard, as `if (!ready)` does;
 *   - and work-items other than the first may assign it.
 *
 * Any other is one field for all work-items and the host, like that of any object. The thread pool
 * follows the same rule, in FieldUse.java. Only that sees the code beyond side exits. */
#include <string.h>

#include "codegen/objects/analysis.h"
#include "support/text.h"

/* What may hold at a point of a method, as bits. Bit d says that id d may be other than 0. */
enum { DIMENSIONS = 3, ANY_ID = 7, UNASSIGNED = 8, ASSIGNED = 16, REACHED = 32 };

/* What a call may do with one field, as bits. Bit d: it assigns where id d may be other than 0. */
enum { READS = 8, READS_BACK = 16, ASSIGNS = 32, RETURNS_UNASSIGNED = 64 };

struct field_use {
    struct analysis *analysis;
    const struct cell *cell;
    uint8_t *summaries; /* by instance number */
    uint8_t *states;    /* by block id, for any one instance */
};

/* The bit of the dimension, if the value is a call of getGlobalId(); otherwise 0. */
static unsigned global_id_bit(const struct ir_value *value)
{
    if ((value->op != IR_DISPATCH && value->op != IR_INVOKE) || !value->method->in_library ||
        !text_equal(value->method->member->name, "getGlobalId"))
        return 0;
    if (value->operands.count == 1)
        return 1;
    const struct ir_value *dimension = ir_operand(value, 1);
    return dimension->op == IR_CONSTANT && dimension->bits < DIMENSIONS ? 1U << dimension->bits : 0;
}

/* The bit of an id that is 0 along the edge, or 0. */
static unsigned zero_id_on_edge(const struct ir_block *from, const struct ir_block *to)
{
    if (from->last->op != IR_BRANCH)
        return 0;
    bool holds = to == from->successors.items[0];
    const struct ir_value *test = ir_operand(from->last, 0);
    for (; test->op == IR_NOT; test = ir_operand(test, 0))
        holds = !holds;
    if (test->op != (holds ? IR_EQ : IR_NE))
        return 0;
    const struct ir_value *left = ir_operand(test, 0);
    const struct ir_value *right = ir_operand(test, 1);
    return ir_is_constant(right, 0)  ? global_id_bit(left)
           : ir_is_constant(left, 0) ? global_id_bit(right)
                                     : 0;
}

/* An instruction is summarised as a call is. */
static unsigned summarise_instruction(const struct field_use *use, struct place place)
{
    const struct ir_value *value = place.value;
    if ((value->op == IR_GET_FIELD || value->op == IR_PUT_FIELD) &&
        value->field == use->cell->field &&
        set_has(instance_set(use->analysis, place.instance, ir_operand(value, 0)),
                use->cell->region))
        return value->op == IR_GET_FIELD ? READS | RETURNS_UNASSIGNED : ASSIGNS | ANY_ID;
    const targets *callees = &place.instance->targets[value->id];
    unsigned summary = callees->count == 0 || value->caught ? RETURNS_UNASSIGNED : 0;
    VEC_EACH (target, *callees)
        summary |= use->summaries[target.instance->number];
    return summary;
}

/* Adds to the instance's summary, and gives the state at the end of the block. */
static unsigned run_block(const struct field_use *use, struct instance *instance,
                          const struct ir_block *block)
{
    uint8_t *summary = &use->summaries[instance->number];
    unsigned state = use->states[block->id];
    IR_EACH (value, block) {
        if (!instance_runs(instance, value))
            return 0;
        unsigned step = summarise_instruction(use, (struct place){instance, value});
        *summary |= (step & (READS | READS_BACK | ASSIGNS)) | (step & state & ANY_ID);
        if (step & READS && state & ASSIGNED)
            *summary |= READS_BACK;
        if (step & ASSIGNS)
            state |= ASSIGNED;
        if (!(step & RETURNS_UNASSIGNED))
            state &= ~(unsigned)UNASSIGNED;
    }
    if (block->last->op == IR_RETURN && state & UNASSIGNED)
        *summary |= RETURNS_UNASSIGNED;
    return state;
}

/* Gives whether the summary has grown. */
static bool summarise_instance(const struct field_use *use, struct instance *instance)
{
    unsigned before = use->summaries[instance->number];
    memset(use->states, 0, instance->function->blocks.count);
    use->states[0] = REACHED | UNASSIGNED | ANY_ID;
    for (bool again = true; again;) {
        again = false;
        VEC_EACH (block, instance->function->blocks) {
            unsigned state = use->states[block->id] ? run_block(use, instance, block) : 0;
            VEC_EACH (next, block->successors) {
                unsigned news = state & ~zero_id_on_edge(block, next) & ~use->states[next->id];
                if (!news || !instance_takes_edge(use->analysis, instance, block, next))
                    continue;
                use->states[next->id] |= news;
                again |= next->id <= block->id;
            }
        }
    }
    return use->summaries[instance->number] != before;
}

static unsigned summarise_kernel(struct analysis *analysis, const struct cell *cell)
{
    uint32_t most_blocks = 0;
    VEC_EACH (instance, analysis->instances) {
        if (instance->function->blocks.count > most_blocks)
            most_blocks = instance->function->blocks.count;
    }
    struct field_use use = {analysis, cell,
                            ARENA_ARRAY(analysis->arena, uint8_t, analysis->instances.count),
                            ARENA_ARRAY(analysis->arena, uint8_t, most_blocks)};
    for (bool again = true; again;) {
        again = false;
        for (uint32_t i = analysis->instances.count; i-- > 0;) /* callees tend to come later */
            again |= summarise_instance(&use, analysis->instances.items[i]);
    }
    return use.summaries[analysis->entry->number];
}

/* With a @PrivateMemorySpace array. */
static bool starts_private(const struct cell *cell)
{
    return cell->sort.set && !cell->edge;
}

static void classify(struct analysis *analysis, struct cell *cell, bool may_guard)
{
    if (starts_private(cell)) {
        cell->is_scratch = true;
        return;
    }
    if (!cell->read || cell->field->member->access & ACC_VOLATILE)
        return;
    unsigned summary = summarise_kernel(analysis, cell);
    if (!may_guard && !(summary & READS_BACK) && summary & RETURNS_UNASSIGNED)
        return;
    /* Such as `work = new int[n]`, which is meant as a variable even where one work-item runs. */
    if (!can_export(analysis, cell)) {
        cell->is_scratch = true;
        return;
    }
    unsigned writers = summary & ANY_ID;
    cell->is_scratch = writers & ~analysis->narrow_dimensions;
    for (unsigned narrow = 0; narrow <= ANY_ID; narrow++) {
        if (((writers & ~narrow) != 0) != cell->is_scratch)
            analysis->fitting_ranges &= ~(1U << narrow);
    }
}

/* What makes the field scratch may be beyond a side exit. */
static void classify_as_the_jvm(struct analysis *analysis, struct cell *cell)
{
    struct loader *loader = analysis->heap->loader;
    uint8_t ranges = loader->source.scratch_ranges(loader->source.context,
                                                   class_host_id(loader, cell->field->owner),
                                                   cell->field->member->name);
    cell->is_scratch = ranges >> analysis->narrow_dimensions & 1;
    analysis->fitting_ranges &= cell->is_scratch ? ranges : ~ranges;
}

void find_scratch_fields(struct analysis *analysis)
{
    const struct region *kernel = analysis->heap->regions.items[SHAPE_KERNEL];
    bool has_scratch = false;
    VEC_EACH (cell, kernel->cells) {
        if (cell->written)
            classify(analysis, cell, false);
        has_scratch |= cell->is_scratch || starts_private(cell);
    }
    VEC_EACH (cell, kernel->cells) {
        if (has_scratch && cell->written && !cell->is_scratch)
            classify(analysis, cell, true);
    }
    if (!analysis->heap->loader->source.scratch_ranges || !has_exit(analysis, true))
        return;
    VEC_EACH (cell, kernel->cells) {
        if (cell->written && !cell->is_scratch)
            classify_as_the_jvm(analysis, cell);
    }
}
