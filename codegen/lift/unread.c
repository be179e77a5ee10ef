/* Finds text that the kernel makes and will never read, so that its code costs neither translation
 * nor build time:
 *
 *     if (isOdd) log.fine(String.format("row %d", i));    the work-item leaves before the format
 *     throw new ArithmeticException("bad " + n);          in the JDK, the message is unknown text
 */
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

/* The JDK joins text with a builder that lives only on the operand stack. */
bool starts_unread_message(const struct lifter *lifter, const char *class_name)
{
    if (!method_is_of_jdk(lifter->method) || !text_equal(class_name, "java/lang/StringBuilder") ||
        lifter->loader->built_text == BUILT_MESSAGES)
        return false;
    for (uint32_t at = lifter->at + 1; at < lifter->code.count && !lifter->leaders[at]; at++) {
        enum opcode opcode = lifter->code.instructions[at].opcode;
        if (opcode == OP_ATHROW || opcode == OP_ASTORE || opcode == OP_ARETURN)
            return opcode == OP_ATHROW;
    }
    return false;
}

/* The unknown text stands for the builder. An object's toString() may still have effects. */
struct ir_value *lift_unread_message(struct lifter *lifter, const struct class *class,
                                     const struct constant *method, ir_values arguments)
{
    if (arguments.count == 0 || arguments.items[0]->op != IR_UNKNOWN_TEXT ||
        !text_equal(class->name, "java/lang/StringBuilder"))
        return NULL;
    if (text_starts_with(method->descriptor, "(Ljava/lang/Object;)") && arguments.count == 2)
        lift_library_call(lifter, "java/lang/String", "valueOf",
                          "(Ljava/lang/Object;)Ljava/lang/String;", arguments.items[1], NULL);
    return arguments.items[0];
}
