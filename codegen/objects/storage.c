/* Where each cell is kept. A field of a single host object that nothing writes is a scalar
 * argument. Any other cell of the host or the shared heap is a buffer, and the rest are private
 * arrays.
 *
 * The fields of values that the kernel stores in a buffer go to further ones. Where a work-item
 * keeps to its own element they have the same index. Elsewhere two might mix their fields, so each
 * store takes a new place in the shared heap, and then hands that over with the handle alone. */
#include <string.h>

#include "codegen/objects/lowering.h"

/* ---- What the host supplies ---- */

static const char *name_or(const char *name, const char *otherwise)
{
    return name ? name : otherwise;
}

static struct argument add_parameter(struct lowering *lowering, struct parameter parameter)
{
    VEC_PUSH(lowering->arena, lowering->result->parameters, parameter);
    return (struct argument){ARGUMENT_PARAMETER, lowering->result->parameters.count - 1};
}

static struct parameter describe_cell(const struct lowering *lowering, const struct cell *cell,
                                      enum parameter_kind kind)
{
    struct parameter parameter = {kind, name_or(cell->name, "outer"), cell->sort.type,
                                  .node = cell->region->tag};
    if (cell->field)
        parameter.field = field_key_of(lowering->heap->loader, cell->field);
    parameter.ignores_identity = cell->region->node && !cell->region->is_compared;
    VEC_EACH (sibling, cell->region->cells)
        parameter.ignores_identity &= !sibling->written;
    return parameter;
}

static void **parameter_slot(struct lowering *lowering, const void *subject,
                             enum parameter_kind kind)
{
    const uintptr_t key[] = {(uintptr_t)subject, kind};
    return map_slot(lowering->arena, &lowering->parameters, key, sizeof key);
}

const struct ir_input *add_host_scalar(struct lowering *lowering, struct parameter parameter)
{
    enum ir_type type = parameter.type == 'L' ? IR_INT : ir_type_of(parameter.type);
    return ir_add_input(lowering->program,
                        (struct ir_input){.name = parameter.name,
                                          .type = type,
                                          .argument = add_parameter(lowering, parameter)});
}

static struct ir_value *host_scalar(struct lowering *lowering, const void *subject,
                                    struct parameter parameter)
{
    void **slot = parameter_slot(lowering, subject, parameter.kind);
    if (!*slot)
        *slot = (void *)add_host_scalar(lowering, parameter);
    return ir_input_value(lowering->out.function, *slot);
}

struct ir_memory *add_host_buffer(struct lowering *lowering, struct parameter parameter,
                                  bool written)
{
    return ir_add_memory(lowering->program,
                         (struct ir_memory){
                             .name = parameter.name,
                             .element = (char)(parameter.type == 'L' ? 'I' : parameter.type),
                             .space = parameter.space,
                             .written = written,
                             .argument = add_parameter(lowering, parameter),
                         });
}

/* Adds the buffers for the parts of the objects that the newest buffer can hold.
 * The recursion is bounded, since check_nesting() limits how values nest. */
static void add_made_buffers(struct lowering *lowering, struct storage *storage, struct sort sort)
{
    parameter_list *parameters = &lowering->result->parameters;
    uint32_t holder = VEC_LAST(storage->memories)->argument.index;
    const struct ir_input *capacity = storage->values.capacity;
    VEC(struct made_object) made = {0};
    for (uint32_t i = 0; sort.set && i < sort.set->count; i++) {
        struct region *region = sort.set->members[i];
        if (region->form != FORM_VALUE)
            continue;
        VEC(uint32_t) fields = {0};
        VEC_EACH (part, region->parts) {
            struct parameter parameter = describe_cell(lowering, part, PARAMETER_MADE);
            parameter.name = storage->layout.items[storage->memories.count].name;
            parameter.parent = capacity ? capacity->argument.index : holder;
            VEC_PUSH(lowering->arena, fields, parameters->count);
            VEC_PUSH(lowering->arena, storage->memories,
                     add_host_buffer(lowering, parameter, true));
            add_made_buffers(lowering, storage, part->sort);
        }
        VEC_PUSH(lowering->arena, made,
                 (struct made_object){region->tag, region->class->id, fields.items, fields.count});
    }
    parameters->items[holder].made = made.items;
    parameters->items[holder].made_count = made.count;
}

static struct ir_memory *add_first_buffer(struct lowering *lowering, const struct cell *cell)
{
    struct region *region = cell->region;
    struct parameter parameter =
        describe_cell(lowering, cell, cell->field ? PARAMETER_COLUMN : PARAMETER_ELEMENTS);
    if (!cell->field && cell->sort.set)
        parameter.name = text_format(lowering->arena, "%s_handles", parameter.name);
    if (region->form == FORM_SHARED) {
        const struct shared_layout *shared = shared_layout(lowering, region);
        return add_shared_buffer(lowering, region, cell->field ? shared->objects : shared->elements,
                                 parameter);
    }
    if (!cell->sort.set && !(region->space == SPACE_CONSTANT && cell->written))
        parameter.space = region->space;
    return add_host_buffer(lowering, parameter, cell->written);
}

static bool leads_to_published(struct sort sort)
{
    for (uint32_t i = 0; sort.set && i < sort.set->count; i++) {
        bool leads = sort.set->members[i]->is_published;
        VEC_EACH (part, sort.set->members[i]->parts)
            leads |= leads_to_published(part->sort);
        if (leads)
            return true;
    }
    return false;
}

/* NULL unless it is a cell of the host's. */
static const char *contention_key(struct lowering *lowering, const struct cell *cell)
{
    const struct field *field = cell->field;
    return !cell->region->node
               ? NULL
               : text_format(lowering->arena, "%u %s.%s", cell->region->tag,
                             field ? field->owner->name : "", field ? field->member->name : "");
}

static void place_values(struct lowering *lowering, struct storage *storage,
                         const struct cell *cell)
{
    const char *key = contention_key(lowering, cell);
    if (key ? map_get(&lowering->choices->contended, key, strlen(key)) != NULL
            : cell->region->is_published)
        storage->values = add_section(lowering, name_or(cell->name, "value"));
    else if (key)
        VEC_PUSH(lowering->arena, lowering->result->value_columns,
                 (struct value_column){storage->memories.items[0], key});
}

static void add_host_buffers(struct lowering *lowering, struct storage *storage,
                             const struct cell *cell)
{
    struct ir_memory *first = add_first_buffer(lowering, cell);
    first->is_read_in_java = cell->read;
    first->is_volatile = cell->written && cell->field && cell->field->member->access & ACC_VOLATILE;
    VEC_PUSH(lowering->arena, storage->memories, first);
    if (storage->layout.count > 1)
        place_values(lowering, storage, cell);
    add_made_buffers(lowering, storage, cell->sort);

    bool is_apart = storage->values.capacity;
    first->publishes =
        cell->read && !first->is_unobserved && (is_apart || leads_to_published(cell->sort));
    for (uint32_t i = 1; i < storage->memories.count; i++) {
        struct ir_memory *part = lowering->program->memories.items[storage->memories.items[i]->id];
        part->is_read_in_java = cell->read;
        part->is_unobserved = is_apart ? !cell->read : first->is_unobserved;
        part->is_ordered = is_apart && cell->read;
    }
}

struct datum load_host_field(struct lowering *lowering, const struct cell *cell)
{
    struct sort sort = {cell->sort.type, cell->initial};
    if (sort.set && !set_needs_handle(sort.set))
        return datum_as(lowering, NULL, sort);
    struct ir_value *value =
        host_scalar(lowering, cell, describe_cell(lowering, cell, PARAMETER_FIELD));
    struct ir_value **next = &value;
    return datum_assemble(lowering, sort, IN_MEMORY, &next);
}

/* ---- Private memory ---- */

struct ir_extent cell_extent(const struct cell *cell)
{
    const struct slots *slots = cell->region ? cell->region->slots : NULL;
    if (!slots)
        return (struct ir_extent){.constant = 1};
    return (struct ir_extent){slots->count.constant * slots->capacity.constant,
                              {slots->count.sizes[0], slots->capacity.sizes[0]}};
}

/* ---- Cells ---- */

const struct storage *cell_storage(struct lowering *lowering, struct cell *cell)
{
    if (cell->storage)
        return cell->storage;
    struct storage *storage = cell->storage = ARENA_NEW(lowering->arena, struct storage);
    storage->layout = layout_of(lowering, cell->sort, IN_MEMORY, cell->name);
    if (!cell_is_private(cell)) {
        add_host_buffers(lowering, storage, cell);
        return storage;
    }
    VEC_EACH (component, storage->layout) {
        VEC_PUSH(lowering->arena, storage->memories,
                 ir_declare_private(lowering->program, name_or(component.name, "field"),
                                    component.type, cell_extent(cell)));
    }
    return storage;
}

static struct ir_value *is_value(struct lowering *lowering, const struct datum *reference)
{
    regions values = {0};
    SET_EACH (region, reference->set) {
        if (region->form == FORM_VALUE)
            VEC_PUSH(lowering->arena, values, region);
    }
    return datum_is_in(lowering, reference, set_of(lowering->heap, values));
}

struct datum load_cell(struct lowering *lowering, struct cell *cell, struct ir_value *address)
{
    const struct shape_node *node = cell->region ? cell->region->node : NULL;
    if (node && !cell->written) {
        const struct set *set = cell->sort.set;
        if ((cell->field && node->single) || (set && !set_needs_handle(set)))
            return load_host_field(lowering, cell);
        if (set && set->count == 1 && cell->edge->in_order)
            return datum_into(lowering, set->members[0], address);
    }
    struct ir_builder *out = &lowering->out;
    const struct storage *storage = cell_storage(lowering, cell);
    ir_values components = {0};
    VEC_EACH (memory, storage->memories) {
        VEC_PUSH(lowering->arena, components, ir_load(out, memory, address));
        if (storage->values.capacity && components.count == 1) {
            struct datum handle = datum_of_handle(lowering, components.items[0], cell->sort.set);
            address = ir_select(out, is_value(lowering, &handle), handle.index, ir_int(out, 0));
        }
    }
    return datum_assemble(lowering, cell->sort, IN_MEMORY, &components.items);
}

void store_cell(struct lowering *lowering, struct cell *cell, struct ir_value *address,
                const struct datum *datum)
{
    struct ir_builder *out = &lowering->out;
    const struct storage *storage = cell_storage(lowering, cell);
    ir_values components = {0};
    datum_flatten(lowering, datum, cell->sort, IN_MEMORY, &components);
    struct ir_value *place = address;
    if (storage->values.capacity) {
        place = claim_in_section(lowering, storage->values, ir_int(out, 1));
        components.items[0] =
            ir_select(out, is_value(lowering, datum), pack_handle(lowering, datum->tag, place),
                      components.items[0]);
    }
    for (uint32_t i = components.count; i-- > 0;)
        ir_store(out, storage->memories.items[i], i > 0 ? place : address, components.items[i]);
}

/* ---- Arrays. No memory has more elements than an int can count, so addresses are exact. ---- */

static struct parameter describe_arrays(struct lowering *lowering, const struct region *region,
                                        enum parameter_kind kind, const char *suffix)
{
    const char *name =
        text_format(lowering->arena, "%s_%s", name_or(region->name, "array"), suffix);
    return (struct parameter){kind, name, 'I', .node = region->tag};
}

static struct ir_value *host_length(struct lowering *lowering, const struct region *region,
                                    enum parameter_kind kind, const char *suffix)
{
    return host_scalar(lowering, region, describe_arrays(lowering, region, kind, suffix));
}

static bool is_jagged(const struct region *region)
{
    return region->node && !region->node->single && !region->node->even;
}

static struct ir_value *row_offset(struct lowering *lowering, const struct region *region,
                                   struct ir_value *row)
{
    void **slot = parameter_slot(lowering, region, PARAMETER_OFFSETS);
    if (!*slot)
        *slot = add_host_buffer(
            lowering, describe_arrays(lowering, region, PARAMETER_OFFSETS, "offsets"), false);
    return ir_load(&lowering->out, *slot, row);
}

struct ir_value *array_length(struct lowering *lowering, const struct datum *array,
                              struct region *region)
{
    struct ir_builder *out = &lowering->out;
    if (region->fixed_length >= 0)
        return ir_int(out, region->fixed_length);
    if (region->form == FORM_SHARED)
        return ir_load(out, shared_layout(lowering, region)->lengths, array->index);
    if (!region->node)
        return datum_parts(array, region)->scalar;
    if (!is_jagged(region))
        return host_length(lowering, region, PARAMETER_LENGTH,
                           region->indexed ? "row_length" : "length");
    struct ir_value *start = row_offset(lowering, region, array->index);
    struct ir_value *end = row_offset(
        lowering, region, ir_exact(&lowering->out, IR_ADD, array->index, ir_int(out, 1)));
    struct ir_value *length = ir_exact(&lowering->out, IR_SUB, end, start);
    length = ir_emit(out, IR_WITHIN, IR_INT, length,
                     host_length(lowering, region, PARAMETER_SHORTEST, "shortest"));
    ir_add_operand(out, length, host_length(lowering, region, PARAMETER_LONGEST, "longest"));
    return length;
}

static struct ir_value *array_start(struct lowering *lowering, const struct datum *array,
                                    struct region *region)
{
    struct ir_builder *out = &lowering->out;
    if (is_jagged(region))
        return row_offset(lowering, region, array->index);
    if (region->form == FORM_SHARED)
        return ir_load(out, shared_layout(lowering, region)->starts, array->index);
    if (region->slots && region->slots->policy == SLOTS_ARENA)
        return array->index;
    struct ir_value *stride = region->slots ? ir_extent_size(out, region->slots->capacity)
                                            : array_length(lowering, array, region);
    return ir_exact(out, IR_MUL, array->index, stride);
}

struct ir_value *element_address(struct lowering *lowering, const struct datum *array,
                                 struct region *region, struct ir_value *index)
{
    if (!region->indexed)
        return index;
    return ir_exact(&lowering->out, IR_ADD, array_start(lowering, array, region), index);
}
