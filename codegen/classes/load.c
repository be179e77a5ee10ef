/* Loading classes. One of the user's is known by the host's id for it, since two loaders may each
 * have a class of one name; the JDK's, and those that the host cannot find, by their names. */
#include <stdlib.h>
#include <string.h>

#include "classfile/outline.h"
#include "codegen/classes/classes.h"
#include "codegen/classes/descriptor.h"
#include "codegen/classes/library.h"
#include "codegen/classes/refusal.h"

enum { DEEPEST_HIERARCHY = 100 };

bool class_is_platform(const char *name)
{
    static const char *const packages[] = {"java/", "javax/",        "jdk/",
                                           "sun/",  "bc2cl/device/", "bc2cl/internal/builtins/"};
    for (size_t i = 0; i < COUNT_OF(packages); i++) {
        if (text_starts_with(name, packages[i]))
            return true;
    }
    /* Other classes live in these two packages too. */
    return text_equal(name, "bc2cl/Builtins") || text_equal(name, "com/aparapi/Kernel") ||
           text_starts_with(name, "com/aparapi/Kernel$");
}

struct class *class_create(struct loader *loader, const char *name)
{
    struct class *class = ARENA_NEW(loader->arena, struct class);
    class->number = ++loader->class_count;
    class->name = arena_string(loader->arena, name, strlen(name));
    return class;
}

struct field *class_add_field(struct loader *loader, struct class *class,
                              const struct member *member)
{
    struct field *field = ARENA_NEW(loader->arena, struct field);
    *field = (struct field){.owner = class, .member = member};
    VEC_PUSH(loader->arena, class->fields, field);
    return field;
}

/* Overloads share an entry in the map, so that a lookup need not build a key. */
struct overload {
    struct method method;
    struct overload *next;
};

struct method *class_add_method(struct loader *loader, struct class *class,
                                const struct member *member)
{
    void **slot = map_slot(loader->arena, &class->methods, member->name, strlen(member->name));
    struct overload *overload = ARENA_NEW(loader->arena, struct overload);
    *overload = (struct overload){{.owner = class, .member = member}, *slot};
    *slot = overload;
    return &overload->method;
}

struct method *class_declared_method(const struct class *class, const char *name,
                                     const char *descriptor)
{
    struct overload *overload = map_get(&class->methods, name, strlen(name));
    while (overload && !text_equal(overload->method.member->descriptor, descriptor))
        overload = overload->next;
    return overload ? &overload->method : NULL;
}

static void add_methods(struct loader *loader, struct class *class, const struct classfile *file,
                        bool in_library)
{
    for (uint32_t i = 0; i < file->method_count; i++) {
        struct method *method = class_add_method(loader, class, &file->methods[i]);
        method->file = file;
        method->in_library = in_library;
    }
}

static int compare_with_library_class(const void *name, const void *entry)
{
    return strcmp(name, ((const struct library_class *)entry)->name);
}

static const struct classfile *read_from_library(struct loader *loader, const char *name)
{
    const struct library_class *entry = bsearch(name, library_classes, library_class_count,
                                                sizeof *entry, compare_with_library_class);
    struct classfile_error error;
    return entry ? classfile_parse(loader->arena, entry->bytes, entry->size, &error) : NULL;
}

static void read_from_host(struct loader *loader, struct class *class)
{
    struct arena *arena = loader->arena;
    const uint8_t *bytes = NULL;
    size_t size = 0;
    const char *origin = NULL;
    bool found = loader->source.read(loader->source.context, class->id, &bytes, &size, &origin);
    class->origin = text_format(arena, "%s", origin ? origin : class->name);
    if (!found) {
        class->refusal =
            refusal_of_bad_class(arena, NULL, "the class file of %s cannot be read: %s",
                                 name_in_java(arena, class->name), class->origin);
        return;
    }
    struct classfile_error error;
    class->file = classfile_parse(arena, bytes, size, &error);
    if (class->file && loader->source.outline) {
        bytes = loader->source.outline(loader->source.context, class->id, &size);
        if (bytes)
            class->file =
                outline_reconcile(arena, &loader->scratch, class->file, bytes, size, &error);
        arena_release(&loader->scratch);
    }
    if (!class->file) {
        class->refusal = refusal_of_bad_class(arena, "compile the class again", "%s: byte %zu: %s",
                                              class->origin, error.offset, error.message);
    }
}

static bool can_be_supertype(const struct classfile *file, bool as_interface)
{
    return (file->access & (ACC_INTERFACE | ACC_FINAL)) == (as_interface ? ACC_INTERFACE : 0);
}

static void link_supertype(struct loader *loader, struct class *class, const char *name,
                           bool is_interface)
{
    struct class *super = NULL;
    if (loader->depth < DEEPEST_HIERARCHY)
        super = class_named(loader, class, name);
    if (!super || super->loading) {
        class->refusal = refusal_of_bad_class(
            loader->arena, NULL, "the supertypes of %s form a cycle, or are more than %d deep",
            name_in_java(loader->arena, class->name), DEEPEST_HIERARCHY);
    } else if (super->file && !can_be_supertype(super->file, is_interface)) {
        class->refusal = refusal_of_bad_class(
            loader->arena, "compile the classes again, all together", "%s cannot %s %s",
            name_in_java(loader->arena, class->name), is_interface ? "implement" : "extend",
            name_in_java(loader->arena, name));
    } else if (is_interface) {
        VEC_PUSH(loader->arena, class->interfaces, super);
    } else {
        class->super = super;
    }
}

static void link_class(struct loader *loader, struct class *class)
{
    const struct classfile *file = class->file;
    for (uint32_t i = 0; i < file->field_count; i++)
        class_add_field(loader, class, &file->fields[i]);
    add_methods(loader, class, file, class->in_library);
    class->loading = true;
    loader->depth++;
    if (file->super_name)
        link_supertype(loader, class, file->super_name, false);
    for (uint32_t i = 0; i < file->interface_count; i++)
        link_supertype(loader, class, file->interfaces[i], true);
    loader->depth--;
    class->loading = false;
}

static struct class *load_by_name(struct loader *loader, const char *name)
{
    void **slot = map_slot(loader->arena, &loader->by_name, name, strlen(name));
    if (*slot)
        return *slot;
    struct class *class = *slot = class_create(loader, name);
    class->origin = class->name;
    class->file = read_from_library(loader, class->name);
    class->in_library = class->file != NULL;
    if (class->file) {
        link_class(loader, class);
    } else if (class_is_platform(class->name)) {
        class->refusal = refusal_not_in_library(loader->arena, class->name, NULL);
    } else {
        class->refusal = refusal_of_bad_class(
            loader->arena, "add its folder or jar to the class path", "class %s cannot be found",
            name_in_java(loader->arena, class->name));
    }
    return class;
}

/* The library may have better versions of some methods of another language's runtime. */
static void load_from_host(struct loader *loader, struct class *class)
{
    if (text_equal(class->name, "bc2cl/Parallel")) { /* one reason, not those of all its parts */
        class->refusal = refusal_not_in_library(loader->arena, class->name, NULL);
        return;
    }
    read_from_host(loader, class);
    if (!class->file)
        return;
    link_class(loader, class);
    const struct classfile *overlay = read_from_library(loader, class->name);
    if (overlay)
        add_methods(loader, class, overlay, true);
}

static struct class *create_array(struct loader *loader, const char *name, char element_type)
{
    struct class *array = class_create(loader, name);
    array->element_type = element_type;
    array->super = load_by_name(loader, "java/lang/Object");
    VEC_PUSH(loader->arena, array->interfaces, load_by_name(loader, "java/lang/Cloneable"));
    VEC_PUSH(loader->arena, array->interfaces, load_by_name(loader, "java/io/Serializable"));
    return array;
}

static struct class *resolve(struct loader *loader, class_id from, const char *name);

static struct class *load_array(struct loader *loader, class_id from, const char *name)
{
    const char *dimension = name + strspn(name, "[");
    struct class *class = NULL;
    if (*dimension == 'L') {
        class = resolve(loader, from, descriptor_class_name(loader->arena, dimension));
    } else {
        dimension--;
        void **slot = map_slot(loader->arena, &loader->by_name, dimension, 2);
        if (!*slot)
            *slot = create_array(loader, dimension, dimension[1]);
        class = *slot;
    }
    while (dimension-- > name) {
        if (!class->array) {
            class->array = create_array(loader, dimension, 'L');
            class->array->element = class;
        }
        class = class->array;
    }
    return class;
}

struct class *class_of_id(struct loader *loader, class_id id)
{
    void **slot = map_slot(loader->arena, &loader->by_id, &id, sizeof id);
    if (*slot)
        return *slot;
    const char *name = loader->source.name(loader->source.context, id);
    name = text_format(loader->arena, "%s", name ? name : "?");
    bool own = name[0] != '[' && !class_is_platform(name);
    struct class *class = *slot = own ? class_create(loader, name) : resolve(loader, id, name);
    class->id = id;
    if (own)
        load_from_host(loader, class);
    return class;
}

static struct class *resolve(struct loader *loader, class_id from, const char *name)
{
    if (name[0] == '[')
        return load_array(loader, from, name);
    class_id id = 0;
    if (!class_is_platform(name))
        id = loader->source.resolve(loader->source.context, from, name);
    return id ? class_of_id(loader, id) : load_by_name(loader, name);
}

struct class *class_named(struct loader *loader, struct class *from, const char *name)
{
    if (!from)
        return resolve(loader, loader->kernel, name);
    /* No loader finds a hidden class by its name, yet its own code uses that. */
    if (from->file && text_equal(from->file->name, name))
        return from;
    void **slot = map_slot(loader->arena, &from->names, name, strlen(name));
    if (!*slot)
        *slot = resolve(loader, from->id && !from->in_library ? from->id : loader->kernel, name);
    return *slot;
}

class_id class_host_id(struct loader *loader, struct class *class)
{
    if (!class->id && (class->in_library || class->element_type))
        class->id = loader->source.resolve(loader->source.context, loader->kernel, class->name);
    return class->id;
}
