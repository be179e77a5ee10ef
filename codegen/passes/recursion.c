/* OpenCL has no recursion, so functions that call each other become one function with a stack.
 *
 * A call saves the values that are live across it, and its own number, in the frame at `depth`;
 * sets the callee's parameters; and jumps to the callee's code. A return pops the frame and jumps
 * to the call that it names. Each saved value has a private array, indexed by depth. The old
 * functions remain as wrappers that enter the new one. */
#include "codegen/diagnostics/reasons.h"
#include "codegen/ir/build.h"
#include "codegen/ir/calls.h"
#include "codegen/ir/copy.h"
#include "codegen/ir/liveness.h"
#include "codegen/ir/variables.h"
#include "codegen/passes/passes.h"
#include "codegen/passes/simplify.h"
#include "support/text.h"

struct routine {
    struct ir_function *function;
    uint32_t first_parameter, first_result; /* variables, and places in the merged signature */
    struct ir_block *entry;
    struct ir_builder leave; /* pops a frame; each call adds a test for its own number */
    struct ir_value *caller;
};

struct merger {
    struct ir_program *program;
    struct arena *arena;
    struct faults *faults;
    uint32_t limit;
    call_chain way_in; /* the calls that lead to the recursion */
    struct ir_function *merged;
    VEC(struct routine) routines;
    bool catches;   /* an exception must unwind frame by frame, and not leave all at once */
    uint32_t depth; /* a variable */
    const struct ir_memory *callers;
    ir_values calls;
    const ir_values *live;
    uint32_t *saved_in;              /* by value id: a variable, plus one */
    const struct ir_memory **stacks; /* by value id */
};

static struct routine *routine_called_by(const struct merger *merger, const struct ir_value *value)
{
    for (uint32_t i = 0; value->op == IR_CALL && i < merger->routines.count; i++) {
        if (merger->routines.items[i].function == value->callee)
            return &merger->routines.items[i];
    }
    return NULL;
}

/* ---- One function that holds all the code ---- */

static void declare_merged(struct merger *merger)
{
    assert(merger->routines.count > 0);
    const struct ir_function *first = merger->routines.items[0].function;
    struct ir_function *merged = merger->merged = ir_new_function(merger->arena, first->name);
    merged->owner = first->owner;
    merged->position = first->position;
    for (uint32_t i = 0; i < merger->routines.count; i++) {
        struct routine *routine = &merger->routines.items[i];
        routine->first_parameter = merged->parameters.count;
        routine->first_result = merged->results.count;
        VEC_EACH (parameter, routine->function->parameters)
            ir_add_parameter(merged, parameter->type, parameter->name);
        VEC_EACH (type, routine->function->results)
            VEC_PUSH(merger->arena, merged->results, type);
    }
    if (merger->routines.count > 1)
        ir_add_parameter(merged, IR_INT, "method");
    merged->variable_count = merged->parameters.count + merged->results.count;
    merger->depth = ir_new_variable(merged);
    VEC_PUSH(merger->arena, merger->program->functions, merged);
}

static uint32_t result_variable(const struct merger *merger, uint32_t place)
{
    return merger->merged->parameters.count + place;
}

/* Appends the terminators that leave the routine to the list. */
static void copy_routine(const struct merger *merger, struct routine *routine, ir_values *exits)
{
    struct ir_function *merged = merger->merged;
    struct ir_builder builder = ir_build_block(merged);
    routine->entry = builder.block;
    ir_values arguments = {0};
    VEC_EACH (parameter, routine->function->parameters) {
        VEC_PUSH(merger->arena, arguments,
                 ir_get(&builder, routine->first_parameter + parameter->index, parameter->type));
        VEC_LAST(arguments)->name = parameter->name;
    }
    uint32_t first = merged->blocks.count;
    ir_jump(&builder, ir_copy_body(merged, routine->function, arguments));
    for (uint32_t i = first; i < merged->blocks.count; i++) {
        struct ir_value *last = merged->blocks.items[i]->last;
        if (last->op == IR_RETURN || (last->op == IR_UNWIND && merger->catches))
            VEC_PUSH(merger->arena, *exits, last);
    }
}

static void copy_routines(const struct merger *merger, ir_values *exits)
{
    struct ir_function *merged = merger->merged;
    struct ir_builder builder = ir_build_block(merged);
    VEC_EACH (parameter, merged->parameters)
        ir_set(&builder, parameter->index, parameter)->name = parameter->name;
    ir_set(&builder, merger->depth, ir_int(&builder, 0))->name = "depth";
    for (uint32_t i = merger->routines.count; i-- > 0;) {
        struct routine *routine = &merger->routines.items[i];
        copy_routine(merger, routine, &exits[i]);
        if (i > 0)
            ir_branch_away(
                &builder,
                ir_binary(&builder, IR_EQ, VEC_LAST(merged->parameters), ir_int(&builder, i)),
                routine->entry);
        else
            ir_jump(&builder, routine->entry);
    }
    ir_analyse_flow(merged);
}

/* ---- Frames ---- */

static bool has_result(const struct ir_value *value, const void *context)
{
    (void)context;
    return value->type != IR_VOID;
}

static bool is_recursive_call(const struct ir_value *value, const void *merger)
{
    return routine_called_by(merger, value) != NULL;
}

static const struct ir_memory *declare_stack(const struct merger *merger, const char *name,
                                             enum ir_type type)
{
    return ir_declare_private(
        merger->program, text_format(merger->arena, "saved_%s", name ? name : "value"),
        ir_letter_of(ir_stored_type(type)), (struct ir_extent){.constant = merger->limit});
}

static void lay_out_frames(struct merger *merger)
{
    struct ir_function *merged = merger->merged;
    const struct ir_liveness_query query = {has_result, is_recursive_call, merger};
    merger->live = ir_live_across(merged, &query);
    merger->saved_in = ARENA_ARRAY(merger->arena, uint32_t, merged->value_count);
    merger->stacks = ARENA_ARRAY(merger->arena, const struct ir_memory *, merged->value_count);
    merger->callers = declare_stack(merger, "caller", IR_INT);
    IR_EACH_IN_FUNCTION (call, merged) {
        if (!is_recursive_call(call, merger))
            continue;
        VEC_PUSH(merger->arena, merger->calls, call);
        VEC_EACH (value, merger->live[call->id]) {
            if (merger->saved_in[value->id])
                continue;
            merger->saved_in[value->id] = ir_new_variable(merged) + 1;
            merger->stacks[value->id] = declare_stack(merger, value->name, value->type);
        }
    }
}

static struct ir_value *depth_at(const struct merger *merger, struct ir_builder *builder)
{
    return ir_get(builder, merger->depth, IR_INT);
}

static void step_depth(const struct merger *merger, struct ir_builder *builder, enum ir_op op)
{
    ir_set(builder, merger->depth,
           ir_exact(builder, op, depth_at(merger, builder), ir_int(builder, 1)));
}

static void save_and_restore(const struct merger *merger, const struct ir_value *call,
                             struct ir_builder *save, struct ir_builder *restore)
{
    VEC_EACH (value, merger->live[call->id]) {
        uint32_t variable = merger->saved_in[value->id] - 1;
        const struct ir_memory *memory = merger->stacks[value->id];
        struct ir_value *saved = ir_get(save, variable, value->type);
        ir_spill(save, memory, depth_at(merger, save), saved);
        struct ir_value *restored =
            ir_reload(restore, memory, depth_at(merger, restore), value->type);
        ir_set(restore, variable, restored)->name = value->name;
    }
}

/* ---- Calls and returns ---- */

static int32_t overflow_code(const struct merger *merger, const struct source_position *position)
{
    struct faults *faults = merger->faults;
    call_chain chain = {0};
    if (position)
        VEC_PUSH(faults->arena, chain, *position);
    VEC_EACH (call, merger->way_in)
        VEC_PUSH(faults->arena, chain, call);
    return faults_add_exit(faults, EXIT_LIMIT,
                           REFUSAL(faults->arena, DEEP_RECURSION, merger->limit), chain);
}

static void check_depth(const struct merger *merger, struct ir_builder *builder,
                        struct ir_block *rest)
{
    int32_t code = overflow_code(merger, builder->position);
    struct ir_builder overflow = ir_build_block(merger->merged);
    overflow.position = builder->position;
    struct ir_value *limit = ir_int(builder, merger->limit);
    ir_raise(&overflow, ir_int(builder, code), limit, ir_int(builder, 0));
    if (merger->catches)
        ir_jump(&overflow, rest);
    else
        ir_end(&overflow, IR_UNWIND);
    ir_branch_away(builder, ir_binary(builder, IR_GE, depth_at(merger, builder), limit),
                   overflow.block);
}

static void rewrite_call(const struct merger *merger, struct ir_value *call, uint32_t number)
{
    struct routine *callee = routine_called_by(merger, call);
    struct ir_builder builder = {merger->merged, call->block, NULL, call->position};
    struct ir_block *rest = ir_split_block(merger->merged, call->next);
    ir_remove(call);
    ir_results_from_variables(merger->merged, rest, result_variable(merger, callee->first_result));
    check_depth(merger, &builder, rest);

    struct ir_builder resume = ir_build_block(merger->merged);
    ir_store(&builder, merger->callers, depth_at(merger, &builder), ir_int(&builder, number));
    save_and_restore(merger, call, &builder, &resume);
    step_depth(merger, &builder, IR_ADD);
    for (uint32_t i = 0; i < call->operands.count; i++)
        ir_set(&builder, callee->first_parameter + i, call->operands.items[i]);
    ir_jump(&builder, callee->entry);
    ir_branch_away(&callee->leave,
                   ir_binary(&callee->leave, IR_EQ, callee->caller, ir_int(&builder, number)),
                   resume.block);
    ir_jump(&resume, rest);
}

static struct ir_block *write_exit(const struct merger *merger)
{
    struct ir_builder builder = ir_build_block(merger->merged);
    struct ir_block *exit = builder.block;
    if (merger->catches) {
        struct ir_builder thrown = ir_build_block(merger->merged);
        ir_end(&thrown, IR_UNWIND);
        ir_branch_away(&builder, ir_is_pending(&builder), thrown.block);
    }
    ir_values results = {0};
    VEC_EACH (type, merger->merged->results)
        VEC_PUSH(merger->arena, results,
                 ir_get(&builder, result_variable(merger, results.count), type));
    ir_emit(&builder, IR_RETURN, IR_VOID, NULL, NULL)->operands = results;
    return exit;
}

static void rewrite_returns(const struct merger *merger, struct routine *routine, ir_values exits,
                            struct ir_block *outermost)
{
    struct ir_builder *leave = &routine->leave;
    *leave = ir_build_block(merger->merged);
    VEC_EACH (terminator, exits)
        ir_return_to(merger->merged, terminator, result_variable(merger, routine->first_result),
                     leave->block);
    ir_branch_away(leave, ir_binary(leave, IR_EQ, depth_at(merger, leave), ir_int(leave, 0)),
                   outermost);
    step_depth(merger, leave, IR_SUB);
    routine->caller = ir_load(leave, merger->callers, depth_at(merger, leave));
    routine->caller->name = "caller";
}

static void write_wrapper(const struct merger *merger, const struct routine *routine,
                          uint32_t number)
{
    struct ir_function *function = routine->function;
    function->blocks.count = 0;
    function->always_inline = true;
    struct ir_builder builder = ir_build_block(function);
    ir_values arguments = {0};
    VEC_EACH (parameter, merger->merged->parameters) {
        uint32_t own = parameter->index - routine->first_parameter;
        VEC_PUSH(merger->arena, arguments,
                 own < function->parameters.count ? function->parameters.items[own]
                                                  : ir_zero(&builder, parameter->type));
    }
    if (merger->routines.count > 1)
        VEC_LAST(arguments) = ir_int(&builder, number);
    ir_values results = {0};
    ir_call(&builder, merger->merged, arguments, &results);
    struct ir_value *back = ir_emit(&builder, IR_RETURN, IR_VOID, NULL, NULL);
    for (uint32_t i = 0; i < function->results.count; i++)
        ir_add_operand(&builder, back, results.items[routine->first_result + i]);
    simplify_function(function);
    ir_summarise_function(function);
}

static void prepare_routines(struct merger *merger)
{
    VEC_EACH (routine, merger->routines) {
        IR_EACH_IN_FUNCTION (value, routine.function)
            merger->catches |= value->caught && is_recursive_call(value, merger);
    }
    VEC_EACH (routine, merger->routines) {
        VEC_EACH (callee, merger->routines)
            callee.function->throws = true; /* if only by running out of frames */
        if (merger->catches)
            expand_exceptions(routine.function);
    }
}

static void merge(struct merger *merger)
{
    prepare_routines(merger);
    declare_merged(merger);
    ir_values *exits = ARENA_ARRAY(merger->arena, ir_values, merger->routines.count);
    copy_routines(merger, exits);
    lay_out_frames(merger);
    ir_route_through_variables(merger->merged, merger->saved_in);

    struct ir_block *outermost = write_exit(merger);
    for (uint32_t i = 0; i < merger->routines.count; i++)
        rewrite_returns(merger, &merger->routines.items[i], exits[i], outermost);
    for (uint32_t i = 0; i < merger->calls.count; i++)
        rewrite_call(merger, merger->calls.items[i], i);
    for (uint32_t i = 0; i < merger->routines.count; i++)
        ir_end(&merger->routines.items[i].leave, IR_UNREACHABLE);
    ir_promote_variables(merger->merged);
    simplify_function(merger->merged);
    ir_summarise_function(merger->merged);
    for (uint32_t i = 0; i < merger->routines.count; i++)
        write_wrapper(merger, &merger->routines.items[i], i);
}

/* The last call on a shortest path from the root to a function. */
struct arrival {
    const struct ir_function *caller;
    const struct source_position *position;
};

/* By function id. */
static const struct arrival *find_arrivals(const struct ir_program *program)
{
    struct arrival *arrivals =
        ARENA_ARRAY(program->arena, struct arrival, program->functions.count);
    ir_functions reached = {0};
    VEC_PUSH(program->arena, reached, program->root);
    VEC_EACH (function, reached) {
        IR_EACH_IN_FUNCTION (call, function) {
            if (call->op != IR_CALL || call->callee == program->root ||
                arrivals[call->callee->id].caller)
                continue;
            arrivals[call->callee->id] = (struct arrival){function, call->position};
            VEC_PUSH(program->arena, reached, call->callee);
        }
    }
    return arrivals;
}

static call_chain find_way_in(struct arena *arena, const struct arrival *arrivals,
                              uint32_t function)
{
    call_chain chain = {0};
    for (struct arrival at = arrivals[function]; at.caller; at = arrivals[at.caller->id]) {
        if (at.position)
            VEC_PUSH(arena, chain, *at.position);
    }
    return chain;
}

void remove_recursion(struct ir_program *program, uint32_t limit, struct faults *faults)
{
    components all = ir_call_components(program);
    const struct arrival *arrivals = find_arrivals(program);
    VEC_EACH (component, all) {
        if (!component.cyclic) {
            ir_summarise_function(program->functions.items[component.members.items[0]]);
            continue;
        }
        struct merger merger = {program, program->arena, faults, .limit = limit};
        merger.way_in = find_way_in(program->arena, arrivals, VEC_LAST(component.members));
        while (component.members.count > 0) {
            struct ir_function *function = program->functions.items[VEC_POP(component.members)];
            VEC_PUSH(program->arena, merger.routines, (struct routine){.function = function});
        }
        merge(&merger);
    }
    ir_order_functions(program);
}
