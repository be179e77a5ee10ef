/* A function belongs to the input class in which it is written. If that is no input, or is not
 * known, it belongs to the input that gives it to Parallel. */
#include "cli/kernels.h"

#include <string.h>

#include "classfile/names.h"
#include "cli/messages.h"
#include "support/os/file.h"

struct home {
    struct location *location;
    struct tracer tracer;
    bool is_searched;
    struct map functions; /* from the name of a class to its kernel_list */
};

static struct home *home_of(struct kernel_finder *finder, const struct stored_class *stored)
{
    struct class_path *path = finder->members.path;
    VEC_EACH (home, finder->homes) {
        if (home->location == stored->location)
            return home;
    }
    finder->callbacks = class_path_callbacks(path);
    struct home *home = ARENA_NEW(path->arena, struct home);
    home->location = stored->location;
    home->tracer.path = &finder->callbacks;
    home->tracer.index = members_index(&finder->members);
    VEC_PUSH(path->arena, finder->homes, home);
    return home;
}

void kernel_finder_close(struct kernel_finder *finder)
{
    VEC_EACH (home, finder->homes)
        tracer_release(&home->tracer);
}

static bool is_excluded(const struct kernel_finder *finder, const struct stored_class *stored)
{
    VEC_EACH (pattern, finder->excluded) {
        if (file_name_matches(pattern, name_in_java(finder->members.path->arena, stored->name)))
            return true;
    }
    return class_is_ours(stored->name);
}

/* ---- Functions ---- */

static const struct stored_class *input_named(const struct map *inputs, const char *name)
{
    return map_get(inputs, name, strlen(name));
}

static bool are_one_function(const struct given_function *left, const struct given_function *right)
{
    return text_equal(left->type.name, right->type.name) &&
           left->type.lambda.constant == right->type.lambda.constant &&
           left->position.line == right->position.line && text_equal(left->entry, right->entry);
}

static void file_function(struct arena *arena, struct home *home, const char *owner,
                          const struct given_function *function)
{
    void **slot = map_slot(arena, &home->functions, owner, strlen(owner));
    if (!*slot)
        *slot = ARENA_NEW(arena, kernel_list);
    kernel_list *known = *slot;
    if (known->count == 0 || !are_one_function(VEC_LAST(*known).function, function))
        VEC_PUSH(arena, *known, (struct kernel){.function = function, &home->tracer});
}

static void search(struct kernel_finder *finder, struct home *home, const struct map *inputs)
{
    struct class_path *path = finder->members.path;
    path->home = home->location;
    home->is_searched = true;
    struct given_functions found = functions_find(&home->tracer);
    for (uint32_t i = 0; i < found.all.count; i++) {
        const struct given_function *function = &found.all.items[i];
        const char *written_in = function->type.name;
        file_function(path->arena, home,
                      input_named(inputs, written_in) ? written_in : function->caller, function);
    }
    VEC_EACH (unread, found.unread) {
        const struct stored_class *stored = input_named(inputs, unread.name);
        if (stored && stored->location == home->location && !is_excluded(finder, stored))
            message_warning(path->arena, NULL, "a method is not searched for lambdas: %s",
                            unread.reason);
    }
    if (home->tracer.has_failed) {
        message_error(path->arena, home->location->path,
                      "the search for lambdas has run out of time or memory: name fewer classes");
        finder->failed = true;
    }
}

static struct map index_by_name(struct arena *arena, stored_list classes)
{
    struct map inputs = {0};
    VEC_EACH (stored, classes)
        *map_slot(arena, &inputs, stored->name_in_file, strlen(stored->name_in_file)) = stored;
    return inputs;
}

static void add_functions(struct kernel_finder *finder, const struct stored_class *stored,
                          const struct map *inputs, kernel_list *kernels)
{
    struct home *home = home_of(finder, stored);
    if (!home->is_searched)
        search(finder, home, inputs);
    kernel_list *functions =
        map_get(&home->functions, stored->name_in_file, strlen(stored->name_in_file));
    if (!functions)
        return;
    VEC_EACH (kernel, *functions) {
        kernel.owner = stored;
        VEC_PUSH(finder->members.path->arena, *kernels, kernel);
    }
    functions->count = 0; /* a fat jar may have the class twice */
}

kernel_list kernels_find_functions(struct kernel_finder *finder, stored_list classes)
{
    struct map inputs = index_by_name(finder->members.path->arena, classes);
    kernel_list kernels = {0};
    VEC_EACH (stored, classes)
        add_functions(finder, stored, &inputs, &kernels);
    return kernels;
}

/* ---- Classes too ---- */

kernel_list kernels_find_all(struct kernel_finder *finder, stored_list classes)
{
    struct class_path *path = finder->members.path;
    struct map inputs = index_by_name(path->arena, classes);
    kernel_list kernels = {0};
    uint32_t unknown_count = 0;
    VEC_EACH (stored, classes) {
        if (is_excluded(finder, stored))
            continue;
        path->home = stored->location;
        const char *why_unknown = NULL;
        /* An abstract kernel only ever runs as one of its subclasses. */
        enum lineage lineage = stored->access & ACC_ABSTRACT
                                   ? IS_NO_KERNEL
                                   : class_path_lineage(path, stored, &why_unknown);
        if (lineage == IS_KERNEL)
            VEC_PUSH(path->arena, kernels, (struct kernel){.owner = stored});
        else if (lineage == HAS_UNKNOWN_SUPERCLASS && unknown_count++ == 0)
            message_warning(path->arena, stored->origin, "may be a kernel, but %s", why_unknown);
        add_functions(finder, stored, &inputs, &kernels);
    }
    if (unknown_count > 1)
        message_detail(path->arena, "    and likewise %u more", unknown_count - 1);
    return kernels;
}
