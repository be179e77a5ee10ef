/* Decides how the host can have the JVM run a work-item that has left the device half-way, so that
 * each of its effects happens once.
 *
 *     if (rare(i)) exit; a[i]++;        nothing comes before the exit              replay
 *     out[i] = 0; if (rare(i)) exit;    the JVM will store the same value again    replay
 *     a[i]++; if (rare(i)) exit;        it would add twice                         undo
 *
 * A store is repeated faithfully only if the kernel never reads that memory, and the JVM is sure to
 * take the path that the device took. An inexact function, an atomic or the identity hash of a new
 * object may send it another way. */
#include <string.h>

#include "codegen/diagnostics/reasons.h"
#include "codegen/ir/flow.h"
#include "codegen/passes/passes.h"

/* What some code can do, as bits. */
enum { HAS_EFFECT = 1, EXITS = 2, EFFECT_THEN_EXIT = 4 };

static unsigned in_sequence(unsigned first, unsigned second)
{
    return first | second | (first & HAS_EFFECT && second & EXITS ? EFFECT_THEN_EXIT : 0);
}

static bool may_differ_in_java(const struct ir_program *program)
{
    VEC_EACH (function, program->functions) {
        IR_EACH_IN_FUNCTION (value, function) {
            if (value->op == IR_FOREIGN || ir_synchronises(value) || ir_routine_of(value) ||
                ir_calls_builtin(value, BUILTIN_INEXACT_LANES))
                return true;
        }
    }
    return program->fast_math || program->invents_hashes;
}

/* Whether it matters how often the instruction runs. */
static bool has_effect(const struct ir_value *value, bool may_differ)
{
    if (!ir_has_trait(value, IR_WRITES) || value->memory->declared || value->memory->is_unobserved)
        return false;
    return may_differ || value->op != IR_STORE || value->memory->is_read_in_java ||
           value->memory->is_volatile;
}

static unsigned summarise(const struct ir_function *function, const unsigned *of_functions,
                          bool may_differ)
{
    unsigned *up_to_blocks = ARENA_ARRAY(function->arena, unsigned, function->blocks.count);
    unsigned total = 0;
    for (bool changed = true; changed;) {
        changed = false;
        VEC_EACH (block, function->blocks) {
            unsigned so_far = 0;
            VEC_EACH (predecessor, block->predecessors)
                so_far |= up_to_blocks[predecessor->id];
            IR_EACH (value, block) {
                so_far = in_sequence(so_far, value->op == IR_CALL ? of_functions[value->callee->id]
                                             : ir_is_exit(value)  ? EXITS
                                             : has_effect(value, may_differ) ? HAS_EFFECT
                                                                             : 0);
            }
            changed |= so_far != up_to_blocks[block->id];
            up_to_blocks[block->id] = so_far;
            total |= so_far;
        }
    }
    return total;
}

/* Drops the exits that optimisation has removed, and numbers the others from 0. */
static void renumber_exits(struct ir_program *program, struct faults *faults)
{
    const struct side_exit *all = faults->exits.items;
    int32_t *codes = ARENA_ARRAY(program->arena, int32_t, faults->exits.count);
    memset(&faults->exits, 0, sizeof faults->exits);
    VEC_EACH (function, program->functions) {
        IR_EACH_IN_FUNCTION (value, function) {
            if (!ir_is_exit(value))
                continue;
            uint32_t old = ir_exit_of_code((int64_t)ir_operand(value, 0)->bits);
            if (!codes[old]) {
                codes[old] = ir_exit_code(faults->exits.count);
                VEC_PUSH(program->arena, faults->exits, all[old]);
            }
            value->operands.items[0] = ir_constant(function, IR_INT, (uint64_t)(int64_t)codes[old]);
        }
    }
    program->exit_count = faults->exits.count;
}

/* Like an exception, it is no reason of its own to warn of a fallback. */
static void add_exit_for_waiting(struct ir_program *program, struct faults *faults)
{
    faults_add_exit(faults, EXIT_THROW, FIXED_REFUSAL(OTHER_HAS_LEFT), (call_chain){0});
    program->exit_count++;
    program->items_wait = true;
}

struct side_exits classify_exits(struct ir_program *program, struct faults *faults, bool uses_group)
{
    renumber_exits(program, faults);
    if (program->exit_count == 0)
        return (struct side_exits){0};
    if (items_may_wait_for_each_other(program)) {
        add_exit_for_waiting(program, faults);
        return (struct side_exits){faults->exits.items, faults->exits.count, RECOVERY_UNDO_ALL};
    }
    bool may_differ = may_differ_in_java(program);
    unsigned *of_functions = ARENA_ARRAY(program->arena, unsigned, program->functions.count);
    VEC_EACH (function, program->functions)
        of_functions[function->id] = summarise(function, of_functions, may_differ);
    unsigned whole = of_functions[program->root->id];
    program->is_repeatable = !(whole & HAS_EFFECT);
    return (struct side_exits){faults->exits.items, faults->exits.count,
                               uses_group || whole & EFFECT_THEN_EXIT ? RECOVERY_UNDO
                                                                      : RECOVERY_REPLAY};
}
