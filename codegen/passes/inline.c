/* Inlining. The device's compiler does its own, so ours is for the reader and for the passes that
 * need to see across a call. Callees come first, so each is inlined in its final form. */
#include <string.h>

#include "codegen/ir/build.h"
#include "codegen/ir/calls.h"
#include "codegen/ir/copy.h"
#include "codegen/ir/variables.h"
#include "codegen/passes/passes.h"
#include "codegen/passes/simplify.h"

/* Bounds the growth that one call can cause, so that output stays linear. */
enum { LARGEST_REPEATED = 200, LARGEST_ACCESSOR = 6 };

static void inline_call(struct ir_function *function, struct ir_value *call)
{
    const struct ir_function *callee = call->callee;
    struct ir_builder builder = {.function = function, .block = call->block};
    struct ir_block *rest = ir_split_block(function, call->next);
    uint32_t first_block = function->blocks.count;
    uint32_t first_result = function->variable_count;
    function->variable_count += callee->results.count;

    ir_remove(call);
    ir_jump(&builder, ir_copy_body(function, callee, call->operands));
    for (uint32_t i = first_block; i < function->blocks.count; i++) {
        struct ir_value *last = function->blocks.items[i]->last;
        if (last->op == IR_RETURN || (last->op == IR_UNWIND && call->caught))
            ir_return_to(function, last, first_result, rest);
    }
    ir_results_from_variables(function, rest, first_result);
}

/* `wanted` is by function id. Until exceptions are expanded, a callee's would miss a handler here.
 * Gives whether there was a call to inline. */
static bool inline_into(struct ir_function *function, const bool *wanted, bool expanded)
{
    ir_values calls = {0};
    IR_EACH_IN_FUNCTION (value, function) {
        if (value->op == IR_CALL && wanted[value->callee->id] &&
            (expanded || !(value->caught && value->callee->throws)))
            VEC_PUSH(function->arena, calls, value);
    }
    bool found = calls.count > 0;
    if (found) {
        while (calls.count > 0) /* backwards, so that each split moves few instructions */
            inline_call(function, VEC_POP(calls));
        ir_promote_variables(function);
        simplify_function(function);
    }
    ir_summarise_function(function);
    return found;
}

/* A getter or setter: it moves values and unpacks handles, but computes nothing and calls nothing.
 */
static bool is_accessor(const struct ir_function *function)
{
    IR_EACH_IN_FUNCTION (value, function) {
        bool unpacks =
            (value->op == IR_AND || value->op == IR_USHR) && ir_operand(value, 0)->op == IR_LOAD;
        if (value->op != IR_LOAD && value->op != IR_STORE && value->op != IR_RETURN && !unpacks)
            return false;
    }
    return ir_instruction_count(function) <= LARGEST_ACCESSOR;
}

void inline_plumbing(struct ir_program *program)
{
    ir_order_functions(program);
    uint32_t *call_counts = ARENA_ARRAY(program->arena, uint32_t, program->functions.count);
    VEC_EACH (function, program->functions) {
        IR_EACH_IN_FUNCTION (value, function) {
            if (value->op == IR_CALL)
                call_counts[value->callee->id]++;
        }
    }
    bool *wanted = ARENA_ARRAY(program->arena, bool, program->functions.count);
    VEC_EACH (function, program->functions) {
        inline_into(function, wanted, false);
        bool affordable =
            call_counts[function->id] == 1 || ir_instruction_count(function) <= LARGEST_REPEATED;
        wanted[function->id] = (function->always_inline && affordable) || is_accessor(function);
    }
    ir_order_functions(program);
}

void inline_callees(const struct ir_program *program, struct ir_function *function)
{
    bool *wanted = ARENA_ARRAY(program->arena, bool, program->functions.count);
    memset(wanted, true, program->functions.count * sizeof *wanted);
    while (inline_into(function, wanted, false)) {
    }
}

static void inline_all(struct ir_program *program, bool only_with_barriers, bool expanded)
{
    ir_order_functions(program);
    bool *wanted = ARENA_ARRAY(program->arena, bool, program->functions.count);
    VEC_EACH (function, program->functions) {
        inline_into(function, wanted, expanded);
        wanted[function->id] = function->has_barrier || !only_with_barriers;
    }
    ir_order_functions(program);
}

void inline_barriers(struct ir_program *program)
{
    inline_all(program, true, true);
}

void inline_uncaught(struct ir_program *program)
{
    inline_all(program, false, false);
}

void inline_everything(struct ir_program *program)
{
    inline_all(program, false, true);
}
