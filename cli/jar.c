/* Reads jars with libzip: their manifests, versioned classes and the jars inside a fat one. */
#include "cli/jar.h"

#include <ctype.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <zip.h>

#include "classfile/classfile.h"
#include "support/map.h"
#include "support/os/path.h"
#include "support/text.h"

enum {
    MAX_LAUNCH_SCRIPT_SIZE = 64 << 10,
    MAX_MANIFEST_SIZE = 64 << 20,
    MAX_INNER_JARS_SIZE = 1 << 30,
    MAX_CLASSES_SIZE = 1 << 30,
    MAX_NESTING = 3, /* an .ear holds a .war, which holds a jar; and one more */
    MAX_ENTRIES = 1000 * 1000,
};

static const char versions_folder[] = "META-INF/versions/";

static bool is_resource_fork(const char *path)
{
    return text_starts_with(path_base(path), "._");
}

bool is_class_file_name(const char *path)
{
    return text_ends_with(path, ".class") && !is_resource_fork(path) &&
           !text_equal(path_base(path), "module-info.class");
}

bool is_archive_name(const char *path)
{
    return !is_resource_fork(path) &&
           (path_has_extension(path, ".jar") || path_has_extension(path, ".war") ||
            path_has_extension(path, ".ear"));
}

const char *jar_read(struct arena *arena, const struct jar_entry *entry, size_t limit,
                     struct bytes *bytes)
{
    zip_stat_t status;
    if (zip_stat_index(entry->archive, entry->index, 0, &status) != 0)
        return text_format(arena, "%s", zip_strerror(entry->archive));
    if (status.size > limit)
        return text_format(arena, "larger than %zu MB", limit >> 20);
    char *data = arena_array(arena, status.size + 1, 1);
    zip_file_t *file = zip_fopen_index(entry->archive, entry->index, 0);
    if (!file)
        return text_format(arena, "%s", zip_strerror(entry->archive));
    zip_int64_t size = zip_fread(file, data, status.size);
    /* Only a read at the end reports a wrong checksum. */
    bool ends = zip_fread(file, &(char){0}, 1) == 0;
    int error = zip_fclose(file);
    *bytes = (struct bytes){data, status.size};
    return error == 0 && ends && size == (zip_int64_t)status.size ? NULL
                                                                  : "the jar's entry is damaged";
}

/* ---- The manifest ---- */

/* Returns NULL, or else why it failed. The text is empty then, and if there is no manifest. */
static const char *read_manifest(struct arena *arena, zip_t *archive, const char **text)
{
    zip_int64_t index = zip_name_locate(archive, "META-INF/MANIFEST.MF", ZIP_FL_NOCASE);
    struct jar_entry entry = {.archive = archive, .index = (uint64_t)index};
    struct bytes bytes = {"", 0};
    const char *why_not = index < 0 ? NULL : jar_read(arena, &entry, MAX_MANIFEST_SIZE, &bytes);
    *text = why_not ? "" : bytes.data;
    return why_not ? text_format(arena, "its manifest cannot be read: %s", why_not) : NULL;
}

/* The value of a main attribute, or "". A line that starts with a space continues the last. */
static const char *manifest_value(struct arena *arena, const char *manifest, const char *prefix)
{
    struct text value = {.arena = arena};
    bool inside = false;
    for (const char *line = manifest;;) {
        size_t length = strcspn(line, "\r\n");
        if (length == 0)
            return text_string(&value);
        size_t skipped = line[0] == ' ' ? 1 : strlen(prefix);
        if (line[0] != ' ')
            inside = strncasecmp(line, prefix, skipped) == 0;
        if (inside)
            text_append_bytes(&value, line + skipped, length - skipped);
        line += length;
        line += *line == '\r';
        line += *line == '\n';
    }
}

static const char *path_of_url(struct arena *arena, const char *jar_path, const char *url)
{
    struct text path = {.arena = arena};
    for (url += text_starts_with(url, "file:") ? strlen("file:") : 0; *url; url++) {
        char byte = *url;
        if (byte == '%' && isxdigit((unsigned char)url[1]) && isxdigit((unsigned char)url[2])) {
            byte = (char)strtol((char[]){url[1], url[2], '\0'}, NULL, 16);
            url += 2;
        }
        text_append_bytes(&path, &byte, 1);
    }
    const char *decoded = text_string(&path);
    const char *drive = decoded + strspn(decoded, "/"); /* as in file:/C:/lib.jar */
    if (path_root_length(drive) > 0)
        return drive;
    return *decoded == '/' ? decoded : path_join(arena, path_folder(arena, jar_path), decoded);
}

/* ---- Entries ---- */

struct versioned {
    uint32_t position; /* among the jar's classes */
    long version;
};

/* Takes "META-INF/versions/N/" off the name and gives N; 0 for a name without it. */
static long take_version(const char **name)
{
    if (!text_starts_with(*name, versions_folder))
        return 0;
    char *end = NULL;
    long version = strtol(*name + strlen(versions_folder), &end, 10);
    if (*end != '/' || version <= 0)
        return 0;
    *name = end + 1;
    return version;
}

/* `place` has the origin and the application of the archive. */
static struct jar_entry entry_at(struct arena *arena, zip_t *archive, struct jar_entry place,
                                 zip_int64_t index)
{
    const char *name = zip_get_name(archive, (zip_uint64_t)index, ZIP_FL_ENC_RAW);
    name = name ? name : "";
    return (struct jar_entry){name, text_format(arena, "%s!/%s", place.origin, name), archive,
                              (uint64_t)index, place.application};
}

/* Web archives and fat jars keep their own classes in a folder. */
static const char *without_classes_folder(const char *name)
{
    static const char *const folders[] = {"WEB-INF/classes/", "BOOT-INF/classes/"};
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        if (text_starts_with(name, folders[i]))
            return name + strlen(folders[i]);
    }
    return name;
}

/* The last version under META-INF/versions that counts. */
static long newest_version(struct arena *arena, const struct jar *jar, const char *manifest)
{
    if (strcasecmp(manifest_value(arena, manifest, "Multi-Release: "), "true") != 0)
        return 0;
    return jar->release ? (long)jar->release : LONG_MAX;
}

struct archive {
    zip_t *zip;
    const char *manifest;
    struct jar_entry place;
};

/* Adds either the classes that hide those of the jars inside the archive, or the rest: a web
 * application does not see the root of its .war. */
static void add_classes(struct arena *arena, struct jar *jar, struct archive archive,
                        bool hide_jars)
{
    long last_version = newest_version(arena, jar, archive.manifest);
    bool is_war = path_has_extension(archive.place.origin, ".war");
    struct map newest = {0};
    for (zip_int64_t i = 0; (hide_jars || is_war) && i < zip_get_num_entries(archive.zip, 0); i++) {
        struct jar_entry entry = entry_at(arena, archive.zip, archive.place, i);
        const char *name = without_classes_folder(entry.name);
        if (is_war && (name != entry.name) != hide_jars)
            continue;
        entry.name = name;
        long version = take_version(&entry.name);
        if (!is_class_file_name(entry.name) || version > last_version)
            continue;
        void **slot = map_slot(arena, &newest, entry.name, strlen(entry.name));
        struct versioned *earlier = *slot;
        if (!earlier) {
            struct versioned first = {jar->classes.count, version};
            *slot = arena_copy(arena, &first, sizeof first);
            VEC_PUSH(arena, jar->classes, entry);
        } else if (version > earlier->version) {
            earlier->version = version;
            jar->classes.items[earlier->position] = entry;
        }
    }
}

/* A few kilobytes can stand for gigabytes, so the sizes are added up before anything is read. */
static const char *check_limits(struct arena *arena, struct jar *jar, zip_t *archive)
{
    zip_uint64_t count = (zip_uint64_t)zip_get_num_entries(archive, 0);
    jar->entry_count += count;
    if (jar->entry_count > MAX_ENTRIES)
        return text_format(arena, "it has more than %d entries", MAX_ENTRIES);
    for (zip_uint64_t i = 0; i < count; i++) {
        zip_stat_t status;
        if (zip_stat_index(archive, i, ZIP_FL_ENC_RAW, &status) == 0 &&
            text_ends_with(status.name, ".class") && status.size <= MAX_CLASS_SIZE)
            jar->class_bytes += status.size;
    }
    if (jar->class_bytes > MAX_CLASSES_SIZE)
        return text_format(arena, "its classes add up to more than %d MB", MAX_CLASSES_SIZE >> 20);
    return NULL;
}

static const char *adopt_archive(struct arena *arena, struct jar *jar, zip_source_t *source,
                                 zip_error_t *error, struct archive *adopted)
{
    zip_t *archive = source ? zip_open_from_source(source, ZIP_RDONLY, error) : NULL;
    const char *why_not = archive ? NULL : text_format(arena, "%s", zip_error_strerror(error));
    zip_error_fini(error);
    if (!archive) {
        zip_source_free(source);
        return why_not;
    }
    VEC_PUSH(arena, jar->archives, archive);
    adopted->zip = archive;
    why_not = check_limits(arena, jar, archive);
    return why_not ? why_not : read_manifest(arena, archive, &adopted->manifest);
}

static void add_contents(struct arena *arena, struct jar *jar, struct archive archive, int depth)
{
    add_classes(arena, jar, archive, true);
    for (zip_int64_t i = 0; i < zip_get_num_entries(archive.zip, 0); i++) {
        struct jar_entry entry = entry_at(arena, archive.zip, archive.place, i);
        if (!is_archive_name(entry.name))
            continue;
        if (path_has_extension(entry.name, ".war"))
            entry.application = entry.origin;
        struct bytes bytes = {0};
        const char *why_not =
            depth < MAX_NESTING
                ? jar_read(arena, &entry, MAX_INNER_JARS_SIZE - jar->inner_bytes, &bytes)
                : text_format(arena, "it is inside more than %d archives", MAX_NESTING);
        jar->inner_bytes += bytes.size;
        struct archive inner = {.manifest = "", .place = entry};
        if (!why_not) {
            zip_error_t error;
            zip_error_init(&error);
            zip_source_t *source = zip_source_buffer_create(bytes.data, bytes.size, 0, &error);
            why_not = adopt_archive(arena, jar, source, &error, &inner);
        }
        if (why_not)
            VEC_PUSH(arena, jar->unread, (struct unread_file){entry.origin, why_not});
        else
            add_contents(arena, jar, inner, depth + 1);
    }
    add_classes(arena, jar, archive, false);
}

static const char *open_from(struct arena *arena, struct jar *jar, struct archive *archive,
                             size_t start)
{
    zip_error_t error;
    zip_error_init(&error);
    zip_source_t *source = zip_source_file_create(archive->place.origin, start, -1, &error);
    return adopt_archive(arena, jar, source, &error, archive);
}

/* An executable jar is a script with the archive appended. */
static size_t launch_script_size(const char *path)
{
    char head[MAX_LAUNCH_SCRIPT_SIZE];
    FILE *file = file_open(path, "rb");
    if (!file)
        return 0;
    size_t size = fread(head, 1, sizeof head, file);
    fclose(file);
    for (size_t at = 0; at + 4 <= size; at++) {
        if (memcmp(head + at, "PK\3\4", 4) == 0)
            return at;
    }
    return 0;
}

const char *jar_open(struct arena *arena, const char *path, struct jar *jar)
{
    struct archive archive = {.manifest = "", .place = {.origin = path}};
    const char *why_not = open_from(arena, jar, &archive, 0);
    if (why_not && jar->archives.count == 0) {
        const char *after_script = open_from(arena, jar, &archive, launch_script_size(path));
        why_not = jar->archives.count > 0 ? after_script : why_not;
    }
    if (why_not) {
        jar_close(jar);
        return why_not;
    }
    add_contents(arena, jar, archive, 0);
    const char *class_path = manifest_value(arena, archive.manifest, "Class-Path: ");
    string_list urls = string_split(arena, class_path, ' ');
    VEC_EACH (url, urls) {
        if (*url)
            VEC_PUSH(arena, jar->class_path, path_of_url(arena, path, url));
    }
    return NULL;
}

void jar_close(struct jar *jar)
{
    while (jar->archives.count > 0)
        zip_discard(VEC_POP(jar->archives));
}
