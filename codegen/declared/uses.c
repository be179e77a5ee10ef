/* Lifts the classes that refer to a member, and files their instructions under what they name. */
#include "codegen/declared/uses.h"

#include <string.h>

#include "codegen/classes/lambdas.h"
#include "codegen/lift/lift.h"
#include "support/text.h"

/* A method of the JDK's that more classes call, such as Consumer.accept(), would bring in whole
 * libraries for the sake of one object. */
enum { MOST_USERS = 500 };

void uses_begin(struct uses *uses, struct arena *arena, const struct bc2cl_class_path *path,
                struct member_index index)
{
    static const struct translator_options options = {.room = 1};
    *uses = (struct uses){arena, {.arena = arena, .path = path}, .index = index};
    uses->loader = (struct loader){arena, arena_within(arena), catalog_source(&uses->catalog),
                                   &options, .run = 1};
}

/* ---- Lifting ---- */

static use_list *list_for(struct uses *uses, struct map *map, const void *key, size_t key_size)
{
    void **slot = map_slot(uses->arena, map, key, key_size);
    if (!*slot)
        *slot = ARENA_NEW(uses->arena, use_list);
    return *slot;
}

static use_list *list_by_name(struct uses *uses, struct map *map, const char *name)
{
    return list_for(uses, map, name, strlen(name));
}

static use_list *list_by_address(struct uses *uses, struct map *map, const void *address)
{
    return list_for(uses, map, &address, sizeof address);
}

static use_list *calls_named_like(struct uses *uses, const struct member *member)
{
    return list_by_name(uses, &uses->of_method,
                        text_format(uses->arena, "%s;%s", member->name, member->descriptor));
}

static void file_under(struct uses *uses, use_list *list, struct use use)
{
    VEC_PUSH(uses->arena, *list, use);
}

static void read_method(struct uses *uses, struct method *method)
{
    const struct ir_function *function = lift_method(&uses->loader, method)->function;
    if (!function) {
        VEC_PUSH(uses->arena, uses->unlifted, method);
        return;
    }
    IR_EACH_IN_FUNCTION (value, function) {
        struct use use = {method, value};
        if (value->op == IR_INVOKE || value->op == IR_DISPATCH) {
            file_under(uses, calls_named_like(uses, value->method->member), use);
            if (uses_is_api(value->method->owner->name))
                file_under(uses, &uses->api_calls, use);
        } else if (value->op == IR_GET_FIELD || value->op == IR_PUT_FIELD ||
                   value->op == IR_WITH_FIELD) {
            file_under(uses, list_by_address(uses, &uses->of_field, value->field), use);
        } else if (value->op == IR_NEW && value->class->lambda_method) {
            const struct class *host = value->class->lambda_method->lambda->host;
            file_under(uses, list_by_address(uses, &uses->of_lambdas, host), use);
            read_method(uses, value->class->lambda_method);
        }
    }
}

static void read_class(struct uses *uses, struct class *class)
{
    if (!class->file || class->in_library ||
        !map_add(uses->arena, &uses->lifted, &class->number, sizeof class->number))
        return;
    for (uint32_t i = 0; i < class->file->method_count; i++) {
        struct member member = class->file->methods[i];
        struct method *method = class_declared_method(class, member.name, member.descriptor);
        /* This code is not for a device, so a lock does not keep it from being lifted. */
        member.access &= ~(uint32_t)ACC_SYNCHRONIZED;
        if (member.code && !method->in_library && !method->body) {
            method->member = arena_copy(uses->arena, &member, sizeof member);
            read_method(uses, method);
        }
    }
}

const struct ir_function *uses_code_of(struct uses *uses, struct method *method)
{
    if (method->refusal || method->in_library)
        return NULL;
    read_class(uses, method->owner);
    return method->body ? method->body->function : NULL;
}

/* ---- Relatives ---- */

static class_vector find_family(struct uses *uses, struct class *class)
{
    const struct bc2cl_class_path *path = uses->catalog.path;
    class_vector family = {0};
    struct map seen = {0};
    VEC_PUSH(uses->arena, family, class);
    VEC_EACH (member, family) {
        if (!member->file || member->file->access & ACC_FINAL)
            continue;
        const char *name = NULL;
        for (size_t i = 0; (name = path->subtype(path->context, member->name, i)); i++) {
            if (map_add(uses->arena, &seen, name, strlen(name)))
                VEC_PUSH(uses->arena, family, class_named(&uses->loader, NULL, name));
        }
    }
    return family;
}

class_vector uses_family_of(struct uses *uses, struct class *class)
{
    void **slot = map_slot(uses->arena, &uses->families, &class->number, sizeof class->number);
    if (!*slot) {
        class_vector family = find_family(uses, class);
        *slot = arena_copy(uses->arena, &family, sizeof family);
    }
    return *(class_vector *)*slot;
}

class_vector uses_supertypes_of(struct uses *uses, struct class *class)
{
    class_is_subtype(&uses->loader, class, class); /* which lists them */
    return (class_vector){class->supertypes.items, .count = class->supertypes.count};
}

/* ---- Users ---- */

/* What the search for the users of one member has found. */
struct users {
    struct map owners; /* the names of the classes through which it may be referred to */
    bool is_incomplete;
};

static void add_owner(struct uses *uses, struct users *users, struct class *class)
{
    map_add(uses->arena, &users->owners, class->name, strlen(class->name));
}

static bool has_owner(const struct users *users, const char *name)
{
    return map_get(&users->owners, name, strlen(name)) != NULL;
}

static void find_owners(struct uses *uses, struct users *users, struct class *owner,
                        const struct member *member)
{
    add_owner(uses, users, owner);
    if (member->access & ACC_PRIVATE || member->name[0] == '<')
        return;
    bool is_virtual = member->descriptor[0] == '(' && !(member->access & ACC_STATIC);
    class_vector family = uses_family_of(uses, owner);
    VEC_EACH (relative, family) {
        add_owner(uses, users, relative);
        class_vector above = is_virtual ? uses_supertypes_of(uses, relative) : (class_vector){0};
        VEC_EACH (supertype, above)
            add_owner(uses, users, supertype);
    }
}

static const struct member_user *user_of(const struct uses *uses, const struct member *member,
                                         size_t index)
{
    return uses->index.user(uses->index.context, member->name, member->descriptor, index);
}

/* The key is the method or the field, since read_class() gives a method another member. */
static const struct users *read_users(struct uses *uses, const void *key, struct class *owner,
                                      const struct member *member)
{
    void **slot = map_slot(uses->arena, &uses->searched, &key, sizeof key);
    if (*slot)
        return *slot;
    struct users *users = ARENA_NEW(uses->arena, struct users);
    find_owners(uses, users, owner, member);
    uint32_t through_jdk = 0;
    const struct member_user *user = NULL;
    for (size_t i = 0; (user = user_of(uses, member, i)); i++)
        through_jdk += has_owner(users, user->owner) && class_is_jdk(user->owner);
    users->is_incomplete = through_jdk > MOST_USERS;
    for (size_t i = 0; (user = user_of(uses, member, i)); i++) {
        if (has_owner(users, user->owner) && !(users->is_incomplete && class_is_jdk(user->owner)))
            read_class(uses, class_named(&uses->loader, NULL, user->name));
    }
    *slot = users;
    return users;
}

use_list uses_of_method(struct uses *uses, struct arena *arena, struct method *method,
                        bool *is_incomplete)
{
    const struct users *users = read_users(uses, method, method->owner, method->member);
    *is_incomplete |= users->is_incomplete;
    bool is_virtual = !(method->member->access & (ACC_STATIC | ACC_PRIVATE));
    use_list calls = {0};
    const use_list *named_alike = calls_named_like(uses, method->member);
    VEC_EACH (call, *named_alike) {
        const struct method *named = call.value->method;
        if (named == method ||
            (is_virtual && call.value->op == IR_DISPATCH && has_owner(users, named->owner->name)))
            VEC_PUSH(arena, calls, call);
    }
    return calls;
}

use_list uses_of_field(struct uses *uses, const struct field *field)
{
    if (!field->owner->lambda_method)
        read_users(uses, field, field->owner, field->member);
    return *list_by_address(uses, &uses->of_field, field);
}

use_list uses_of_lambdas(struct uses *uses, struct class *host)
{
    read_class(uses, host);
    return *list_by_address(uses, &uses->of_lambdas, host);
}

uint32_t uses_index_of_lambda(struct uses *uses, const struct class *lambda)
{
    use_list made = uses_of_lambdas(uses, lambda->lambda_method->lambda->host);
    uint32_t index = 0;
    while (index < made.count && made.items[index].value->class != lambda)
        index++;
    assert(index < made.count);
    return index;
}

struct class *uses_host_of(const struct method *method)
{
    return method->lambda ? method->lambda->host : method->owner;
}

bool uses_is_api(const char *class_name)
{
    return text_starts_with(class_name, "bc2cl/") &&
           text_has_word("bc2cl/Parallel bc2cl/IntValues bc2cl/LongValues bc2cl/FloatValues "
                         "bc2cl/DoubleValues",
                         class_name, strlen(class_name));
}

use_list uses_of_api(struct uses *uses, name_list classes)
{
    VEC_EACH (name, classes)
        read_class(uses, class_named(&uses->loader, NULL, name));
    return uses->api_calls;
}
