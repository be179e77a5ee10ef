/* A checked model of one class file (JVMS chapter 4).
 *
 * Everything lives in the arena given to the parser and is immutable afterwards; nothing points
 * into the input. Strings are NUL-terminated modified UTF-8, as JNI takes them. The parser has
 * followed and checked every constant-pool reference and descriptor, so readers need not. */
#ifndef CLASSFILE_CLASSFILE_H
#define CLASSFILE_CLASSFILE_H

#include <stdint.h>

#include "support/arena.h"

enum access_flag {
    ACC_PUBLIC = 0x0001,
    ACC_PRIVATE = 0x0002,
    ACC_PROTECTED = 0x0004,
    ACC_STATIC = 0x0008,
    ACC_FINAL = 0x0010,
    ACC_SYNCHRONIZED = 0x0020,
    ACC_BRIDGE = 0x0040,
    ACC_VOLATILE = 0x0040,
    ACC_NATIVE = 0x0100,
    ACC_INTERFACE = 0x0200,
    ACC_ABSTRACT = 0x0400,
    ACC_SYNTHETIC = 0x1000,
    ACC_ENUM = 0x4000,
};

enum constant_tag {
    CONSTANT_NONE = 0, /* index 0, and the entry after a long or double */
    CONSTANT_UTF8 = 1,
    CONSTANT_INTEGER = 3,
    CONSTANT_FLOAT = 4,
    CONSTANT_LONG = 5,
    CONSTANT_DOUBLE = 6,
    CONSTANT_CLASS = 7,
    CONSTANT_STRING = 8,
    CONSTANT_FIELDREF = 9,
    CONSTANT_METHODREF = 10,
    CONSTANT_INTERFACE_METHODREF = 11,
    CONSTANT_NAME_AND_TYPE = 12,
    CONSTANT_METHOD_HANDLE = 15,
    CONSTANT_METHOD_TYPE = 16,
    CONSTANT_DYNAMIC = 17,
    CONSTANT_INVOKE_DYNAMIC = 18,
    CONSTANT_MODULE = 19,
    CONSTANT_PACKAGE = 20,
};

enum reference_kind {
    REF_GET_FIELD = 1,
    REF_GET_STATIC,
    REF_PUT_FIELD,
    REF_PUT_STATIC,
    REF_INVOKE_VIRTUAL,
    REF_INVOKE_STATIC,
    REF_INVOKE_SPECIAL,
    REF_NEW_INVOKE_SPECIAL,
    REF_INVOKE_INTERFACE,
};

struct bootstrap_method {
    const struct constant *handle;
    const struct constant **arguments;
    uint32_t argument_count;
};

/* A constant-pool entry with its references followed. Members that do not apply are zero. */
struct constant {
    enum constant_tag tag;
    enum reference_kind reference_kind; /* method handles */
    uint64_t bits;                      /* numbers; an integer is sign-extended, a float is not */
    const char *text;                   /* UTF8, strings, classes, modules and packages */
    const char *class_name;             /* member references and method handles */
    const char *name;                   /* those, names and types, and the dynamic entries */
    const char *descriptor;             /* likewise, and method types */
    const struct bootstrap_method *bootstrap; /* the dynamic entries */
};

/* An element whose value is a number or a string. Others are parsed and dropped. */
struct annotation_element {
    const char *name;
    const struct constant *value;
};

struct annotation {
    const char *descriptor; /* "Lcom/aparapi/Kernel$Local;" */
    struct annotation_element *elements;
    uint32_t element_count;
};

/* Visible and invisible annotations alike. */
struct annotations {
    struct annotation *items;
    uint32_t count;
};

struct exception_handler {
    uint32_t start_pc, end_pc, handler_pc;
    const char *catch_type; /* NULL catches everything */
};

struct line_number {
    uint32_t start_pc, line;
};

struct local_variable {
    uint32_t start_pc, length, slot;
    const char *name;
};

struct code {
    uint32_t max_stack, max_locals;
    const uint8_t *bytes; /* see classfile/bytecode.h */
    uint32_t length;
    size_t file_offset; /* of bytes[0] */
    struct exception_handler *handlers;
    uint32_t handler_count;
    struct line_number *lines; /* sorted by start_pc */
    uint32_t line_count;
    struct local_variable *locals;
    uint32_t local_count;
};

/* A field or a method. */
struct member {
    uint32_t access;
    const char *name, *descriptor;
    struct annotations annotations;
    const struct constant *constant_value; /* fields that have one */
    const struct code *code;               /* methods that are neither abstract nor native */
    bool is_incomplete; /* its code needs handlers or bootstrap methods that are not known */
};

struct classfile {
    uint32_t major_version, minor_version;
    uint32_t access;
    const char *name;
    const char *super_name;  /* NULL for Object and modules */
    const char *source_file; /* or NULL */
    const char **interfaces;
    uint32_t interface_count;
    struct constant *constants;
    uint32_t constant_count;
    struct member *fields;
    uint32_t field_count;
    struct member *methods;
    uint32_t method_count;
    struct annotations annotations;
};

enum { MAX_CLASS_SIZE = 64 << 20 };

struct classfile_error {
    size_t offset; /* in the file */
    const char *message;
};

/* Returns NULL and fills in the error if the bytes are no well-formed class file. */
const struct classfile *classfile_parse(struct arena *arena, const uint8_t *bytes, size_t size,
                                        struct classfile_error *error);

/* Each gives NULL when there is none. */
const struct annotation *annotations_find(struct annotations annotations, const char *descriptor);
const struct constant *annotation_value(const struct annotation *annotation, const char *name);

#endif
