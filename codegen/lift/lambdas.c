/* Lambdas and method references: making one, and the method that adapts its arguments to the
 * target. */
#include "codegen/classes/lambdas.h"

#include "codegen/lift/lifter.h"

struct ir_value *lift_lambda_object(struct lifter *lifter, const struct constant *site,
                                    ir_values captured)
{
    if (!lambda_site_is_valid(site))
        return NULL;
    struct class *host = lifter->method->owner;
    struct class *class =
        class_create(lifter->loader, text_format(lifter->arena, "%s$$Lambda", host->name));
    lambda_define(lifter->loader, class, host, site, lifter->out.position);
    struct ir_value *object = lift_new(lifter, class);
    for (uint32_t i = 0; i < captured.count; i++) {
        object = ir_emit(&lifter->out, IR_WITH_FIELD, IR_REFERENCE, object, captured.items[i]);
        object->field = class->fields.items[i];
    }
    return object;
}

static struct ir_value *box(struct lifter *lifter, struct ir_value *value, char type)
{
    const char *class_name = descriptor_box(type);
    return lift_library_call(lifter, class_name, "valueOf",
                             text_format(lifter->arena, "(%c)L%s;", type, class_name), value, NULL);
}

static struct ir_value *unbox(struct lifter *lifter, struct ir_value *value, char type)
{
    struct class *class = lifter_class(lifter, descriptor_box(type));
    value = lift_cast(lifter, value, class);
    lift_null_check(lifter, value);
    const char *descriptor = arena_string(lifter->arena, &type, 1);
    return lift_get_field(lifter, value,
                          class_resolve_field(lifter->loader, class, "value", descriptor));
}

/* The conversions that LambdaMetafactory allows: widening, boxing, unboxing and casts. */
static struct ir_value *adapt(struct lifter *lifter, struct ir_value *value, const char *from,
                              const char *to)
{
    if (text_equal(from, to))
        return value;
    if (descriptor_is_reference(to)) {
        if (!descriptor_is_reference(from))
            return box(lifter, value, from[0]);
        struct class *host = lifter->method->lambda->host;
        return lift_cast(
            lifter, value,
            class_named(lifter->loader, host, descriptor_class_name(lifter->arena, to)));
    }
    if (descriptor_is_reference(from)) {
        char boxed = descriptor_unboxed(descriptor_class_name(lifter->arena, from));
        value = unbox(lifter, value, (char)(boxed ? boxed : to[0]));
    }
    return ir_convert(&lifter->out, ir_type_of(to[0]), value);
}

/* What the target takes, its receiver included, and what it gives. */
static struct signature target_signature(struct lifter *lifter, const struct constant *target)
{
    struct signature signature = descriptor_signature(lifter->arena, target->descriptor);
    const char *name = target->class_name;
    const char *own = name[0] == '[' ? name : text_format(lifter->arena, "L%s;", name);
    if (target->reference_kind == REF_NEW_INVOKE_SPECIAL)
        signature.result = own;
    if (target->reference_kind == REF_NEW_INVOKE_SPECIAL ||
        target->reference_kind == REF_INVOKE_STATIC)
        return signature;
    struct signature with_receiver = {.result = signature.result};
    VEC_PUSH(lifter->arena, with_receiver.parameters, own);
    VEC_EACH (parameter, signature.parameters)
        VEC_PUSH(lifter->arena, with_receiver.parameters, parameter);
    return with_receiver;
}

struct ir_value *lift_lambda_body(struct lifter *lifter)
{
    struct arena *arena = lifter->arena;
    const struct lambda *lambda = lifter->method->lambda;
    const struct class *own = lifter->method->owner;
    const ir_values *parameters = &lifter->out.function->parameters;
    struct signature erased = descriptor_signature(arena, lifter->method->member->descriptor);
    struct signature instantiated = descriptor_signature(arena, lambda->instantiated);
    struct signature target = target_signature(lifter, lambda->target);
    if (instantiated.parameters.count != erased.parameters.count ||
        own->fields.count + erased.parameters.count != target.parameters.count ||
        (target.result[0] == 'V' && erased.result[0] != 'V')) {
        lifter_reject(lifter, "a lambda does not suit its interface");
        return NULL;
    }

    lifter->out.position = lambda->position;
    struct class *class = class_named(lifter->loader, lambda->host, lambda->target->class_name);
    ir_values arguments = {0};
    if (lambda->target->reference_kind == REF_NEW_INVOKE_SPECIAL)
        VEC_PUSH(arena, arguments, lift_new(lifter, class));
    const char **wanted = target.parameters.items;
    VEC_EACH (field, own->fields) {
        struct ir_value *value = lift_get_field(lifter, parameters->items[0], field);
        VEC_PUSH(arena, arguments, adapt(lifter, value, field->member->descriptor, *wanted++));
    }
    for (uint32_t i = 0; i < erased.parameters.count; i++) {
        const char *type = instantiated.parameters.items[i];
        struct ir_value *value =
            adapt(lifter, parameters->items[i + 1], erased.parameters.items[i], type);
        VEC_PUSH(arena, arguments, adapt(lifter, value, type, *wanted++));
    }
    struct ir_value *result =
        lift_call(lifter, class, lambda->target->reference_kind, lambda->target, arguments);
    return result && erased.result[0] != 'V' ? adapt(lifter, result, target.result, erased.result)
                                             : NULL;
}
