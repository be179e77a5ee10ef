/* The invoke instructions. A virtual call stays open until the classes of its receivers are known.
 */
#include <string.h>

#include "codegen/lift/lifter.h"

static struct ir_value *emit_call(struct lifter *lifter, enum ir_op op, struct method *method,
                                  ir_values arguments)
{
    enum ir_type type = method_result_type(lifter->arena, method);
    struct ir_value *call = ir_emit(&lifter->out, op, type, NULL, NULL);
    call->method = method;
    call->operands = arguments;
    lift_catch_from(lifter, call);
    return type == IR_VOID ? NULL : call;
}

struct ir_value *lift_library_call(struct lifter *lifter, const char *class_name, const char *name,
                                   const char *descriptor, struct ir_value *first,
                                   struct ir_value *second)
{
    ir_values arguments = {0};
    VEC_PUSH(lifter->arena, arguments, first);
    if (second)
        VEC_PUSH(lifter->arena, arguments, second);
    struct class *class = class_named(lifter->loader, NULL, class_name);
    return emit_call(lifter, IR_INVOKE,
                     class_resolve_method(lifter->loader, class, name, descriptor), arguments);
}

static struct ir_value *lift_array_clone(struct lifter *lifter, const struct class *class,
                                         struct ir_value *array)
{
    const char *type = class->element ? "[Ljava/lang/Object;" : class->name;
    struct ir_value *length = ir_emit(&lifter->out, IR_LENGTH, IR_INT, array, NULL);
    return lift_library_call(lifter, "java/util/Arrays", "copyOf",
                             text_format(lifter->arena, "(%sI)%s", type, type), array, length);
}

/* The JDK's SharedSecrets have a class initialised by its name, so that it fills in a field. */
static bool lift_initialisation_by_name(struct lifter *lifter, const struct class *class,
                                        const struct constant *method, ir_values arguments)
{
    if (!method_is_of_jdk(lifter->method) || !text_equal(method->name, "forName") ||
        !text_ends_with(lifter->method->owner->name, "/SharedSecrets") ||
        !text_equal(class->name, "java/lang/Class") || arguments.count == 0 ||
        arguments.items[0]->op != IR_TEXT)
        return false;
    const char *literal = arguments.items[0]->text->pieces[0];
    char *name = arena_string(lifter->arena, literal, strlen(literal));
    for (char *dot = strchr(name, '.'); dot; dot = strchr(dot, '.'))
        *dot = '/';
    struct class *named = name_is_class(name) ? lifter_class(lifter, name) : NULL;
    if (!named || named->refusal)
        return false;
    lift_initialisation(lifter, named);
    return true;
}

struct ir_value *lift_call(struct lifter *lifter, struct class *class, enum reference_kind kind,
                           const struct constant *method, ir_values arguments)
{
    if (lift_initialisation_by_name(lifter, class, method, arguments))
        return ir_zero(&lifter->out, IR_REFERENCE);
    struct ir_value *message = lift_unread_message(lifter, class, method, arguments);
    if (message)
        return message;
    struct method *substitute = find_substitute(lifter, class, method, arguments);
    if (substitute)
        return emit_call(lifter, IR_INVOKE, substitute, arguments);
    if (kind != REF_INVOKE_STATIC)
        lift_null_check(lifter, arguments.items[0]);
    if (class->element_type && kind == REF_INVOKE_VIRTUAL && text_equal(method->name, "clone") &&
        text_equal(method->descriptor, "()Ljava/lang/Object;"))
        return lift_array_clone(lifter, class, arguments.items[0]);

    struct method *resolved =
        class_resolve_method(lifter->loader, class, method->name, method->descriptor);
    uint32_t access = resolved->member->access;
    if (!resolved->refusal && (kind == REF_INVOKE_STATIC) != ((access & ACC_STATIC) != 0)) {
        lifter_reject(lifter, "a method is called as static and as not");
        return NULL;
    }
    if (resolved->in_library && access & ACC_NATIVE && !resolved->owner->in_jdk &&
        access & ACC_STATIC)
        return lift_intrinsic(lifter, resolved, arguments);
    if (resolved->in_library && access & ACC_PRIVATE && method_is_of_jdk(lifter->method)) {
        /* The library's helper has the name of one of the JDK's, but need not do the same. */
        return lift_refusal(lifter, refusal_not_available(lifter->arena, class->name, method->name),
                            method_result_type(lifter->arena, resolved));
    }
    if (kind == REF_INVOKE_STATIC && !resolved->refusal)
        lift_initialisation(lifter, resolved->owner);
    bool is_virtual = kind == REF_INVOKE_VIRTUAL || kind == REF_INVOKE_INTERFACE;
    return emit_call(lifter, is_virtual ? IR_DISPATCH : IR_INVOKE, resolved, arguments);
}

void lift_invoke(struct lifter *lifter, const struct instruction *instruction)
{
    static const enum reference_kind kinds[] = {REF_INVOKE_VIRTUAL, REF_INVOKE_SPECIAL,
                                                REF_INVOKE_STATIC, REF_INVOKE_INTERFACE};
    const struct constant *method = instruction->constant;
    if (instruction->opcode == OP_INVOKEDYNAMIC) {
        ir_values arguments = lifter_pop_arguments(lifter, method->descriptor, false);
        lifter_push(lifter, lift_dynamic_call(lifter, method, arguments));
        return;
    }
    enum reference_kind kind = kinds[instruction->opcode - OP_INVOKEVIRTUAL];
    ir_values arguments =
        lifter_pop_arguments(lifter, method->descriptor, kind != REF_INVOKE_STATIC);
    struct ir_value *result =
        lift_call(lifter, lifter_class(lifter, method->class_name), kind, method, arguments);
    if (!text_equal(method->name, "<init>"))
        lifter_push(lifter, result);
}
