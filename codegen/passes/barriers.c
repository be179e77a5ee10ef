/* What barriers need of the whole program. In Java a barrier orders all memory, whichever of the
 * three it is, so each fences every space that the kernel writes. */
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
    static const struct refusal in_try = {
        "a method that reaches a barrier and can throw is called in a try block, so a work-item "
        "could skip the barrier that the others wait at",
        "move the try block into the method, or the barrier out of it"};
    static const struct refusal too_large = {"too many chains of calls lead to a barrier",
                                             "call the barrier from fewer places"};
    uint32_t fence = fence_for(program);
    uint64_t *sizes = ARENA_ARRAY(program->arena, uint64_t, program->functions.count);
    VEC_EACH (function, program->functions) {
        IR_EACH_IN_FUNCTION (value, function) {
            bool enters = value->op == IR_CALL && value->callee->has_barrier;
            sizes[function->id] += enters ? sizes[value->callee->id] : 1;
            if (value->op == IR_BARRIER)
                value->index = fence;
            else if (enters && value->caught && value->callee->throws)
                problems_add_at(problems, &in_try, value->position);
        }
        if (function->has_barrier && sizes[function->id] > LARGEST_WITH_BARRIERS) {
            problems_add_at(problems, &too_large, function->position);
            return;
        }
    }
}
