/* In Java an atomic or a volatile access orders all memory: what one thread stored before it is
 * seen by another that sees its effect. OpenCL's atomics order nothing, and a fence is slow, so a
 * kernel gets fences only if it could tell:
 *
 *     parts[i] = x;
 *     if (done.incrementAndGet() == n)     `done` is a signal, since a work-item looks at it
 *         total = sum(parts);              `parts` is used both before and after a signal
 *
 * A counter that nothing reads is no signal. A list that is filled through getAndIncrement() is
 * only used after one. Neither gets a fence.
 *
 * A store that hands other work-items a new object has a fence too, so that they find it whole. */
#include "codegen/ir/build.h"
#include "codegen/passes/passes.h"

static bool is_shared(const struct ir_memory *memory)
{
    return memory->written && memory->space != SPACE_PRIVATE && !memory->is_unobserved;
}

/* For each function, whether a caller takes what it returns. */
static const bool *find_taken_results(const struct ir_program *program)
{
    bool *is_taken = ARENA_ARRAY(program->arena, bool, program->functions.count);
    VEC_EACH (function, program->functions) {
        IR_EACH_IN_FUNCTION (value, function) {
            if (value->op == IR_RESULT)
                is_taken[ir_operand(value, 0)->callee->id] = true;
        }
    }
    return is_taken;
}

/* Returns how many signals there are. */
static uint32_t find_signals(const struct ir_program *program)
{
    struct ir_memory *const *memories = program->memories.items;
    const bool *is_taken = find_taken_results(program);
    VEC_EACH (function, program->functions) {
        IR_EACH_IN_FUNCTION (value, function) {
            if (value->op == IR_RETURN && !is_taken[function->id])
                continue;
            if (value->op == IR_LOAD && value->memory->is_volatile && is_shared(value->memory))
                memories[value->memory->id]->is_signal = true;
            VEC_EACH (operand, value->operands) {
                if (operand->op == IR_ATOMIC && is_shared(operand->memory))
                    memories[operand->memory->id]->is_signal = true;
            }
        }
    }
    uint32_t count = 0;
    VEC_EACH (memory, program->memories)
        count += memory->is_signal;
    return count;
}

/* ---- What can come before what ---- */

/* What some code can do with the signals and with one memory, its subject. */
enum {
    USES_SIGNAL = 1 << 0,
    USES_SUBJECT = 1 << 1,
    SUBJECT_THEN_SIGNAL = 1 << 2,
    SIGNAL_THEN_SUBJECT = 1 << 3,
    BOTH_ORDERS = SUBJECT_THEN_SIGNAL | SIGNAL_THEN_SUBJECT,
};

static unsigned in_sequence(unsigned first, unsigned second)
{
    return first | second |
           (first & USES_SUBJECT && second & USES_SIGNAL ? SUBJECT_THEN_SIGNAL : 0) |
           (first & USES_SIGNAL && second & USES_SUBJECT ? SIGNAL_THEN_SUBJECT : 0);
}

struct order_analysis {
    const struct ir_memory *subject;
    unsigned *of_functions; /* by id */
    unsigned *up_to_blocks; /* by id, in the current function: from its entry to the block's end */
};

static unsigned uses_of(const struct order_analysis *analysis, const struct ir_value *value)
{
    if (value->op == IR_CALL)
        return analysis->of_functions[value->callee->id];
    return (ir_synchronises(value) ? USES_SIGNAL : 0) |
           (ir_uses_memory(value) && value->memory == analysis->subject ? USES_SUBJECT : 0);
}

static void analyse_function(const struct order_analysis *analysis,
                             const struct ir_function *function)
{
    unsigned *total = &analysis->of_functions[function->id];
    *total = 0;
    VEC_EACH (block, function->blocks)
        analysis->up_to_blocks[block->id] = 0;
    for (bool changed = true; changed;) {
        changed = false;
        VEC_EACH (block, function->blocks) {
            unsigned uses = 0;
            VEC_EACH (predecessor, block->predecessors)
                uses |= analysis->up_to_blocks[predecessor->id];
            IR_EACH (value, block)
                uses = in_sequence(uses, uses_of(analysis, value));
            changed |= uses != analysis->up_to_blocks[block->id];
            analysis->up_to_blocks[block->id] = uses;
            *total |= uses;
        }
    }
}

/* The accesses to one variable have one order without any fence. */
static bool is_one_variable(const struct ir_program *program, const struct ir_memory *memory)
{
    VEC_EACH (function, program->functions) {
        IR_EACH_IN_FUNCTION (value, function) {
            if (ir_uses_memory(value) && value->memory == memory &&
                !ir_is_constant(ir_operand(value, 0), 0))
                return false;
        }
    }
    return true;
}

void find_ordered_memories(struct ir_program *program)
{
    uint32_t signals = find_signals(program);
    if (signals == 0)
        return;
    uint32_t most_blocks = 0;
    VEC_EACH (function, program->functions)
        most_blocks = function->blocks.count > most_blocks ? function->blocks.count : most_blocks;
    struct order_analysis analysis = {
        .of_functions = ARENA_ARRAY(program->arena, unsigned, program->functions.count),
        .up_to_blocks = ARENA_ARRAY(program->arena, unsigned, most_blocks),
    };
    VEC_EACH (memory, program->memories) {
        if (!is_shared(memory) ||
            (signals == 1 && memory->is_signal && is_one_variable(program, memory)))
            continue;
        analysis.subject = memory;
        VEC_EACH (function, program->functions)
            analyse_function(&analysis, function);
        memory->is_ordered |=
            (analysis.of_functions[program->root->id] & BOTH_ORDERS) == BOTH_ORDERS;
    }
}

/* ---- Fences ---- */

static void fence_before(struct ir_function *function, struct ir_value *value)
{
    struct ir_builder builder = ir_build_before(function, value);
    if (!value->previous || value->previous->op != IR_FENCE)
        ir_emit(&builder, IR_FENCE, IR_VOID, NULL, NULL);
}

void insert_fences(struct ir_program *program)
{
    bool is_needed = false;
    VEC_EACH (memory, program->memories)
        is_needed |= memory->is_ordered;
    if (!is_needed)
        return;
    VEC_EACH (function, program->functions) {
        IR_EACH_IN_FUNCTION (value, function) {
            if (ir_synchronises(value)) {
                fence_before(function, value);
                fence_before(function, value->next);
            } else if (ir_has_trait(value, IR_WRITES) && value->memory->publishes) {
                fence_before(function, value);
            }
        }
    }
    /* OpenCL 1.2's own fence need not reach past a GPU's first cache, which `volatile` bypasses. */
    VEC_EACH (memory, program->memories)
        memory->is_volatile |= memory->is_ordered && !program->has_lone_threads;
}
