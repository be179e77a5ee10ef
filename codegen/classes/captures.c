/* The JVM calls a lambda's fields arg$1, arg$2 and so on. They are the first arguments of the one
 * method of the user's that its class calls, and that method's debug table names them. */
#include "codegen/classes/captures.h"

#include <stdlib.h>
#include <string.h>

#include "codegen/classes/descriptor.h"
#include "codegen/classes/lambdas.h"
#include "support/text.h"

static const struct member *find_target(struct loader *loader, struct class *lambda)
{
    if (lambda->lambda_method) {
        const struct lambda *made = lambda->lambda_method->lambda;
        struct class *owner = class_named(loader, made->host, made->target->class_name);
        return class_resolve_method(loader, owner, made->target->name, made->target->descriptor)
            ->member;
    }
    for (uint32_t i = 1; i < lambda->file->constant_count; i++) {
        const struct constant *call = &lambda->file->constants[i];
        if ((call->tag != CONSTANT_METHODREF && call->tag != CONSTANT_INTERFACE_METHODREF) ||
            class_is_platform(call->class_name))
            continue;
        struct class *owner = class_named(loader, lambda, call->class_name);
        if (owner != lambda)
            return class_resolve_method(loader, owner, call->name, call->descriptor)->member;
    }
    return NULL;
}

/* The receiver, if there is one, is argument 0. */
static const char *argument_name(struct arena *arena, const struct member *method, size_t argument)
{
    uint32_t slot = 0;
    if (!(method->access & ACC_STATIC)) {
        if (argument-- == 0)
            return "this";
        slot++;
    }
    struct signature signature = descriptor_signature(arena, method->descriptor);
    for (size_t i = 0; i < argument && i < signature.parameters.count; i++)
        slot += strchr("JD", signature.parameters.items[i][0]) ? 2 : 1;
    for (uint32_t i = 0; method->code && i < method->code->local_count; i++) {
        const struct local_variable *local = &method->code->locals[i];
        if (local->slot == slot && local->start_pc == 0)
            return local->name;
    }
    return NULL;
}

/* Which value the field holds, from 1; or 0 if it is no field of a lambda of the host's. */
static size_t capture_number(const struct field *field)
{
    static const char prefix[] = "arg$";
    const struct class *owner = field->owner;
    for (uint32_t i = 0; owner->lambda_method && owner->id && i < owner->fields.count; i++) {
        if (owner->fields.items[i] == field)
            return i + 1;
    }
    const char *name = field->member->name;
    if (!owner->file || !strstr(owner->name, "$$Lambda") || !text_starts_with(name, prefix))
        return 0;
    return strtoul(name + strlen(prefix), NULL, 10);
}

const char *captured_name(struct loader *loader, const struct field *field)
{
    size_t number = capture_number(field);
    const struct member *target = number > 0 ? find_target(loader, field->owner) : NULL;
    return target ? argument_name(loader->arena, target, number - 1) : NULL;
}
