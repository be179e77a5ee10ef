/* The fixed point over the call graph. Sets only grow. A callee is analysed as soon as it is met,
 * so that straight-line code takes one sweep; an instance is swept again when a cell that it reads,
 * an argument, or the result of a callee has grown. */
#include "codegen/classes/descriptor.h"
#include "codegen/classes/refusal.h"
#include "codegen/ir/flow.h"
#include "codegen/objects/analysis.h"

enum {
    DEEPEST_EAGER_CALL = 24,   /* bounds our own stack */
    MOST_INSTANCES_EACH = 256, /* beyond that, the further callers of a method share one */
    MOST_VALUES = 2000 * 1000, /* in all instances together */
    MOST_REGIONS = 4096,       /* leaves 20 bits for the index in a handle */
};

const struct set *instance_set(const struct analysis *analysis, const struct instance *instance,
                               const struct ir_value *value)
{
    if (value->op == IR_CONSTANT)
        return analysis->heap->null->alone;
    return instance->sets[value->id] ? instance->sets[value->id] : analysis->heap->empty;
}

bool instance_runs(const struct instance *instance, const struct ir_value *value)
{
    return instance->passed[value->id];
}

const struct source_position *place_position(struct place place)
{
    return place.value->position ? place.value->position : place.instance->origin;
}

call_chain place_chain(const struct analysis *analysis, struct place place)
{
    call_chain chain = {0};
    for (; place.instance; place = place.instance->called_from) {
        if (place.value->position)
            VEC_PUSH(analysis->arena, chain, *place.value->position);
    }
    return chain;
}

static bool is_inevitable(struct place place)
{
    for (; place.instance; place = place.instance->called_from) {
        const struct ir_block *last = ir_last_certain_block(place.instance->function);
        if (!last || !ir_dominates(place.value->block, last))
            return false;
    }
    return true;
}

void analysis_refuse(struct analysis *analysis, struct place place, const struct refusal *refusal)
{
    if (analysis->problems.list.count >= MOST_PROBLEMS)
        return;
    struct problem problem = problem_create(analysis->arena, refusal, place_chain(analysis, place));
    problem.is_inevitable = is_inevitable(place);
    problems_add(&analysis->problems, problem);
}

/* ---- One instance ---- */

/* Tests for null and for a class are decided here, so that the kernel need not be able to run
 * code that this shape never reaches. */
static bool may_be(const struct analysis *analysis, const struct instance *instance,
                   const struct ir_value *condition, bool outcome)
{
    for (; condition->op == IR_NOT; condition = ir_operand(condition, 0))
        outcome = !outcome;
    if (condition->op != IR_IS_NULL && condition->op != IR_INSTANCE_OF)
        return true;
    struct heap *heap = analysis->heap;
    const struct set *tested = instance_set(analysis, instance, ir_operand(condition, 0));
    const struct set *passing = condition->op == IR_IS_NULL
                                    ? heap->null->alone
                                    : set_instances(heap, tested, condition->class);
    SET_EACH (region, tested) {
        if (region == heap->unknown || set_has(passing, region) == outcome)
            return true;
    }
    return false;
}

bool instance_takes_edge(const struct analysis *analysis, const struct instance *instance,
                         const struct ir_block *from, const struct ir_block *to)
{
    return instance_runs(instance, from->last) &&
           (from->last->op != IR_BRANCH ||
            may_be(analysis, instance, ir_operand(from->last, 0), to == from->successors.items[0]));
}

static bool widen(const struct analysis *analysis, struct instance *instance,
                  const struct ir_value *value, const struct set *set)
{
    const struct set *old = instance_set(analysis, instance, value);
    instance->sets[value->id] = set_union(analysis->heap, old, set);
    return instance->sets[value->id] != old;
}

/* Gives whether the edge brings anything new. */
static bool follow_edge(const struct analysis *analysis, struct instance *instance,
                        const struct ir_block *from, const struct ir_block *to)
{
    bool changed = !instance->reached[to->id];
    instance->reached[to->id] = true;
    IR_EACH_PHI (phi, to) {
        if (phi->type != IR_REFERENCE)
            continue;
        const struct ir_value *operand = ir_operand(phi, ir_edge_index(from, to));
        changed |= widen(analysis, instance, phi, instance_set(analysis, instance, operand));
    }
    return changed;
}

static void note_result(struct analysis *analysis, struct instance *instance,
                        const struct ir_value *value)
{
    const struct set *old = instance->result;
    instance->result = set_union(analysis->heap, old, instance_set(analysis, instance, value));
    if (instance->result == old)
        return;
    VEC_EACH (caller, instance->callers)
        analysis_wake(analysis, caller);
}

static void sweep_block(struct analysis *analysis, struct instance *instance,
                        const struct ir_block *block)
{
    IR_EACH (value, block) {
        struct place place = {instance, value};
        if (value->op != IR_PHI && is_known_exit(analysis, place))
            return;
        const struct set *set =
            ir_has_trait(value, IR_JAVA) ? analyse_instruction(analysis, place) : NULL;
        if (!instance->passed[value->id] && exit_is_certain(place))
            return;
        instance->passed[value->id] = true;
        if (set && value->type == IR_REFERENCE)
            widen(analysis, instance, value, set);
    }
    const struct ir_value *last = block->last;
    if (last->op == IR_RETURN && last->operands.count && ir_operand(last, 0)->type == IR_REFERENCE)
        note_result(analysis, instance, ir_operand(last, 0));
    VEC_EACH (successor, block->successors) {
        if (instance_takes_edge(analysis, instance, block, successor) &&
            follow_edge(analysis, instance, block, successor) && successor->id <= block->id)
            instance->waiting = true;
    }
}

static void sweep(struct analysis *analysis, struct instance *instance)
{
    instance->running = true;
    analysis->depth++;
    while (instance->waiting && analysis->problems.list.count < MOST_PROBLEMS) {
        instance->waiting = false;
        VEC_EACH (block, instance->function->blocks) {
            if (instance->reached[block->id])
                sweep_block(analysis, instance, block);
        }
    }
    analysis->depth--;
    instance->running = false;
}

void analysis_wake(struct analysis *analysis, struct instance *instance)
{
    if (!instance->waiting)
        VEC_PUSH(analysis->arena, analysis->waiting, instance);
    instance->waiting = true;
}

/* ---- Calls ---- */

static struct instance *new_instance(struct analysis *analysis, struct method *method,
                                     struct place call)
{
    const struct ir_function *function = method->body->function;
    struct instance *instance = ARENA_NEW(analysis->arena, struct instance);
    *instance = (struct instance){
        .number = analysis->instances.count,
        .method = method,
        .function = function,
        .called_from = call,
        .sets = ARENA_ARRAY(analysis->arena, const struct set *, function->value_count),
        .targets = ARENA_ARRAY(analysis->arena, targets, function->value_count),
        .reached = ARENA_ARRAY(analysis->arena, bool, function->blocks.count),
        .passed = ARENA_ARRAY(analysis->arena, bool, function->value_count),
        .exits = ARENA_ARRAY(analysis->arena, struct exit, function->value_count),
        .result = analysis->heap->empty,
        .recycles = analysis->heap->empty,
    };
    instance->reached[0] = true;
    analysis->size += function->value_count;
    VEC_PUSH(analysis->arena, analysis->instances, instance);
    analysis_wake(analysis, instance);
    return instance;
}

/* The instances of one method for one origin, with or without a handler round them. */
struct family {
    struct map by_arguments;
    struct instance *shared;
};

/* Such a call stays in its instance. Otherwise the first levels of the recursion would each get
 * one, and a driver that inlines them all takes time that is exponential in their number. */
static bool calls_itself(const struct analysis *analysis, struct place call,
                         const struct method *method, const struct set **arguments)
{
    const struct instance *caller = call.instance;
    return caller->method == method &&
           (method->member->access & ACC_STATIC ||
            arguments[0] == instance_set(analysis, caller, caller->function->parameters.items[0]));
}

static struct instance *find_instance(struct analysis *analysis, struct place call,
                                      struct method *method, const struct set **arguments)
{
    const struct body *body = method->body;
    bool is_guarded = analysis->exits_at_throws && !body->is_leaf &&
                      (call.instance->is_guarded || call.value->caught);
    if (calls_itself(analysis, call, method, arguments) && is_guarded == call.instance->is_guarded)
        return call.instance;
    const struct source_position *origin =
        body->function->position || body->is_leaf ? NULL : place_position(call);
    bool is_of_numbers = origin && jdk_is_big_number(method->owner->name);
    if (is_of_numbers)
        origin = numbers_origin(analysis->heap, origin);
    const uintptr_t key[] = {(uintptr_t)method, (uintptr_t)origin, is_guarded};
    void **slot = map_slot(analysis->arena, &analysis->families, key, sizeof key);
    if (!*slot)
        *slot = ARENA_NEW(analysis->arena, struct family);
    struct family *family = *slot;

    size_t size = call.value->operands.count * sizeof(const struct set *);
    struct instance *instance = map_get(&family->by_arguments, arguments, size);
    if (instance || family->shared)
        return instance ? instance : family->shared;
    instance = new_instance(analysis, method, call);
    instance->origin = origin;
    instance->is_guarded = is_guarded;
    *map_slot(analysis->arena, &family->by_arguments, arguments, size) = instance;
    if (family->by_arguments.count == MOST_INSTANCES_EACH || is_of_numbers)
        family->shared = instance;
    return instance;
}

static const struct refusal *refuse_call(struct analysis *analysis, struct method *method,
                                         const struct set *receivers)
{
    const struct body *body = lift_method(analysis->heap->loader, method);
    if (body->refusal)
        return body->refusal;
    if (receivers && method->member->access & ACC_SYNCHRONIZED &&
        find_lockable(analysis->heap, receivers)->count > 0)
        return FIXED_REFUSAL(MONITOR);
    if (!receivers)
        return NULL;
    SET_EACH (region, receivers) {
        if (region->form == FORM_HOST && method_is_made_only(method, region->class)) {
            return REFUSAL(analysis->arena, MADE_OUTSIDE, method->member->name,
                           java_name_with_article(analysis->arena, region->class->name));
        }
    }
    return NULL;
}

static bool check_size(struct analysis *analysis, struct place call)
{
    if (analysis->size <= MOST_VALUES && analysis->heap->regions.count <= MOST_REGIONS)
        return true;
    analysis_refuse(analysis, call, REFUSAL(analysis->arena, TOO_LARGE, MOST_VALUES, MOST_REGIONS));
    return false;
}

static void note_leak(struct analysis *analysis, struct place call, const struct set *objects)
{
    SET_EACH (region, objects) {
        if (!region->class)
            continue;
        struct class_usage *usage = heap_usage(analysis->heap, region->class);
        analysis->outdated |= !usage->leaks;
        usage->leaks = true;
        require_slots(analysis, call, region, "hands `this` on from its constructor");
    }
}

/* Gives the set of what the call returns. `receivers` is NULL for a static method. */
static const struct set *enter(struct analysis *analysis, struct place call, struct method *method,
                               const struct set *receivers)
{
    struct heap *heap = analysis->heap;
    const struct refusal *refusal = refuse_call(analysis, method, receivers);
    if (refusal) {
        analysis_exit_for(analysis, call, refusal,
                          call.value->op == IR_DISPATCH ? receivers : NULL);
        return analysis->allows_exits ? heap->empty : heap->unknown->alone;
    }
    if (!check_size(analysis, call))
        return heap->unknown->alone;
    const ir_values *operands = &call.value->operands;
    const struct set **arguments =
        ARENA_ARRAY(analysis->arena, const struct set *, operands->count);
    for (uint32_t i = 0; i < operands->count; i++) {
        if (operands->items[i]->type != IR_REFERENCE)
            continue;
        arguments[i] = i == 0 && receivers
                           ? receivers
                           : instance_set(analysis, call.instance, operands->items[i]);
        if (arguments[i] == heap->empty)
            return heap->empty; /* no object gets here, so far */
    }
    if (receivers && method->body->leaks_this)
        note_leak(analysis, call, receivers);
    if (call.instance->exits[call.value->id].refusal &&
        !call.instance->exits[call.value->id].receivers)
        return heap->empty;

    struct instance *callee = find_instance(analysis, call, method, arguments);
    VEC_EACH (parameter, callee->function->parameters) {
        if (arguments[parameter->index] &&
            widen(analysis, callee, parameter, arguments[parameter->index]))
            analysis_wake(analysis, callee);
    }
    if (!callee->running && analysis->depth < DEEPEST_EAGER_CALL)
        sweep(analysis, callee);
    if (callee->callers.count == 0 || VEC_LAST(callee->callers) != call.instance)
        VEC_PUSH(analysis->arena, callee->callers, call.instance);
    VEC_PUSH(analysis->arena, call.instance->targets[call.value->id],
             (struct target){callee, receivers});
    return method_is_constructor(method) ? receivers : callee->result;
}

static const struct set *dispatch(struct analysis *analysis, struct place call,
                                  const struct set *receivers)
{
    struct heap *heap = analysis->heap;
    struct method **selected = ARENA_ARRAY(analysis->arena, struct method *, receivers->count);
    const struct set *result =
        set_has(receivers, heap->unknown) ? heap->unknown->alone : heap->empty;
    for (uint32_t i = 0; i < receivers->count; i++) {
        struct class *class = receivers->members[i]->class;
        if (class)
            selected[i] = class_select_method(heap->loader, class, call.value->method);
    }
    for (uint32_t i = 0; i < receivers->count; i++) {
        struct method *method = selected[i];
        regions group = {0};
        for (uint32_t k = i; method && k < receivers->count; k++) {
            if (selected[k] == method) {
                VEC_PUSH(analysis->arena, group, receivers->members[k]);
                selected[k] = NULL;
            }
        }
        if (method)
            result = set_union(heap, result, enter(analysis, call, method, set_of(heap, group)));
    }
    return result;
}

const struct set *analyse_call(struct analysis *analysis, struct place call)
{
    struct method *method = call.value->method;
    call.instance->targets[call.value->id].count = 0;
    if (method_is_constructor(method) && ir_operand(call.value, 0)->op == IR_NEW &&
        ir_operand(call.value, 0)->class->refusal)
        return analysis->heap->unknown->alone; /* the allocation has said why */

    if (call.value->op == IR_INVOKE && (method->refusal || method->member->access & ACC_STATIC))
        return enter(analysis, call, method, NULL);
    const struct set *receivers = set_without_null(
        analysis->heap, instance_set(analysis, call.instance, ir_operand(call.value, 0)));
    return call.value->op == IR_DISPATCH ? dispatch(analysis, call, receivers)
                                         : enter(analysis, call, method, receivers);
}

/* ---- The whole kernel ---- */

/* For each instruction that the kernel can reach, and that takes a reference. */
static void check_each(struct analysis *analysis, void (*check)(struct analysis *, struct place))
{
    VEC_EACH (instance, analysis->instances) {
        IR_EACH_IN_FUNCTION (value, instance->function) {
            if (instance_runs(instance, value) && ir_has_trait(value, IR_JAVA) &&
                value->operands.count > 0)
                check(analysis, (struct place){instance, value});
        }
    }
}

static void check_result(struct analysis *analysis)
{
    if (analysis->problems.list.count == 0)
        check_each(analysis, check_use);
    check_waiting(analysis);
    size_t known_problems = analysis->problems.list.count;
    check_nesting(analysis);
    if (analysis->outdated || analysis->problems.list.count > known_problems)
        return;
    find_scratch_fields(analysis);
    check_each(analysis, check_export);
    find_published_regions(analysis);
}

static void run_to_fixed_point(struct analysis *analysis, struct method *entry)
{
    const struct body *body = lift_method(analysis->heap->loader, entry);
    const struct refusal *refusal =
        entry->member->access & ACC_SYNCHRONIZED ? FIXED_REFUSAL(MONITOR) : body->refusal;
    if (refusal) {
        problems_add_at(&analysis->problems, refusal, NULL);
        return;
    }
    analysis->entry = new_instance(analysis, entry, (struct place){0});
    widen(analysis, analysis->entry, body->function->parameters.items[0],
          analysis->heap->regions.items[SHAPE_KERNEL]->alone);
    while (analysis->waiting.count > 0)
        sweep(analysis, VEC_POP(analysis->waiting));
    if (analysis->problems.list.count >= MOST_PROBLEMS) {
        analysis->heap->wanted.count = 0;
        analysis->outdated = false;
    } else if (analysis->heap->wanted.count == 0) {
        check_result(analysis);
    }
}

struct analysis *analyse_kernel(struct arena *arena, struct loader *loader,
                                const struct shape *shape, struct method *entry,
                                uint8_t narrow_dimensions, enum exit_policy policy)
{
    /* Objects are taken to be values, and their work-item's own, until they prove otherwise. */
    struct findings *findings = ARENA_NEW(loader->arena, struct findings);
    struct map *late_exits = ARENA_NEW(loader->arena, struct map);
    struct analysis *analysis = ARENA_NEW(loader->arena, struct analysis);
    do {
        arena_release(arena);
        loader->built_text = loader->wanted_text;
        *analysis = (struct analysis){
            .arena = arena,
            .heap = heap_create(arena, loader, shape, findings),
            .problems = {.arena = arena},
            .narrow_dimensions = narrow_dimensions,
            .fitting_ranges = UINT8_MAX,
            .allows_exits = policy == EXITS_ANYWHERE,
            .exits_at_throws = policy != EXITS_FOR_ROOM,
            .late_exits = late_exits,
        };
        run_to_fixed_point(analysis, entry);
    } while (analysis->outdated && analysis->heap->wanted.count == 0);
    return analysis;
}
