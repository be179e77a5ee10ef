/* How many slots a region gets, and how long its arrays may be. The range analysis bounds what the
 * code does not state. A size that has no bound gets fixed room, and outgrowing that is an exit. */
#include "codegen/classes/descriptor.h"
#include "codegen/classes/refusal.h"
#include "codegen/objects/lowering.h"

const char *helper_name(struct lowering *lowering, const struct region *region, const char *suffix)
{
    return text_format(lowering->arena, "%s_%s", region->name ? region->name : "array", suffix);
}

static struct ir_extent add_size(struct lowering *lowering, const struct region *region,
                                 const char *suffix)
{
    ir_sizes *sizes = &lowering->result->sizes;
    struct ir_input input = {
        .name = helper_name(lowering, region, suffix),
        .type = IR_INT,
        .argument = {ARGUMENT_SIZE, sizes->count},
    };
    VEC_PUSH(
        lowering->arena, *sizes,
        (struct ir_size){ir_add_input(lowering->program, input), .allocation = region->slots->key});
    return (struct ir_extent){1, {VEC_LAST(*sizes).input}};
}

static const struct refusal *unbounded_chain(struct arena *arena, const struct region *region)
{
    return REFUSAL(arena, UNBOUNDED_COUNT, name_in_java(arena, region->class->name));
}

enum { ROOM_FOR_ELEMENTS = 1024, ROOM_IN_ARENA = 4096, ROOM_FOR_OBJECTS = 256, LEAST_ROOM = 4 };
/* For the product of two numbers of 2,048 bits, and what dividing it takes. */
enum { ROOM_FOR_WORDS = 136 };

static struct ir_extent fixed_room(const struct lowering *lowering, uint64_t usual)
{
    return (struct ir_extent){.constant = usual * lowering->heap->loader->options->room};
}

static struct ir_extent choose_capacity(struct lowering *lowering, const struct region *region)
{
    const struct slots *slots = region->slots;
    if (region->parts.count == 0)
        return (struct ir_extent){
            .constant = region->fixed_length >= 0 ? (uint64_t)region->fixed_length : 1};
    if (!slots->is_unbounded)
        return add_size(lowering, region, "capacity");
    if (slots->policy == SLOTS_ARENA)
        return fixed_room(lowering, ROOM_IN_ARENA);
    return fixed_room(lowering, region->is_of_numbers ? ROOM_FOR_WORDS : ROOM_FOR_ELEMENTS);
}

static struct ir_extent choose_tallied_count(struct lowering *lowering, const struct region *region)
{
    if (!region->slots->is_unbounded)
        return add_size(lowering, region, "slots");
    uint64_t count = ROOM_FOR_OBJECTS;
    while (count > LEAST_ROOM && count * region->slots->capacity.constant > ROOM_IN_ARENA)
        count /= 2;
    return fixed_room(lowering, count);
}

void size_slots(struct lowering *lowering, struct region *region)
{
    struct slots *slots = region->slots;
    slots->capacity = choose_capacity(lowering, region);
    slots->count =
        (struct ir_extent){.constant = slots->policy == SLOTS_IN_TURN ? slots->allocations : 1};
    if (slots->policy == SLOTS_ONE)
        return;
    slots->cursor = ir_declare_private(lowering->program, helper_name(lowering, region, "cursor"),
                                       'I', (struct ir_extent){.constant = 1});
    if (slots->policy == SLOTS_TALLIED)
        slots->count = choose_tallied_count(lowering, region);
    if (slots->policy != SLOTS_RECYCLED)
        return;

    slots->count = add_size(lowering, region, "slots");
    struct ir_size *size = &VEC_LAST(lowering->result->sizes);
    size->allocation = NULL;
    VEC_PUSH(lowering->arena, size->terms, (struct ir_extent){.constant = slots->roots + 1});
    VEC_EACH (holder, slots->holders) {
        struct ir_extent held = cell_extent(holder);
        held.constant *= sort_references(holder->sort, region);
        VEC_PUSH(lowering->arena, size->terms, held);
    }
    if (slots->roots > 0)
        slots->pins = ir_declare_private(lowering->program, helper_name(lowering, region, "pins"),
                                         'I', slots->count);
}

static void check_room(struct lowering *lowering, struct ir_value *taken, struct ir_value *more,
                       struct ir_extent room, const struct refusal *unbounded)
{
    struct ir_builder *out = &lowering->out;
    struct ir_value *left = ir_exact(out, IR_SUB, ir_extent_size(out, room), taken);
    struct refusal *refusal =
        REFUSAL(lowering->arena, OUT_OF_ROOM, unbounded->reason, (int)room.constant);
    refusal->advice = unbounded->advice;
    lower_limit(lowering, ir_binary(out, IR_GT, more, left), EXIT_LIMIT, refusal);
}

void claim_slots(struct lowering *lowering, const struct region *region, struct ir_value *taken,
                 struct ir_value *more)
{
    const struct slots *slots = region->slots;
    if (slots->policy == SLOTS_ARENA)
        check_room(lowering, taken, more, slots->capacity, FIXED_REFUSAL(UNBOUNDED_LENGTH));
    else if (slots->policy == SLOTS_TALLIED && slots->is_unbounded)
        check_room(lowering, taken, more, slots->count, unbounded_chain(lowering->arena, region));
    else if (slots->policy == SLOTS_TALLIED)
        ir_emit(&lowering->out, IR_TALLY, IR_VOID, NULL, NULL)->input = slots->count.sizes[0];
}

void claim_capacity(struct lowering *lowering, const struct region *region, struct ir_value *length)
{
    const struct slots *slots = region->slots;
    if (!slots->is_unbounded)
        ir_emit(&lowering->out, IR_RESERVE, IR_VOID, length, NULL)->input =
            slots->capacity.sizes[0];
    else if (slots->policy != SLOTS_ARENA)
        check_room(lowering, ir_int(&lowering->out, 0), length, slots->capacity,
                   FIXED_REFUSAL(UNBOUNDED_LENGTH));
}
