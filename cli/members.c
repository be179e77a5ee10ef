/* Indexes the constant pools of a class path. Most programs give their lambdas straight to
 * Parallel, and then no index is needed. */
#include "cli/members.h"

#include <string.h>

#include "support/text.h"

typedef VEC(struct member_user) user_list;

bool class_is_ours(const char *name)
{
    if (text_starts_with(name, "bc2cl/") && !strchr(name + strlen("bc2cl/"), '/'))
        return true;
    return text_starts_with(name, "bc2cl/internal/") ||
           text_starts_with(name, "com/aparapi/internal/");
}

static const char *key_of(struct arena *arena, const char *name, const char *descriptor)
{
    return text_format(arena, "%s;%s", name, descriptor);
}

static void note_user(struct arena *arena, struct map *users, const char *key,
                      struct member_user user)
{
    void **slot = map_slot(arena, users, key, strlen(key));
    if (!*slot)
        *slot = ARENA_NEW(arena, user_list);
    user_list *known = *slot;
    VEC_PUSH(arena, *known, user);
}

/* One lasting copy of each name. */
static const char *owner_named(struct members *members, const char *name)
{
    struct arena *arena = members->path->arena;
    void **slot = map_slot(arena, &members->owners, name, strlen(name));
    if (!*slot)
        *slot = arena_string(arena, name, strlen(name));
    return *slot;
}

static void index_class(struct members *members, const struct stored_class *stored)
{
    struct arena *arena = members->path->arena;
    struct arena scratch = arena_within(arena);
    const char *why_not = NULL;
    const struct classfile *file = stored_class_parse(&scratch, stored, &why_not);
    for (uint32_t i = 1; file && i < file->constant_count; i++) {
        const struct constant *member = &file->constants[i];
        if (!member->class_name)
            continue;
        struct member_user user = {stored->name_in_file, owner_named(members, member->class_name)};
        note_user(arena, &members->users, key_of(&scratch, member->name, member->descriptor), user);
    }
    arena_release(&scratch);
}

static void index_classes(struct members *members)
{
    VEC_EACH (location, members->path->locations) {
        location_index(members->path->arena, location);
        VEC_EACH (stored, location->classes) {
            if (stored->name && !class_is_ours(stored->name))
                index_class(members, stored);
        }
    }
}

static const struct member_user *find_user(void *context, const char *name, const char *descriptor,
                                           size_t index)
{
    struct members *members = context;
    if (!members->is_indexed)
        index_classes(members);
    members->is_indexed = true;
    struct arena scratch = arena_within(members->path->arena);
    const char *key = key_of(&scratch, name, descriptor);
    const user_list *users = map_get(&members->users, key, strlen(key));
    arena_release(&scratch);
    return users && index < users->count ? &users->items[index] : NULL;
}

static bool is_checked(void *context, const char *name)
{
    const struct members *members = context;
    return map_get(&members->checked, name, strlen(name)) != NULL;
}

struct member_index members_index(struct members *members)
{
    return (struct member_index){members, find_user, is_checked};
}
