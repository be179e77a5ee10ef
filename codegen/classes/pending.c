/* Which static initialisers the first use of a class runs (JVMS 5.5), and what they have settled.
 */
#include "codegen/classes/classes.h"

static bool is_initialised(struct loader *loader, struct class *class)
{
    if (!loader->source.is_initialised || class->in_library ||
        (class->refusal && class_is_platform(class->name)))
        return true;
    if (class->id && !class->initialised && class->uninitialised_in != loader->run) {
        class->initialised = loader->source.is_initialised(loader->source.context, class->id);
        class->uninitialised_in = loader->run;
    }
    return class->initialised;
}

static bool is_interface(const struct class *class)
{
    return class->file && class->file->access & ACC_INTERFACE;
}

static bool has_default_method(const struct class *interface)
{
    for (uint32_t i = 0; interface->file && i < interface->file->method_count; i++) {
        if (!(interface->file->methods[i].access & (ACC_ABSTRACT | ACC_STATIC)))
            return true;
    }
    return false;
}

struct search {
    struct loader *loader;
    struct map visited;
    class_vector pending;
};

/* A class that cannot be read may have an initialiser too. */
static void add_own(struct search *search, struct class *class)
{
    if (class->id && (!class->file || class_declared_method(class, "<clinit>", "()V")) &&
        !is_initialised(search->loader, class))
        VEC_PUSH(search->loader->arena, search->pending, class);
}

/* The recursion is as deep as the hierarchy, which loading has limited. */
static void add_interfaces(struct search *search, const struct class *class)
{
    VEC_EACH (interface, class->interfaces) {
        if (!map_add(search->loader->arena, &search->visited, &interface->number,
                     sizeof interface->number))
            continue;
        add_interfaces(search, interface);
        if (has_default_method(interface))
            add_own(search, interface);
    }
}

static void add_class(struct search *search, struct class *class)
{
    if (!class || is_initialised(search->loader, class))
        return;
    if (!is_interface(class)) {
        add_class(search, class->super);
        add_interfaces(search, class);
    }
    add_own(search, class);
}

class_vector class_pending_initialisers(struct loader *loader, struct class *class)
{
    struct search search = {.loader = loader};
    add_class(&search, class);
    return search.pending;
}

bool field_constant_bits(struct loader *loader, const struct field *field, uint64_t *bits)
{
    return loader->source.constant && !field->in_library &&
           loader->source.constant(loader->source.context, class_host_id(loader, field->owner),
                                   field->member->name, field->member->descriptor, bits);
}
