/* Finds classes in a folder or a jar. A class is looked for under its own name, and all classes are
 * only read when a question needs that. */
#include "cli/location.h"

#include <string.h>

#include "classfile/names.h"
#include "codegen/declared/functions.h"
#include "support/text.h"

/* ---- One class ---- */

struct stored_class *stored_class_at(struct arena *arena, const char *path)
{
    struct stored_class *stored = ARENA_NEW(arena, struct stored_class);
    stored->origin = path;
    return stored;
}

const char *stored_class_read(struct arena *arena, const struct stored_class *stored,
                              struct bytes *bytes)
{
    return stored->entry ? jar_read(arena, stored->entry, MAX_CLASS_SIZE, bytes)
                         : file_read(arena, stored->origin, MAX_CLASS_SIZE, bytes);
}

const struct classfile *stored_class_parse(struct arena *arena, const struct stored_class *stored,
                                           const char **why_not)
{
    struct bytes bytes;
    *why_not = stored_class_read(arena, stored, &bytes);
    if (*why_not)
        return NULL;
    struct classfile_error error;
    const struct classfile *file =
        classfile_parse(arena, (const uint8_t *)bytes.data, bytes.size, &error);
    if (!file)
        *why_not = text_format(arena, "at byte %zu: %s", error.offset, error.message);
    return file;
}

static void summarise(struct arena *arena, const struct classfile *file,
                      struct stored_class *stored)
{
    stored->name = name_in_utf8(arena, file->name);
    stored->name_in_file = text_format(arena, "%s", file->name);
    stored->access = file->access;
    if (file->super_name)
        VEC_PUSH(arena, stored->supertypes, name_in_utf8(arena, file->super_name));
    for (uint32_t i = 0; i < file->interface_count; i++)
        VEC_PUSH(arena, stored->supertypes, name_in_utf8(arena, file->interfaces[i]));
    for (uint32_t i = 1; i < file->constant_count; i++) {
        const struct constant *member = &file->constants[i];
        if (!member->class_name)
            continue;
        if (uses_is_api(member->class_name))
            stored->refers_to_api = true;
        else if (functions_are_taken_by(member->descriptor))
            VEC_PUSH(arena, stored->takers, name_in_utf8(arena, member->class_name));
    }
}

bool stored_class_examine(struct arena *arena, struct stored_class *stored)
{
    if (!stored->examined) {
        struct arena scratch = arena_within(arena);
        const char *why_not = NULL;
        const struct classfile *file = stored_class_parse(&scratch, stored, &why_not);
        if (file)
            summarise(arena, file, stored);
        else
            stored->failure = text_format(arena, "%s", why_not);
        arena_release(&scratch);
        stored->examined = true;
    }
    return !stored->failure;
}

bool stored_classes_are_equal(struct arena *arena, const struct stored_class *left,
                              const struct stored_class *right)
{
    struct arena scratch = arena_within(arena);
    struct bytes first = {"", 0};
    struct bytes second = {"", 0};
    bool are_equal = !stored_class_read(&scratch, left, &first) &&
                     !stored_class_read(&scratch, right, &second) && first.size == second.size &&
                     memcmp(first.data, second.data, first.size) == 0;
    arena_release(&scratch);
    return are_equal;
}

static size_t length_of_name(const struct jar_entry *entry)
{
    return strlen(entry->name) - strlen(".class");
}

bool stored_class_is_hidden(const struct stored_class *stored)
{
    return stored->entry && map_get(&stored->location->by_name, stored->entry->name,
                                    length_of_name(stored->entry)) != stored;
}

/* ---- Making locations ---- */

/* The first class to claim a name keeps it. */
static void claim_name(struct arena *arena, struct stored_class *stored, const char *name,
                       size_t length)
{
    void **slot = map_slot(arena, &stored->location->by_name, name, length);
    if (!*slot)
        *slot = stored;
}

static struct location *new_location(struct arena *arena, const char *path)
{
    struct location *location = ARENA_NEW(arena, struct location);
    location->path = location->indexed_folder = path;
    location->package = "";
    return location;
}

/* The classes of one application follow each other. */
static struct location *location_for(struct arena *arena, struct location *outer,
                                     const struct jar_entry *entry)
{
    if (!entry->application)
        return outer;
    if (outer->applications.count == 0 ||
        VEC_LAST(outer->applications)->path != entry->application) {
        VEC_PUSH(arena, outer->applications, new_location(arena, entry->application));
        VEC_LAST(outer->applications)->jar = outer->jar;
    }
    return VEC_LAST(outer->applications);
}

static void add_jar_classes(struct arena *arena, struct location *outer)
{
    for (uint32_t i = 0; i < outer->jar->classes.count; i++) {
        const struct jar_entry *entry = &outer->jar->classes.items[i];
        struct stored_class *stored = stored_class_at(arena, entry->origin);
        stored->entry = entry;
        stored->location = location_for(arena, outer, entry);
        VEC_PUSH(arena, stored->location->classes, stored);
        claim_name(arena, stored, entry->name, length_of_name(entry));
    }
}

struct location *location_open(struct arena *arena, const char *path, uint32_t release,
                               const char **why_not)
{
    struct location *location = new_location(arena, path);
    location->indexed_recursively = true;
    if (path_is_folder(path))
        return location;
    location->jar = ARENA_NEW(arena, struct jar);
    location->jar->release = release;
    *why_not = path_is_file(path) ? jar_open(arena, path, location->jar) : "no such file or folder";
    if (*why_not)
        return NULL;
    add_jar_classes(arena, location);
    return location;
}

/* The folder without the package's folders at its end, or NULL if it does not end in them. */
static const char *root_above(struct arena *arena, const char *folder, const char *package)
{
    if (text_equal(folder, package))
        return ".";
    if (!text_ends_with(folder, text_format(arena, "/%s", package)))
        return NULL;
    return path_folder(arena, arena_string(arena, folder, strlen(folder) - strlen(package)));
}

/* The user never named the root, and it may be a home folder, so only the part of it that the
 * class's top-level package has is ever indexed. */
struct location *location_around(struct arena *arena, const struct stored_class *stored)
{
    const char *folder = path_folder(arena, stored->origin);
    if (!strchr(stored->name, '/'))
        return new_location(arena, folder);
    const char *package = path_folder(arena, stored->name);
    const char *root = root_above(arena, folder, package);
    if (!root)
        root = root_above(arena, path_absolute(arena, folder), package);
    struct location *location = new_location(arena, root ? root : folder);
    if (root) {
        const char *top_package = arena_string(arena, package, strcspn(package, "/"));
        location->indexed_folder = path_join(arena, root, top_package);
        location->indexed_recursively = true;
    } else {
        location->package = text_format(arena, "%s/", package);
    }
    return location;
}

void location_close(struct location *location)
{
    if (location->jar)
        jar_close(location->jar);
}

/* ---- Finding classes ---- */

struct stored_class *location_find(struct arena *arena, struct location *location, const char *name)
{
    struct stored_class *stored = map_get(&location->by_name, name, strlen(name));
    if (stored || location->jar || !text_starts_with(name, location->package))
        return stored;
    const char *path = path_join(arena, location->path,
                                 text_format(arena, "%s.class", name + strlen(location->package)));
    if (!path_is_file(path))
        return NULL;
    stored = stored_class_at(arena, path);
    stored->location = location;
    claim_name(arena, stored, name, strlen(name));
    return stored;
}

static void add_folder_classes(struct arena *arena, struct location *location)
{
    string_list files =
        folder_files(arena, location->indexed_folder, location->indexed_recursively).files;
    VEC_EACH (path, files) {
        if (!is_class_file_name(path))
            continue;
        struct stored_class *stored = stored_class_at(arena, path);
        stored->location = location;
        VEC_PUSH(arena, location->classes, stored);
    }
}

static void note_subtype(struct arena *arena, struct stored_class *stored, const char *supertype)
{
    void **slot = map_slot(arena, &stored->location->subtypes, supertype, strlen(supertype));
    if (!*slot)
        *slot = ARENA_NEW(arena, stored_list);
    stored_list *subtypes = *slot;
    VEC_PUSH(arena, *subtypes, stored);
}

void location_index(struct arena *arena, struct location *location)
{
    if (location->indexed)
        return;
    location->indexed = true;
    if (!location->jar)
        add_folder_classes(arena, location);
    VEC_EACH (stored, location->classes) {
        if (stored_class_is_hidden(stored) || !stored_class_examine(arena, stored))
            continue;
        if (!location_find(arena, location, stored->name))
            claim_name(arena, stored, stored->name, strlen(stored->name));
        VEC_EACH (supertype, stored->supertypes)
            note_subtype(arena, stored, supertype);
    }
}

stored_list location_subtypes(struct arena *arena, struct location *location, const char *name)
{
    location_index(arena, location);
    const stored_list *subtypes = map_get(&location->subtypes, name, strlen(name));
    return subtypes ? *subtypes : (stored_list){0};
}
