/* The grammar of names and descriptors. Each skip_ function gives the end of what it recognises,
 * or NULL. */
#include "classfile/names.h"

#include <string.h>

#include "support/text.h"

static const char *primitive_name(char letter)
{
    switch (letter) {
    case 'B': return "byte";
    case 'C': return "char";
    case 'D': return "double";
    case 'F': return "float";
    case 'I': return "int";
    case 'J': return "long";
    case 'S': return "short";
    case 'Z': return "boolean";
    default: return NULL;
    }
}

static const char *skip_unqualified_name(const char *at)
{
    size_t length = strcspn(at, ".;[/");
    return length ? at + length : NULL;
}

static const char *skip_binary_name(const char *at)
{
    at = skip_unqualified_name(at);
    while (at && *at == '/')
        at = skip_unqualified_name(at + 1);
    return at;
}

static const char *skip_field_type(const char *at)
{
    size_t dimensions = strspn(at, "[");
    if (dimensions > MAX_ARRAY_DIMENSIONS)
        return NULL;
    at += dimensions;
    if (*at != 'L')
        return primitive_name(*at) ? at + 1 : NULL;
    at = skip_binary_name(at + 1);
    return at && *at == ';' ? at + 1 : NULL;
}

static const char *skip_parameters(const char *at, uint32_t *slots)
{
    if (*at++ != '(')
        return NULL;
    while (at && *at != ')') {
        *slots += *at == 'J' || *at == 'D' ? 2 : 1;
        at = skip_field_type(at);
    }
    return at ? at + 1 : NULL;
}

static bool is_end(const char *at)
{
    return at && !*at;
}

bool name_is_field(const char *name)
{
    return is_end(skip_unqualified_name(name));
}

bool name_is_method(const char *name)
{
    return text_equal(name, "<init>") || text_equal(name, "<clinit>") ||
           (name_is_field(name) && !strpbrk(name, "<>"));
}

bool name_is_class(const char *name)
{
    return is_end(*name == '[' ? skip_field_type(name) : skip_binary_name(name));
}

bool descriptor_is_field(const char *descriptor)
{
    return is_end(skip_field_type(descriptor));
}

bool descriptor_is_method(const char *descriptor)
{
    uint32_t slots = 0;
    const char *result = skip_parameters(descriptor, &slots);
    return result && slots <= MAX_PARAMETER_SLOTS &&
           (text_equal(result, "V") || descriptor_is_field(result));
}

uint32_t descriptor_parameter_slots(const char *descriptor)
{
    uint32_t slots = 0;
    skip_parameters(descriptor, &slots);
    return slots;
}

const char *descriptor_class_name(struct arena *arena, const char *descriptor)
{
    if (*descriptor == 'L')
        return arena_string(arena, descriptor + 1, strlen(descriptor) - 2);
    return *descriptor == '[' ? descriptor : NULL;
}

const char *name_with_dots(struct arena *arena, const char *binary_name)
{
    char *dotted = arena_string(arena, binary_name, strlen(binary_name));
    for (char *slash = strchr(dotted, '/'); slash; slash = strchr(slash, '/'))
        *slash = '.';
    return dotted;
}

const char *descriptor_in_java(struct arena *arena, const char *descriptor)
{
    size_t dimensions = strspn(descriptor, "[");
    const char *element = descriptor + dimensions;
    struct text text = {.arena = arena};
    text_append(&text, *element == 'L'
                           ? name_with_dots(arena, descriptor_class_name(arena, element))
                           : primitive_name(*element));
    while (dimensions--)
        text_append(&text, "[]");
    return text_string(&text);
}

const char *name_in_java(struct arena *arena, const char *class_name)
{
    return *class_name == '[' ? descriptor_in_java(arena, class_name)
                              : name_with_dots(arena, class_name);
}

/* The ten bits of a surrogate whose second byte starts with this nibble, or -1. */
static int32_t surrogate_bits(const uint8_t *at, int nibble)
{
    if (at[0] != 0xed || at[1] >> 4 != nibble || (at[2] & 0xc0) != 0x80)
        return -1;
    return (at[1] & 0x0f) << 6 | (at[2] & 0x3f);
}

const char *name_in_utf8(struct arena *arena, const char *modified)
{
    static const char replacement[] = "\xef\xbf\xbd";
    struct text text = {.arena = arena};
    for (const uint8_t *at = (const uint8_t *)modified; *at;) {
        int32_t high = surrogate_bits(at, 0xa);
        int32_t low = surrogate_bits(high < 0 ? at : at + 3, 0xb);
        if (high >= 0 && low >= 0) {
            int32_t code = 0x10000 + (high << 10 | low);
            text_printf(&text, "%c%c%c%c", 0xf0 | code >> 18, 0x80 | (code >> 12 & 0x3f),
                        0x80 | (code >> 6 & 0x3f), 0x80 | (code & 0x3f));
            at += 6;
        } else if (high >= 0 || low >= 0 || (at[0] == 0xc0 && at[1] == 0x80)) {
            text_append(&text, replacement);
            at += at[0] == 0xc0 ? 2 : 3;
        } else {
            text_append_bytes(&text, (const char *)at++, 1);
        }
    }
    return text_string(&text);
}
