/* Methods whose Java body does not run on the device: those marked @NoCL or @OpenCLMapping. */

#include <strings.h>

#include "codegen/ir/builtins.h"
#include "codegen/lift/lifter.h"

static bool is_left_out(const struct method *method)
{
    return annotations_find(method->member->annotations, "Lcom/aparapi/Kernel$NoCL;") != NULL;
}

/* The OpenCL function that the method stands for, or NULL. */
static const char *mapped_name(const struct method *method)
{
    const struct annotation *mapping =
        annotations_find(method->member->annotations, "Lcom/aparapi/Kernel$OpenCLMapping;");
    const struct constant *name = mapping ? annotation_value(mapping, "mapTo") : NULL;
    return name && name->text && name->text[0] ? name->text : NULL;
}

bool method_is_annotated(const struct method *method)
{
    return !method_is_constructor(method) && (is_left_out(method) || mapped_name(method));
}

static struct ir_value *lift_mapping(struct lifter *lifter, const char *name, enum ir_type type)
{
    const struct member *member = lifter->method->member;
    ir_values arguments = {0};
    bool primitive = type != IR_REFERENCE;
    VEC_EACH (parameter, lifter->out.function->parameters) {
        if (parameter == lifter->receiver)
            continue;
        primitive &= parameter->type != IR_REFERENCE;
        VEC_PUSH(lifter->arena, arguments, parameter);
    }
    if (primitive && builtin_takes_scalars(name))
        return lift_builtin(lifter, IR_FOREIGN, name, member->descriptor, arguments);
    return lift_refusal(lifter,
                        primitive ? REFUSAL(lifter->arena, UNKNOWN_MAPPING, member->name)
                                  : REFUSAL(lifter->arena, MAPPED_REFERENCE, member->name),
                        type);
}

/* The field that the method's code returns, if there is just one such. */
static const struct field *returned_field(struct lifter *lifter)
{
    const struct method *method = lifter->method;
    struct bytecode code;
    struct classfile_error error;
    if (!method->member->code ||
        !bytecode_decode(lifter->arena, method->file, method->member->code, &code, &error))
        return NULL;
    bytecode_drop_probes(lifter->arena, &code);
    const struct constant *found = NULL;
    for (const struct instruction *at = code.instructions + 2; at < code.instructions + code.count;
         at++) {
        if (at->opcode < OP_IRETURN || at->opcode > OP_ARETURN || at[-1].opcode != OP_GETFIELD ||
            at[-2].opcode != OP_ALOAD || at[-2].slot != 0)
            continue;
        if (found && found != at[-1].constant)
            return NULL;
        found = at[-1].constant;
    }
    return found ? class_resolve_field(lifter->loader, lifter_class(lifter, found->class_name),
                                       found->name, found->descriptor)
                 : NULL;
}

/* The field foo, for a method getFoo or isFoo. */
static const struct field *field_by_getter_name(const struct method *method, const char *type)
{
    const char *name = method->member->name;
    size_t prefix = text_starts_with(name, "get") ? 3 : text_starts_with(name, "is") ? 2 : 0;
    for (const struct class *class = method->owner; class && prefix; class = class->super) {
        VEC_EACH (field, class->fields) {
            if (!field_is_static(field) && strcasecmp(field->member->name, name + prefix) == 0 &&
                text_equal(field->member->descriptor, type))
                return field;
        }
    }
    return NULL;
}

static struct ir_value *lift_getter(struct lifter *lifter, const char *result)
{
    const struct field *field = NULL;
    if (lifter->receiver && lifter->out.function->parameters.count == 1) {
        field = returned_field(lifter);
        field = field ? field : field_by_getter_name(lifter->method, result);
    }
    if (field && text_equal(field->member->descriptor, result))
        return lift_get_field(lifter, lifter->receiver, field);
    return lift_refusal(lifter, REFUSAL(lifter->arena, NO_CL_RESULT, lifter->method->member->name),
                        ir_type_of(result[0]));
}

struct ir_value *lift_annotated_body(struct lifter *lifter)
{
    const struct method *method = lifter->method;
    const char *result = descriptor_signature(lifter->arena, method->member->descriptor).result;
    if (!is_left_out(method))
        return lift_mapping(lifter, mapped_name(method), ir_type_of(result[0]));
    return result[0] == 'V' ? NULL : lift_getter(lifter, result);
}
