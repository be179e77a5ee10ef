/* What each operation on references does to the sets. */
#include "codegen/classes/descriptor.h"
#include "codegen/classes/jdk.h"
#include "codegen/classes/refusal.h"
#include "codegen/diagnostics/faults.h"
#include "codegen/objects/analysis.h"

static const struct set *operand_set(const struct analysis *analysis, struct place place,
                                     uint32_t index)
{
    return instance_set(analysis, place.instance, ir_operand(place.value, index));
}

const struct set *read_cell(struct analysis *analysis, struct place place, struct cell *cell)
{
    cell->read = true;
    if (!cell->sort.set)
        return analysis->heap->empty;
    if (cell->readers.count == 0 || VEC_LAST(cell->readers) != place.instance)
        VEC_PUSH(analysis->arena, cell->readers, place.instance);
    return cell->sort.set;
}

/* `stored` is NULL for a primitive. */
static void write_cell(struct analysis *analysis, struct place place, struct cell *cell,
                       const struct set *stored)
{
    cell->written = true;
    if (!stored || !cell->sort.set)
        return;
    const struct set *old = cell->sort.set;
    cell->sort.set = set_union(analysis->heap, old, stored);
    if (cell->sort.set == old)
        return;
    VEC_PUSH(analysis->arena, cell->stores, place);
    VEC_EACH (reader, cell->readers)
        analysis_wake(analysis, reader);
    cell->readers.count = 0; /* each signs up again when it is swept */
}

bool stores_in_empty_array(const struct ir_value *access, const struct region *region)
{
    return access->op == IR_PUT_ELEMENT && region->node && region->fixed_length == 0;
}

struct cell *accessed_cell(struct heap *heap, const struct ir_value *access, struct region *region)
{
    if (stores_in_empty_array(access, region))
        return NULL;
    bool of_field = access->op != IR_GET_ELEMENT && access->op != IR_PUT_ELEMENT &&
                    access->op != IR_ATOMIC_ELEMENT;
    struct cell *cell = heap_cell(heap, region, of_field ? access->field : NULL);
    enum ir_type type = access->op == IR_PUT_ELEMENT ? ir_operand(access, 2)->type : access->type;
    /* Until check_use(), invalid code may take an array for one of another type. */
    return cell && (of_field || ir_type_of(cell->sort.type) == type) ? cell : NULL;
}

static const struct set *analyse_load(struct analysis *analysis, struct place place)
{
    struct heap *heap = analysis->heap;
    const struct set *objects = operand_set(analysis, place, 0);
    const struct set *result = set_has(objects, heap->unknown) ? heap->unknown->alone : heap->empty;
    if (place.value->op == IR_GET_FIELD)
        check_readable(analysis, place, objects);
    SET_EACH (region, objects) {
        struct cell *cell = accessed_cell(heap, place.value, region);
        if (cell)
            result = set_union(heap, result, read_cell(analysis, place, cell));
    }
    return result;
}

static const struct set *with_null_of(struct heap *heap, const struct set *set,
                                      const struct set *original)
{
    return set_has(original, heap->null) ? set_union(heap, set, heap->null->alone) : set;
}

/* What passes a cast to the class. */
static const struct set *filter(struct analysis *analysis, struct place place,
                                const struct set *set, struct class *class)
{
    struct heap *heap = analysis->heap;
    SET_EACH (region, set) {
        if (!region->class ||
            class_is_subtype(heap->loader, region->class, class) != ANSWER_UNKNOWN)
            continue;
        analysis_exit(analysis, place,
                      REFUSAL(analysis->arena, UNAVAILABLE_CAST,
                              java_name_with_article(analysis->arena, region->class->name),
                              java_name_with_article(analysis->arena, class->name)));
    }
    return with_null_of(heap, set_instances(heap, set, class), set);
}

/* Whether the field is of a plain collection, or of its links, and each work-item may have its own.
 * Links do not tell whose they are, so one single collection rules out all those of its class. */
static bool may_be_own_collection(const struct heap *heap, const struct cell *cell)
{
    const char *owner = cell->field->owner->name;
    const char *collection = jdk_plain_collection(owner);
    if (!collection)
        return false;
    if (text_equal(owner, collection))
        return !cell->region->node->single;
    VEC_EACH (region, heap->regions) {
        if (region->form == FORM_HOST && region->node->single &&
            class_extends(region->class, collection))
            return false;
    }
    return true;
}

/* The JDK's classes use such stores to publish an object, or to fill a cache that threads share.
 * Work-items that raced to do so could see each other's halves. An AtomicBoolean is only a flag. */
static bool publishes_for_jdk(const struct heap *heap, const struct cell *cell,
                              const struct set *stored)
{
    const struct field *field = cell->field;
    if (!cell->region->node || !field || !field->owner->in_jdk || field->in_library ||
        text_equal(field->owner->name, "java/util/concurrent/atomic/AtomicBoolean"))
        return false;
    bool is_new = false;
    for (uint32_t i = 0; stored && i < stored->count; i++)
        is_new |= stored->members[i]->class && !stored->members[i]->node;
    return field->member->access & (ACC_STATIC | ACC_VOLATILE) ||
           (is_new && !may_be_own_collection(heap, cell));
}

static const struct set *analyse_store(struct analysis *analysis, struct place place)
{
    const struct ir_value *value = VEC_LAST(place.value->operands);
    const struct set *objects = operand_set(analysis, place, 0);
    SET_EACH (region, objects) {
        struct cell *cell = accessed_cell(analysis->heap, place.value, region);
        if (!cell)
            continue;
        const struct set *stored =
            value->type == IR_REFERENCE ? instance_set(analysis, place.instance, value) : NULL;
        if (stored && !cell->field)
            stored = filter(analysis, place, stored, region->class->element);
        if (stored && region->node)
            require_string_objects(analysis, stored);
        if (publishes_for_jdk(analysis->heap, cell, stored)) {
            const struct refusal *refusal = REFUSAL(
                analysis->arena, SHARED_FIELD,
                name_in_java(analysis->arena, cell->field->owner->name), cell->field->member->name);
            analysis_exit_for(analysis, place, refusal, region->class ? region->alone : NULL);
            continue;
        }
        if (place.value->op != IR_WITH_FIELD)
            require_slots(analysis, place, region, "is changed after it is made");
        write_cell(analysis, place, cell, stored);
    }
    return objects;
}

static const struct set *analyse_allocation(struct analysis *analysis, struct place place)
{
    struct heap *heap = analysis->heap;
    const struct source_position *origin = place.instance->origin;
    if (place.value->op != IR_NEW_LIKE) {
        struct class *class = place.value->class;
        if (!class->refusal)
            return heap_allocation(heap, place, origin, class)->alone;
        analysis_exit(analysis, place, class->refusal);
        return heap->unknown->alone;
    }
    regions made = {0};
    SET_EACH (model, operand_set(analysis, place, 1)) {
        if (model == heap->unknown)
            VEC_PUSH(analysis->arena, made, model);
        else if (model->class && model->class->element)
            VEC_PUSH(analysis->arena, made, heap_allocation(heap, place, origin, model->class));
    }
    return set_of(heap, made);
}

static void analyse_throw(struct analysis *analysis, struct place place)
{
    const struct set *thrown = set_without_null(analysis->heap, operand_set(analysis, place, 0));
    SET_EACH (region, thrown) {
        if (region->class && (region->form != FORM_VALUE || !region_is_throwable(region))) {
            analysis_exit(analysis, place, FIXED_REFUSAL(HOST_EXCEPTION));
            return;
        }
    }
    write_cell(analysis, place, heap_thrown_cell(analysis->heap), thrown);
}

static const struct set *analyse_catch(struct analysis *analysis, struct place place)
{
    struct heap *heap = analysis->heap;
    struct cell *thrown = heap_thrown_cell(heap);
    for (enum fault_kind kind = 0; !analysis->catches && kind < FAULT_THROW; kind++)
        write_cell(analysis, place, thrown, heap_values_named(heap, fault_class_name(kind))->alone);
    analysis->catches = true;
    return read_cell(analysis, place, thrown);
}

const struct set *analyse_instruction(struct analysis *analysis, struct place place)
{
    struct heap *heap = analysis->heap;
    switch (place.value->op) {
    case IR_INVOKE:
    case IR_DISPATCH: return analyse_call(analysis, place);
    case IR_NEW:
    case IR_NEW_ARRAY:
    case IR_NEW_LIKE: return analyse_allocation(analysis, place);
    case IR_GET_FIELD:
    case IR_GET_ELEMENT: return analyse_load(analysis, place);
    case IR_PUT_FIELD:
    case IR_WITH_FIELD:
    case IR_ATOMIC_FIELD:
    case IR_PUT_ELEMENT:
    case IR_ATOMIC_ELEMENT: return analyse_store(analysis, place);
    case IR_INSTANCE_OF:
    case IR_CAST:
        return filter(analysis, place, operand_set(analysis, place, 0), place.value->class);
    case IR_CLASS:
    case IR_CLASS_OF: return heap_values_named(heap, "java/lang/Class")->alone;
    case IR_TEXT: return analyse_literal(analysis, place);
    case IR_UNKNOWN_TEXT: return heap_unknown_texts(heap)->alone;
    case IR_READABLE: return analyse_readable(analysis, place);
    case IR_TEXT_PART: analyse_text_part(analysis, place); return NULL;
    case IR_CATCH: return analyse_catch(analysis, place);
    case IR_THROW: analyse_throw(analysis, place); return NULL;
    case IR_LOCK: analyse_lock(analysis, place); return NULL;
    case IR_SAME: analyse_identity_test(analysis, place); return NULL;
    case IR_REFUSE:
        analysis_exit(analysis, place, place.value->refusal);
        return heap->unknown->alone;
    default: return NULL;
    }
}
