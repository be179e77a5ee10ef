/* Memories, kernel arguments and calls carry a double as its bits, and within a function it has the
 * forms of forms.h. Where the form that an instruction needs is missing, the work-item exits:
 *
 *     out[i] = (float) Math.sqrt(f);              out[i] = sqrt(f);
 *     if (rare(i))                        =>      if (rare(i))
 *         log[i] = f * 0.1;                           exit;
 *
 * The exit is at the use and not at the arithmetic, so a path without the use does not take it. */
#include "codegen/doubles/doubles.h"

#include "codegen/diagnostics/reasons.h"
#include "codegen/doubles/forms.h"
#include "codegen/ir/calls.h"
#include "codegen/passes/simplify.h"

void inline_users_of_doubles(struct ir_program *program)
{
    VEC_EACH (function, program->functions) {
        VEC_EACH (parameter, function->parameters)
            function->always_inline |= parameter->type == IR_DOUBLE;
        VEC_EACH (result, function->results)
            function->always_inline |= result == IR_DOUBLE;
    }
}

static void carry_doubles_as_bits(struct ir_program *program)
{
    VEC_EACH (memory, program->memories) {
        if (memory->element == 'D')
            memory->element = 'J';
    }
    VEC_EACH (input, program->inputs) {
        if (input->type == IR_DOUBLE)
            input->type = IR_LONG;
    }
    VEC_EACH (function, program->functions) {
        for (uint32_t i = 0; i < function->results.count; i++) {
            if (function->results.items[i] == IR_DOUBLE)
                function->results.items[i] = IR_LONG;
        }
    }
}

/* ---- Exits ---- */

static call_chain chain_of(const struct ir_function *function, struct gap gap)
{
    const struct source_position *position = gap.position;
    for (const struct ir_value *next = gap.value; next && !position; next = next->next)
        position = next->position;
    position = position ? position : function->position;
    call_chain chain = {0};
    if (position)
        VEC_PUSH(function->arena, chain, *position);
    return chain;
}

static void exit_at(struct ir_function *function, struct gap gap, struct faults *faults)
{
    enum { LARGEST_EXACT = 1 << 24 };
    int32_t code =
        faults_add_exit(faults, EXIT_UNSUPPORTED, FIXED_REFUSAL(DOUBLE), chain_of(function, gap));
    struct ir_builder out = {function, gap.value->block, .position = gap.value->position};
    struct ir_block *rest = ir_split_block(function, gap.value);
    if (gap.is_for_large_ints) {
        struct ir_value *shifted =
            ir_binary(&out, IR_ADD, ir_operand(gap.value, 0), ir_int(&out, LARGEST_EXACT));
        ir_branch_away(
            &out, ir_binary(&out, IR_BELOW, shifted, ir_int(&out, 2 * LARGEST_EXACT + 1)), rest);
    }
    ir_raise(&out, ir_int(&out, code), ir_int(&out, 0), ir_int(&out, 0));
    ir_end(&out, IR_UNWIND);
}

static void remove_from(struct ir_function *function, bool fast_math, struct faults *faults)
{
    struct narrowing narrowing = find_forms(function, fast_math);
    rewrite_uses(&narrowing);
    remove_dead_code(function);
    VEC_EACH (gap, narrowing.gaps) {
        if (gap.value->block)
            exit_at(function, gap, faults);
    }
    ir_analyse_flow(function);
    remove_dead_code(function);
    simplify_function(function);
}

/* ---- The whole kernel ---- */

/* `returns` is by function id. */
static bool can_return(const struct ir_function *function, const bool *returns)
{
    bool *entered = ARENA_ARRAY(function->arena, bool, function->blocks.count);
    ir_blocks waiting = {0};
    VEC_PUSH(function->arena, waiting, function->blocks.items[0]);
    VEC_EACH (block, waiting) {
        bool passes = true;
        IR_EACH (value, block)
            passes &= value->op != IR_CALL || value->caught || returns[value->callee->id];
        if (passes && block->last->op == IR_RETURN)
            return true;
        VEC_EACH (successor, block->successors) {
            if (passes && !entered[successor->id])
                VEC_PUSH(function->arena, waiting, successor);
            entered[successor->id] |= passes;
        }
    }
    return false;
}

static bool every_item_leaves(const struct ir_program *program)
{
    bool *returns = ARENA_ARRAY(program->arena, bool, program->functions.count);
    VEC_EACH (function, program->functions)
        returns[function->id] = can_return(function, returns);
    return !returns[program->root->id];
}

void remove_doubles(struct ir_program *program, bool fast_math, struct faults *faults,
                    struct problems *problems)
{
    uint32_t first_exit = faults->exits.count;
    VEC_EACH (function, program->functions) {
        if (fold_double_constants(function))
            simplify_function(function);
    }
    carry_doubles_as_bits(program);
    VEC_EACH (function, program->functions)
        remove_from(function, fast_math, faults);
    ir_summarise_calls(program);
    if (!every_item_leaves(program))
        return;
    for (uint32_t i = first_exit; i < faults->exits.count; i++)
        problems_add_at(problems, FIXED_REFUSAL(DOUBLE), faults->exits.items[i].problem.chain);
}
