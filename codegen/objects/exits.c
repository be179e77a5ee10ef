/* Finds the side exits. The analysis does not look beyond one, so what follows it costs nothing.
 *
 * Most are plain when the instruction is first met, and belong to that instance alone. Others show
 * only once a set has grown, by which time the code after them has added to the heap. Such an
 * instruction becomes an exit in every instance, and the analysis starts again. */
#include "codegen/diagnostics/reasons.h"
#include "codegen/objects/analysis.h"
#include "support/graph.h"
#include "support/text.h"

static struct exit exit_for(const struct refusal *refusal)
{
    enum exit_kind kind = refusal->is_of_room ? EXIT_LIMIT : EXIT_UNSUPPORTED;
    return (struct exit){refusal, .kind = refusal->is_of_bad_class ? EXIT_BAD_CLASS : kind};
}

void analysis_exit(struct analysis *analysis, struct place place, const struct refusal *refusal)
{
    if (!analysis->allows_exits) {
        analysis_refuse(analysis, place, refusal);
    } else if (!place.instance->passed[place.value->id]) {
        place.instance->exits[place.value->id] = exit_for(refusal);
    } else {
        struct arena *lasting = analysis->heap->loader->arena;
        const void *key[] = {place.value};
        void **slot = map_slot(lasting, analysis->late_exits, key, sizeof key);
        struct refusal copy = *refusal;
        copy.reason = text_format(lasting, "%s", refusal->reason);
        *slot = *slot ? *slot : arena_copy(lasting, &copy, sizeof copy);
        analysis->outdated = true;
    }
}

void analysis_exit_for(struct analysis *analysis, struct place call, const struct refusal *refusal,
                       const struct set *receivers)
{
    if (!analysis->allows_exits || !receivers) {
        analysis_exit(analysis, call, refusal);
        return;
    }
    struct exit *exit = &call.instance->exits[call.value->id];
    if (!exit->refusal) {
        *exit = exit_for(refusal);
        exit->receivers = receivers;
    } else if (exit->receivers) {
        exit->receivers = set_union(analysis->heap, exit->receivers, receivers);
    }
}

/* The library's own exceptions are left to the fault record, which can describe them. So a call of
 * Math.floorMod() does not make a kernel one that may have to be undone. */
static bool ends_in_uncaught_exception(struct place place)
{
    const struct instance *instance = place.instance;
    return !instance->is_guarded && !instance->method->in_library &&
           instance->method->body->only_throws[place.value->block->id];
}

bool is_known_exit(struct analysis *analysis, struct place place)
{
    if (!analysis->exits_at_throws)
        return false;
    struct exit *exit = &place.instance->exits[place.value->id];
    const void *key[] = {place.value};
    const struct refusal *late = map_get(analysis->late_exits, key, sizeof key);
    if (ends_in_uncaught_exception(place)) {
        *exit = (struct exit){FIXED_REFUSAL(UNCAUGHT), .kind = EXIT_THROW};
        analysis->throws_outside_jdk |= !method_is_of_jdk(place.instance->method);
    } else if (late) {
        *exit = exit_for(late);
    }
    return exit->refusal && !exit->receivers;
}

bool exits_for(struct place place, const struct region *receiver)
{
    const struct set *receivers = place.instance->exits[place.value->id].receivers;
    return receivers && set_has(receivers, receiver);
}

bool exit_is_certain(struct place place)
{
    const struct exit *exit = &place.instance->exits[place.value->id];
    if (!exit->refusal || !exit->receivers)
        return exit->refusal != NULL;
    if (place.value->op == IR_DISPATCH)
        return place.instance->targets[place.value->id].count == 0;
    const struct ir_value *operand = ir_operand(place.value, 0);
    if (operand->op == IR_CONSTANT)
        return true;
    bool is_dereferenced = place.value->op != IR_TEXT_PART;
    SET_EACH (region, place.instance->sets[operand->id]) {
        if (!set_has(exit->receivers, region) && !(is_dereferenced && region->form == FORM_NULL))
            return false;
    }
    return true;
}

/* ---- The whole kernel ---- */

static bool can_pass(struct place place, const bool *returns)
{
    const targets *callees = &place.instance->targets[place.value->id];
    bool can = callees->count == 0 || place.value->caught;
    VEC_EACH (target, *callees)
        can |= returns[target.instance->number];
    return can && !exit_is_certain(place);
}

static bool can_return(const struct analysis *analysis, struct instance *instance,
                       const bool *returns)
{
    bool *entered = ARENA_ARRAY(analysis->arena, bool, instance->function->blocks.count);
    ir_blocks waiting = {0};
    VEC_PUSH(analysis->arena, waiting, instance->function->blocks.items[0]);
    VEC_EACH (block, waiting) {
        bool passes = true;
        IR_EACH (value, block)
            passes &= can_pass((struct place){instance, value}, returns);
        if (passes && block->last->op == IR_RETURN)
            return true;
        VEC_EACH (successor, block->successors) {
            if (passes && !entered[successor->id] &&
                instance_takes_edge(analysis, instance, block, successor)) {
                entered[successor->id] = true;
                VEC_PUSH(analysis->arena, waiting, successor);
            }
        }
    }
    return false;
}

static components order_instances(const struct analysis *analysis)
{
    vertices *callees = ARENA_ARRAY(analysis->arena, vertices, analysis->instances.count);
    VEC_EACH (instance, analysis->instances) {
        IR_EACH_IN_FUNCTION (value, instance->function) {
            VEC_EACH (target, instance->targets[value->id])
                VEC_PUSH(analysis->arena, callees[instance->number], target.instance->number);
        }
    }
    return graph_components(analysis->arena, callees, analysis->instances.count,
                            analysis->entry->number);
}

bool has_exit(const struct analysis *analysis, bool any)
{
    VEC_EACH (instance, analysis->instances) {
        IR_EACH_IN_FUNCTION (value, instance->function) {
            const struct exit *exit = &instance->exits[value->id];
            if (exit->refusal && (any || exit->kind != EXIT_THROW))
                return true;
        }
    }
    return false;
}

bool any_exit_needs_jdk(const struct analysis *analysis)
{
    VEC_EACH (instance, analysis->instances) {
        IR_EACH_IN_FUNCTION (value, instance->function) {
            const struct refusal *refusal = instance->exits[value->id].refusal;
            if (refusal && refusal->needs_jdk)
                return true;
        }
    }
    return false;
}

static bool is_sure_to_throw(const struct instance *instance, const struct ir_value *value)
{
    const struct exit *exit = &instance->exits[value->id];
    if (exit->refusal)
        return exit->kind == EXIT_THROW;
    return value->op == IR_CHECK && instance_runs(instance, value) &&
           ir_is_constant(ir_operand(value, 0), 0);
}

bool any_path_throws(const struct analysis *analysis)
{
    VEC_EACH (instance, analysis->instances) {
        IR_EACH_IN_FUNCTION (value, instance->function) {
            if (is_sure_to_throw(instance, value))
                return true;
        }
    }
    return false;
}

bool any_item_can_finish(const struct analysis *analysis)
{
    bool *returns = ARENA_ARRAY(analysis->arena, bool, analysis->instances.count);
    components callees_first = order_instances(analysis);
    VEC_EACH (component, callees_first) {
        for (bool changed = true; changed;) {
            changed = false;
            VEC_EACH (number, component.members) {
                if (!returns[number] &&
                    can_return(analysis, analysis->instances.items[number], returns))
                    changed = returns[number] = true;
            }
        }
    }
    return returns[analysis->entry->number];
}

bool every_item_exits(const struct analysis *analysis)
{
    return has_exit(analysis, false) && !any_item_can_finish(analysis);
}

bool any_item_may_exit(const struct analysis *analysis)
{
    bool may_exit = has_exit(analysis, true);
    VEC_EACH (region, analysis->heap->regions)
        may_exit |= region->form == FORM_SHARED;
    components all = order_instances(analysis);
    VEC_EACH (component, all)
        may_exit |= component.cyclic;
    return may_exit;
}
