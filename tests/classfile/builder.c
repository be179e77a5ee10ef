/* Assembles the bytes of a class from a recipe. */
#include "tests/classfile/builder.h"

#include <stdlib.h>

#include "tests/harness/harness.h"

static void put_u1(struct text *out, uint32_t value)
{
    text_append_bytes(out, &(char){(char)value}, 1);
}

void put_u2(struct text *out, uint32_t value)
{
    put_u1(out, value >> 8);
    put_u1(out, value);
}

void put_u4(struct text *out, uint32_t value)
{
    put_u2(out, value >> 16);
    put_u2(out, value);
}

static void put_blob(struct text *out, struct blob blob)
{
    if (blob.size > 0)
        text_append_bytes(out, blob.bytes, blob.size);
}

static void put_reference(struct text *out, enum constant_tag tag, uint32_t index)
{
    put_u1(out, tag);
    put_u2(out, index);
}

static void put_pair(struct text *out, enum constant_tag tag, uint32_t first, uint32_t second)
{
    put_reference(out, tag, first);
    put_u2(out, second);
}

static void put_utf8(struct text *out, const char *string)
{
    put_reference(out, CONSTANT_UTF8, (uint32_t)strlen(string));
    text_append(out, string);
}

static void put_usual_constants(struct text *out)
{
    put_utf8(out, "T");
    put_reference(out, CONSTANT_CLASS, AT_THIS_NAME);
    put_utf8(out, "java/lang/Object");
    put_reference(out, CONSTANT_CLASS, AT_SUPER_NAME);
    put_utf8(out, "m");
    put_utf8(out, "()V");
    put_utf8(out, "I");
    put_pair(out, CONSTANT_NAME_AND_TYPE, AT_NAME, AT_METHOD_DESCRIPTOR);
    put_pair(out, CONSTANT_NAME_AND_TYPE, AT_NAME, AT_FIELD_DESCRIPTOR);
    put_pair(out, CONSTANT_INTEGER, 0xffff, 0xfffe);
    put_pair(out, CONSTANT_FLOAT, 0xbf80, 0);
    put_pair(out, CONSTANT_LONG, 0x8000, 1);
    put_u4(out, 0x80000002);
    put_pair(out, CONSTANT_DOUBLE, 0x4004, 0);
    put_u4(out, 0);
    put_reference(out, CONSTANT_STRING, AT_NAME);
    put_pair(out, CONSTANT_FIELDREF, AT_THIS, AT_FIELD_PAIR);
    put_pair(out, CONSTANT_METHODREF, AT_THIS, AT_METHOD_PAIR);
    put_pair(out, CONSTANT_INTERFACE_METHODREF, AT_THIS, AT_METHOD_PAIR);
    put_u1(out, CONSTANT_METHOD_HANDLE);
    put_u1(out, REF_INVOKE_STATIC);
    put_u2(out, AT_METHOD);
    put_reference(out, CONSTANT_METHOD_TYPE, AT_METHOD_DESCRIPTOR);
    put_pair(out, CONSTANT_DYNAMIC, 0, AT_FIELD_PAIR);
    put_pair(out, CONSTANT_INVOKE_DYNAMIC, 0, AT_METHOD_PAIR);
    put_reference(out, CONSTANT_MODULE, AT_NAME);
    put_reference(out, CONSTANT_PACKAGE, AT_NAME);
    put_utf8(out, "[[I");
    put_reference(out, CONSTANT_CLASS, AT_ARRAY_NAME);
    put_utf8(out, "Code");
    put_utf8(out, "BootstrapMethods");
    put_utf8(out, "RuntimeVisibleAnnotations");
}

static void put_method(struct text *out, const struct class_recipe *recipe)
{
    struct blob code = recipe->code.bytes ? recipe->code : (struct blob)BLOB("\xb1");
    put_u2(out, recipe->method_access | ACC_STATIC);
    put_u2(out, AT_NAME);
    put_u2(out, AT_METHOD_DESCRIPTOR);
    put_u2(out, 1);
    put_u2(out, AT_CODE_NAME);
    put_u4(out, (uint32_t)(12 + code.size + recipe->handlers.size));
    put_u2(out, 4);
    put_u2(out, RECIPE_MAX_LOCALS);
    put_u4(out, (uint32_t)code.size);
    put_blob(out, code);
    put_u2(out, (uint32_t)recipe->handlers.size / 8);
    put_blob(out, recipe->handlers);
    put_u2(out, 0);
}

static void put_bootstrap_methods(struct text *out)
{
    put_u2(out, AT_BOOTSTRAP_NAME);
    put_u4(out, 8);
    put_u2(out, 1);
    put_u2(out, AT_HANDLE);
    put_u2(out, 1);
    put_u2(out, AT_METHOD_TYPE);
}

struct blob class_build(struct class_recipe recipe)
{
    struct text out = {.arena = test_arena()};
    put_u4(&out, 0xcafebabe);
    put_u2(&out, recipe.minor_version);
    put_u2(&out, recipe.major_version ? recipe.major_version : 61);
    put_u2(&out, AT_FIRST_EXTRA + recipe.constant_count);
    put_usual_constants(&out);
    put_blob(&out, recipe.constants);
    put_u2(&out, ACC_PUBLIC);
    put_u2(&out, AT_THIS);
    put_u2(&out, AT_SUPER);
    put_u4(&out, 0); /* no interfaces and no fields */
    put_u2(&out, recipe.method_twice ? 2 : 1);
    put_method(&out, &recipe);
    if (recipe.method_twice)
        put_method(&out, &recipe);
    put_u2(&out, recipe.attribute.bytes ? 2 : 1);
    put_bootstrap_methods(&out);
    put_blob(&out, recipe.attribute);
    return (struct blob){out.bytes, out.length};
}

const struct classfile *class_parse(struct arena *arena, struct blob blob,
                                    struct classfile_error *error)
{
    uint8_t *exact = malloc(blob.size ? blob.size : 1);
    if (!exact)
        abort();
    memcpy(exact, blob.bytes, blob.size);
    const struct classfile *file = classfile_parse(arena, exact, blob.size, error);
    free(exact);
    return file;
}
