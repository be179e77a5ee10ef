/* Loading classes. One that the host supplies is known by the host's id for it, since two loaders
 * may each have a class of one name. The library's, and those that are never read, go by name. */
#include <stdlib.h>
#include <string.h>

#include "classfile/outline.h"
#include "codegen/classes/classes.h"
#include "codegen/classes/descriptor.h"
#include "codegen/classes/lambdas.h"
#include "codegen/classes/library.h"
#include "codegen/classes/refusal.h"

enum { DEEPEST_HIERARCHY = 100 };

struct class *class_create(struct loader *loader, const char *name)
{
    struct class *class = ARENA_NEW(loader->arena, struct class);
    class->number = ++loader->class_count;
    class->name = arena_string(loader->arena, name, strlen(name));
    class->in_jdk = class_is_jdk(name);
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

static struct method *add_method(struct loader *loader, struct class *class,
                                 const struct classfile *file, const struct member *member,
                                 bool in_library)
{
    struct method *method = class_add_method(loader, class, member);
    method->file = file;
    method->in_library = in_library;
    return method;
}

static bool is_constructor(const struct member *member)
{
    return text_equal(member->name, "<init>");
}

/* A private constructor in the library only keeps javac from writing one. */
static void add_methods(struct loader *loader, struct class *class, const struct classfile *file,
                        bool in_library)
{
    for (uint32_t i = 0; i < file->method_count; i++) {
        const struct member *member = &file->methods[i];
        if (in_library && annotations_find(member->annotations, "Lbc2cl/device/FromJdk;")) {
            if (loader->source.lacks_jdk)
                add_method(loader, class, file, member, true)->refusal = refusal_of_unread(
                    loader, class->name, text_format(loader->arena, "%s()", member->name));
        } else if (!in_library || !is_constructor(member) || !(member->access & ACC_PRIVATE)) {
            add_method(loader, class, file, member, in_library);
        }
    }
}

static int compare_with_library_class(const void *name, const void *entry)
{
    return strcmp(name, ((const struct library_class *)entry)->name);
}

static const struct library_class *find_in_library(const char *name)
{
    return bsearch(name, library_classes, library_class_count, sizeof *library_classes,
                   compare_with_library_class);
}

static const struct classfile *read_from_library(struct loader *loader, const char *name)
{
    const struct library_class *entry = find_in_library(name);
    struct classfile_error error;
    return entry ? classfile_parse(loader->arena, library_bytes() + entry->offset, entry->size,
                                   &error)
                 : NULL;
}

/* Gives NULL after setting the refusal. */
static const struct classfile *read_from_host(struct loader *loader, struct class *class,
                                              const struct refusal **refusal)
{
    struct arena *arena = loader->arena;
    const uint8_t *bytes = NULL;
    size_t size = 0;
    const char *origin = NULL;
    bool found = loader->source.read(loader->source.context, class->id, &bytes, &size, &origin);
    class->origin = text_format(arena, "%s", origin ? origin : class->name);
    if (!found) {
        *refusal =
            REFUSAL(arena, UNREADABLE_CLASS, name_in_java(arena, class->name), class->origin);
        return NULL;
    }
    struct classfile_error error;
    const struct classfile *file = classfile_parse(arena, bytes, size, &error);
    if (file && loader->source.outline) {
        bytes = loader->source.outline(loader->source.context, class->id, &size);
        if (bytes)
            file = outline_reconcile(arena, &loader->scratch, file, bytes, size, &error);
        arena_release(&loader->scratch);
    }
    if (!file) {
        *refusal = REFUSAL(arena, MALFORMED_CLASS, class->origin, error.offset, error.message);
    }
    return file;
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
        class->refusal = REFUSAL(loader->arena, CYCLIC_SUPERTYPES,
                                 name_in_java(loader->arena, class->name), DEEPEST_HIERARCHY);
    } else if (super->file && !can_be_supertype(super->file, is_interface)) {
        class->refusal =
            REFUSAL(loader->arena, WRONG_SUPERTYPE, name_in_java(loader->arena, class->name),
                    is_interface ? "implement" : "extend", name_in_java(loader->arena, name));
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
        class_add_field(loader, class, &file->fields[i])->in_library = class->in_library;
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

static bool is_never_read(const struct loader *loader, const char *name)
{
    return jdk_off_limits(name, NULL) || (loader->source.lacks_jdk && class_is_jdk(name));
}

static bool goes_by_name(const struct loader *loader, const char *name)
{
    return is_never_read(loader, name) || (class_is_jdk(name) && find_in_library(name));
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
    } else if (is_never_read(loader, name)) {
        class->refusal = refusal_of_unread(loader, class->name, NULL);
    } else {
        class->refusal = REFUSAL(loader->arena, NO_CLASS, name_in_java(loader->arena, class->name));
    }
    return class;
}

/* A static method that takes the receiver first has the locals of an instance method. */
static struct method *find_patched(struct loader *loader, struct class *class,
                                   const struct member *patch)
{
    struct method *method = class_declared_method(class, patch->name, patch->descriptor);
    if (method && method->member->access & ACC_STATIC)
        return method;
    const char *receiver = text_format(loader->arena, "(L%s;", class->name);
    if (!text_starts_with(patch->descriptor, receiver))
        return NULL;
    method = class_declared_method(
        class, patch->name,
        text_format(loader->arena, "(%s", patch->descriptor + strlen(receiver)));
    return method && !(method->member->access & ACC_STATIC) ? method : NULL;
}

/* The public methods of the library's class XPatch give their code to those of the JDK's X, which
 * otherwise stays as it is. One that this JDK lacks is ignored. */
static void apply_patch(struct loader *loader, struct class *class)
{
    const struct classfile *file =
        read_from_library(loader, text_format(loader->arena, "%sPatch", class->name));
    for (uint32_t i = 0; file && i < file->method_count; i++) {
        struct member patch = file->methods[i];
        struct method *method =
            patch.access & ACC_PUBLIC ? find_patched(loader, class, &patch) : NULL;
        if (!method)
            continue;
        patch.descriptor = method->member->descriptor;
        patch.access = method->member->access & ~(ACC_NATIVE | ACC_PRIVATE | ACC_SYNCHRONIZED);
        method->member = arena_copy(loader->arena, &patch, sizeof patch);
        method->file = file;
        method->in_library = true;
    }
}

/* The library may have better versions of some methods of another language's runtime. */
static void load_from_host(struct loader *loader, struct class *class)
{
    class->file = read_from_host(loader, class, &class->refusal);
    if (!class->file)
        return;
    link_class(loader, class);
    const struct classfile *overlay = read_from_library(loader, class->name);
    if (overlay)
        add_methods(loader, class, overlay, true);
    if (class->in_jdk)
        apply_patch(loader, class);
}

static void load_lambda(struct loader *loader, struct class *class, struct lambda_site site)
{
    struct class *host = class_of_id(loader, site.host);
    if (!host->file) {
        class->refusal = host->refusal;
        return;
    }
    struct source_position position = {host->name, site.method, host->file->source_file, site.line};
    lambda_define(loader, class, host, &host->file->constants[site.constant],
                  arena_copy(loader->arena, &position, sizeof position));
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
    bool own = name[0] != '[' && !goes_by_name(loader, name);
    struct class *class = *slot = own ? class_create(loader, name) : resolve(loader, id, name);
    class->id = id;
    const struct lambda_site *site =
        own && loader->source.lambda ? loader->source.lambda(loader->source.context, id) : NULL;
    if (site)
        load_lambda(loader, class, *site);
    else if (own)
        load_from_host(loader, class);
    return class;
}

static struct class *resolve(struct loader *loader, class_id from, const char *name)
{
    if (name[0] == '[')
        return load_array(loader, from, name);
    class_id id = 0;
    if (!goes_by_name(loader, name))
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
    bool has_own_view = from->id && (from->in_jdk || !from->in_library);
    if (!*slot)
        *slot = resolve(loader, has_own_view ? from->id : loader->kernel, name);
    return *slot;
}

class_id class_host_id(struct loader *loader, struct class *class)
{
    if (!class->id && (class->in_library || class->element_type))
        class->id = loader->source.resolve(loader->source.context, loader->kernel, class->name);
    return class->id;
}

/* ---- The JDK's class under the library's ---- */

bool class_is_made_only(const struct class *class)
{
    return class->in_library &&
           annotations_find(class->file->annotations, "Lbc2cl/device/MadeOnly;");
}

/* A library class that extends such a class has methods of its own for the host's objects. */
bool method_is_made_only(const struct method *method, const struct class *receiver)
{
    if (class_is_made_only(method->owner))
        return !receiver->in_library || class_is_made_only(receiver);
    return method->in_library &&
           annotations_find(method->member->annotations, "Lbc2cl/device/MadeOnly;");
}

static bool has_field_named(const struct class *class, const char *name)
{
    VEC_EACH (field, class->fields) {
        if (text_equal(field->member->name, name))
            return true;
    }
    return false;
}

/* An exception on a device is a site and two numbers, which none of the JDK's methods can use. */
void class_complete(struct loader *loader, struct class *class)
{
    bool has_more = class->in_library && !class->is_complete &&
                    !is_never_read(loader, class->name) &&
                    !class_extends(class, "java/lang/Throwable") && class_host_id(loader, class);
    class->is_complete = true;
    const struct classfile *file = has_more ? read_from_host(loader, class, &class->refusal) : NULL;
    if (!file)
        return;
    bool has_own_layout = class_is_made_only(class);
    for (uint32_t i = 0; i < file->field_count; i++) {
        const struct member *field = &file->fields[i];
        if (!has_field_named(class, field->name) && (field->access & ACC_STATIC || !has_own_layout))
            class_add_field(loader, class, field);
    }
    for (uint32_t i = 0; i < file->method_count; i++) {
        const struct member *method = &file->methods[i];
        if (!class_declared_method(class, method->name, method->descriptor) &&
            !(has_own_layout && is_constructor(method)))
            add_method(loader, class, file, method, false);
    }
    for (uint32_t i = 0; i < file->interface_count; i++)
        link_supertype(loader, class, file->interfaces[i], true);
}

/* ---- Fields that the host computes ---- */

const struct field *class_computed_field(struct loader *loader, struct class *owner,
                                         const char *name, const char *descriptor, bool is_static)
{
    const char *key = text_format(loader->arena, "%u %s", owner->number, name);
    void **slot = map_slot(loader->arena, &loader->computed, key, strlen(key));
    if (!*slot) {
        struct member member = {.access = ACC_FINAL | (is_static ? ACC_STATIC : 0),
                                .name = name,
                                .descriptor = descriptor};
        struct field field = {owner, arena_copy(loader->arena, &member, sizeof member),
                              .is_computed = true};
        *slot = arena_copy(loader->arena, &field, sizeof field);
    }
    return *slot;
}

const struct field *class_literal_field(struct loader *loader, const char *text)
{
    return class_computed_field(loader, load_by_name(loader, "java/lang/String"),
                                text_format(loader->arena, "\"%s", text), "Ljava/lang/String;",
                                true);
}
