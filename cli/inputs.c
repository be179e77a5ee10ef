/* Tells class files, folders, jars and class names apart, and collects their classes. */
#include "cli/inputs.h"

#include <string.h>

#include "classfile/names.h"
#include "cli/messages.h"
#include "support/os/environment.h"

struct gathering {
    struct arena *arena;
    struct class_path *path;
    struct inputs inputs;
    uint32_t failure_count;
};

static void fail(struct gathering *gathering, const char *place, const char *why)
{
    message_error(gathering->arena, place, "%s", why);
    gathering->failure_count++;
}

static void fail_for_each(struct gathering *gathering, unread_list files)
{
    VEC_EACH (file, files)
        fail(gathering, file.path, text_format(gathering->arena, "cannot be read: %s", file.why));
}

static void add_class(struct gathering *gathering, struct stored_class *stored)
{
    if (!stored_class_examine(gathering->arena, stored)) {
        fail(gathering, stored->origin, stored->failure);
        return;
    }
    if (!stored->location)
        class_path_add_around(gathering->path, stored);
    VEC_PUSH(gathering->arena, gathering->inputs.classes, stored);
}

static void add_classes_of(struct gathering *gathering, struct location *location)
{
    location_index(gathering->arena, location);
    VEC_EACH (stored, location->classes) {
        if (!stored_class_is_hidden(stored))
            add_class(gathering, stored);
    }
}

static void add_jar(struct gathering *gathering, const char *file)
{
    const char *why_not = NULL;
    struct location *location = class_path_add(gathering->path, file, &why_not);
    if (!location) {
        fail(gathering, file,
             text_format(gathering->arena, "neither a class file nor a jar: %s", why_not));
        return;
    }
    fail_for_each(gathering, location->jar->unread);
    add_classes_of(gathering, location);
    VEC_EACH (application, location->applications)
        add_classes_of(gathering, application);
}

/* A folder need not be the root of its packages: it may be a whole project, with several roots. */
static void add_folder(struct gathering *gathering, const char *folder)
{
    struct folder_contents contents = folder_files(gathering->arena, folder, true);
    fail_for_each(gathering, contents.unread);
    VEC_EACH (file, contents.files) {
        if (is_class_file_name(file))
            add_class(gathering, stored_class_at(gathering->arena, file));
        else if (is_archive_name(file))
            add_jar(gathering, file);
    }
}

static void add_file(struct gathering *gathering, const char *file)
{
    struct stored_class *stored = stored_class_at(gathering->arena, file);
    if (path_has_extension(file, ".class") || stored_class_examine(gathering->arena, stored)) {
        gathering->inputs.is_one_class = true;
        add_class(gathering, stored);
    } else if (path_has_extension(file, ".java") || path_has_extension(file, ".kt") ||
               path_has_extension(file, ".scala")) {
        fail(gathering, file, "this is source code: compile it, and name the class file");
    } else {
        add_jar(gathering, file);
    }
}

/* Takes "a.b.Outer.Inner" as well as "a.b.Outer$Inner" and "a/b/Outer$Inner". */
static struct stored_class *find_named(struct gathering *gathering, const char *written)
{
    char *name = arena_string(gathering->arena, written, strlen(written));
    for (char *dot = strchr(name, '.'); dot; dot = strchr(dot, '.'))
        *dot = '/';
    while (name_is_class(name)) {
        struct stored_class *stored = class_path_find(gathering->path, name);
        char *slash = strrchr(name, '/');
        if (stored || !slash)
            return stored;
        *slash = '$';
    }
    return NULL;
}

static void add_named(struct gathering *gathering, const char *written)
{
    gathering->inputs.is_one_class = true;
    struct stored_class *stored = find_named(gathering, written);
    if (stored && !stored->entry && stored_class_examine(gathering->arena, stored) &&
        location_find(gathering->arena, stored->location, stored->name) != stored)
        fail(gathering, written,
             text_format(gathering->arena, "this is not the class's name: %s holds %s",
                         stored->origin, name_in_java(gathering->arena, stored->name)));
    else if (stored)
        add_class(gathering, stored);
    else if (path_has_extension(written, ".class") || is_archive_name(written))
        fail(gathering, written, "no such file");
    else
        fail(gathering, written, "no such file or folder, and no such class on the class path");
}

static void add_class_paths(struct class_path *path, const struct options *options, bool has_names)
{
    VEC_EACH (option, options->class_paths)
        class_path_add_option(path, option);
    if (options->class_paths.count > 0)
        return;
    const char *inherited = environment_get("CLASSPATH");
    if (inherited && *inherited)
        class_path_add_option(path, inherited);
    else if (has_names)
        class_path_add_option(path, ".");
}

/* Gives false if there is no such file or folder. */
static bool add_path(struct gathering *gathering, const char *input)
{
    const char *class_file = text_format(gathering->arena, "%s.class", input);
    if (path_is_folder(input))
        add_folder(gathering, input);
    else if (path_is_file(input))
        add_file(gathering, input);
    else if (path_is_file(class_file))
        add_file(gathering, class_file);
    else
        return false;
    return true;
}

/* Among other inputs, one may be a library's jar that has only resources. */
static void report_empty(struct gathering *gathering, string_list empty, bool are_all)
{
    VEC_EACH (input, empty) {
        if (are_all)
            fail(gathering, input, "there is no class file in it, so nothing has been checked");
        else
            message_warning(gathering->arena, input, "there is no class file in it");
    }
}

struct inputs inputs_gather(struct class_path *path, const struct options *options)
{
    struct gathering gathering = {.arena = path->arena, .path = path};
    string_list names = {0};
    string_list empty = {0};
    VEC_EACH (input, options->inputs) {
        uint32_t before = gathering.inputs.classes.count + gathering.failure_count;
        if (!add_path(&gathering, input))
            VEC_PUSH(path->arena, names, input);
        else if (gathering.inputs.classes.count + gathering.failure_count == before)
            VEC_PUSH(path->arena, empty, input);
    }
    report_empty(&gathering, empty, empty.count == options->inputs.count);
    gathering.inputs.has_empty = empty.count > 0;
    add_class_paths(path, options, names.count > 0);
    VEC_EACH (name, names)
        add_named(&gathering, name);
    gathering.inputs.is_one_class &= options->inputs.count == 1;
    gathering.inputs.failed = gathering.failure_count > 0;
    return gathering.inputs;
}
