#include "codegen/lanes/body.h"

#include "codegen/ir/calls.h"
#include "codegen/lanes/interleave.h"
#include "codegen/lanes/widen.h"
#include "codegen/passes/items.h"
#include "codegen/passes/passes.h"
#include "codegen/passes/simplify.h"

static void report_before_unwinding(struct ir_program *program, const struct ir_memory *record)
{
    struct ir_function *body = program->root;
    struct ir_builder failed = ir_build_block(body);
    VEC_EACH (block, body->blocks) {
        if (block->last && block->last->op == IR_UNWIND) {
            ir_remove_terminator(block);
            ir_jump(&(struct ir_builder){.function = body, .block = block}, failed.block);
        }
    }
    report_exception(program, &failed, record, NULL);
    ir_end(&failed, IR_UNWIND);
}

void body_flatten(struct ir_program *program, const struct ir_memory *record)
{
    inline_everything(program);
    if (record)
        report_before_unwinding(program, record);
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
