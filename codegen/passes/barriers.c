/* What barriers need of the whole program. In Java a barrier orders all memory, whichever of the
 * three it is, so each fences every space that the kernel writes. */
#include "codegen/diagnostics/reasons.h"
#include "codegen/passes/passes.h"

/* In instructions, once every call that reaches a barrier has been inlined. */
enum { LARGEST_WITH_BARRIERS = 500 * 1000 };

static uint32_t fence_for(const struct ir_program *program)
{
    VEC_EACH (memory, program->memories) {
        if (memory->written && memory->space == SPACE_GLOBAL)
            return IR_FENCE_LOCAL | IR_FENCE_GLOBAL;
    }
    return IR_FENCE_LOCAL;
}

void check_barriers(struct ir_program *program, struct problems *problems)
{
    uint32_t fence = fence_for(program);
    uint64_t *sizes = ARENA_ARRAY(program->arena, uint64_t, program->functions.count);
    VEC_EACH (function, program->functions) {
        IR_EACH_IN_FUNCTION (value, function) {
            bool enters = value->op == IR_CALL && value->callee->has_barrier;
            sizes[function->id] += enters ? sizes[value->callee->id] : 1;
            if (value->op == IR_BARRIER)
                value->index = fence;
        }
        if (function->has_barrier && sizes[function->id] > LARGEST_WITH_BARRIERS) {
            problems_add_at(problems, FIXED_REFUSAL(MANY_BARRIERS), function->position);
            return;
        }
    }
}

static bool leaves_only_from_one_place(const struct ir_function *function,
                                       const struct ir_block *header)
{
    uint32_t exits = 0;
    VEC_EACH (block, function->blocks) {
        VEC_EACH (successor, block->successors)
            exits += ir_in_loop(block, header) && !ir_in_loop(successor, header);
    }
    return exits == 1;
}

static bool is_unconditional(const struct ir_function *function, const struct ir_block *block)
{
    for (const struct ir_block *loop = block->loop; loop; block = loop, loop = loop->outer_loop) {
        VEC_EACH (predecessor, loop->predecessors) {
            if (ir_dominates(loop, predecessor) && !ir_dominates(block, predecessor))
                return false;
        }
        if (!leaves_only_from_one_place(function, loop))
            return false;
    }
    const struct ir_block *last = ir_last_certain_block(function);
    return last && ir_dominates(block, last);
}

bool has_plain_barriers(const struct ir_program *program)
{
    VEC_EACH (function, program->functions) {
        IR_EACH_IN_FUNCTION (value, function) {
            bool waits =
                value->op == IR_BARRIER || (value->op == IR_CALL && value->callee->has_barrier);
            if (waits && !is_unconditional(function, value->block))
                return false;
        }
    }
    return true;
}
