#include "codegen/classes/descriptor.h"

#include <string.h>

#include "support/text.h"

static const struct {
    char letter;
    const char *class_name;
} boxes[] = {
    {'Z', "java/lang/Boolean"}, {'B', "java/lang/Byte"},    {'C', "java/lang/Character"},
    {'S', "java/lang/Short"},   {'I', "java/lang/Integer"}, {'J', "java/lang/Long"},
    {'F', "java/lang/Float"},   {'D', "java/lang/Double"},
};

struct signature descriptor_signature(struct arena *arena, const char *descriptor)
{
    struct signature signature = {0};
    const char *at = descriptor + 1;
    while (*at != ')') {
        size_t length = strspn(at, "[");
        length += at[length] == 'L' ? strcspn(at + length, ";") + 1 : 1;
        VEC_PUSH(arena, signature.parameters, arena_string(arena, at, length));
        at += length;
    }
    signature.result = at + 1;
    return signature;
}

const char *descriptor_box(char letter)
{
    for (size_t i = 0; i < COUNT_OF(boxes); i++) {
        if (boxes[i].letter == letter)
            return boxes[i].class_name;
    }
    return NULL;
}

char descriptor_unboxed(const char *class_name)
{
    for (size_t i = 0; i < COUNT_OF(boxes); i++) {
        if (text_equal(boxes[i].class_name, class_name))
            return boxes[i].letter;
    }
    return 0;
}

const char *java_simple_name(struct arena *arena, const char *internal_name)
{
    const char *best = "";
    size_t best_length = 0;
    for (const char *part = internal_name; *part; part += strspn(part, "/$")) {
        size_t length = strcspn(part, "/$");
        if (length > 0 && (*part < '0' || *part > '9')) {
            best = part;
            best_length = length;
        }
        part += length;
    }
    return arena_string(arena, best, best_length);
}

const char *java_name_with_article(struct arena *arena, const char *class_name)
{
    const char *name = name_in_java(arena, class_name);
    return text_format(arena, "%s %s", strchr("AEIOaeio", name[0]) ? "an" : "a", name);
}
