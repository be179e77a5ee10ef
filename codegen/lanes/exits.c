#include "codegen/lanes/exits.h"

#include "codegen/ir/variables.h"
#include "codegen/lanes/calls.h"
#include "codegen/passes/passes.h"

/* ---- Choosing ---- */

/* Whether all lanes have passed their last chance to unwind before any of them writes. */
static bool unwinds_before_writing(struct ir_function *body)
{
    ir_analyse_flow(body);
    const bool *may_unwind = ir_find_blocks_reaching(body, IR_UNWIND);
    const struct ir_block *safe = NULL;
    for (const struct ir_block *certain = ir_last_certain_block(body);
         certain && !may_unwind[certain->id]; certain = certain->dominator)
        safe = certain;
    IR_EACH_IN_FUNCTION (value, body) {
        bool writes = ir_has_trait(value, IR_WRITES) && value->memory->space != SPACE_PRIVATE;
        if ((writes || value->op == IR_FOREIGN) && !(safe && ir_dominates(safe, value->block)))
            return false;
    }
    return true;
}

enum other_lanes exits_choose(const struct ir_program *program, bool runs_groups)
{
    if (program->exit_count == 0 || runs_groups)
        return OTHERS_DROPPED;
    return program->is_repeatable || unwinds_before_writing(program->root) ? OTHERS_RESTARTED
                                                                           : OTHERS_GO_ON;
}

/* ---- Reporting ---- */

static bool ends_in_fault(const struct ir_block *block)
{
    const struct ir_value *raise = block->last->previous;
    return raise && raise->op == IR_RAISE && ir_operand(raise, 0)->op == IR_CONSTANT &&
           !ir_is_exit(raise);
}

void exits_report(struct ir_program *program, const struct ir_memory *record,
                  enum other_lanes others)
{
    struct ir_function *body = program->root;
    struct ir_builder failed = ir_build_block(body);
    struct ir_builder exited = ir_build_block(body);
    VEC_EACH (block, body->blocks) {
        if (!block->last || block->last->op != IR_UNWIND)
            continue;
        bool returns = others == OTHERS_GO_ON && !ends_in_fault(block);
        ir_remove_terminator(block);
        ir_jump(&(struct ir_builder){.function = body, .block = block},
                returns ? exited.block : failed.block);
    }
    report_exception(program, &failed, record, NULL);
    ir_end(&failed, IR_UNWIND);
    report_exception(program, &exited, record, NULL);
    ir_end(&exited, IR_RETURN);
}

/* ---- Restarting ---- */

void exits_drop_reports(struct ir_function *body)
{
    IR_EACH_IN_FUNCTION (value, body) {
        if (value->op == IR_REPORT)
            ir_remove(value);
    }
}

void exits_restart(struct ir_function *wide, struct ir_function *single, uint32_t lanes)
{
    struct ir_builder out = ir_build_block(wide);
    VEC_EACH (block, wide->blocks) {
        if (block->last && block->last->op == IR_UNWIND) {
            ir_remove_terminator(block);
            ir_jump(&(struct ir_builder){.function = wide, .block = block}, out.block);
        }
    }
    struct ir_value **parameters = wide->parameters.items;
    struct ir_value *count = ir_int(&out, lanes);
    if (wide->parameters.count > 3)
        count = ir_binary(&out, IR_MIN, count, parameters[3]);
    call_for_each_lane(&out, single, parameters, count);
    ir_end(&out, IR_RETURN);
    ir_promote_variables(wide);
}
