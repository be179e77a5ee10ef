/* Finding members and subtypes through the hierarchy (JVMS 5.4.3, 5.4.6 and checkcast). */
#include <assert.h>
#include <string.h>

#include "codegen/classes/classes.h"
#include "codegen/classes/descriptor.h"
#include "codegen/classes/refusal.h"

bool field_is_static(const struct field *field)
{
    return (field->member->access & ACC_STATIC) != 0;
}

struct field_key field_key_of(struct loader *loader, const struct field *field)
{
    return (struct field_key){class_host_id(loader, field->owner), field->member->name,
                              field->member->descriptor, field_is_static(field)};
}

bool method_is_constructor(const struct method *method)
{
    return text_equal(method->member->name, "<init>");
}

bool method_is_of_jdk(const struct method *method)
{
    return method->owner->in_jdk && !method->in_library;
}

bool method_has_only_messages(const struct loader *loader, const struct method *method)
{
    static const char real_text[] = "Lbc2cl/device/RealText;";
    return method->in_library && !annotations_find(method->file->annotations, real_text) &&
           !(loader->built_text == BUILT_MESSAGES &&
             annotations_find(method->member->annotations, real_text));
}

enum ir_type method_result_type(struct arena *arena, const struct method *method)
{
    if (method_is_constructor(method))
        return IR_REFERENCE;
    return ir_type_of(descriptor_signature(arena, method->member->descriptor).result[0]);
}

static void add_supertype(struct loader *loader, struct class *class, struct class *supertype)
{
    VEC_EACH (known, class->supertypes) {
        if (known == supertype)
            return;
    }
    VEC_PUSH(loader->arena, class->supertypes, supertype);
}

/* The class, its superclasses in order, and then all their interfaces. */
static void list_supertypes(struct loader *loader, struct class *class)
{
    assert(class);
    if (class->supertypes.count > 0)
        return;
    add_supertype(loader, class, class);
    for (struct class *super = class->super; super; super = super->super)
        add_supertype(loader, class, super);
    VEC_EACH (supertype, class->supertypes) {
        VEC_EACH (interface, supertype->interfaces)
            add_supertype(loader, class, interface);
    }
}

/* With the interfaces that only the JDK's versions of the library's classes have. */
static void list_all_supertypes(struct loader *loader, struct class *class)
{
    for (uint32_t known = 0; !class->has_all_supertypes;) {
        list_supertypes(loader, class);
        VEC_EACH (supertype, class->supertypes)
            class_complete(loader, supertype);
        memset(&class->supertypes, 0, sizeof class->supertypes);
        list_supertypes(loader, class);
        class->has_all_supertypes = class->supertypes.count == known;
        known = class->supertypes.count;
    }
}

bool class_extends(const struct class *class, const char *name)
{
    while (class && !text_equal(class->name, name))
        class = class->super;
    return class != NULL;
}

bool class_has_own_fields(const struct class *class)
{
    for (; class->super; class = class->super) {
        if (class->in_library && !text_equal(class->name, "java/lang/Record") &&
            !text_equal(class->name, "java/lang/Number"))
            return false;
    }
    return class->in_library;
}

enum answer class_is_subtype(struct loader *loader, struct class *class, struct class *target)
{
    while (class->element && target->element) {
        class = class->element;
        target = target->element;
    }
    if (text_equal(target->name, "java/lang/Object"))
        return ANSWER_YES;
    bool could_be_inherited =
        !target->element_type && !(target->file && target->file->access & ACC_FINAL);
    enum answer answer = ANSWER_NO;
    if (target->in_jdk && !target->in_library && target->file &&
        target->file->access & ACC_INTERFACE)
        list_all_supertypes(loader, class);
    list_supertypes(loader, class);
    VEC_EACH (supertype, class->supertypes) {
        if (supertype == target)
            return ANSWER_YES;
        /* No class of the JDK extends one of the user's. */
        if (supertype->refusal && could_be_inherited &&
            (class_is_platform(target->name) || !class_is_platform(supertype->name)))
            answer = ANSWER_UNKNOWN;
    }
    return answer;
}

/* Why a member is not among the supertypes that we know. */
static const struct refusal *refuse_member(struct loader *loader, const struct class *class,
                                           const char *member)
{
    const struct class *platform = NULL;
    VEC_EACH (supertype, class->supertypes) {
        if (supertype->refusal && supertype->refusal->is_of_bad_class)
            return supertype->refusal;
        bool lacks_members = supertype->refusal || supertype->in_library;
        if (!platform && lacks_members && (supertype->super || supertype->refusal))
            platform = supertype;
    }
    platform = platform ? platform : class;
    if (!class_is_platform(platform->name) || class_extends(platform, "java/lang/Throwable"))
        return refusal_not_available(loader->arena, platform->name, member);
    return refusal_of_unread(loader, platform->name, member);
}

static const struct member *describe_member(struct loader *loader, const char *name,
                                            const char *descriptor)
{
    struct member *member = ARENA_NEW(loader->arena, struct member);
    *member = (struct member){.access = ACC_PUBLIC, .name = name, .descriptor = descriptor};
    return member;
}

static const struct field *declared_field(const struct class *class, const char *name,
                                          const char *descriptor)
{
    VEC_EACH (field, class->fields) {
        if (text_equal(field->member->name, name) &&
            text_equal(field->member->descriptor, descriptor))
            return field;
    }
    return NULL;
}

/* A class's interfaces are searched before its superclass (JVMS 5.4.3.2). */
const struct field *class_resolve_field(struct loader *loader, struct class *class,
                                        const char *name, const char *descriptor)
{
    list_supertypes(loader, class);
    for (struct class *owner = class; owner; owner = owner->super) {
        if (!declared_field(owner, name, descriptor))
            class_complete(loader, owner);
        const struct field *field = declared_field(owner, name, descriptor);
        VEC_EACH (interface, owner->interfaces) {
            list_supertypes(loader, interface);
            VEC_EACH (supertype, interface->supertypes)
                field = field ? field : declared_field(supertype, name, descriptor);
        }
        if (field)
            return field;
    }
    struct field *missing = ARENA_NEW(loader->arena, struct field);
    *missing = (struct field){class, describe_member(loader, name, descriptor),
                              .refusal = refuse_member(loader, class, name)};
    return missing;
}

static struct method *missing_method(struct loader *loader, struct class *class, const char *name,
                                     const char *descriptor)
{
    const char *key = text_format(loader->arena, "%s%s", name, descriptor);
    void **slot = map_slot(loader->arena, &class->missing_methods, key, strlen(key));
    if (*slot)
        return *slot;
    struct method *missing = *slot = ARENA_NEW(loader->arena, struct method);
    missing->owner = class;
    missing->member = describe_member(loader, name, descriptor);
    const char *shown =
        text_equal(name, "<init>") ? NULL : text_format(loader->arena, "%s()", name);
    missing->refusal = refuse_member(loader, class, shown);
    return missing;
}

/* A method that the class declares, in the library or else in the JDK; or NULL. */
static struct method *find_method(struct loader *loader, struct class *class, const char *name,
                                  const char *descriptor)
{
    if (!class_declared_method(class, name, descriptor))
        class_complete(loader, class);
    struct method *method = class_declared_method(class, name, descriptor);
    bool may_lack_it = class->in_library && class->refusal;
    return method || !may_lack_it ? method : missing_method(loader, class, name, descriptor);
}

/* The most specific method of the class's interfaces, if no superclass is unknown. */
static struct method *inherit_from_interfaces(struct loader *loader, struct class *class,
                                              const char *name, const char *descriptor)
{
    list_all_supertypes(loader, class);
    bool chain_is_known = true;
    for (const struct class *super = class; super; super = super->super)
        chain_is_known &= !super->refusal;
    struct method *best = NULL;
    VEC_EACH (supertype, class->supertypes) {
        struct method *method = class_declared_method(supertype, name, descriptor);
        if (!method || method->member->access & (ACC_PRIVATE | ACC_STATIC))
            continue;
        if (!best || class_is_subtype(loader, supertype, best->owner) == ANSWER_YES ||
            (best->member->access & ACC_ABSTRACT &&
             class_is_subtype(loader, best->owner, supertype) != ANSWER_YES))
            best = method;
    }
    return best && chain_is_known ? best : missing_method(loader, class, name, descriptor);
}

struct method *class_resolve_method(struct loader *loader, struct class *class, const char *name,
                                    const char *descriptor)
{
    assert(class);
    list_supertypes(loader, class);
    bool inherited = !text_equal(name, "<init>");
    for (struct class *super = class; super; super = inherited ? super->super : NULL) {
        struct method *method = find_method(loader, super, name, descriptor);
        if (method)
            return method;
    }
    if (inherited)
        return inherit_from_interfaces(loader, class, name, descriptor);
    return missing_method(loader, class, name, descriptor);
}

static size_t package_length(const struct class *class)
{
    const char *slash = strrchr(class->name, '/');
    return slash ? (size_t)(slash - class->name) : 0;
}

/* JVMS 5.4.5. A package-private method is overridden from another package only through a more
 * visible one in its own. */
static bool overrides(const struct method *method, const struct method *resolved)
{
    if (method->member->access & (ACC_PRIVATE | ACC_STATIC))
        return false;
    if (resolved->member->access & (ACC_PUBLIC | ACC_PROTECTED))
        return true;
    size_t length = package_length(resolved->owner);
    for (const struct class *class = method->owner; class; class = class->super) {
        const struct method *between =
            class_declared_method(class, method->member->name, method->member->descriptor);
        bool neighbour = package_length(class) == length &&
                         strncmp(class->name, resolved->owner->name, length) == 0;
        if (between && neighbour &&
            (between == method || between->member->access & (ACC_PUBLIC | ACC_PROTECTED)))
            return true;
    }
    return false;
}

struct method *class_select_method(struct loader *loader, struct class *receiver,
                                   struct method *resolved)
{
    assert(receiver);
    const struct member *member = resolved->member;
    if (member->access & ACC_PRIVATE)
        return resolved;
    if (resolved->in_library && text_starts_with(member->name, "perClass$")) {
        struct method *own = class_declared_method(receiver, member->name, member->descriptor);
        own = own ? own : class_add_method(loader, receiver, member);
        own->is_per_class = true;
        return own;
    }
    for (struct class *class = receiver; class; class = class->super) {
        struct method *method = find_method(loader, class, member->name, member->descriptor);
        if (method && overrides(method, resolved))
            return method;
    }
    return inherit_from_interfaces(loader, receiver, member->name, member->descriptor);
}
