/* Decides how the host can have the JVM run a work-item that has left the device half-way, so that
 * each of its effects happens once.
 *
 *     if (rare(i)) exit; a[i]++;        nothing comes before the exit              replay
 *     out[i] = 0; if (rare(i)) exit;    the JVM will store the same value again    replay
 *     a[i]++; if (rare(i)) exit;        the store can wait until after the test    replay
 *     atomic(a); if (rare(i)) exit;     it would add twice                         undo
 */
#include <string.h>

#include "codegen/diagnostics/reasons.h"
#include "codegen/passes/passes.h"
#include "codegen/passes/postpone.h"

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
    struct hazards hazards = hazards_begin(program);
    VEC_EACH (function, program->functions) {
        if (hazards_summarise(&hazards, function) & EFFECT_THEN_EXIT && !uses_group &&
            postpone_stores(&hazards, function))
            hazards_summarise(&hazards, function);
    }
    unsigned whole = hazards.of_functions[program->root->id];
    program->is_repeatable = !(whole & HAS_EFFECT);
    return (struct side_exits){faults->exits.items, faults->exits.count,
                               uses_group || whole & EFFECT_THEN_EXIT ? RECOVERY_UNDO
                                                                      : RECOVERY_REPLAY};
}
