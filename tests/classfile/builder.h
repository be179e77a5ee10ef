/* Writes class files that no compiler would, for tests. */
#ifndef TESTS_CLASSFILE_BUILDER_H
#define TESTS_CLASSFILE_BUILDER_H

#include "classfile/classfile.h"
#include "support/text.h"

struct blob {
    const char *bytes;
    size_t size;
};

#define BLOB(literal)                \
    {                                \
        literal, sizeof(literal) - 1 \
    }

/* The constants that every built class starts with, one of each tag. */
enum {
    AT_THIS_NAME = 1,
    AT_THIS,
    AT_SUPER_NAME,
    AT_SUPER,
    AT_NAME,
    AT_METHOD_DESCRIPTOR,
    AT_FIELD_DESCRIPTOR,
    AT_METHOD_PAIR,
    AT_FIELD_PAIR,
    AT_INTEGER, /* 10 */
    AT_FLOAT,
    AT_LONG,
    AT_DOUBLE = AT_LONG + 2,
    AT_STRING = AT_DOUBLE + 2,
    AT_FIELD,
    AT_METHOD,
    AT_INTERFACE_METHOD,
    AT_HANDLE, /* 20 */
    AT_METHOD_TYPE,
    AT_DYNAMIC,
    AT_INVOKE_DYNAMIC,
    AT_MODULE,
    AT_PACKAGE,
    AT_ARRAY_NAME,
    AT_ARRAY,
    AT_CODE_NAME,
    AT_BOOTSTRAP_NAME,
    AT_ANNOTATIONS_NAME, /* 30 */
    AT_FIRST_EXTRA,
};

/* A class T with the method `static void m()`. Zeroed members mean the usual. */
struct class_recipe {
    uint32_t major_version, minor_version;
    struct blob constants; /* more entries, from AT_FIRST_EXTRA on */
    uint32_t constant_count;
    struct blob code;      /* by default, return */
    struct blob handlers;  /* eight bytes each */
    struct blob attribute; /* one more for the class */
    uint32_t method_access;
    bool method_twice;
};

enum { RECIPE_MAX_LOCALS = 300 };

struct blob class_build(struct class_recipe recipe);

/* Parses from memory of just the right size, which is gone afterwards, so that a sanitizer sees any
 * read past the end and any pointer kept. */
const struct classfile *class_parse(struct arena *arena, struct blob blob,
                                    struct classfile_error *error);

void put_u2(struct text *out, uint32_t value);
void put_u4(struct text *out, uint32_t value);

#endif
