/* What the host tells the translator: where classes come from, and the shape of the kernel object.
 *
 * A shape divides the host objects that a kernel can reach into nodes. Every object is in exactly
 * one node, where it has an index, and the objects of a node have one class. Edges say which nodes
 * a reference field or an array's elements lead to. A translation is valid for every instance that
 * fits its shape, whatever the counts, lengths and primitive values are.
 *
 * In a parameter or buffer, a reference is a handle: `index << tag_bits | node`, or 0 for null. */
#ifndef CODEGEN_TYPES_SHAPE_H
#define CODEGEN_TYPES_SHAPE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* The host's number for one class, array classes included; 0 is none. */
typedef uint32_t class_id;

/* Where a lambda or a method reference is made. */
struct lambda_site {
    class_id host;
    uint32_t constant; /* the index of a valid call site in the host's pool */
    const char *method;
    uint32_t line; /* or 0 */
};

/* Names are internal ones ("java/lang/Object", "[[F") in modified UTF-8. What a callback returns
 * need only last until the next callback. */
struct class_source {
    void *context;
    /* The class that `name` means in the code of class `from`, or 0. */
    class_id (*resolve)(void *context, class_id from, const char *name);
    const char *(*name)(void *context, class_id type);
    /* Gives the class file and, for messages, where it came from; on failure, why not. */
    bool (*read)(void *context, class_id type, const uint8_t **bytes, size_t *size,
                 const char **origin);

    /* The next four are NULL outside a JVM. */

    /* The outline of a class that has been read, as classfile/outline.h explains it; or NULL. */
    const uint8_t *(*outline)(void *context, class_id type, size_t *size);
    /* Whether code on this thread can use the class without running a static initialiser. */
    bool (*is_initialised)(void *context, class_id type);
    /* Gives the bits of a static final primitive, unless its class has yet to be initialised. */
    bool (*constant)(void *context, class_id type, const char *name, const char *descriptor,
                     uint64_t *bits);
    /* Bit n: in the JVM, this field of the kernel is scratch if n is the narrow dimensions. */
    uint8_t (*scratch_ranges)(void *context, class_id type, const char *name);

    /* These two are only for use outside a JVM. */

    /* The site of a class that stands for a lambda and has no file, or NULL. */
    const struct lambda_site *(*lambda)(void *context, class_id type);
    bool lacks_jdk; /* no class of the JDK can be read */
};

/* The host computes two kinds of field that no class declares. A static one of String whose name is
 * a quotation mark and a text holds that literal. Object's "identity hash" holds just that. */
struct field_key {
    class_id owner;   /* the class that declares it */
    const char *name; /* NULL stands for the elements of an array */
    const char *descriptor;
    bool is_static;
};

/* A class may declare several fields of one name, if their types differ (JVMS 4.5). */
static inline bool field_keys_equal(const struct field_key *left, const struct field_key *right)
{
    if (!left->name || !right->name)
        return left->name == right->name;
    return left->owner == right->owner && strcmp(left->name, right->name) == 0 &&
           strcmp(left->descriptor, right->descriptor) == 0;
}

struct shape_edge {
    struct field_key field;
    const uint32_t *targets; /* nodes */
    uint32_t target_count;
    bool nullable;
    /* Only for elements with one target and no null: laid end to end, the elements of this node's
     * arrays are objects 0, 1, 2... of the target. */
    bool in_order;
};

struct shape_node {
    class_id type;
    bool single;          /* exactly one object; otherwise any number */
    bool even;            /* several arrays that are all equally long */
    int32_t fixed_length; /* of a single array that a static final field holds; otherwise -1 */
    /* One for each followed field that the class has, and always one for reference elements. */
    const struct shape_edge *edges;
    uint32_t edge_count;
};

enum {
    SHAPE_STATICS, /* a single node of no class, whose fields are all static fields */
    SHAPE_KERNEL,  /* a single node */
};

struct shape {
    const struct shape_node *nodes;
    uint32_t node_count;
};

#endif
