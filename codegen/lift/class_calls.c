/* Finds where code asks for an object's class only to name it, or to make an array of it:
 *
 *     shape.getClass().getSimpleName()
 *     Arrays.copyOf(elements, size, a.getClass())
 *     Array.newInstance(a.getClass().getComponentType(), size)
 *
 * A class is only a number on a device, so these calls are given the object itself. */
#include "codegen/lift/lifter.h"

static bool calls(const struct ir_value *value, const char *class_name, const char *name)
{
    return (value->op == IR_INVOKE || value->op == IR_DISPATCH) &&
           text_equal(value->method->member->name, name) &&
           text_equal(value->method->owner->name, class_name);
}

static struct ir_value *model_of(const struct ir_value *class)
{
    return calls(class, "java/lang/Object", "getClass") ? ir_operand(class, 0) : NULL;
}

static void redirect(struct loader *loader, struct ir_value *call, const char *name,
                     const char *descriptor)
{
    call->op = IR_INVOKE;
    call->method = class_resolve_method(
        loader, class_named(loader, NULL, "java/lang/reflect/Array"), name, descriptor);
}

static bool has_one_use(const struct ir_function *function, const struct ir_value *value)
{
    uint32_t count = 0;
    IR_EACH_IN_FUNCTION (user, function) {
        VEC_EACH (operand, user->operands)
            count += operand == value;
    }
    return count == 1;
}

/* Until the kernel looks into a string, a name is an unknown text and costs nothing. */
static bool asks_for_name(const struct loader *loader, const struct ir_value *call)
{
    return (calls(call, "java/lang/Class", "getName") ||
            calls(call, "java/lang/Class", "getSimpleName")) &&
           !call->method->refusal && model_of(ir_operand(call, 0)) &&
           loader->built_text >= BUILT_STRINGS;
}

void pass_objects_for_classes(struct loader *loader, struct ir_function *function)
{
    IR_EACH_IN_FUNCTION (call, function) {
        struct ir_value **operands = call->operands.items;
        if (asks_for_name(loader, call)) {
            operands[0] = model_of(ir_operand(call, 0));
            call->op = IR_DISPATCH;
            call->method = class_resolve_method(
                loader, class_named(loader, NULL, "java/lang/Object"),
                text_format(loader->arena, "perClass$%s", call->method->member->name),
                "()Ljava/lang/String;");
        } else if (calls(call, "java/util/Arrays", "copyOf") && call->operands.count == 3 &&
                   model_of(operands[2])) {
            operands[2] = model_of(operands[2]);
            redirect(loader, call, "copyLike",
                     "([Ljava/lang/Object;ILjava/lang/Object;)[Ljava/lang/Object;");
        } else if (calls(call, "java/lang/reflect/Array", "newInstance") &&
                   call->operands.count == 2 && operands[1]->type == IR_INT &&
                   calls(operands[0], "java/lang/Class", "getComponentType") &&
                   model_of(ir_operand(operands[0], 0)) && has_one_use(function, operands[0])) {
            operands[0]->operands.items[0] = model_of(ir_operand(operands[0], 0));
            redirect(loader, operands[0], "model", "(Ljava/lang/Object;)[Ljava/lang/Object;");
            redirect(loader, call, "newLike", "([Ljava/lang/Object;I)[Ljava/lang/Object;");
        }
    }
}
