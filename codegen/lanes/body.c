#include "codegen/lanes/body.h"

#include "codegen/ir/calls.h"
#include "codegen/lanes/interleave.h"
#include "codegen/lanes/widen.h"
#include "codegen/passes/items.h"
#include "codegen/passes/passes.h"
#include "codegen/passes/simplify.h"

static bool ends_in_fault(const struct ir_block *block)
{
    const struct ir_value *raise = block->last->previous;
    return raise && raise->op == IR_RAISE && ir_operand(raise, 0)->op == IR_CONSTANT &&
           !ir_is_exit(raise);
}

/* A lane that unwinds drops the others, and so a check costs no masks. That will not do for a side
 * exit, since the JVM runs only the work-items that are marked: such a lane returns instead. */
static void report_before_unwinding(struct ir_program *program, const struct ir_memory *record,
                                    bool others_go_on)
{
    struct ir_function *body = program->root;
    struct ir_builder failed = ir_build_block(body);
    struct ir_builder exited = ir_build_block(body);
    VEC_EACH (block, body->blocks) {
        if (!block->last || block->last->op != IR_UNWIND)
            continue;
        struct ir_block *report =
            others_go_on && !ends_in_fault(block) ? exited.block : failed.block;
        ir_remove_terminator(block);
        ir_jump(&(struct ir_builder){.function = body, .block = block}, report);
    }
    report_exception(program, &failed, record, NULL);
    ir_end(&failed, IR_UNWIND);
    report_exception(program, &exited, record, NULL);
    ir_end(&exited, IR_RETURN);
}

void body_flatten(struct ir_program *program, const struct ir_memory *record, bool in_groups)
{
    inline_everything(program);
    if (record)
        report_before_unwinding(program, record, program->exit_count > 0 && !in_groups);
    promote_private_state(program, program->root);
}

void body_skip_surplus_lanes(struct ir_function *body, struct ir_value *count)
{
    struct ir_builder builder = {.function = body, .block = body->blocks.items[0]};
    struct ir_block *rest = ir_split_block(body, builder.block->first);
    struct ir_value *lane = ir_emit(&builder, IR_LANE, IR_INT, NULL, NULL);
    ir_return_if(&builder, ir_binary(&builder, IR_GE, lane, count));
    ir_jump(&builder, rest);
}

struct ir_function *body_finish(struct ir_program *program, struct ir_function *body,
                                uint32_t lanes)
{
    if (lanes > 1) {
        body = widen_function(program, body, lanes, PARAMETERS_UNIFORM);
    } else {
        IR_EACH_IN_FUNCTION (value, body) {
            if (value->op == IR_LANE)
                ir_replace(value, ir_constant(body, IR_INT, 0));
        }
    }
    lower_unshared_atomics(body);
    simplify_function(body);
    VEC_PUSH(program->arena, program->functions, body);
    return body;
}
