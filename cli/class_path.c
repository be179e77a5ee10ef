/* A class path with the JVM's rules for wildcards and manifests. */
#include "cli/class_path.h"

#include <string.h>

#include "classfile/names.h"
#include "cli/messages.h"

/* Beyond this, classes extend each other in a circle. */
enum { MAX_SUPERCLASSES = 1000 };

static void **opened_slot(struct class_path *path, const char *key)
{
    return map_slot(path->arena, &path->opened, key, strlen(key));
}

struct location *class_path_add(struct class_path *path, const char *place, const char **why_not)
{
    void **opened = opened_slot(path, path_absolute(path->arena, place));
    if (*opened)
        return *opened;
    struct location *location = location_open(path->arena, place, path->jdk.release, why_not);
    if (!location)
        return NULL;
    *opened = location;
    VEC_PUSH(path->arena, path->locations, location);
    VEC_EACH (application, location->applications)
        VEC_PUSH(path->arena, path->locations, application);
    if (location->jar) {
        /* Manifests often name jars that are optional. */
        const char *ignored = NULL;
        VEC_EACH (named, location->jar->class_path)
            class_path_add(path, named, &ignored);
    }
    return location;
}

static void warn_of_unread(struct class_path *path, unread_list files)
{
    VEC_EACH (file, files)
        message_warning(path->arena, file.path, "left off the class path: %s", file.why);
}

static void add_or_warn(struct class_path *path, const char *place)
{
    const char *why_not = NULL;
    const struct location *location = class_path_add(path, place, &why_not);
    if (!location)
        message_warning(path->arena, place, "left off the class path: %s", why_not);
    else if (location->jar)
        warn_of_unread(path, location->jar->unread);
}

static void add_jars_in(struct class_path *path, const char *folder)
{
    if (!path_is_folder(folder))
        message_warning(path->arena, folder, "left off the class path: no such folder");
    struct folder_contents contents = folder_files(path->arena, folder, false);
    warn_of_unread(path, contents.unread);
    VEC_EACH (file, contents.files) {
        if (path_has_extension(file, ".jar"))
            add_or_warn(path, file);
    }
}

void class_path_add_option(struct class_path *path, const char *option)
{
    string_list places = path_list(path->arena, option);
    VEC_EACH (place, places) {
        if (text_equal(path_base(place), "*"))
            add_jars_in(path, path_folder(path->arena, place));
        else
            add_or_warn(path, *place ? place : ".");
    }
}

void class_path_add_around(struct class_path *path, struct stored_class *stored)
{
    struct location *location = location_around(path->arena, stored);
    /* A class name holds no semicolon, so this key is that of no other location. */
    void **opened = opened_slot(
        path, text_format(path->arena, "%s;%s", location->package, location->indexed_folder));
    if (!*opened) {
        *opened = location;
        VEC_PUSH(path->arena, path->locations, location);
    }
    stored->location = *opened;
}

void class_path_close(struct class_path *path)
{
    VEC_EACH (location, path->locations)
        location_close(location);
    jdk_close(&path->jdk);
    arena_release(&path->last_read);
}

/* ---- Finding classes ---- */

struct stored_class *class_path_find(struct class_path *path, const char *name)
{
    struct stored_class *stored = path->home ? location_find(path->arena, path->home, name) : NULL;
    for (uint32_t i = 0; !stored && i < path->locations.count; i++)
        stored = location_find(path->arena, path->locations.items[i], name);
    /* A jar may have been packed from above the root of its classes. */
    for (uint32_t i = 0; !stored && i < path->locations.count; i++) {
        struct location *location = path->locations.items[i];
        if (location->jar && !location->indexed) {
            location_index(path->arena, location);
            stored = location_find(path->arena, location, name);
        }
    }
    return stored;
}

/* Gives a well-formed class of this name; or NULL, and in the arena why not. */
static struct stored_class *load(struct class_path *path, const char *name, struct arena *arena,
                                 const char **why_not)
{
    struct stored_class *stored = class_path_find(path, name);
    if (!stored)
        *why_not = "it is neither beside the kernel nor on the class path (-cp)";
    else if (!stored_class_examine(path->arena, stored))
        *why_not = text_format(arena, "%s: %s", stored->origin, stored->failure);
    else if (!text_equal(stored->name, name))
        *why_not = text_format(arena, "%s holds %s instead", stored->origin,
                               name_in_java(arena, stored->name));
    else
        return stored;
    return NULL;
}

static bool is_in_jdk(const char *name)
{
    static const char *const packages[] = {"java/",    "javax/",   "jdk/",    "sun/",
                                           "com/sun/", "org/w3c/", "org/xml/"};
    return text_starts_with_any(name, packages, COUNT_OF(packages));
}

bool class_path_lacks(struct class_path *path, const char *name)
{
    return !is_in_jdk(name) && !text_starts_with(name, "bc2cl/") && !class_path_find(path, name);
}

/* Of the API's classes, only Kernel itself is a kernel. A program may have its own classes in these
 * packages, as Aparapi's examples do, so this is only asked of one that cannot be found. */
static bool is_in_api(const char *name)
{
    static const char *const starts[] = {"com/aparapi/Config",    "com/aparapi/Kernel$",
                                         "com/aparapi/Profile",   "com/aparapi/Range",
                                         "com/aparapi/device/",   "com/aparapi/exception/",
                                         "com/aparapi/internal/", "com/aparapi/natives/",
                                         "com/aparapi/opencl/",   "com/aparapi/util/swing/"};
    return text_starts_with_any(name, starts, COUNT_OF(starts));
}

enum lineage class_path_lineage(struct class_path *path, const struct stored_class *stored,
                                const char **why_unknown)
{
    for (int depth = 0; depth < MAX_SUPERCLASSES; depth++) {
        if (stored->supertypes.count == 0 || is_in_jdk(stored->supertypes.items[0]))
            return IS_NO_KERNEL;
        const char *superclass = stored->supertypes.items[0];
        if (text_equal(superclass, "com/aparapi/Kernel"))
            return IS_KERNEL;
        const char *why_not = NULL;
        stored = load(path, superclass, path->arena, &why_not);
        if (!stored && is_in_api(superclass))
            return IS_NO_KERNEL;
        if (!stored) {
            *why_unknown = text_format(path->arena, "cannot read the superclass %s: %s",
                                       name_in_java(path->arena, superclass), why_not);
            return HAS_UNKNOWN_SUPERCLASS;
        }
    }
    *why_unknown = "its superclasses extend each other in a circle";
    return HAS_UNKNOWN_SUPERCLASS;
}

/* ---- For the translator ---- */

/* There are millions of calls for a large jar, so each frees what the one before has needed. */
static struct arena *begin_answer(struct class_path *path)
{
    arena_release(&path->last_read);
    path->last_read = arena_within(path->arena);
    return &path->last_read;
}

static const char *find_bytes(void *context, const char *name, struct bc2cl_class *found)
{
    struct class_path *path = context;
    struct arena *arena = begin_answer(path);
    if (jdk_has(&path->jdk, name) || text_starts_with(name, "java/"))
        return jdk_read(arena, &path->jdk, name, found);
    const char *why_not = NULL;
    const struct stored_class *stored = load(path, name_in_utf8(arena, name), arena, &why_not);
    if (!stored)
        return why_not;
    struct bytes bytes = {0};
    why_not = stored_class_read(arena, stored, &bytes);
    *found = (struct bc2cl_class){bytes.data, bytes.size, stored->origin};
    return why_not;
}

static const char *find_subtype(void *context, const char *name, size_t index)
{
    struct class_path *path = context;
    struct arena scratch = arena_within(path->arena);
    name = name_in_utf8(&scratch, name);
    const char *found = NULL;
    VEC_EACH (location, path->locations) {
        stored_list subtypes = location_subtypes(path->arena, location, name);
        if (index < subtypes.count) {
            found = subtypes.items[index]->name_in_file;
            break;
        }
        index -= subtypes.count;
    }
    arena_release(&scratch);
    return found;
}

struct bc2cl_class_path class_path_callbacks(struct class_path *path)
{
    return (struct bc2cl_class_path){path, find_bytes, find_subtype};
}
