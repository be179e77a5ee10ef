/* Lowers `new`. Where slots are recycled, this is a small garbage collector with everything decided
 * ahead: around whatever may allocate, the references in live variables pin their slots; and the
 * allocator takes a slot that is not pinned and whose handle is in no cell that could hold it.
 * There are always more slots than such references, so it finds one. */
#include "codegen/objects/lowering.h"

/* ---- Pins ---- */

/* The recursion is bounded, since check_nesting() limits how values nest. */
static bool pin(struct lowering *lowering, const struct datum *datum, const struct set *recycled,
                int amount)
{
    struct ir_builder *out = &lowering->out;
    bool pinned = false;
    for (uint32_t member = 0; datum->set && member < datum->set->count; member++) {
        const struct region *region = datum->set->members[member];
        for (uint32_t i = 0; i < region->parts.count; i++)
            pinned |= pin(lowering, &datum->parts[member][i], recycled, amount);
        if (!set_has(recycled, region))
            continue;
        struct ir_value *here = datum_is_in(lowering, datum, region->alone);
        struct ir_value *slot = ir_select(out, here, datum->index, ir_int(out, 0));
        struct ir_value *count =
            ir_exact(out, amount > 0 ? IR_ADD : IR_SUB, ir_load(out, region->slots->pins, slot),
                     ir_convert(out, IR_INT, here));
        ir_store(out, region->slots->pins, slot, count);
        pinned = true;
    }
    return pinned;
}

bool pin_live_references(struct lowering *lowering, const struct set *recycled, int amount)
{
    if (recycled->count == 0)
        return false;
    bool pinned = false;
    VEC_EACH (value, lowering->place.instance->live[lowering->place.value->id])
        pinned |= pin(lowering, &lowering->data[value->id], recycled, amount);
    return pinned;
}

/* ---- Finding a slot ---- */

typedef VEC(const struct ir_memory *) memory_list;

static memory_list holding_memories(struct lowering *lowering, const struct region *region)
{
    memory_list memories = {0};
    VEC_EACH (holder, region->slots->holders) {
        const struct storage *storage = cell_storage(lowering, holder);
        for (uint32_t i = 0; i < storage->layout.count; i++) {
            const struct set *set = storage->layout.items[i].handle_into;
            if (set && set_has(set, region))
                VEC_PUSH(lowering->arena, memories, storage->memories.items[i]);
        }
    }
    return memories;
}

/* The search goes on from where the last one ended, since the slots before that are the newest. */
static void write_search(struct lowering *lowering, const struct region *region)
{
    struct ir_builder *out = &lowering->out;
    const struct slots *slots = region->slots;
    struct ir_value *zero = ir_int(out, 0);
    struct ir_block *retry = ir_new_block(out->function);
    ir_jump(out, retry);
    out->block = retry;
    struct ir_value *slot = ir_load(out, slots->cursor, zero);
    slot->name = "slot";
    struct ir_value *next = ir_exact(out, IR_ADD, slot, ir_int(out, 1));
    struct ir_value *fits = ir_binary(out, IR_LT, next, ir_extent_size(out, slots->count));
    ir_store(out, slots->cursor, zero, ir_select(out, fits, next, zero));
    if (slots->pins)
        ir_branch_away(out, ir_binary(out, IR_NE, ir_load(out, slots->pins, slot), zero), retry);

    struct ir_value *handle = pack_handle(lowering, ir_int(out, region->tag), slot);
    memory_list memories = holding_memories(lowering, region);
    VEC_EACH (memory, memories) {
        struct ir_loop loop = ir_begin_loop(out, ir_extent_size(out, memory->extent));
        ir_branch_away(out, ir_binary(out, IR_EQ, ir_load(out, memory, loop.counter), handle),
                       retry);
        ir_end_loop(out, loop);
    }
    ir_emit(out, IR_RETURN, IR_VOID, slot, NULL);
}

static struct ir_function *search_function(struct lowering *lowering, const struct region *region)
{
    struct slots *slots = region->slots;
    if (!slots->search) {
        struct ir_builder caller = lowering->out;
        slots->search =
            ir_new_function(lowering->arena, helper_name(lowering, region, "free_slot"));
        VEC_PUSH(lowering->arena, slots->search->results, IR_INT);
        VEC_PUSH(lowering->arena, lowering->program->functions, slots->search);
        lowering->out = ir_build_block(slots->search);
        write_search(lowering, region);
        finish_function(lowering);
        lowering->out = caller;
    }
    return slots->search;
}

/* In an arena even an empty array takes an element, so that it has an index of its own. */
static struct ir_value *take_next(struct lowering *lowering, const struct region *region,
                                  struct ir_value *length)
{
    struct ir_builder *out = &lowering->out;
    const struct slots *slots = region->slots;
    struct ir_value *amount = ir_int(out, 1);
    if (slots->policy == SLOTS_ARENA)
        amount = ir_binary(out, IR_MAX, length, amount);
    struct ir_value *next = ir_load(out, slots->cursor, ir_int(out, 0));
    claim_slots(lowering, region, next, amount);
    ir_store(out, slots->cursor, ir_int(out, 0), ir_exact(out, IR_ADD, next, amount));
    return next;
}

static struct ir_value *take_slot(struct lowering *lowering, const struct region *region,
                                  struct ir_value *length)
{
    struct ir_builder *out = &lowering->out;
    if (region->slots->policy == SLOTS_ONE)
        return ir_int(out, 0);
    if (region->slots->policy != SLOTS_RECYCLED)
        return take_next(lowering, region, length);
    ir_values results = {0};
    pin_live_references(lowering, region->alone, 1);
    ir_call(out, search_function(lowering, region), (ir_values){0}, &results);
    pin_live_references(lowering, region->alone, -1);
    return results.items[0];
}

/* ---- Making the object ---- */

static void clear_cells(struct lowering *lowering, struct region *region,
                        const struct datum *object)
{
    VEC_EACH (cell, region->cells) {
        if (cell->field) {
            store_cell(lowering, cell, object->index, NULL);
            continue;
        }
        struct ir_loop loop = ir_begin_loop(&lowering->out, array_length(lowering, object, region));
        store_cell(lowering, cell, element_address(lowering, object, region, loop.counter), NULL);
        ir_end_loop(&lowering->out, loop);
    }
}

/* The number of the work-item, counted through all passes. */
static struct ir_value *number_of_maker(struct lowering *lowering)
{
    struct ir_builder *out = &lowering->out;
    struct ir_value *number = ir_convert(out, IR_LONG, launch_input(lowering, ARGUMENT_PASS, 0));
    for (uint32_t dimension = 3; dimension-- > 0;) {
        struct ir_value *size = launch_input(lowering, ARGUMENT_GLOBAL_SIZE, dimension);
        struct ir_value *id = ir_emit_indexed(out, IR_GLOBAL_ID, IR_INT, NULL, dimension);
        number = ir_binary(out, IR_MUL, number, ir_convert(out, IR_LONG, size));
        number = ir_binary(out, IR_ADD, number, ir_convert(out, IR_LONG, id));
    }
    return number;
}

static struct ir_value *next_serial(struct lowering *lowering)
{
    struct ir_builder *out = &lowering->out;
    if (!lowering->last_serial)
        lowering->last_serial = ir_declare_private(lowering->program, "last_serial", 'J',
                                                   (struct ir_extent){.constant = 1});
    struct ir_value *last = ir_load(out, lowering->last_serial, ir_int(out, 0));
    struct ir_value *next = ir_binary(out, IR_ADD, last, ir_constant(out->function, IR_LONG, 1));
    ir_store(out, lowering->last_serial, ir_int(out, 0), next);
    return next;
}

static void give_serial(struct lowering *lowering, struct datum *value)
{
    value->parts[0][0].scalar = number_of_maker(lowering);
    value->parts[0][1].scalar = next_serial(lowering);
}

const struct ir_memory *identity_hashes(struct lowering *lowering, const struct region *region)
{
    struct slots *slots = region->slots;
    if (!slots->hashes)
        slots->hashes =
            ir_declare_private(lowering->program, helper_name(lowering, region, "hashes"), 'I',
                               slots->policy == SLOTS_ARENA ? slots->capacity : slots->count);
    return slots->hashes;
}

/* Like HotSpot's, it has 31 bits that look random, so that programs can break ties with it. */
static void give_identity_hash(struct lowering *lowering, const struct region *region,
                               struct ir_value *slot)
{
    struct ir_builder *out = &lowering->out;
    struct ir_value *golden_ratio = ir_constant(out->function, IR_LONG, 0x9e3779b97f4a7c15);
    struct ir_value *hash = ir_binary(out, IR_MUL, number_of_maker(lowering), golden_ratio);
    hash = ir_binary(out, IR_ADD, hash, next_serial(lowering));
    for (int round = 0; round < 2; round++) {
        hash = ir_binary(out, IR_XOR, hash, ir_binary(out, IR_USHR, hash, ir_int(out, 32)));
        hash = ir_binary(out, IR_MUL, hash, golden_ratio);
    }
    hash = ir_convert(out, IR_INT, ir_binary(out, IR_USHR, hash, ir_int(out, 33)));
    ir_store(out, identity_hashes(lowering, region), slot, hash);
}

static struct datum allocate(struct lowering *lowering, struct region *region)
{
    struct ir_builder *out = &lowering->out;
    if (region->form == FORM_VALUE) {
        uint32_t site =
            region_is_throwable(region) ? add_site(lowering, FAULT_THROW, region->class, NULL) : 0;
        struct datum value = datum_into(lowering, region, ir_int(out, site));
        if (heap_usage(lowering->heap, region->class)->has_serial)
            give_serial(lowering, &value);
        return value;
    }
    struct ir_value *length =
        region->class->element_type ? lowered_operand(lowering, 0)->scalar : NULL;
    if (region->form == FORM_SHARED)
        return allocate_shared(lowering, region, length);
    struct datum object = datum_into(lowering, region, take_slot(lowering, region, length));
    if (region->parts.count > 0) {
        object.parts[0][0].scalar = length;
        claim_capacity(lowering, region, length);
    }
    if (region->is_hashed)
        give_identity_hash(lowering, region, object.index);
    clear_cells(lowering, region, &object);
    return object;
}

struct datum lower_allocation(struct lowering *lowering)
{
    struct place place = lowering->place;
    struct sort sort = sort_of(lowering, place.instance, place.value);
    const struct datum *model =
        place.value->op == IR_NEW_LIKE ? lowered_operand(lowering, 1) : NULL;
    struct choice choice = choice_begin(lowering, sort, sort.set->count);
    SET_EACH (region, sort.set) {
        regions alike = {0};
        for (uint32_t i = 0; model && i < model->set->count; i++) {
            if (model->set->members[i]->class == region->class)
                VEC_PUSH(lowering->arena, alike, model->set->members[i]);
        }
        choice_when(lowering, &choice, model, set_of(lowering->heap, alike));
        struct datum object = allocate(lowering, region);
        choice_yield(lowering, &choice, &object);
    }
    return choice_end(lowering, &choice);
}

/* ---- Before the kernel's own code ---- */

static void clear_memory(struct lowering *lowering, const struct ir_memory *memory)
{
    struct ir_builder *out = &lowering->out;
    struct ir_value *count = ir_extent_size(out, memory->extent);
    if (ir_is_constant(count, 1)) {
        ir_store(out, memory, ir_int(out, 0), ir_zero(out, ir_type_of(memory->element)));
        return;
    }
    struct ir_loop loop = ir_begin_loop(out, count);
    ir_store(out, memory, loop.counter, ir_zero(out, ir_type_of(memory->element)));
    ir_end_loop(out, loop);
}

static void preset_slots(struct lowering *lowering, struct region *region)
{
    const struct slots *slots = region->slots;
    if (!region->made_at.instance) {
        struct datum array = datum_into(lowering, region, NULL);
        clear_cells(lowering, region, &array);
    }
    if (slots->cursor)
        clear_memory(lowering, slots->cursor);
    if (slots->pins)
        clear_memory(lowering, slots->pins);
    memory_list searched = slots->search ? holding_memories(lowering, region) : (memory_list){0};
    VEC_EACH (memory, searched)
        clear_memory(lowering, memory);
}

static void preset_scratch_fields(struct lowering *lowering, const struct region *region)
{
    VEC_EACH (cell, region->cells) {
        if (cell_is_private(cell)) {
            struct datum initial = load_host_field(lowering, cell);
            store_cell(lowering, cell, ir_int(&lowering->out, 0), &initial);
        }
    }
}

void preset_private_memory(struct lowering *lowering)
{
    struct heap *heap = lowering->heap;
    struct ir_value *zero = ir_int(&lowering->out, 0);
    VEC_EACH (region, heap->regions) {
        if (region->slots)
            preset_slots(lowering, region);
    }
    if (lowering->last_serial)
        clear_memory(lowering, lowering->last_serial);
    if (lowering->analysis->catches)
        store_cell(lowering, heap->thrown, zero, NULL);
    preset_scratch_fields(lowering, heap->null);
    preset_scratch_fields(lowering, heap->regions.items[SHAPE_KERNEL]);
}
