/* Moves what a loop's condition computes but never changes out of the loop, so that the loop can be
 * printed as a `for`. Only the header is looked at: it always runs, so nothing is done in vain. */
#include "codegen/ir/flow.h"
#include "codegen/passes/passes.h"
#include "codegen/passes/simplify.h"

static bool is_invariant(const struct ir_value *value)
{
    /* A division must stay behind the check of its divisor. */
    if (!ir_has_trait(value, IR_PURE) || value->op == IR_DIV || value->op == IR_REM)
        return false;
    VEC_EACH (operand, value->operands) {
        if (operand->block == value->block)
            return false;
    }
    return true;
}

static bool hoist_from(struct ir_function *function, struct ir_block *header)
{
    struct ir_block *entry = ir_sole_entry(header);
    struct ir_block *before = NULL;
    IR_EACH (value, header) {
        if (value->op == IR_CHECK || !entry)
            break;
        if (!is_invariant(value))
            continue;
        before = before ? before : ir_split_edge(function, entry, header);
        ir_remove(value);
        ir_insert(before, before->last, value);
    }
    return before != NULL;
}

void hoist_loop_limits(struct ir_program *program)
{
    VEC_EACH (function, program->functions) {
        bool changed = false;
        VEC_EACH (block, function->blocks) {
            if (block->loop == block)
                changed |= hoist_from(function, block);
        }
        if (changed)
            simplify_function(function);
    }
}
