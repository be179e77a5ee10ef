/* What depends on an object's exact class: Object.clone(), and the class's names. The library
 * leaves each to a virtual method, of which a class gets its own when it is first called. */
#include "codegen/lift/lifter.h"

/* Makes an object, and gives it each field of `this`. */
static struct ir_value *lift_copy(struct lifter *lifter)
{
    struct class *own = lifter->method->owner;
    if (!class_has_own_fields(own)) {
        return lift_refusal(lifter,
                            REFUSAL(lifter->arena, CLONE, name_in_java(lifter->arena, own->name)),
                            IR_REFERENCE);
    }
    struct ir_value *copy = lift_new(lifter, own);
    for (const struct class *class = own; class; class = class->super) {
        VEC_EACH (field, class->fields) {
            if (field_is_static(field))
                continue;
            struct ir_value *value = lift_get_field(lifter, lifter->receiver, field);
            copy = ir_emit(&lifter->out, IR_WITH_FIELD, IR_REFERENCE, copy, value);
            copy->field = field;
        }
    }
    return copy;
}

struct ir_value *lift_class_name(struct lifter *lifter, struct class *class, const char *field)
{
    return lift_get_field(
        lifter, NULL,
        class_computed_field(lifter->loader, class, field, "Ljava/lang/String;", true));
}

/* Others of the library's classes, such as its buffers, may stand for several of the JDK's. */
static bool has_real_name(struct loader *loader, struct class *class)
{
    bool is_real = !class->in_library || class_extends(class, "java/lang/Throwable") ||
                   descriptor_unboxed(class->name) || text_equal(class->name, "java/lang/String");
    return class->file && is_real && class_host_id(loader, class);
}

struct ir_value *lift_per_class_body(struct lifter *lifter)
{
    const char *name = lifter->method->member->name;
    struct class *own = lifter->method->owner;
    if (text_equal(name, "perClass$copy"))
        return lift_copy(lifter);
    if (!has_real_name(lifter->loader, own))
        return lift_refusal(lifter, FIXED_REFUSAL(STRING), IR_REFERENCE);
    return lift_class_name(lifter, own,
                           text_equal(name, "perClass$getName") ? ".name" : ".simple name");
}
