#include "tests/fuzz/bundle.h"

#include <string.h>

void bundle_add(struct bundle *bundle, const void *bytes, size_t size)
{
    struct classfile_error ignored;
    struct bundled added = {.file = {.arena = bundle->arena},
                            .class = classfile_parse(bundle->arena, bytes, size, &ignored)};
    text_append_bytes(&added.file, bytes, size);
    VEC_PUSH(bundle->arena, bundle->classes, added);
}

void bundle_unpack(struct bundle *bundle, const uint8_t *bytes, size_t size)
{
    uint32_t length = 0;
    if (size >= sizeof bundle->options)
        memcpy(&bundle->options, bytes, sizeof bundle->options);
    for (size_t at = sizeof bundle->options; at + sizeof length < size; at += length) {
        memcpy(&length, bytes + at, sizeof length);
        at += sizeof length;
        bundle_add(bundle, bytes + at, length < size - at ? length : size - at);
    }
}

struct text bundle_pack(const struct bundle *bundle)
{
    struct text packed = {.arena = bundle->arena};
    text_append_bytes(&packed, (const char *)&bundle->options, sizeof bundle->options);
    VEC_EACH (bundled, bundle->classes) {
        uint32_t length = (uint32_t)bundled.file.length;
        text_append_bytes(&packed, (const char *)&length, sizeof length);
        text_append_bytes(&packed, bundled.file.bytes, length);
    }
    return packed;
}

struct bc2cl_class bundle_class(const struct bundle *bundle, uint32_t index)
{
    const struct text *file = &bundle->classes.items[index].file;
    return (struct bc2cl_class){file->bytes, file->length, "the bundle"};
}

static const char *find_class(void *context, const char *name, struct bc2cl_class *found)
{
    struct bundle *bundle = context;
    for (uint32_t i = 0; i < bundle->classes.count; i++) {
        struct bundled *bundled = &bundle->classes.items[i];
        if (bundled->class && text_equal(bundled->class->name, name)) {
            bundled->was_read = true;
            *found = bundle_class(bundle, i);
            return NULL;
        }
    }
    return bundle->jdk ? bundle->jdk->find(bundle->jdk->context, name, found)
                       : "it is not in the bundle";
}

static bool has_supertype(const struct classfile *class, const char *name)
{
    bool found = class->super_name && text_equal(class->super_name, name);
    for (uint32_t i = 0; i < class->interface_count; i++)
        found |= text_equal(class->interfaces[i], name);
    return found;
}

static const char *find_subtype(void *context, const char *name, size_t index)
{
    const struct bundle *bundle = context;
    VEC_EACH (bundled, bundle->classes) {
        if (bundled.class && has_supertype(bundled.class, name) && index-- == 0)
            return bundled.class->name;
    }
    return NULL;
}

struct bc2cl_class_path bundle_class_path(struct bundle *bundle)
{
    return (struct bc2cl_class_path){bundle, find_class, find_subtype};
}
