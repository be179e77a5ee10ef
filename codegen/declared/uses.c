/* Lifts the classes that refer to a member, and files their instructions under what they name. */
#include "codegen/declared/uses.h"

#include <string.h>

#include "codegen/lift/lift.h"
#include "support/text.h"

/* A member that more classes refer to, such as Consumer.accept(), says nothing about one object. */
enum { MOST_USERS = 500 };

void uses_begin(struct uses *uses, struct arena *arena, const struct bc2cl_class_path *path,
                struct member_index index)
{
    static const struct translator_options options = {.room = 1};
    *uses = (struct uses){arena, {.arena = arena, .path = path}, .index = index};
    uses->loader = (struct loader){arena, arena_within(arena), catalog_source(&uses->catalog),
                                   &options, .run = 1};
}

static use_list *list_for(struct uses *uses, struct map *map, const char *key)
{
    void **slot = map_slot(uses->arena, map, key, strlen(key));
    if (!*slot)
        *slot = ARENA_NEW(uses->arena, use_list);
    return *slot;
}

static use_list *list_of_member(struct uses *uses, const struct member *member)
{
    return list_for(uses, &uses->of_member,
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
        if (method->body->refusal->is_of_bad_class)
            VEC_PUSH(uses->arena, uses->malformed, method);
        return;
    }
    IR_EACH_IN_FUNCTION (value, function) {
        struct use use = {method, value};
        if (value->op == IR_INVOKE || value->op == IR_DISPATCH) {
            file_under(uses, list_of_member(uses, value->method->member), use);
            if (text_starts_with(value->method->owner->name, "bc2cl/"))
                file_under(uses, list_for(uses, &uses->of_api, value->method->owner->name), use);
        } else if (value->op == IR_GET_FIELD || value->op == IR_PUT_FIELD ||
                   value->op == IR_WITH_FIELD) {
            file_under(uses, list_of_member(uses, value->field->member), use);
        } else if (value->op == IR_NEW && value->class->lambda_method) {
            VEC_PUSH(uses->arena, uses->lambdas, value->class);
            read_method(uses, value->class->lambda_method);
        }
    }
}

void uses_read_class(struct uses *uses, struct class *class)
{
    void **slot = map_slot(uses->arena, &uses->lifted, &class->number, sizeof class->number);
    if (*slot || !class->file || class->in_library)
        return;
    *slot = class;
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
    uses_read_class(uses, method->owner);
    return method->body ? method->body->function : NULL;
}

static void read_users(struct uses *uses, const char *name, const char *descriptor)
{
    const struct member_index *index = &uses->index;
    const char *user = NULL;
    for (size_t i = 0; (user = index->user(index->context, name, descriptor, i)); i++)
        uses_read_class(uses, class_named(&uses->loader, NULL, user));
}

use_list uses_of_member(struct uses *uses, const struct member *member)
{
    if (!uses->index.user(uses->index.context, member->name, member->descriptor, MOST_USERS))
        read_users(uses, member->name, member->descriptor);
    return *list_of_member(uses, member);
}

use_list uses_of_api(struct uses *uses, const char *class_name)
{
    read_users(uses, class_name, NULL);
    return *list_for(uses, &uses->of_api, class_name);
}
