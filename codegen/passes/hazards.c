/* A store is repeated faithfully only if the kernel never reads that memory, and the JVM is sure to
 * take the path that the device took. An inexact function, an atomic or the identity hash of a new
 * object may send it another way. */
#include "codegen/passes/hazards.h"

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

struct hazards hazards_begin(const struct ir_program *program)
{
    return (struct hazards){may_differ_in_java(program),
                            ARENA_ARRAY(program->arena, unsigned, program->functions.count)};
}

static bool has_effect(const struct hazards *hazards, const struct ir_value *value)
{
    if (!ir_has_trait(value, IR_WRITES) || value->memory->declared || value->memory->is_unobserved)
        return false;
    return hazards->may_differ_in_java || value->op != IR_STORE || value->memory->is_read_in_java ||
           value->memory->is_volatile;
}

/* An exception shows the caller the stores that came before it. */
static bool sees_stores(const struct ir_value *value)
{
    if (ir_uses_memory(value))
        return !value->memory->declared && (value->memory->written || value->memory->is_volatile);
    return ir_has_trait(value, IR_EFFECT);
}

unsigned hazards_of(const struct hazards *hazards, const struct ir_value *value)
{
    if (value->op == IR_CALL)
        return hazards->of_functions[value->callee->id];
    if (ir_is_exit(value))
        return EXITS;
    return (has_effect(hazards, value) ? HAS_EFFECT : 0) | (sees_stores(value) ? SEES_STORES : 0);
}

static unsigned in_sequence(unsigned first, unsigned second)
{
    return first | second | (first & HAS_EFFECT && second & EXITS ? EFFECT_THEN_EXIT : 0);
}

unsigned hazards_summarise(struct hazards *hazards, const struct ir_function *function)
{
    unsigned *up_to_blocks = ARENA_ARRAY(function->arena, unsigned, function->blocks.count);
    unsigned total = 0;
    for (bool changed = true; changed;) {
        changed = false;
        VEC_EACH (block, function->blocks) {
            unsigned so_far = 0;
            VEC_EACH (predecessor, block->predecessors)
                so_far |= up_to_blocks[predecessor->id];
            IR_EACH (value, block)
                so_far = in_sequence(so_far, hazards_of(hazards, value));
            changed |= so_far != up_to_blocks[block->id];
            up_to_blocks[block->id] = so_far;
            total |= so_far;
        }
    }
    return hazards->of_functions[function->id] = total;
}
