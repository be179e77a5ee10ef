/* A work-item that takes a side exit may hold a lock, or never set a flag, for which others wait.
 * So they look at the fault record whenever they synchronise, and give up if any has exited:
 *
 *     while (!lock.compareAndSet(0, 1));    =>    do { if (any exit) exit; } while (!lock...);
 */
#include "codegen/ir/calls.h"
#include "codegen/ir/trips.h"
#include "codegen/passes/passes.h"

/* A limit that the loop itself computes might be one that it waits for. */
static bool ends_by_itself(const struct ir_block *header)
{
    struct ir_counted_loop loop;
    return ir_match_counted_loop(header, &loop) &&
           (!loop.limit->block || !ir_in_loop(loop.limit->block, header));
}

bool items_may_wait_for_each_other(const struct ir_program *program)
{
    bool *uses_signal = ARENA_ARRAY(program->arena, bool, program->functions.count);
    VEC_EACH (function, program->functions) {
        ir_analyse_flow(function);
        bool is_irreducible = ir_is_irreducible(function);
        IR_EACH_IN_FUNCTION (value, function) {
            if (value->op == IR_CALL ? !uses_signal[value->callee->id] : !ir_synchronises(value))
                continue;
            uses_signal[function->id] = true;
            bool may_wait = is_irreducible;
            for (const struct ir_block *loop = value->block->loop; loop; loop = loop->outer_loop)
                may_wait |= !ends_by_itself(loop);
            if (may_wait)
                return true;
        }
    }
    return false;
}

static void poll_before(struct ir_program *program, struct ir_function *function,
                        struct ir_value *access, const struct ir_memory *record)
{
    struct ir_builder out = ir_build_before(function, access);
    struct ir_value *word =
        ir_int(&out, offsetof(struct fault_record, exit_passes) / sizeof(int32_t));
    struct ir_value *has_exit =
        ir_binary(&out, IR_NE, ir_load(&out, record, word), ir_int(&out, 0));
    struct ir_block *rest = ir_split_block(function, access);
    struct ir_builder leave = ir_build_block(function);
    out.before = NULL;
    ir_branch(&out, has_exit, leave.block, rest);
    ir_raise(&leave, ir_int(&leave, ir_exit_code(program->exit_count - 1)), ir_int(&leave, 0),
             ir_int(&leave, 0));
    ir_end(&leave, IR_UNWIND);
}

void poll_for_exits(struct ir_program *program)
{
    struct ir_memory *record = fault_record_of(program);
    record->is_volatile = true;
    VEC_EACH (function, program->functions) {
        ir_values accesses = {0};
        IR_EACH_IN_FUNCTION (value, function) {
            if (ir_synchronises(value))
                VEC_PUSH(program->arena, accesses, value);
        }
        VEC_EACH (access, accesses)
            poll_before(program, function, access, record);
        ir_analyse_flow(function);
    }
    ir_summarise_calls(program);
}
