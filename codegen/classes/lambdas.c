/* As in the JVM, each call site of LambdaMetafactory gets a class of its own. */
#include "codegen/classes/lambdas.h"

#include <string.h>

#include "codegen/classes/descriptor.h"
#include "support/text.h"

enum { ERASED_TYPE, TARGET, INSTANTIATED_TYPE, FLAGS };
enum { FLAG_SERIALIZABLE = 1 };

bool lambda_site_is_valid(const struct constant *site)
{
    const struct constant *const *arguments = site->bootstrap->arguments;
    return site->bootstrap->argument_count >= FLAGS &&
           arguments[ERASED_TYPE]->tag == CONSTANT_METHOD_TYPE &&
           arguments[TARGET]->reference_kind >= REF_INVOKE_VIRTUAL &&
           arguments[INSTANTIATED_TYPE]->tag == CONSTANT_METHOD_TYPE &&
           strstr(site->descriptor, ")L") && text_ends_with(site->descriptor, ";");
}

const char *lambda_site_descriptor(const struct constant *site)
{
    return site->bootstrap->arguments[INSTANTIATED_TYPE]->descriptor;
}

static const struct member *new_member(struct arena *arena, const char *name,
                                       const char *descriptor)
{
    struct member member = {
        .access = ACC_PUBLIC | ACC_FINAL, .name = name, .descriptor = descriptor};
    return arena_copy(arena, &member, sizeof member);
}

void lambda_define(struct loader *loader, struct class *class, struct class *host,
                   const struct constant *site, const struct source_position *position)
{
    struct arena *arena = loader->arena;
    const struct bootstrap_method *bootstrap = site->bootstrap;
    struct signature signature = descriptor_signature(arena, site->descriptor);
    struct lambda *lambda = ARENA_NEW(arena, struct lambda);
    *lambda = (struct lambda){host, site, bootstrap->arguments[TARGET],
                              lambda_site_descriptor(site), position};
    class->super = class_named(loader, host, "java/lang/Object");
    VEC_PUSH(arena, class->interfaces,
             class_named(loader, host, descriptor_class_name(arena, signature.result)));
    if (bootstrap->argument_count > FLAGS && bootstrap->arguments[FLAGS]->bits & FLAG_SERIALIZABLE)
        VEC_PUSH(arena, class->interfaces, class_named(loader, host, "java/io/Serializable"));

    /* After the flags come counted lists of marker interfaces and of bridges' types. */
    for (uint32_t i = 0; i < bootstrap->argument_count; i++) {
        const struct constant *argument = bootstrap->arguments[i];
        if (argument->tag == CONSTANT_CLASS) {
            VEC_PUSH(arena, class->interfaces, class_named(loader, host, argument->text));
        } else if (argument->tag == CONSTANT_METHOD_TYPE && i != INSTANTIATED_TYPE) {
            const struct member *member = new_member(arena, site->name, argument->descriptor);
            class->lambda_method = class_add_method(loader, class, member);
            class->lambda_method->lambda = lambda;
        }
    }
    for (uint32_t i = 0; i < signature.parameters.count; i++) {
        const char *name = text_format(arena, "captured%u", i);
        class_add_field(loader, class, new_member(arena, name, signature.parameters.items[i]));
    }
}
