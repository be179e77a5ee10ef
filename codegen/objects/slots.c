/* Two bounds are tried: how often an allocation can run, and how many references to its objects can
 * exist when it does. The second fails only for objects that can hold each other in a chain; if the
 * code does not state the first either, it is left to the range analysis. */
#include "codegen/objects/slots.h"

#include <string.h>

#include "codegen/ir/flow.h"
#include "codegen/ir/liveness.h"
#include "codegen/ir/trips.h"
#include "support/graph.h"
#include "support/text.h"

#define UNBOUNDED ((uint64_t)1 << 31)

/* The longest chain of objects that gets a slot for each. */
enum { MOST_IN_TURN = 4096 };

/* The most arrays without a bound that each get room of their own. */
enum { MOST_WITH_ROOM = 16 };

struct planner {
    struct analysis *analysis;
    struct arena *arena;
    components calls; /* of instances, callees first */
    places *events;   /* by instance: its calls and allocations */
    uint64_t recursion_limit;
    const uint64_t **needs; /* by the tag of a recycled region: what find_needs() gave */
};

static uint64_t bounded(uint64_t count)
{
    return count < UNBOUNDED ? count : UNBOUNDED;
}

/* The recursion is bounded, since check_nesting() limits how values nest. */
uint32_t sort_references(struct sort sort, const struct region *region)
{
    if (!sort.set)
        return 0;
    uint32_t count = set_has(sort.set, region);
    SET_EACH (member, sort.set) {
        VEC_EACH (part, member->parts)
            count += sort_references(part->sort, region);
    }
    return count;
}

static bool allocates(const struct ir_value *value)
{
    return value->op == IR_NEW || value->op == IR_NEW_ARRAY || value->op == IR_NEW_LIKE;
}

static bool is_event(const struct ir_value *value, const void *context)
{
    (void)context;
    return allocates(value) || value->op == IR_INVOKE || value->op == IR_DISPATCH;
}

static void find_events(struct planner *planner)
{
    const struct analysis *analysis = planner->analysis;
    uint32_t count = analysis->instances.count;
    vertices *callees = ARENA_ARRAY(planner->arena, vertices, count);
    planner->events = ARENA_ARRAY(planner->arena, places, count);
    VEC_EACH (instance, analysis->instances) {
        IR_EACH_IN_FUNCTION (value, instance->function) {
            if (!is_event(value, NULL) || !instance_runs(instance, value))
                continue;
            VEC_PUSH(planner->arena, planner->events[instance->number],
                     (struct place){instance, value});
            VEC_EACH (target, instance->targets[value->id])
                VEC_PUSH(planner->arena, callees[instance->number], target.instance->number);
        }
    }
    planner->calls = graph_components(planner->arena, callees, count, analysis->entry->number);
}

static const struct set *allocated_by(const struct planner *planner, struct place event)
{
    const struct analysis *analysis = planner->analysis;
    return allocates(event.value) ? instance_set(analysis, event.instance, event.value)
                                  : analysis->heap->empty;
}

/* ---- How often an allocation runs ---- */

static void count_in_instance(const struct planner *planner, uint32_t number, uint64_t *runs)
{
    bool may_repeat = ir_is_irreducible(planner->analysis->instances.items[number]->function);
    VEC_EACH (event, planner->events[number]) {
        uint64_t times = may_repeat ? UNBOUNDED : runs[number];
        for (const struct ir_block *loop = event.value->block->loop; loop; loop = loop->outer_loop)
            times = bounded(times * ir_most_trips(loop));
        VEC_EACH (target, event.instance->targets[event.value->id])
            runs[target.instance->number] = bounded(runs[target.instance->number] + times);
        SET_EACH (region, allocated_by(planner, event)) {
            if (region->slots)
                region->slots->allocations = bounded(region->slots->allocations + times);
        }
    }
}

static void count_allocations(const struct planner *planner)
{
    uint64_t *runs = ARENA_ARRAY(planner->arena, uint64_t, planner->analysis->instances.count);
    runs[planner->analysis->entry->number] = 1;
    for (uint32_t i = planner->calls.count; i-- > 0;) {
        const struct component *component = &planner->calls.items[i];
        VEC_EACH (number, component->members) {
            if (component->cyclic)
                runs[number] = UNBOUNDED;
            count_in_instance(planner, number, runs);
        }
    }
}

/* ---- How many references variables hold ---- */

static bool is_reference(const struct ir_value *value, const void *context)
{
    (void)context;
    return value->type == IR_REFERENCE;
}

static uint64_t live_references(const struct planner *planner, struct place event,
                                const struct region *region)
{
    struct instance *instance = event.instance;
    if (!instance->live) {
        const struct ir_liveness_query query = {is_reference, is_event, NULL};
        instance->live = ir_live_across(instance->function, &query);
    }
    uint64_t count = 0;
    VEC_EACH (value, instance->live[event.value->id])
        count += sort_references(
            (struct sort){'L', instance_set(planner->analysis, instance, value)}, region);
    return count;
}

/* `needs` holds, for each instance, the slots that it and its callees need: the references live
 * during an allocation, plus the new object. It is 0 for one that allocates none. */
static uint64_t need_of_event(const struct planner *planner, struct place event,
                              const struct region *region, const uint64_t *needs)
{
    uint64_t need = set_has(allocated_by(planner, event), region);
    VEC_EACH (target, event.instance->targets[event.value->id]) {
        if (needs[target.instance->number] > need)
            need = needs[target.instance->number];
    }
    return need ? need + live_references(planner, event, region) : 0;
}

static uint64_t need_of_component(const struct planner *planner, const struct component *component,
                                  const struct region *region, uint64_t *needs)
{
    uint64_t most = 0;
    VEC_EACH (number, component->members) {
        VEC_EACH (event, planner->events[number]) {
            uint64_t need = need_of_event(planner, event, region, needs);
            most = need > most ? need : most;
        }
    }
    VEC_EACH (number, component->members)
        needs[number] = most;
    return most;
}

static uint64_t *find_needs(const struct planner *planner, const struct region *region)
{
    uint64_t *needs = ARENA_ARRAY(planner->arena, uint64_t, planner->analysis->instances.count);
    VEC_EACH (component, planner->calls) {
        uint64_t need = need_of_component(planner, &component, region, needs);
        if (!component.cyclic)
            continue;
        /* Going round once more shows what each level of recursion adds. */
        uint64_t growth = need_of_component(planner, &component, region, needs) - need;
        VEC_EACH (number, component.members)
            needs[number] = bounded(need + growth * planner->recursion_limit);
    }
    return needs;
}

/* ---- Choosing ---- */

static void find_holders(const struct planner *planner, const struct region *region)
{
    const struct heap *heap = planner->analysis->heap;
    cells *holders = &region->slots->holders;
    VEC_EACH (holder, heap->regions) {
        VEC_EACH (cell, holder->cells) {
            if (holder->form != FORM_VALUE && sort_references(cell->sort, region) > 0)
                VEC_PUSH(planner->arena, *holders, cell);
        }
    }
    if (planner->analysis->catches && sort_references(heap->thrown->sort, region) > 0)
        VEC_PUSH(planner->arena, *holders, heap->thrown);
}

/* Recycling is sure to have a bound only for objects that hold no others made in the kernel. */
static bool may_chain(const struct region *region)
{
    VEC_EACH (cell, region->cells) {
        if (cell->sort.set && region->slots->holders.count > 0)
            return true;
    }
    return false;
}

static uint64_t fewest_recycled(const struct slots *slots)
{
    uint64_t count = slots->roots + 1;
    VEC_EACH (holder, slots->holders)
        count += !holder->field && holder->region && holder->region->fixed_length > 0
                     ? (uint64_t)holder->region->fixed_length
                     : 1;
    return count;
}

static void choose_policy(const struct planner *planner, struct region *region)
{
    struct analysis *analysis = planner->analysis;
    struct slots *slots = region->slots;
    if (slots->allocations <= 1)
        return;
    const uint64_t *needs = find_needs(planner, region);
    slots->roots = needs[analysis->entry->number] - 1;
    find_holders(planner, region);
    if (slots->roots == 0 && slots->holders.count == 0)
        return;
    region->indexed = true;
    if (slots->allocations <= (may_chain(region) ? MOST_IN_TURN : fewest_recycled(slots))) {
        slots->policy = SLOTS_IN_TURN;
        return;
    }
    slots->policy = SLOTS_RECYCLED;
    planner->needs[region->tag] = needs;
}

static void note_recyclers(const struct planner *planner, const struct region *region)
{
    struct analysis *analysis = planner->analysis;
    VEC_EACH (instance, analysis->instances) {
        if (planner->needs[region->tag][instance->number] > 0)
            instance->recycles = set_union(analysis->heap, instance->recycles, region->alone);
    }
}

/* The words of big numbers get less room, so there may be more of them. */
static bool has_few_slots(const struct region *region)
{
    const struct slots *slots = region->slots;
    uint64_t most = region->is_of_numbers ? 16 * MOST_WITH_ROOM : MOST_WITH_ROOM;
    VEC_EACH (holder, slots->holders) {
        const struct slots *around = holder->region ? holder->region->slots : NULL;
        if (!holder->field || (around && around->policy == SLOTS_TALLIED))
            return false;
    }
    return slots->policy == SLOTS_IN_TURN ? slots->allocations <= most
                                          : slots->policy != SLOTS_TALLIED && slots->roots <= most;
}

/* A search for a free slot would go through the whole of an arena. */
static bool is_held_in_arena(const struct slots *slots)
{
    VEC_EACH (holder, slots->holders) {
        if (holder->region && holder->region->slots && holder->region->slots->policy == SLOTS_ARENA)
            return true;
    }
    return false;
}

/* The policies of its holders are settled, unless they are in a cycle with it. */
static void settle_policy(const struct planner *planner, struct region *region, bool is_in_cycle)
{
    struct slots *slots = region->slots;
    if (is_in_cycle || (slots->policy == SLOTS_RECYCLED && is_held_in_arena(slots)))
        slots->policy = SLOTS_TALLIED;
    if (slots->is_unbounded && region->parts.count > 0 && !has_few_slots(region))
        slots->policy = SLOTS_ARENA;
    if (slots->policy == SLOTS_RECYCLED)
        note_recyclers(planner, region);
}

static regions order_by_holders(const struct planner *planner, regions all)
{
    struct analysis *analysis = planner->analysis;
    uint32_t count = analysis->heap->regions.count;
    vertices *depends_on = ARENA_ARRAY(planner->arena, vertices, count + 1);
    VEC_EACH (region, all) {
        VEC_PUSH(planner->arena, depends_on[count], region->tag);
        VEC_EACH (holder, region->slots->holders) {
            if (region->slots->policy == SLOTS_RECYCLED && holder->region && holder->region->slots)
                VEC_PUSH(planner->arena, depends_on[region->tag], holder->region->tag);
        }
    }
    components found = graph_components(planner->arena, depends_on, count + 1, count);
    found.count--; /* the root, which is no region */
    regions ordered = {0};
    VEC_EACH (component, found) {
        VEC_EACH (tag, component.members) {
            struct region *region = analysis->heap->regions.items[tag];
            VEC_PUSH(planner->arena, ordered, region);
            settle_policy(planner, region, component.cyclic);
        }
    }
    return ordered;
}

static struct slots *new_slots(struct analysis *analysis, const struct region *region,
                               const struct map *unbounded)
{
    struct slots *slots = ARENA_NEW(analysis->arena, struct slots);
    struct place made_at = region->made_at;
    if (!made_at.instance)
        return slots;
    const struct source_position *position = place_position(made_at);
    const struct method *method = made_at.instance->method;
    slots->key = text_format(analysis->arena, "%s.%s%s %u %s:%u", method->owner->name,
                             method->member->name, method->member->descriptor, made_at.value->id,
                             position ? position->class_name : "", position ? position->line : 0);
    slots->is_unbounded = map_get(unbounded, slots->key, strlen(slots->key));
    return slots;
}

regions plan_slots(struct analysis *analysis, uint32_t recursion_limit, const struct map *unbounded)
{
    struct planner planner = {analysis, analysis->arena, .recursion_limit = recursion_limit};
    regions all = {0};
    VEC_EACH (region, analysis->heap->regions) {
        if (region->form == FORM_SLOTS) {
            region->slots = new_slots(analysis, region, unbounded);
            VEC_PUSH(analysis->arena, all, region);
        }
    }
    if (all.count == 0)
        return all;
    planner.needs = ARENA_ARRAY(planner.arena, const uint64_t *, analysis->heap->regions.count);
    find_events(&planner);
    count_allocations(&planner);
    VEC_EACH (region, all)
        choose_policy(&planner, region);
    return order_by_holders(&planner, all);
}
