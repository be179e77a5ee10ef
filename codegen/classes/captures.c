/* The JVM calls a lambda's fields arg$1, arg$2 and so on. They are the first arguments of the one
 * method of the user's that its class calls, and that method's debug table names them. */
#include "codegen/classes/captures.h"

#include <stdlib.h>
#include <string.h>

#include "codegen/classes/descriptor.h"
#include "support/text.h"

static const struct member *find_target(struct loader *loader, struct class *lambda)
{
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

const char *captured_name(struct loader *loader, const struct field *field)
{
    static const char prefix[] = "arg$";
    const char *name = field->member->name;
    if (!field->owner->file || !strstr(field->owner->name, "$$Lambda") ||
        !text_starts_with(name, prefix))
        return NULL;
    size_t number = strtoul(name + strlen(prefix), NULL, 10);
    const struct member *target = number > 0 ? find_target(loader, field->owner) : NULL;
    return target ? argument_name(loader->arena, target, number - 1) : NULL;
}
