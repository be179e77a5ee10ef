#include "codegen/lanes/body.h"

#include "codegen/ir/calls.h"
#include "codegen/lanes/interleave.h"
#include "codegen/lanes/narrow.h"
#include "codegen/lanes/widen.h"
#include "codegen/passes/items.h"
#include "codegen/passes/passes.h"
#include "codegen/passes/simplify.h"

enum other_lanes body_flatten(struct ir_program *program, const struct ir_memory *record,
                              bool runs_groups)
{
    inline_everything(program);
    enum other_lanes others = record ? exits_choose(program, runs_groups) : OTHERS_DROPPED;
    if (record)
        exits_report(program, record, others);
    promote_private_state(program, program->root);
    narrow_phis(program->root);
    return others;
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
