/* Lowers reading and writing through references, and the questions that can be asked of one. */
#include "codegen/objects/lowering.h"

static struct datum scalar(struct ir_value *value)
{
    return (struct datum){.scalar = value};
}

/* ---- Fields and elements ---- */

static struct datum update_atomically(struct lowering *lowering, struct cell *cell,
                                      struct ir_value *address)
{
    struct ir_builder *out = &lowering->out;
    const struct ir_value *original = lowering->place.value;
    const struct ir_memory *memory = cell_storage(lowering, cell)->memories.items[0];
    struct ir_value *operand = lowered_operand(lowering, original->operands.count - 1)->scalar;
    struct ir_value *expected = NULL;
    if (original->atomic == ATOMIC_COMPARE_EXCHANGE)
        expected = lowered_operand(lowering, original->operands.count - 2)->scalar;
    if (memory->space == SPACE_PRIVATE) { /* no other work-item sees it */
        struct ir_value *old = ir_load(out, memory, address);
        ir_store(out, memory, address, ir_updated(out, original->atomic, old, expected, operand));
        return scalar(old);
    }
    struct ir_value *atomic = ir_emit(out, IR_ATOMIC, original->type, address, expected);
    ir_add_operand(out, atomic, operand);
    atomic->memory = memory;
    atomic->atomic = original->atomic;
    return scalar(atomic);
}

static struct datum access_value(struct lowering *lowering, const struct cell *cell,
                                 const struct datum *object)
{
    uint32_t part = 0;
    while (cell->region->parts.items[part] != cell)
        part++;
    if (lowering->place.value->op == IR_GET_FIELD)
        return object->parts[0][part];
    object->parts[0][part] = datum_as(lowering, lowered_operand(lowering, 1), cell->sort);
    return *object;
}

static struct datum access_cell(struct lowering *lowering, struct cell *cell)
{
    const struct ir_value *access = lowering->place.value;
    struct region *region = cell->region;
    struct datum object =
        datum_as(lowering, lowered_operand(lowering, 0), (struct sort){'L', region->alone});
    if (region->form == FORM_VALUE)
        return access_value(lowering, cell, &object);

    struct ir_value *address = cell->field ? object.index
                                           : element_address(lowering, &object, region,
                                                             lowered_operand(lowering, 1)->scalar);
    if (access->op == IR_GET_FIELD || access->op == IR_GET_ELEMENT)
        return load_cell(lowering, cell, address);
    if (access->op == IR_ATOMIC_FIELD || access->op == IR_ATOMIC_ELEMENT)
        return update_atomically(lowering, cell, address);
    store_cell(lowering, cell, address, lowered_operand(lowering, access->operands.count - 1));
    return object;
}

static struct datum load_identity_hash(struct lowering *lowering, struct region *region)
{
    struct datum object =
        datum_as(lowering, lowered_operand(lowering, 0), (struct sort){'L', region->alone});
    lowering->program->invents_hashes = true;
    return scalar(ir_load(&lowering->out, identity_hashes(lowering, region), object.index));
}

struct datum lower_access(struct lowering *lowering)
{
    struct place place = lowering->place;
    const struct datum *object = lowered_operand(lowering, 0);
    regions candidates = {0};
    SET_EACH (region, object->set) {
        if (!exits_for(place, region) && (accessed_cell(lowering->heap, place.value, region) ||
                                          (region->is_hashed && reads_identity_hash(place.value))))
            VEC_PUSH(lowering->arena, candidates, region);
    }
    struct choice choice =
        choice_begin(lowering, sort_of(lowering, place.instance, place.value), candidates.count);
    VEC_EACH (region, candidates) {
        choice_when(lowering, &choice, object, region->alone);
        struct cell *cell = accessed_cell(lowering->heap, place.value, region);
        struct datum result =
            cell ? access_cell(lowering, cell) : load_identity_hash(lowering, region);
        choice_yield(lowering, &choice, &result);
    }
    return choice_end(lowering, &choice);
}

/* ---- Questions ---- */

static struct datum lower_length(struct lowering *lowering, const struct datum *array)
{
    regions candidates = {0};
    SET_EACH (region, array->set) {
        if (region->class && region->class->element_type)
            VEC_PUSH(lowering->arena, candidates, region);
    }
    struct choice choice = choice_begin(lowering, (struct sort){.type = 'I'}, candidates.count);
    VEC_EACH (region, candidates) {
        choice_when(lowering, &choice, array, region->alone);
        struct datum length = scalar(array_length(lowering, array, region));
        choice_yield(lowering, &choice, &length);
    }
    return choice_end(lowering, &choice);
}

static struct ir_value *bits_of(struct ir_builder *out, struct ir_value *number)
{
    if (ir_is_integer(number->type))
        return number;
    bool is_wide = number->type == IR_DOUBLE;
    struct ir_value *bits =
        ir_call_builtin(out, is_wide ? BUILTIN_AS_LONG : BUILTIN_AS_INT, number, NULL);
    bits->type = is_wide ? IR_LONG : IR_INT;
    return bits;
}

static struct ir_value *have_same_bits(struct ir_builder *out, const struct datum *left,
                                       const struct datum *right)
{
    if (left->set)
        return ir_binary(out, IR_AND, ir_binary(out, IR_EQ, left->tag, right->tag),
                         ir_binary(out, IR_EQ, left->index, right->index));
    return ir_binary(out, IR_EQ, bits_of(out, left->scalar), bits_of(out, right->scalar));
}

/* Values have no identity. Some tests go by their fields, and the others leave it to equals(). */
static struct ir_value *lower_same(struct lowering *lowering, const struct datum *left,
                                   const struct datum *right)
{
    struct ir_builder *out = &lowering->out;
    struct ir_value *same = have_same_bits(out, left, right);
    SET_EACH (region, left->set) {
        if (region->form != FORM_VALUE)
            continue;
        struct ir_value *elsewhere = ir_binary(out, IR_NE, left->tag, ir_int(out, region->tag));
        if (lowering->place.value->index == IR_FOR_EQUALS)
            same = ir_binary(out, IR_AND, same, elsewhere);
        if (!compares_contents(lowering->place, region) || !set_has(right->set, region))
            continue;
        for (uint32_t i = 0; i < region->parts.count; i++) {
            struct ir_value *agree =
                have_same_bits(out, &datum_parts(left, region)[i], &datum_parts(right, region)[i]);
            same = ir_binary(out, IR_AND, same, ir_binary(out, IR_OR, elsewhere, agree));
        }
    }
    return same;
}

static struct ir_value *lower_storable(struct lowering *lowering, const struct datum *array,
                                       const struct datum *value)
{
    struct ir_builder *out = &lowering->out;
    struct heap *heap = lowering->heap;
    struct ir_value *storable = ir_constant(out->function, IR_BOOL, true);
    SET_EACH (region, array->set) {
        if (!region->class || !region->class->element)
            continue;
        const struct set *fitting = set_union(
            heap, heap->null->alone, set_instances(heap, value->set, region->class->element));
        struct ir_value *elsewhere =
            ir_unary(out, IR_NOT, datum_is_in(lowering, array, region->alone));
        storable =
            ir_binary(out, IR_AND, storable,
                      ir_binary(out, IR_OR, elsewhere, datum_is_in(lowering, value, fitting)));
    }
    return storable;
}

static struct datum class_object(struct lowering *lowering, struct ir_value *number)
{
    return datum_into(lowering, heap_values_named(lowering->heap, "java/lang/Class"), number);
}

static struct datum lower_class_of(struct lowering *lowering, const struct datum *object)
{
    struct ir_builder *out = &lowering->out;
    struct ir_value *number = ir_int(out, 0);
    SET_EACH (region, object->set) {
        if (region->class)
            number = ir_select(out, datum_is_in(lowering, object, region->alone),
                               ir_int(out, region->class->number), number);
    }
    return class_object(lowering, number);
}

struct datum lower_query(struct lowering *lowering)
{
    struct heap *heap = lowering->heap;
    const struct ir_value *query = lowering->place.value;
    if (query->op == IR_CLASS)
        return class_object(lowering, ir_int(&lowering->out, query->class->number));
    const struct datum *reference = lowered_operand(lowering, 0);
    switch (query->op) {
    case IR_LENGTH: return lower_length(lowering, reference);
    case IR_IS_NULL: return scalar(datum_is_in(lowering, reference, heap->null->alone));
    case IR_SAME: return scalar(lower_same(lowering, reference, lowered_operand(lowering, 1)));
    case IR_INSTANCE_OF:
        return scalar(
            datum_is_in(lowering, reference, set_instances(heap, reference->set, query->class)));
    case IR_STORABLE:
        return scalar(lower_storable(lowering, reference, lowered_operand(lowering, 1)));
    case IR_TAG_OF: return scalar(reference->tag);
    case IR_HANDLE_OF: return scalar(pack_handle(lowering, reference->tag, reference->index));
    case IR_CLASS_OF: return lower_class_of(lowering, reference);
    default:
        return datum_as(lowering, reference, sort_of(lowering, lowering->place.instance, query));
    }
}
