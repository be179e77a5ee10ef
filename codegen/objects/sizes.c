/* How many slots a region gets, and how long its arrays may be. The range analysis bounds what the
 * code does not state. A size that has no bound gets fixed room, and outgrowing that is an exit. */
#include <string.h>

#include "codegen/classes/descriptor.h"
#include "codegen/classes/refusal.h"
#include "codegen/objects/lowering.h"

const char *helper_name(struct lowering *lowering, const struct region *region, const char *suffix)
{
    return text_format(lowering->arena, "%s_%s", region->name ? region->name : "array", suffix);
}

static struct ir_extent add_size(struct lowering *lowering, const struct region *region,
                                 const char *suffix, const struct refusal *unbounded)
{
    ir_sizes *sizes = &lowering->result->sizes;
    struct ir_input input = {
        .name = helper_name(lowering, region, suffix),
        .type = IR_INT,
        .argument = {ARGUMENT_SIZE, sizes->count},
    };
    VEC_PUSH(lowering->arena, *sizes,
             (struct ir_size){ir_add_input(lowering->program, input), .unbounded = unbounded,
                              .chain = place_chain(lowering->analysis, region->made_at)});
    return (struct ir_extent){1, {VEC_LAST(*sizes).input}};
}

static const struct refusal unbounded_length = {
    .reason =
        "the length of this array depends on the data, so the memory that it needs has no bound",
    .advice = "bound it by a field or a constant, as in new int[Math.min(length, limit)]"};

static const struct refusal *unbounded_chain(struct arena *arena, const struct region *region)
{
    return refusal_create(arena,
                          "make them in a for loop that counts up to a field or a constant, or "
                          "keep the nodes in an array and link them by index",
                          "objects of %s are made repeatedly and can hold each other, so the "
                          "memory that they need has no bound",
                          name_in_java(arena, region->class->name));
}

enum { ROOM_FOR_ELEMENTS = 1024, ROOM_FOR_OBJECTS = 256, MOST_ARRAYS_WITH_ROOM = 16 };

static int32_t fixed_room(const struct lowering *lowering, bool is_capacity)
{
    return (is_capacity ? ROOM_FOR_ELEMENTS : ROOM_FOR_OBJECTS) *
           (int32_t)lowering->heap->loader->options->room;
}

/* Room for each of many arrays would be too much for a work-item. */
static bool has_few_slots(const struct slots *slots)
{
    VEC_EACH (holder, slots->holders) {
        const struct slots *around = holder->region ? holder->region->slots : NULL;
        if (!holder->field || (around && around->policy == SLOTS_TALLIED))
            return false;
    }
    return slots->policy == SLOTS_IN_TURN
               ? slots->allocations <= MOST_ARRAYS_WITH_ROOM
               : slots->policy != SLOTS_TALLIED && slots->roots <= MOST_ARRAYS_WITH_ROOM;
}

/* The key outlasts the analysis, whose regions and instances do not. NULL if it gets no room. */
static const char *room_key(struct lowering *lowering, const struct region *region,
                            bool is_capacity)
{
    bool is_small = is_capacity ? has_few_slots(region->slots) : !region->class->element_type;
    if (!lowering->analysis->allows_exits || !is_small)
        return NULL;
    struct place made_at = region->made_at;
    const struct source_position *position = place_position(made_at);
    const struct method *method = made_at.instance->method;
    return text_format(lowering->arena, "%s.%s%s %u %s:%u %d", method->owner->name,
                       method->member->name, method->member->descriptor, made_at.value->id,
                       position ? position->class_name : "", position ? position->line : 0,
                       is_capacity);
}

/* Gives whether the size is fixed room. */
static bool choose_size(struct lowering *lowering, const struct region *region, bool is_capacity,
                        struct ir_extent *extent)
{
    const char *key = room_key(lowering, region, is_capacity);
    if (key && map_get(lowering->fixed_rooms, key, strlen(key))) {
        *extent = (struct ir_extent){.constant = (uint64_t)fixed_room(lowering, is_capacity)};
        return true;
    }
    *extent = is_capacity
                  ? add_size(lowering, region, "capacity", &unbounded_length)
                  : add_size(lowering, region, "slots", unbounded_chain(lowering->arena, region));
    VEC_LAST(lowering->result->sizes).allocation = key;
    return false;
}

static void check_room(struct lowering *lowering, struct ir_value *needed, int32_t room,
                       const struct refusal *unbounded)
{
    struct ir_builder *out = &lowering->out;
    lower_limit(lowering, ir_binary(out, IR_GT, needed, ir_int(out, room)),
                refusal_create(lowering->arena, unbounded->advice,
                               "%s, and a device keeps room for only %d", unbounded->reason, room));
}

void size_slots(struct lowering *lowering, struct region *region)
{
    struct slots *slots = region->slots;
    slots->capacity = (struct ir_extent){
        .constant = region->fixed_length >= 0 ? (uint64_t)region->fixed_length : 1};
    if (region->parts.count > 0)
        slots->has_fixed_capacity = choose_size(lowering, region, true, &slots->capacity);
    slots->count =
        (struct ir_extent){.constant = slots->policy == SLOTS_IN_TURN ? slots->allocations : 1};
    if (slots->policy == SLOTS_ONE)
        return;
    slots->cursor = ir_declare_private(lowering->program, helper_name(lowering, region, "cursor"),
                                       'I', (struct ir_extent){.constant = 1});
    if (slots->policy == SLOTS_TALLIED)
        slots->has_fixed_count = choose_size(lowering, region, false, &slots->count);
    if (slots->policy != SLOTS_RECYCLED)
        return;

    slots->count = add_size(lowering, region, "slots", NULL);
    struct ir_size *size = &VEC_LAST(lowering->result->sizes);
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

void claim_slots(struct lowering *lowering, const struct region *region, struct ir_value *count)
{
    const struct slots *slots = region->slots;
    if (slots->has_fixed_count)
        check_room(lowering, count, fixed_room(lowering, false),
                   unbounded_chain(lowering->arena, region));
    else if (slots->policy == SLOTS_TALLIED)
        ir_emit(&lowering->out, IR_TALLY, IR_VOID, NULL, NULL)->input = slots->count.sizes[0];
}

void claim_capacity(struct lowering *lowering, const struct region *region, struct ir_value *length)
{
    const struct slots *slots = region->slots;
    if (slots->has_fixed_capacity)
        check_room(lowering, length, fixed_room(lowering, true), &unbounded_length);
    else
        ir_emit(&lowering->out, IR_RESERVE, IR_VOID, length, NULL)->input =
            slots->capacity.sizes[0];
}
