/* Builds the interval program. A walk of the dominator tree gives each int and boolean a node.
 * Below a branch or a check, the operands of its condition get new nodes that assume the outcome. A
 * callee is walked anew for each call, with the nodes of the arguments, as far as a budget allows;
 * after that, once more for any arguments. */
#include <stdlib.h>

#include "codegen/bounds/bounds.h"
#include "codegen/ir/flow.h"
#include "codegen/ir/fold.h"
#include "codegen/ir/trips.h"

enum { UNFOLDING_BUDGET = 20 * 1000, DEEPEST_UNFOLDING = 32 };

typedef VEC(uint32_t) node_list;

struct extraction {
    struct arena *arena;
    struct bounds *bounds;
    ir_values facts;
    struct map nodes;
    size_t unfolded; /* values */
    uint32_t depth;
    bool *walk_for_any; /* by function id */
    uint32_t *contents; /* by memory id: a loop node over all that is stored there, or 0 */
};

/* The node of a value in the blocks that `scope` dominates. */
struct binding {
    const struct ir_block *scope; /* NULL for everywhere */
    uint32_t node;
    const struct binding *outer;
};

/* One walk of one function. */
struct walk {
    struct extraction *extraction;
    const struct binding **bindings; /* by value id */
    uint32_t *incoming; /* by the id of a phi: its operands so far, then its loop node */
    uint32_t *reach;    /* by block id */
    uint32_t *rounds;   /* by the id of a counted loop's header: how often it runs for each entry */
    uint32_t runs;      /* of the function, in one work-item */
    /* Estimates, which cover more kinds of loop but ignore a counter's wrapping, of how often one
     * work-item runs a loop, by its header's id; and at 0, the rest of the function. */
    uint32_t *trips;
    const struct ir_block *block;
    const struct source_position *position; /* of the current instruction */
    const struct ir_block *last_certain;    /* the blocks that dominate it always run; or NULL */
    node_list results, last_results;        /* its own, and those of the call just walked */
};

/* ---- Nodes ---- */

static uint32_t append_node(struct extraction *extraction, struct node node)
{
    VEC_PUSH(extraction->arena, extraction->bounds->nodes, node);
    return extraction->bounds->nodes.count - 1;
}

static uint32_t add_node(struct extraction *extraction, struct node node)
{
    const int64_t key[] = {node.kind,         node.op,           node.a, node.b, node.index,
                           node.interval.low, node.interval.high};
    void **slot = map_slot(extraction->arena, &extraction->nodes, key, sizeof key);
    if (!*slot) {
        uint32_t index = append_node(extraction, node);
        *slot = arena_copy(extraction->arena, &index, sizeof index);
    }
    return *(uint32_t *)*slot;
}

static uint32_t constant(const struct walk *walk, struct interval interval)
{
    return add_node(walk->extraction, (struct node){NODE_CONSTANT, .interval = interval});
}

static uint32_t number(const struct walk *walk, int64_t value)
{
    return constant(walk, (struct interval){value, value});
}

static uint32_t combine(const struct walk *walk, enum node_kind kind, enum ir_op op, uint32_t a,
                        uint32_t b)
{
    return add_node(walk->extraction, (struct node){kind, op, a, .b = b});
}

static uint32_t join(const struct walk *walk, uint32_t a, uint32_t b)
{
    return a == NODE_OF_NOTHING || a == b ? b : combine(walk, NODE_JOIN, 0, a, b);
}

static uint32_t guard(const struct walk *walk, uint32_t node, uint32_t reach)
{
    return reach == NODE_OF_ANYTHING ? node : combine(walk, NODE_GUARD, 0, node, reach);
}

static void feed_loop(const struct walk *walk, uint32_t loop, uint32_t node)
{
    const struct bounds *bounds = walk->extraction->bounds;
    node = join(walk, bounds->nodes.items[loop].b, node);
    bounds->nodes.items[loop].b = node;
}

/* Private memory holds only what the kernel stores in it, so lengths and sizes are still known
 * after a stay in an object or a frame. */
static bool has_known_contents(const struct ir_memory *memory)
{
    return memory->declared && memory->element == 'I';
}

static uint32_t contents_node(const struct walk *walk, const struct ir_memory *memory)
{
    if (!has_known_contents(memory))
        return constant(walk, interval_of_type(memory->element));
    uint32_t *contents = &walk->extraction->contents[memory->id];
    if (!*contents)
        *contents = append_node(walk->extraction, (struct node){.kind = NODE_LOOP});
    return *contents;
}

static uint32_t launch_node(const struct walk *walk, enum ir_op op, uint32_t dimension)
{
    return add_node(walk->extraction, (struct node){NODE_LAUNCH, op, .index = dimension});
}

static uint32_t input_node(const struct walk *walk, struct argument argument)
{
    const struct interval natural = {0, INT32_MAX};
    if (argument.kind == ARGUMENT_SIZE)
        return constant(walk, natural);
    if (argument.kind != ARGUMENT_PARAMETER)
        return launch_node(walk, argument.kind == ARGUMENT_PASS ? IR_PASS : IR_GLOBAL_SIZE,
                           argument.index);
    const struct parameter *parameter = &walk->extraction->bounds->parameters[argument.index];
    struct interval possible =
        parameter->kind == PARAMETER_FIELD ? interval_of_type(parameter->type) : natural;
    return add_node(walk->extraction,
                    (struct node){NODE_PARAMETER, .index = argument.index, .interval = possible});
}

/* ---- Values ---- */

static bool is_tracked(const struct ir_value *value)
{
    return value->type == IR_INT || value->type == IR_BOOL;
}

static void bind(const struct walk *walk, const struct ir_value *value, uint32_t node,
                 const struct ir_block *scope)
{
    struct binding binding = {scope, node, walk->bindings[value->id]};
    walk->bindings[value->id] = arena_copy(walk->extraction->arena, &binding, sizeof binding);
}

static uint32_t node_of(const struct walk *walk, const struct ir_value *value)
{
    if (!is_tracked(value))
        return NODE_OF_ANYTHING;
    const struct binding **binding = &walk->bindings[value->id];
    while (*binding && (*binding)->scope && !ir_dominates((*binding)->scope, walk->block))
        *binding = (*binding)->outer;
    if (*binding)
        return (*binding)->node;
    if (value->op == IR_INPUT)
        return input_node(walk, value->input->argument);
    return value->op == IR_CONSTANT ? number(walk, (int64_t)value->bits) : NODE_OF_ANYTHING;
}

/* The comparison of ints that a condition makes true by having the given truth, or NULL. */
static const struct ir_value *comparison_in(const struct ir_value *condition, bool truth,
                                            enum ir_op *op)
{
    for (; condition->op == IR_NOT; condition = ir_operand(condition, 0))
        truth = !truth;
    if (!ir_is_comparison(condition->op) || ir_operand(condition, 0)->type != IR_INT ||
        (condition->op == IR_BELOW && !truth))
        return NULL;
    *op = truth ? condition->op : ir_negated(condition->op);
    return condition;
}

static uint32_t node_assuming(const struct walk *walk, const struct ir_value *value,
                              const struct ir_value *condition, bool truth)
{
    uint32_t node = node_of(walk, value);
    enum ir_op op = IR_EQ;
    const struct ir_value *comparison = comparison_in(condition, truth, &op);
    if (!comparison || value->op == IR_CONSTANT)
        return node;
    if (ir_operand(comparison, 0) == value)
        return combine(walk, NODE_ASSUME, op, node, node_of(walk, ir_operand(comparison, 1)));
    if (ir_operand(comparison, 1) == value && op != IR_BELOW)
        return combine(walk, NODE_ASSUME, ir_mirrored(op), node,
                       node_of(walk, ir_operand(comparison, 0)));
    return node;
}

/* From here on in the current block, and in those that it dominates. */
static void assume(const struct walk *walk, const struct ir_value *condition, bool truth)
{
    enum ir_op op = IR_EQ;
    const struct ir_value *comparison = comparison_in(condition, truth, &op);
    for (uint32_t i = 0; comparison && i < 2; i++) {
        const struct ir_value *operand = ir_operand(comparison, i);
        bind(walk, operand, node_assuming(walk, operand, condition, truth), walk->block);
    }
}

/* A node that is empty if the condition cannot have the truth. */
static uint32_t outcome(const struct walk *walk, const struct ir_value *condition, bool truth)
{
    return combine(walk, NODE_ASSUME, IR_EQ, node_of(walk, condition), number(walk, truth));
}

static uint32_t arm_of_select(const struct walk *walk, const struct ir_value *select, bool truth)
{
    const struct ir_value *condition = ir_operand(select, 0);
    uint32_t node = node_assuming(walk, ir_operand(select, truth ? 1 : 2), condition, truth);
    return guard(walk, node, outcome(walk, condition, truth));
}

static uint32_t compute_node(const struct walk *walk, const struct ir_value *value)
{
    uint32_t a = value->operands.count > 0 ? node_of(walk, ir_operand(value, 0)) : NODE_OF_ANYTHING;
    uint32_t b = value->operands.count > 1 ? node_of(walk, ir_operand(value, 1)) : NODE_OF_ANYTHING;
    switch (value->op) {
    case IR_NEG: return combine(walk, NODE_APPLY, IR_SUB, number(walk, 0), a);
    case IR_NOT: return combine(walk, NODE_APPLY, IR_EQ, a, number(walk, 0));
    case IR_SELECT:
        return join(walk, arm_of_select(walk, value, true), arm_of_select(walk, value, false));
    case IR_CONVERT: return a;
    case IR_NARROW:
        return add_node(
            walk->extraction,
            (struct node){NODE_NARROW, .a = a, .interval = interval_of_type((char)value->index)});
    case IR_WITHIN:
        return combine(walk, NODE_ASSUME, IR_LE,
                       combine(walk, NODE_ASSUME, IR_GE, NODE_OF_ANYTHING, b),
                       node_of(walk, ir_operand(value, 2)));
    case IR_GLOBAL_ID:
    case IR_LOCAL_ID:
    case IR_GROUP_ID:
    case IR_LOCAL_SIZE: return launch_node(walk, value->op, value->index);
    case IR_LOAD: return contents_node(walk, value->memory);
    case IR_BUILTIN:
        return ir_calls_builtin(value, BUILTIN_COUNTS_BITS)
                   ? constant(walk, (struct interval){0, 32})
                   : NODE_OF_ANYTHING;
    case IR_RESULT:
        return value->index < walk->last_results.count ? walk->last_results.items[value->index]
                                                       : NODE_OF_ANYTHING;
    default:
        if (value->op >= IR_ADD && value->op <= IR_BELOW && is_tracked(ir_operand(value, 0)))
            return combine(walk, NODE_APPLY, value->op, a, b);
        return constant(walk, interval_of_type(ir_letter_of(value->type)));
    }
}

/* ---- Findings ---- */

static void add_finding(const struct walk *walk, enum finding_kind kind, uint32_t subject,
                        uint32_t node)
{
    struct extraction *extraction = walk->extraction;
    VEC_PUSH(extraction->arena, extraction->bounds->findings,
             (struct finding){kind, subject, node, walk->reach[walk->block->id], walk->position});
}

static void add_fact(const struct walk *walk, enum finding_kind kind, struct ir_value *value,
                     uint32_t node)
{
    struct extraction *extraction = walk->extraction;
    if (!value->fact) {
        VEC_PUSH(extraction->arena, extraction->facts, value);
        value->fact = extraction->facts.count;
    }
    add_finding(walk, kind, value->fact - 1, node);
}

static bool always_runs(const struct walk *walk)
{
    return walk->last_certain && ir_dominates(walk->block, walk->last_certain);
}

static void add_access(const struct walk *walk, const struct ir_value *access)
{
    if (access->op == IR_STORE && has_known_contents(access->memory)) {
        uint32_t stored =
            guard(walk, node_of(walk, ir_operand(access, 1)), walk->reach[walk->block->id]);
        feed_loop(walk, contents_node(walk, access->memory), stored);
    }
    if (access->memory->declared)
        return;
    uint32_t parameter = access->memory->argument.index;
    uint32_t index = node_of(walk, ir_operand(access, 0));
    if (access->op != IR_STORE)
        add_finding(walk, FINDING_READ, parameter, index);
    if (access->op != IR_LOAD)
        add_finding(walk, always_runs(walk) ? FINDING_CERTAIN : FINDING_WRITE, parameter, index);
}

/* A node whose high end says how often one work-item can run the current block. */
static uint32_t runs_of_block(const struct walk *walk)
{
    uint32_t runs = walk->runs;
    for (const struct ir_block *loop = walk->block->loop; loop; loop = loop->outer_loop) {
        if (runs == NODE_OF_ANYTHING || !walk->rounds[loop->id])
            return NODE_OF_ANYTHING;
        runs = combine(walk, NODE_APPLY, IR_MUL, runs, walk->rounds[loop->id]);
    }
    return runs;
}

/* ---- Work ---- */

/* The trips for each entry of the current block's loop, as far as one phi limits them. */
static uint32_t trips_by_phi(const struct walk *walk, const struct ir_value *phi)
{
    enum { INT_BITS = 32 };
    if (ir_is_geometric_counter(phi))
        return number(walk, INT_BITS);
    int64_t step = llabs(ir_step_each_trip(phi));
    if (step == 0 || step > INT32_MAX)
        return NODE_OF_ANYTHING;
    uint32_t distance = combine(walk, NODE_APPLY, IR_SUB, node_of(walk, phi), node_of(walk, phi));
    struct ir_counted_loop loop;
    if (ir_match_counted_loop(phi->block, &loop) && loop.counter == phi) {
        /* Both ends may move with the ids, and yet be close to each other. */
        uint32_t low = node_of(walk, loop.step > 0 ? loop.start : loop.limit);
        uint32_t high = node_of(walk, loop.step > 0 ? loop.limit : loop.start);
        distance = combine(walk, NODE_APPLY, IR_MIN, distance,
                           combine(walk, NODE_APPLY, IR_SUB, high, low));
    }
    return combine(walk, NODE_APPLY, IR_DIV, distance, number(walk, step));
}

static uint32_t loop_id(const struct ir_block *header)
{
    return header ? header->id : 0;
}

static void estimate_trips(const struct walk *walk, const struct ir_block *header)
{
    uint32_t trips = NODE_OF_ANYTHING;
    IR_EACH_PHI (phi, header) {
        uint32_t limit = phi->type == IR_INT ? trips_by_phi(walk, phi) : NODE_OF_ANYTHING;
        if (limit != NODE_OF_ANYTHING)
            trips = combine(walk, NODE_APPLY, IR_MIN, trips, limit);
    }
    walk->trips[header->id] =
        combine(walk, NODE_APPLY, IR_MUL, walk->trips[loop_id(header->outer_loop)],
                combine(walk, NODE_APPLY, IR_MAX, trips, number(walk, 1)));
}

/* One finding for each loop, and one for the rest of the function. */
static void add_work(struct walk *walk, const struct ir_function *function)
{
    uint32_t *sizes = ARENA_ARRAY(walk->extraction->arena, uint32_t, function->blocks.count);
    VEC_EACH (block, function->blocks) {
        IR_EACH (value, block)
            sizes[loop_id(block->loop)]++;
    }
    VEC_EACH (block, function->blocks) {
        walk->block = block;
        if (sizes[block->id] > 0)
            add_finding(walk, FINDING_WORK, sizes[block->id], walk->trips[block->id]);
    }
}

/* ---- The walk, which recurses no deeper than DEEPEST_UNFOLDING ---- */

/* How a function comes to run. */
struct entry {
    node_list arguments;
    uint32_t reach, runs, trips;
    bool certain;
};

static node_list walk_function(struct extraction *extraction, const struct ir_function *function,
                               struct entry entry);

static void walk_call(struct walk *walk, const struct ir_value *call)
{
    struct extraction *extraction = walk->extraction;
    walk->last_results = (node_list){0};
    if (extraction->unfolded > UNFOLDING_BUDGET || extraction->depth > DEEPEST_UNFOLDING) {
        extraction->walk_for_any[call->callee->id] = true;
        return;
    }
    extraction->unfolded += call->callee->value_count;
    node_list arguments = {0};
    VEC_EACH (argument, call->operands)
        VEC_PUSH(extraction->arena, arguments, node_of(walk, argument));
    extraction->depth++;
    walk->last_results =
        walk_function(extraction, call->callee,
                      (struct entry){arguments, walk->reach[walk->block->id], runs_of_block(walk),
                                     walk->trips[loop_id(walk->block->loop)],
                                     always_runs(walk) && !call->caught});
    extraction->depth--;
    /* What follows a caught call also runs if it never returns, and then ignores the results. */
    for (uint32_t i = 0; call->caught && i < walk->last_results.count; i++)
        walk->last_results.items[i] = join(walk, walk->last_results.items[i], number(walk, 0));
}

static uint32_t phi_node(const struct walk *walk, const struct ir_value *phi)
{
    bool loops = false;
    VEC_EACH (predecessor, walk->block->predecessors)
        loops |= predecessor->entered >= walk->block->entered;
    uint32_t *node = &walk->incoming[phi->id];
    if (!loops)
        return *node;
    struct ir_counted_loop loop;
    bool counts = walk->block->loop == walk->block && ir_match_counted_loop(walk->block, &loop) &&
                  loop.counter == phi;
    *node =
        append_node(walk->extraction, (struct node){counts ? NODE_COUNTER : NODE_LOOP, .a = *node});
    if (counts) /* it takes no value twice, short of wrapping */
        walk->rounds[walk->block->id] =
            combine(walk, NODE_APPLY, IR_ADD, combine(walk, NODE_APPLY, IR_SUB, *node, *node),
                    number(walk, 1));
    return *node;
}

static void walk_instruction(struct walk *walk, struct ir_value *value)
{
    walk->position = value->position;
    if (ir_uses_memory(value))
        add_access(walk, value);
    if (value->op == IR_CALL) {
        walk_call(walk, value);
    } else if (value->op == IR_RESERVE) {
        add_finding(walk, FINDING_RESERVE, value->input->argument.index,
                    node_of(walk, ir_operand(value, 0)));
    } else if (ir_is_exit(value)) {
        add_finding(walk, FINDING_EXIT, 0, NODE_OF_ANYTHING);
    } else if (value->op == IR_TALLY) {
        add_finding(walk, FINDING_TALLY, value->input->argument.index, runs_of_block(walk));
    } else if (value->op == IR_CHECK || (value->op == IR_BRANCH && value->caught)) {
        add_fact(walk, FINDING_CHECK, value, node_of(walk, ir_operand(value, 0)));
        if (value->op == IR_CHECK)
            assume(walk, ir_operand(value, 0), true);
    } else if (value->op == IR_RETURN) {
        for (uint32_t i = 0; i < value->operands.count; i++)
            walk->results.items[i] =
                join(walk, walk->results.items[i], node_of(walk, ir_operand(value, i)));
    } else if (is_tracked(value)) {
        uint32_t node = value->op == IR_PHI ? phi_node(walk, value) : compute_node(walk, value);
        bind(walk, value, node, NULL);
        if (value->op >= IR_ADD && value->op <= IR_NEG && !value->exact)
            add_fact(walk, FINDING_EXACT, value, node);
    }
}

static void walk_edge(const struct walk *walk, const struct ir_block *to)
{
    const struct ir_block *from = walk->block;
    const struct ir_value *condition =
        from->last->op == IR_BRANCH ? ir_operand(from->last, 0) : NULL;
    bool truth = to == from->successors.items[0];
    uint32_t reach = walk->reach[from->id];
    if (condition)
        reach = guard(walk, outcome(walk, condition, truth), reach);
    if (ir_sole_entry(to) == from)
        walk->reach[to->id] = reach;
    IR_EACH_PHI (phi, to) {
        if (!is_tracked(phi))
            continue;
        const struct ir_value *operand = ir_operand(phi, ir_edge_index(from, to));
        uint32_t node = guard(walk,
                              condition ? node_assuming(walk, operand, condition, truth)
                                        : node_of(walk, operand),
                              reach);
        uint32_t *incoming = &walk->incoming[phi->id];
        if (to->entered > from->entered)
            *incoming = join(walk, *incoming, node);
        else
            feed_loop(walk, *incoming, node);
    }
}

static void walk_block(struct walk *walk, struct ir_block *block)
{
    walk->block = block;
    const struct ir_block *above = ir_sole_entry(block);
    if (above && above->last->op == IR_BRANCH)
        assume(walk, ir_operand(above->last, 0), block == above->successors.items[0]);
    else if (!above && block->dominator)
        walk->reach[block->id] = walk->reach[block->dominator->id];
    IR_EACH (value, block)
        walk_instruction(walk, value);
    if (block->loop == block)
        estimate_trips(walk, block);
    VEC_EACH (successor, block->successors)
        walk_edge(walk, successor);
}

static node_list walk_function(struct extraction *extraction, const struct ir_function *function,
                               struct entry entry)
{
    struct arena *arena = extraction->arena;
    uint32_t result_count = function->results.count;
    struct walk walk = {
        .extraction = extraction,
        .bindings = ARENA_ARRAY(arena, const struct binding *, function->value_count),
        .incoming = ARENA_ARRAY(arena, uint32_t, function->value_count),
        .reach = ARENA_ARRAY(arena, uint32_t, function->blocks.count),
        .rounds = ARENA_ARRAY(arena, uint32_t, function->blocks.count),
        .runs = ir_is_irreducible(function) ? NODE_OF_ANYTHING : entry.runs,
        .trips = ARENA_ARRAY(arena, uint32_t, function->blocks.count),
        .last_certain = entry.certain ? ir_last_certain_block(function) : NULL,
        .results = {ARENA_ARRAY(arena, uint32_t, result_count), result_count, result_count},
    };
    walk.reach[0] = entry.reach;
    walk.trips[0] = ir_is_irreducible(function) ? NODE_OF_ANYTHING : entry.trips;
    for (uint32_t i = 0; i < entry.arguments.count; i++)
        bind(&walk, function->parameters.items[i], entry.arguments.items[i], NULL);
    ir_blocks order = ir_dominator_order(function);
    VEC_EACH (block, order)
        walk_block(&walk, block);
    add_work(&walk, function);
    return walk.results;
}

ir_values extract_bounds(struct ir_program *program, struct bounds *bounds)
{
    struct extraction extraction = {
        .arena = program->arena,
        .bounds = bounds,
        .contents = ARENA_ARRAY(program->arena, uint32_t, program->memories.count),
        .walk_for_any = ARENA_ARRAY(program->arena, bool, program->functions.count),
    };
    add_node(&extraction, (struct node){NODE_CONSTANT, .interval = INTERVAL_EMPTY});
    add_node(&extraction, (struct node){NODE_CONSTANT, .interval = INTERVAL_ALL});
    uint32_t once = add_node(&extraction, (struct node){NODE_CONSTANT, .interval = {1, 1}});
    for (uint32_t i = program->functions.count; i-- > 0;) {
        const struct ir_function *function = program->functions.items[i];
        bool is_root = function == program->root;
        if (is_root || extraction.walk_for_any[i])
            walk_function(&extraction, function,
                          (struct entry){.reach = NODE_OF_ANYTHING,
                                         .runs = is_root ? once : NODE_OF_ANYTHING,
                                         .trips = is_root ? once : NODE_OF_ANYTHING,
                                         .certain = is_root});
    }
    bounds->fact_count = extraction.facts.count;
    return extraction.facts;
}
