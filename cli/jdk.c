/* Since Java 9 the classes are in lib/modules, an image in the machine's byte order: a header, two
 * tables of 32-bit words, the attributes of each resource, their strings, and then the contents.
 * The first table serves a hash function, and the second says where each one's attributes start. */
#include "cli/jdk.h"

#include <string.h>

#include "support/text.h"

#define IMAGE_MAGIC 0xcafedadaU

enum { IMAGE_MAJOR_VERSION = 1, LARGEST_INDEX = 64 << 20 };

/* The major version of class files rises by one with each release. */
enum { VERSION_BEFORE_JAVA_1 = 44 };

struct header {
    uint32_t magic, version, flags, resource_count, table_length, attributes_size, strings_size;
};

enum attribute {
    ATTRIBUTE_END,
    ATTRIBUTE_MODULE,
    ATTRIBUTE_PACKAGE,
    ATTRIBUTE_BASE_NAME,
    ATTRIBUTE_EXTENSION,
    ATTRIBUTE_OFFSET,
    ATTRIBUTE_COMPRESSED_SIZE,
    ATTRIBUTE_SIZE,
    ATTRIBUTE_COUNT,
};

struct resource {
    uint64_t offset, size;
    bool is_compressed;
};

struct image_index {
    struct header header;
    const uint32_t *starts;
    const uint8_t *attributes;
    const char *strings; /* followed by a NUL */
    uint64_t end;        /* in the file, where the contents begin */
};

static const char damaged[] = "its module image is damaged, or of an unknown kind";

/* Each attribute is a byte with its kind and its length less one, and then a big-endian number. */
static bool read_attributes(const struct image_index *index, uint32_t at, uint64_t *values)
{
    uint32_t size = index->header.attributes_size;
    while (at < size && index->attributes[at] >> 3 != ATTRIBUTE_END) {
        uint32_t kind = index->attributes[at] >> 3;
        uint32_t length = (index->attributes[at++] & 7) + 1;
        if (length > size - at)
            return false;
        uint64_t value = 0;
        for (uint32_t i = 0; i < length; i++)
            value = value << 8 | index->attributes[at++];
        if (kind < ATTRIBUTE_COUNT)
            values[kind] = value;
    }
    return at < size;
}

static const char *string_at(const struct image_index *index, uint64_t offset)
{
    return offset < index->header.strings_size ? index->strings + offset : "";
}

static bool add_resource(struct arena *arena, struct jdk *jdk, const struct image_index *index,
                         uint32_t start)
{
    uint64_t values[ATTRIBUTE_COUNT] = {0};
    if (!read_attributes(index, start, values))
        return false;
    if (!text_equal(string_at(index, values[ATTRIBUTE_EXTENSION]), "class"))
        return true;
    const char *name = text_format(arena, "%s/%s", string_at(index, values[ATTRIBUTE_PACKAGE]),
                                   string_at(index, values[ATTRIBUTE_BASE_NAME]));
    struct resource resource = {index->end + values[ATTRIBUTE_OFFSET], values[ATTRIBUTE_SIZE],
                                values[ATTRIBUTE_COMPRESSED_SIZE] != 0};
    *map_slot(arena, &jdk->resources, name, strlen(name)) =
        arena_copy(arena, &resource, sizeof resource);
    return true;
}

static const char *read_index(struct arena *arena, struct jdk *jdk)
{
    struct header header;
    if (fread(&header, sizeof header, 1, jdk->image) != 1 || header.magic != IMAGE_MAGIC ||
        header.version >> 16 != IMAGE_MAJOR_VERSION)
        return damaged;
    uint64_t table_size = (uint64_t)header.table_length * sizeof(uint32_t);
    uint64_t size = 2 * table_size + header.attributes_size + header.strings_size;
    if (size > LARGEST_INDEX)
        return damaged;
    uint32_t *words = ARENA_ARRAY(arena, uint32_t, size / sizeof(uint32_t) + 1);
    if (fread(words, 1, size, jdk->image) != size)
        return damaged;
    const uint8_t *attributes = (const uint8_t *)words + 2 * table_size;
    struct image_index index = {header, words + header.table_length, attributes,
                                (const char *)attributes + header.attributes_size,
                                sizeof header + size};
    for (uint32_t i = 0; i < header.table_length; i++) {
        if (!add_resource(arena, jdk, &index, index.starts[i]))
            return damaged;
    }
    return NULL;
}

static const char *open_classes(struct arena *arena, const char *home, struct jdk *jdk)
{
    static const char *const jars[] = {"jre/lib/rt.jar", "lib/rt.jar"};
    const char *why_not = NULL;
    for (size_t i = 0; i < COUNT_OF(jars); i++) {
        jdk->path = path_join(arena, home, jars[i]);
        if (path_is_file(jdk->path)) {
            jdk->jar = location_open(arena, jdk->path, 0, &why_not);
            return why_not;
        }
    }
    jdk->path = path_join(arena, home, "lib/modules");
    jdk->image = path_is_file(jdk->path) ? file_open(jdk->path, "rb") : NULL;
    return jdk->image ? read_index(arena, jdk)
                      : "this is no JDK: neither lib/modules nor an rt.jar can be read in it";
}

const char *jdk_open(struct arena *arena, const char *home, struct jdk *jdk)
{
    struct bc2cl_class root = {0};
    const char *why_not = open_classes(arena, home, jdk);
    why_not = why_not ? why_not : jdk_read(arena, jdk, "java/lang/Object", &root);
    if (why_not)
        return why_not;
    struct classfile_error error;
    const struct classfile *file = classfile_parse(arena, root.bytes, root.size, &error);
    if (!file)
        return text_format(arena, "its java.lang.Object cannot be read: %s", error.message);
    jdk->release = file->major_version - VERSION_BEFORE_JAVA_1;
    return NULL;
}

static const void *find(const struct jdk *jdk, const char *name)
{
    return map_get(jdk->jar ? &jdk->jar->by_name : &jdk->resources, name, strlen(name));
}

bool jdk_has(const struct jdk *jdk, const char *name)
{
    return find(jdk, name) != NULL;
}

static const char *read_resource(struct arena *arena, FILE *image, const struct resource *resource,
                                 struct bytes *bytes)
{
    if (resource->is_compressed)
        return "its classes are compressed; name the JDK that it was linked from";
    if (resource->size > MAX_CLASS_SIZE || resource->offset > INT64_MAX)
        return damaged;
    char *data = ARENA_ARRAY(arena, char, resource->size + 1);
    *bytes = (struct bytes){data, resource->size};
    bool is_read = fseeko(image, (off_t)resource->offset, SEEK_SET) == 0 &&
                   fread(data, 1, resource->size, image) == resource->size;
    return is_read ? NULL : damaged;
}

const char *jdk_read(struct arena *arena, const struct jdk *jdk, const char *name,
                     struct bc2cl_class *found)
{
    const void *entry = find(jdk, name);
    if (!entry)
        return "the JDK has no such class";
    struct bytes bytes = {0};
    const char *why_not = jdk->jar ? stored_class_read(arena, entry, &bytes)
                                   : read_resource(arena, jdk->image, entry, &bytes);
    *found = (struct bc2cl_class){bytes.data, bytes.size,
                                  text_format(arena, "%s!/%s.class", jdk->path, name)};
    return why_not;
}

void jdk_close(struct jdk *jdk)
{
    if (jdk->jar)
        location_close(jdk->jar);
    if (jdk->image)
        fclose(jdk->image);
}
