/* Finds text that is made only to be handed to a method that no device can run:
 *
 *     if (isOdd) log.fine(String.format("row %d", i));
 *
 * The work-item is bound to leave at the logger, so it leaves before the text is made, whose code
 * then costs neither translation nor build time. */
#include "codegen/lift/lifter.h"

static bool is_call(const struct ir_value *value)
{
    return value->op == IR_INVOKE || value->op == IR_DISPATCH;
}

void exit_before_unread_text(struct ir_function *function)
{
    IR_EACH_IN_FUNCTION (call, function) {
        if (!is_call(call) || !call->method->refusal)
            continue;
        VEC_EACH (text, call->operands) {
            if (is_call(text) && text->block == call->block && !text->caught &&
                !text->method->refusal &&
                text_ends_with(text->method->member->descriptor, ")Ljava/lang/String;")) {
                text->op = IR_REFUSE;
                text->operands.count = 0;
                text->refusal = call->method->refusal;
            }
        }
    }
}
