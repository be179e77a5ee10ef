/* Object.clone(). The library leaves the copying to a virtual method, of which each class gets its
 * own when it is first called: make an object, and give it each field of `this`. */
#include "codegen/lift/lifter.h"

struct ir_value *lift_copy_body(struct lifter *lifter)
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
