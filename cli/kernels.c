/* Lists the kernels of one class at a time, and warns wherever some may be missed. */
#include "cli/kernels.h"

#include <string.h>

#include "classfile/names.h"
#include "cli/messages.h"
#include "support/os/file.h"

static struct class_path *path_of(const struct kernel_finder *finder)
{
    return finder->homes.members.path;
}

static bool is_excluded(const struct kernel_finder *finder, const struct stored_class *stored)
{
    VEC_EACH (pattern, finder->excluded) {
        if (file_name_matches(pattern, name_in_java(path_of(finder)->arena, stored->name)))
            return true;
    }
    return class_is_ours(stored->name);
}

/* An abstract kernel only ever runs as one of its subclasses. */
static enum lineage lineage_of(struct class_path *path, const struct stored_class *stored,
                               const char **why_unknown)
{
    path->home = stored->location;
    return stored->access & ACC_ABSTRACT ? IS_NO_KERNEL
                                         : class_path_lineage(path, stored, why_unknown);
}

void kernels_warn_of_lineage(struct kernel_finder *finder, const struct stored_class *stored,
                             const char *why_unknown)
{
    message_warning(path_of(finder)->arena, stored->origin, "may be a kernel, but %s", why_unknown);
    finder->homes.has_gaps = true;
}

stored_list kernels_select(struct kernel_finder *finder, stored_list classes)
{
    struct class_path *path = path_of(finder);
    stored_list selected = {0};
    uint32_t unknown_count = 0;
    VEC_EACH (stored, classes) {
        if (is_excluded(finder, stored)) {
            homes_exclude(&finder->homes, stored);
            continue;
        }
        VEC_PUSH(path->arena, selected, stored);
        const char *why = NULL;
        if (lineage_of(path, stored, &why) == HAS_UNKNOWN_SUPERCLASS && unknown_count++ == 0)
            kernels_warn_of_lineage(finder, stored, why);
    }
    if (unknown_count > 1)
        message_detail(path->arena, "    and likewise %u more", unknown_count - 1);
    return selected;
}

bool kernels_include_class(struct kernel_finder *finder, const struct stored_class *stored)
{
    const char *ignored = NULL;
    return lineage_of(path_of(finder), stored, &ignored) == IS_KERNEL;
}

/* A search finds classes by name, which may lead past a misplaced file to another. */
static bool is_found_by_name(struct class_path *path, const struct stored_class *stored)
{
    location_index(path->arena, stored->location);
    const struct stored_class *found = location_find(path->arena, stored->location, stored->name);
    return found && (text_equal(found->origin, stored->origin) ||
                     stored_classes_are_equal(path->arena, found, stored));
}

static void warn_of_missing_taker(struct kernel_finder *finder, const struct stored_class *stored)
{
    struct class_path *path = path_of(finder);
    VEC_EACH (taker, stored->takers) {
        if (!class_path_lacks(path, taker))
            continue;
        message_warning(
            path->arena, stored->origin,
            "a function that it gives to %s is not followed: that is not on the class path (-cp)",
            name_in_java(path->arena, taker));
        finder->homes.has_gaps = true;
        return;
    }
}

kernel_list kernels_of_class(struct kernel_finder *finder, const struct stored_class *stored,
                             bool wants_class)
{
    struct class_path *path = path_of(finder);
    struct home *home = homes_enter(&finder->homes, stored);
    kernel_list kernels = {0};
    if (wants_class)
        VEC_PUSH(path->arena, kernels, (struct kernel){stored, .tracer = &home->tracer});
    const char *name = stored->name_in_file;
    const function_list *functions = map_get(&home->functions, name, strlen(name));
    if ((functions || stored->refers_to_api) && !is_found_by_name(path, stored)) {
        message_warning(
            path->arena, stored->origin,
            "this class is not searched for lambdas: the file is not where its name says");
        finder->homes.has_gaps = true;
        return kernels;
    }
    warn_of_missing_taker(finder, stored);
    for (uint32_t i = 0; functions && i < functions->count; i++)
        VEC_PUSH(path->arena, kernels, (struct kernel){stored, functions->items[i], &home->tracer});
    return kernels;
}
