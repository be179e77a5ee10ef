/* Finds code that waits for another thread. A device sees a volatile field as it was when the call
 * began, which is a legal answer to any number of reads but an endless one.
 *
 * A poll is a read of a volatile field of the host, or of an atomic that the kernel never writes.
 * A loop waits if a poll within it decides anything, unless the loop also counts to a limit, or
 * only tries a compareAndSet again. So does a recursion. */
#include <string.h>

#include "codegen/classes/refusal.h"
#include "codegen/ir/flow.h"
#include "codegen/objects/analysis.h"
#include "support/graph.h"

/* For an instance and its callees: any poll, and one that decides something. Or no places. */
struct summary {
    struct place poll, deciding;
};

/* Code that may repeat: a loop, or else all of an instance. */
struct scope {
    struct analysis *analysis;
    const struct summary *summaries; /* by instance number */
    struct instance *instance;
    const struct ir_block *loop;
    bool is_recursion;
    struct place *polls; /* by value id: a poll within the scope that the value depends on */
};

static bool is_poll(struct analysis *analysis, struct place place)
{
    const struct ir_value *load = place.value;
    if (load->op != IR_GET_FIELD || !(load->field->member->access & ACC_VOLATILE) ||
        jdk_is_inner_link(load->field->owner->name))
        return false;
    SET_EACH (region, instance_set(analysis, place.instance, ir_operand(load, 0))) {
        const struct cell *cell = accessed_cell(analysis->heap, load, region);
        if (cell && region->node && !(cell->written && load->field->in_library))
            return true;
    }
    return false;
}

static bool is_within(const struct scope *scope, const struct ir_block *block)
{
    return block && scope->instance->reached[block->id] &&
           (!scope->loop || ir_in_loop(block, scope->loop));
}

static bool is_polled(const struct scope *scope, const struct ir_value *value)
{
    return scope->polls[value->id].value != NULL;
}

/* Such a call adds nothing to the code of a recursion. */
static bool calls_itself(const struct scope *scope, struct target target)
{
    return scope->is_recursion && target.instance == scope->instance;
}

/* ---- Progress that needs no other thread ---- */

static const struct ir_value *without_step(const struct ir_value *value)
{
    return value->op == IR_ADD || value->op == IR_SUB ? ir_operand(value, 0) : value;
}

static bool is_loop_phi(const struct scope *scope, const struct ir_value *value)
{
    return value->op == IR_PHI && value->block == scope->loop;
}

/* Whether the value takes a step on every way round the loop. */
static bool is_counter(const struct scope *scope, const struct ir_value *value)
{
    const struct ir_value *phi = without_step(value);
    if (!is_loop_phi(scope, phi))
        return false;
    for (uint32_t i = 0; i < phi->operands.count; i++) {
        const struct ir_value *next = ir_operand(phi, i);
        if (ir_in_loop(phi->block->predecessors.items[i], scope->loop) &&
            (next == phi || without_step(next) != phi))
            return false;
    }
    return true;
}

/* Programs write "for ever" as a count to the largest int, or in a long. */
static bool is_reachable_limit(const struct ir_value *limit)
{
    if (limit->op == IR_CONSTANT && ir_is_integer(limit->type))
        return (int64_t)limit->bits < INT32_MAX && (int64_t)limit->bits > INT32_MIN;
    return limit->type == IR_INT ||
           (limit->op == IR_CONVERT && ir_operand(limit, 0)->type == IR_INT);
}

static bool ends_count(const struct scope *scope, const struct ir_value *test)
{
    if (test->op < IR_LT || test->op > IR_GE)
        return false;
    const struct ir_value *left = ir_operand(test, 0);
    const struct ir_value *right = ir_operand(test, 1);
    return (is_counter(scope, left) && is_reachable_limit(right)) ||
           (is_counter(scope, right) && is_reachable_limit(left));
}

static bool calls_library(const struct ir_value *value, const char *name)
{
    return (value->op == IR_DISPATCH || value->op == IR_INVOKE) && value->method->in_library &&
           text_equal(value->method->member->name, name);
}

static bool loads_unwritten(const struct scope *scope, const struct ir_value *load)
{
    if (load->op != IR_GET_FIELD && load->op != IR_GET_ELEMENT)
        return false;
    SET_EACH (region, instance_set(scope->analysis, scope->instance, ir_operand(load, 0))) {
        const struct cell *cell = accessed_cell(scope->analysis->heap, load, region);
        if (cell && cell->written)
            return false;
    }
    return true;
}

/* Whether the two are one value throughout the loop. `budget` bounds the recursion. */
static bool are_one_invariant(const struct scope *scope, const struct ir_value *left,
                              const struct ir_value *right, int *budget)
{
    if (left == right && !is_within(scope, left->block))
        return true;
    if (--*budget < 0 || left->op != right->op || left->type != right->type ||
        left->bits != right->bits || left->operands.count != right->operands.count ||
        !(left->op == IR_CONSTANT || ir_has_trait(left, IR_PURE) || loads_unwritten(scope, left)))
        return false;
    for (uint32_t i = 0; i < left->operands.count; i++) {
        if (!are_one_invariant(scope, ir_operand(left, i), ir_operand(right, i), budget))
            return false;
    }
    return true;
}

/* Whether the value is what the loop has just read from the place that it tries to change. */
static bool is_read_afresh(const struct scope *scope, const struct ir_value *value,
                           const struct ir_value *attempt)
{
    int budget = 64;
    bool is_fresh = calls_library(value, "get") && is_within(scope, value->block) &&
                    value->operands.count + 2 == attempt->operands.count;
    for (uint32_t i = 0; is_fresh && i < value->operands.count; i++)
        is_fresh = are_one_invariant(scope, ir_operand(value, i), ir_operand(attempt, i), &budget);
    return is_fresh;
}

/* A compareAndSet of the value just read fails only because another work-item has got on. */
static bool ends_retry(const struct scope *scope, const struct ir_value *test, bool leaves_if_true)
{
    if (test->op != (leaves_if_true ? IR_NE : IR_EQ) || !ir_is_constant(ir_operand(test, 1), 0) ||
        !calls_library(ir_operand(test, 0), "compareAndSet"))
        return false;
    const struct ir_value *attempt = ir_operand(test, 0);
    const struct ir_value *expected = ir_operand(attempt, attempt->operands.count - 2);
    if (!is_loop_phi(scope, expected))
        return is_read_afresh(scope, expected, attempt);
    for (uint32_t i = 0; i < expected->operands.count; i++) {
        if (ir_in_loop(scope->loop->predecessors.items[i], scope->loop) &&
            !is_read_afresh(scope, ir_operand(expected, i), attempt))
            return false;
    }
    return true;
}

/* Whether every way round the loop passes the block's branch, and that will lead out of it. */
static bool ends_loop(const struct scope *scope, const struct ir_block *block)
{
    if (block->last->op != IR_BRANCH)
        return false;
    bool leaves_if_true = !ir_in_loop(block->successors.items[0], scope->loop);
    if (!leaves_if_true && ir_in_loop(block->successors.items[1], scope->loop))
        return false;
    VEC_EACH (latch, scope->loop->predecessors) {
        if (ir_in_loop(latch, scope->loop) && !ir_dominates(block, latch))
            return false;
    }
    const struct ir_value *test = ir_operand(block->last, 0);
    for (; test->op == IR_NOT; test = ir_operand(test, 0))
        leaves_if_true = !leaves_if_true;
    return ends_count(scope, test) || ends_retry(scope, test, leaves_if_true);
}

/* Whether the loop works the value out from a real number that it carries round. */
static bool is_iterated_real(const struct scope *scope, const struct ir_value *value)
{
    bool carries_real = false;
    IR_EACH_PHI (phi, scope->loop)
        carries_real |= phi->type == IR_FLOAT || phi->type == IR_DOUBLE;
    return carries_real && !ir_is_integer(value->type) && is_within(scope, value->block) &&
           value->op != IR_GET_FIELD && value->op != IR_GET_ELEMENT;
}

/* As in `n /= radix`, or in the new value of a compareAndSet that is tried until it succeeds. */
static bool only_sets_pace(const struct scope *scope, const struct ir_value *value)
{
    if (calls_library(value, "compareAndSet"))
        return !is_polled(scope, ir_operand(value, 1));
    return (value->op == IR_DIV || value->op == IR_MUL) &&
           is_loop_phi(scope, ir_operand(value, 0)) && !is_polled(scope, ir_operand(value, 0));
}

/* As in `error > tolerance`, where the poll is only the limit of something that moves. */
static bool measures_progress(const struct scope *scope, const struct ir_value *value)
{
    for (uint32_t i = 0; value->op >= IR_LT && value->op <= IR_GE && i < 2; i++) {
        const struct ir_value *other = ir_operand(value, i);
        if (is_polled(scope, other))
            continue;
        if (!scope->loop)
            return scope->is_recursion && other->op == IR_PARAMETER;
        return (other->type == IR_INT && is_counter(scope, other)) ||
               is_iterated_real(scope, other);
    }
    return false;
}

/* ---- What depends on a poll ---- */

/* Only the elements at fixed indices are taken for flags. The others are data. */
static bool indexes_data(const struct ir_value *value)
{
    return (value->op == IR_GET_ELEMENT || value->op == IR_PUT_ELEMENT) &&
           ir_operand(value, 1)->op != IR_CONSTANT;
}

static struct place poll_behind(const struct scope *scope, const struct ir_value *value)
{
    struct place place = {scope->instance, value};
    if (is_poll(scope->analysis, place))
        return place;
    VEC_EACH (target, scope->instance->targets[value->id]) {
        struct place poll = scope->summaries[target.instance->number].poll;
        if (poll.value && !calls_itself(scope, target))
            return target.instance->method->in_library ? place : poll;
    }
    if (indexes_data(value) || measures_progress(scope, value) || only_sets_pace(scope, value))
        return (struct place){0};
    VEC_EACH (operand, value->operands) {
        if (is_polled(scope, operand))
            return scope->polls[operand->id];
    }
    return (struct place){0};
}

static void trace_polls(struct scope *scope)
{
    const struct ir_function *function = scope->instance->function;
    memset(scope->polls, 0, function->value_count * sizeof *scope->polls);
    for (bool again = true; again;) {
        again = false;
        VEC_EACH (block, function->blocks) {
            if (!is_within(scope, block))
                continue;
            IR_EACH (value, block) {
                if (!is_polled(scope, value)) {
                    scope->polls[value->id] = poll_behind(scope, value);
                    again |= is_polled(scope, value);
                }
            }
        }
    }
}

/* A polled value is not followed into memory, or into a method that gives nothing back. */
static struct place decision_of(const struct scope *scope, const struct ir_value *value)
{
    bool is_handed_on = false;
    VEC_EACH (target, scope->instance->targets[value->id]) {
        const struct summary *callee = &scope->summaries[target.instance->number];
        if (callee->deciding.value && !calls_itself(scope, target))
            return callee->deciding;
        VEC_EACH (operand, value->operands)
            is_handed_on |= value->type == IR_VOID && is_polled(scope, operand);
    }
    bool is_stored = (value->op == IR_PUT_FIELD || value->op == IR_PUT_ELEMENT) &&
                     is_polled(scope, VEC_LAST(value->operands));
    bool chooses = value->op == IR_SWITCH || (value->op == IR_BRANCH && !value->caught);
    return is_handed_on || is_stored || chooses ? scope->polls[value->id] : (struct place){0};
}

static struct summary summarise(struct scope *scope)
{
    struct summary summary = {0};
    bool ends = false;
    trace_polls(scope);
    VEC_EACH (block, scope->instance->function->blocks) {
        if (!is_within(scope, block))
            continue;
        ends = ends || (scope->loop && ends_loop(scope, block));
        IR_EACH (value, block) {
            summary.poll = summary.poll.value ? summary.poll : scope->polls[value->id];
            summary.deciding =
                summary.deciding.value ? summary.deciding : decision_of(scope, value);
        }
    }
    return ends ? (struct summary){0} : summary;
}

/* ---- The whole kernel ---- */

static void check_scope(struct scope scope)
{
    struct arena *arena = scope.analysis->arena;
    struct place poll = summarise(&scope).deciding;
    if (!poll.value)
        return;
    const char *subject = "an atomic number";
    if (poll.value->op == IR_GET_FIELD)
        subject = text_format(arena, "the volatile field %s", poll.value->field->member->name);
    analysis_refuse(scope.analysis, poll,
                    REFUSAL(arena, WAITS, scope.is_recursion ? "recursion" : "loop", subject));
}

static void check_instance(struct scope scope, bool is_recursive)
{
    const struct ir_function *function = scope.instance->function;
    if (ir_is_irreducible(function))
        check_scope(scope);
    VEC_EACH (block, function->blocks) {
        scope.loop = block;
        if (block->loop == block)
            check_scope(scope);
    }
    scope.loop = NULL;
    scope.is_recursion = true;
    if (is_recursive)
        check_scope(scope);
}

/* The instances, callees first. Empty if none of them polls. */
static components order_instances(struct analysis *analysis)
{
    vertices *callees = ARENA_ARRAY(analysis->arena, vertices, analysis->instances.count);
    bool polls = false;
    VEC_EACH (instance, analysis->instances) {
        IR_EACH_IN_FUNCTION (value, instance->function) {
            polls = polls || is_poll(analysis, (struct place){instance, value});
            VEC_EACH (target, instance->targets[value->id])
                VEC_PUSH(analysis->arena, callees[instance->number], target.instance->number);
        }
    }
    return polls ? graph_components(analysis->arena, callees, analysis->instances.count,
                                    analysis->entry->number)
                 : (components){0};
}

void check_waiting(struct analysis *analysis)
{
    struct arena *arena = analysis->arena;
    components order = order_instances(analysis);
    struct summary *summaries = ARENA_ARRAY(arena, struct summary, analysis->instances.count);
    VEC_EACH (component, order) {
        VEC(struct scope) scopes = {0};
        VEC_EACH (number, component.members) {
            struct instance *instance = analysis->instances.items[number];
            struct place *polls = ARENA_ARRAY(arena, struct place, instance->function->value_count);
            VEC_PUSH(arena, scopes, (struct scope){analysis, summaries, instance, .polls = polls});
        }
        for (bool again = true; again;) {
            again = false;
            VEC_EACH (scope, scopes) {
                struct summary *known = &summaries[scope.instance->number];
                struct summary found = summarise(&scope);
                again |= component.cyclic && (!found.poll.value != !known->poll.value ||
                                              !found.deciding.value != !known->deciding.value);
                *known = found;
            }
        }
        VEC_EACH (scope, scopes) {
            if (summaries[scope.instance->number].poll.value)
                check_instance(scope, component.cyclic);
        }
    }
}
