/* Finds the updates that are sure to be lost:
 *
 *     sum[0] += x[i];     total.count++;     rows[y] += m[y][x];     bins[i % 16]++;
 *
 * The proof names two witnesses: the first work-item, and another in one dimension. It walks the
 * code that both are sure to run, and looks there for a store at an index that is the same for
 * both, of a value that was loaded from that index. The walk enters a branch only if that compares
 * an id, or the first value of a loop's counter, with a scalar, which a launch can then check.
 *
 * What depends on the data is not proved, and not reported: `if (x[i] > 0) count[0]++` may be true
 * for one work-item only, and the keys of `bins[key[i]]++` may all differ. */
#include "codegen/races.h"

#include "classfile/names.h"
#include "codegen/diagnostics/problems.h"
#include "codegen/diagnostics/reasons.h"
#include "codegen/ir/flow.h"

enum {
    MOST_STEPS = 200 * 1000, /* of one walk, which then gives up */
    DEEPEST = 64,            /* of calls, branches and expressions within each other */
    MOST_RACES = 8,          /* in each dimension */
};

/* A call that the walk is in. */
struct frame {
    const struct ir_function *function;
    const struct ir_value *call; /* NULL for the root */
    const struct frame *caller;
    ir_blocks loops; /* the headers of those whose first iteration it is in */
};

struct term {
    const struct frame *frame;
    const struct ir_value *value;
};

/* The walk has assumed that the bound is greater than a number, or than both witnesses' ids. */
struct guard {
    const struct ir_value *bound; /* a constant or an input */
    int64_t number;
    bool is_of_id;
};

struct walk {
    struct arena *arena;
    struct loader *loader;
    const struct lowered *lowered;
    uint32_t dimension, steps, depth;
    int32_t distance; /* between the witnesses, once an index has settled it; otherwise 0 */
    VEC(struct guard) guards;
    VEC(struct race) races;
    uint32_t found_in_dimension;
};

/* ---- Values ---- */

static bool is_in_first_iteration(const struct frame *frame, const struct ir_block *header)
{
    VEC_EACH (loop, frame->loops) {
        if (loop == header)
            return true;
    }
    return false;
}

static struct term operand_of(struct term term, uint32_t index)
{
    return (struct term){term.frame, ir_operand(term.value, index)};
}

/* Looks through parameters, and the variables of loops that have just begun. */
static struct term resolve(struct term term)
{
    const struct ir_value *value = term.value;
    if (value->op == IR_PARAMETER && term.frame->call)
        return resolve(
            (struct term){term.frame->caller, ir_operand(term.frame->call, value->index)});
    if (value->op == IR_PHI && is_in_first_iteration(term.frame, value->block))
        return resolve(operand_of(term, ir_edge_index(ir_sole_entry(value->block), value->block)));
    return value->op == IR_WITHIN ? resolve(operand_of(term, 0)) : term;
}

static bool is_id(const struct walk *walk, const struct ir_value *value)
{
    return value->op == IR_GLOBAL_ID && value->index == walk->dimension;
}

/* The nearest work-item that this operation on the id puts with the first, or 0. */
static int32_t distance_of(const struct walk *walk, struct term term)
{
    if (term.value->operands.count != 2 || !is_id(walk, resolve(operand_of(term, 0)).value))
        return 0;
    const struct ir_value *right = resolve(operand_of(term, 1)).value;
    int32_t number = right->op == IR_CONSTANT ? (int32_t)right->bits : 0;
    switch (term.value->op) {
    case IR_DIV: return number > 1;
    case IR_SHR:
    case IR_USHR: return number > 0 && number < 32;
    case IR_REM: return number > 0 ? number : 0;
    case IR_AND: return number > 0 && number < INT32_MAX ? (number + 1) & ~number : 0;
    default: return 0;
    }
}

static bool is_function_of_operands(const struct ir_value *value)
{
    return value->op == IR_LOAD ? !value->memory->written
                                : ir_has_trait(value, IR_PURE) && value->operands.count > 0;
}

static bool is_same_for_both(struct walk *walk, struct term term, uint32_t depth)
{
    term = resolve(term);
    const struct ir_value *value = term.value;
    if (value->op == IR_CONSTANT || value->op == IR_INPUT || value->op == IR_GLOBAL_ID)
        return !is_id(walk, value);
    int32_t distance = distance_of(walk, term);
    if (distance > 0 && (walk->distance == 0 || walk->distance == distance)) {
        walk->distance = distance;
        return true;
    }
    bool is_same = is_function_of_operands(value) && depth < DEEPEST && ++walk->steps < MOST_STEPS;
    for (uint32_t i = 0; is_same && i < value->operands.count; i++)
        is_same = is_same_for_both(walk, operand_of(term, i), depth + 1);
    return is_same;
}

static bool are_equal(struct walk *walk, struct term left, struct term right, uint32_t depth)
{
    left = resolve(left);
    right = resolve(right);
    const struct ir_value *value = left.value;
    bool are_alike = value->op == right.value->op && value->bits == right.value->bits &&
                     value->operands.count == right.value->operands.count;
    if (value->op == IR_CONSTANT || value->op == IR_INPUT || value->op == IR_GLOBAL_ID)
        return are_alike;
    are_alike &= is_function_of_operands(value) && depth < DEEPEST && ++walk->steps < MOST_STEPS;
    for (uint32_t i = 0; are_alike && i < value->operands.count; i++)
        are_alike = are_equal(walk, operand_of(left, i), operand_of(right, i), depth + 1);
    return are_alike;
}

/* ---- Stores ---- */

/* What a stored value is computed from, as far as a short search shows. */
struct sources {
    struct term store;
    const struct ir_value *seen[DEEPEST];
    uint32_t seen_count;
    bool has_old_value;
    bool has_id, has_own_id; /* of any dimension, and of that in which the witnesses differ */
};

static void find_sources(struct walk *walk, struct sources *sources, struct term term)
{
    term = resolve(term);
    const struct ir_value *value = term.value;
    for (uint32_t i = 0; i < sources->seen_count; i++) {
        if (sources->seen[i] == value)
            return;
    }
    if (sources->seen_count == DEEPEST)
        return;
    sources->seen[sources->seen_count++] = value;
    sources->has_id |= value->op == IR_GLOBAL_ID;
    sources->has_own_id |= is_id(walk, value);
    if (value->op == IR_LOAD && value->memory == sources->store.value->memory &&
        are_equal(walk, operand_of(term, 0), operand_of(sources->store, 0), 0)) {
        sources->has_old_value = true;
        return;
    }
    for (uint32_t i = 0; i < value->operands.count; i++)
        find_sources(walk, sources, operand_of(term, i));
}

/* An update such as `flag[0] |= 1` does no harm, since one of them does what all would. */
static bool changes_each_time(const struct ir_value *stored)
{
    while (stored->op == IR_NARROW || stored->op == IR_CONVERT)
        stored = ir_operand(stored, 0);
    return stored->op == IR_ADD || stored->op == IR_SUB || stored->op == IR_MUL ||
           stored->op == IR_DIV || stored->op == IR_XOR;
}

/* Null for memory that the host does not see, or that atomics may be guarding like a lock. */
static const struct parameter *shared_parameter(const struct walk *walk,
                                                const struct ir_memory *memory)
{
    if (memory->declared || memory->space != SPACE_GLOBAL || memory->is_unobserved ||
        memory->is_ordered || memory->argument.kind != ARGUMENT_PARAMETER)
        return NULL;
    const struct parameter *parameter = &walk->lowered->parameters.items[memory->argument.index];
    return parameter->kind == PARAMETER_ELEMENTS || parameter->kind == PARAMETER_COLUMN ? parameter
                                                                                        : NULL;
}

static struct problem describe(struct walk *walk, struct term store,
                               const struct parameter *parameter)
{
    struct arena *arena = walk->arena;
    const struct refusal *refusal = NULL;
    if (parameter->kind == PARAMETER_ELEMENTS) {
        struct sources index = {.store = store};
        find_sources(walk, &index, operand_of(store, 0));
        refusal = index.has_id ? REFUSAL(arena, RACE_ON_SOME, parameter->name)
                               : REFUSAL(arena, RACE_ON_ELEMENT, parameter->name);
    } else {
        const struct class *owner = class_of_id(walk->loader, parameter->field.owner);
        refusal = owner->in_jdk ? REFUSAL(arena, RACE_IN_JDK, name_in_java(arena, owner->name))
                                : REFUSAL(arena, RACE_ON_FIELD, parameter->field.name);
    }
    call_chain chain = {0};
    for (struct term at = store; at.value; at = (struct term){at.frame->caller, at.frame->call}) {
        if (at.value->position)
            VEC_PUSH(arena, chain, *at.value->position);
    }
    return problem_create(arena, refusal, chain);
}

/* Gives false if a constant bound keeps a witness away. */
static bool add_conditions(struct walk *walk, struct race *race)
{
    VEC(struct race_condition) conditions = {0};
    VEC_EACH (guard, walk->guards) {
        int64_t least = 1 + (guard.is_of_id ? race->distance : guard.number);
        const struct ir_value *bound = guard.bound;
        if (bound->op == IR_CONSTANT ? (int64_t)bound->bits < least : least > INT32_MAX)
            return false;
        if (bound->op == IR_INPUT && bound->input->argument.kind == ARGUMENT_PARAMETER)
            VEC_PUSH(walk->arena, conditions,
                     (struct race_condition){bound->input->argument.index, (int32_t)least});
    }
    race->conditions = conditions.items;
    race->condition_count = conditions.count;
    return true;
}

static void examine_store(struct walk *walk, struct term store)
{
    const struct parameter *parameter = shared_parameter(walk, store.value->memory);
    walk->distance = 0;
    if (!parameter || !parameter->read || walk->found_in_dimension == MOST_RACES ||
        !is_same_for_both(walk, operand_of(store, 0), 0))
        return;
    struct race race = {.dimension = walk->dimension,
                        .distance = walk->distance ? walk->distance : 1};
    struct sources sources = {.store = store};
    struct term stored = resolve(operand_of(store, 1));
    find_sources(walk, &sources, stored);
    if (!sources.has_old_value || !(sources.has_own_id || changes_each_time(stored.value)) ||
        !add_conditions(walk, &race))
        return;
    race.problem = describe(walk, store, parameter);
    race.report = problem_report(walk->arena, &race.problem);
    VEC_PUSH(walk->arena, walk->races, race);
    walk->found_in_dimension++;
}

/* ---- The code that both witnesses run ---- */

/* A work-item that takes such an exit goes on in the JVM, by a path that is not known here. */
static bool ends_in_jvm(const struct walk *walk, const struct ir_block *block)
{
    const struct ir_value *raise = block->last->previous;
    if (block->last->op != IR_UNWIND || !raise || !ir_is_exit(raise))
        return false;
    uint32_t exit = ir_exit_of_code((int64_t)ir_operand(raise, 0)->bits);
    enum exit_kind kind = walk->lowered->faults.exits.items[exit].kind;
    return kind == EXIT_UNSUPPORTED || kind == EXIT_BAD_CLASS;
}

/* The last block that each path from `first` goes through before it leaves what that dominates.
 * A path that throws fails the call, and does not count. NULL if all of them do. */
static const struct ir_block *last_certain(struct walk *walk, const struct ir_function *function,
                                           const struct ir_block *first)
{
    const struct ir_block *last = NULL;
    walk->steps += function->blocks.count;
    VEC_EACH (block, function->blocks) {
        bool leaves = block->last->op == IR_RETURN || ends_in_jvm(walk, block);
        VEC_EACH (successor, block->successors) {
            leaves |= !ir_dominates(first, successor) &&
                      (successor->last->op != IR_UNWIND || ends_in_jvm(walk, successor));
        }
        if (!leaves || !ir_dominates(first, block))
            continue;
        last = last ? last : block;
        while (!ir_dominates(last, block))
            last = last->dominator;
    }
    return last;
}

static bool is_bound(const struct ir_value *value, bool is_of_id, uint32_t id_dimension)
{
    if (value->op != IR_INPUT)
        return value->op == IR_CONSTANT;
    struct argument argument = value->input->argument;
    return argument.kind == ARGUMENT_PARAMETER ||
           (argument.kind == ARGUMENT_GLOBAL_SIZE && is_of_id && argument.index == id_dimension);
}

/* If the block ends in `left < bound` or its opposite, gives the successor for `left < bound`. */
static struct ir_block *find_guard(const struct walk *walk, const struct frame *frame,
                                   const struct ir_block *block, struct guard *guard)
{
    const struct ir_value *test = ir_operand(block->last, 0);
    bool is_opposite = false;
    for (; test->op == IR_NOT; test = ir_operand(test, 0))
        is_opposite = !is_opposite;
    if (test->op < IR_LT || test->op > IR_GE || ir_operand(test, 0)->type != IR_INT)
        return NULL;
    bool is_swapped = test->op == IR_GT || test->op == IR_LE;
    is_opposite ^= test->op == IR_GE || test->op == IR_LE;
    const struct ir_value *left = resolve((struct term){frame, ir_operand(test, is_swapped)}).value;
    const struct ir_value *bound =
        resolve((struct term){frame, ir_operand(test, !is_swapped)}).value;
    bool is_any_id = left->op == IR_GLOBAL_ID;
    if (!(is_any_id || (left->op == IR_CONSTANT && block->loop == block)) ||
        !is_bound(bound, is_any_id, left->index))
        return NULL;
    *guard = (struct guard){bound, is_any_id ? 0 : (int64_t)left->bits, is_id(walk, left)};
    struct ir_block *successor = block->successors.items[is_opposite];
    return successor->predecessors.count == 1 ? successor : NULL;
}

static void walk_from(struct walk *walk, struct frame *frame, struct ir_block *first);

static void walk_block(struct walk *walk, struct frame *frame, struct ir_block *block)
{
    IR_EACH (value, block) {
        walk->steps++;
        if (value->op == IR_STORE)
            examine_store(walk, (struct term){frame, value});
        if (value->op == IR_CALL && !value->caught)
            walk_from(walk, &(struct frame){value->callee, value, .caller = frame},
                      value->callee->blocks.items[0]);
    }
}

/* Gives the successor that it has walked from, or NULL. */
static const struct ir_block *walk_past_guard(struct walk *walk, struct frame *frame,
                                              struct ir_block *block)
{
    if (block->last->op != IR_BRANCH)
        return NULL;
    bool is_header = block->loop == block && ir_sole_entry(block);
    if (is_header)
        VEC_PUSH(walk->arena, frame->loops, block);
    struct guard guard;
    struct ir_block *inside = find_guard(walk, frame, block, &guard);
    if (inside) {
        VEC_PUSH(walk->arena, walk->guards, guard);
        walk_from(walk, frame, inside);
        walk->guards.count--;
    }
    frame->loops.count -= is_header;
    return inside;
}

static void walk_from(struct walk *walk, struct frame *frame, struct ir_block *first)
{
    if (walk->steps > MOST_STEPS || walk->depth == DEEPEST)
        return;
    walk->depth++;
    const struct ir_block *last = last_certain(walk, frame->function, first);
    for (struct ir_block *block = last ? first : NULL; block;) {
        walk_block(walk, frame, block);
        const struct ir_block *walked = walk_past_guard(walk, frame, block);
        struct ir_block *next = NULL;
        VEC_EACH (below, block->dominated)
            next = below != walked && ir_dominates(below, last) ? below : next;
        block = next;
    }
    walk->depth--;
}

static bool reads_id(const struct walk *walk)
{
    VEC_EACH (function, walk->lowered->program->functions) {
        IR_EACH_IN_FUNCTION (value, function) {
            if (is_id(walk, value))
                return true;
        }
    }
    return false;
}

struct races find_races(struct loader *loader, const struct lowered *lowered)
{
    const struct ir_function *root = lowered->program->root;
    struct walk walk = {lowered->program->arena, loader, .lowered = lowered};
    for (; walk.dimension < 3; walk.dimension++) {
        walk.steps = walk.found_in_dimension = 0;
        walk_from(&walk, &(struct frame){.function = root}, root->blocks.items[0]);
        bool reads_dimension = walk.found_in_dimension > 0 && reads_id(&walk);
        for (uint32_t i = 1; i <= walk.found_in_dimension; i++)
            walk.races.items[walk.races.count - i].reads_dimension = reads_dimension;
    }
    return (struct races){walk.races.items, walk.races.count};
}
