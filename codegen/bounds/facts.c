/* Rewrites instructions as if the facts about them held: a check passes, and arithmetic does not
 * wrap. */
#include "codegen/bounds/bounds.h"

void rely_on_fact(struct ir_function *function, struct ir_value *value)
{
    if (value->op == IR_CHECK || value->op == IR_BRANCH)
        value->operands.items[0] = ir_constant(function, IR_BOOL, true);
    else
        value->exact = true;
}

static bool is_waived(const struct ir_value *value, enum check_level level)
{
    return ir_check_of(value) && (level == CHECK_NOTHING ||
                                  (level == CHECK_DIVISORS && value->check->kind != FAULT_DIVISOR));
}

void rely_on_facts(struct ir_program *program, const bool *facts, enum check_level level)
{
    VEC_EACH (function, program->functions) {
        IR_EACH_IN_FUNCTION (value, function) {
            if ((value->fact && facts && facts[value->fact - 1]) || is_waived(value, level))
                rely_on_fact(function, value);
        }
    }
}
