/* The scalars and buffers that the host supplies to a translated kernel. */
#ifndef CODEGEN_TYPES_PARAMETER_H
#define CODEGEN_TYPES_PARAMETER_H

#include "codegen/types/shape.h"

enum address_space { SPACE_GLOBAL, SPACE_CONSTANT, SPACE_LOCAL, SPACE_PRIVATE };

enum parameter_kind {
    /* Scalars */
    PARAMETER_FIELD,    /* a field of a single node */
    PARAMETER_LENGTH,   /* of a single array, or of each of a node's equally long ones */
    PARAMETER_SHORTEST, /* the least length among a node's arrays */
    PARAMETER_LONGEST,  /* the greatest */
    PARAMETER_CAPACITY, /* of a section of the shared heap, which the host chooses */
    /* Buffers */
    PARAMETER_ELEMENTS, /* the elements of a node's arrays, end to end */
    PARAMETER_OFFSETS,  /* where each array starts in those, then where the last one ends */
    PARAMETER_COLUMN,   /* one field of each object of a node */
    PARAMETER_MADE,     /* one field of new objects: zeros, as many as `parent` has or says */
    PARAMETER_CLAIMS, /* zeros: for each capacity in turn, a count of what the kernel asks of it */
};

/* A kind of object that a kernel may make and store for the host.
 *
 * Of a buffer of handles it is a value. Where element i has this tag, element i of each of these
 * buffers holds a field of it; or, if their parent is a capacity and the buffer's is not the same,
 * the element at the handle's index does. If the first two name no field, places that agree in
 * those hold one and the same object.
 *
 * Of the claims it is a class in the shared heap, and a handle's index says which element of these
 * buffers to take. The first parameter is their capacity. For arrays the others are their starts,
 * their lengths, and the elements that those refer to. */
struct made_object {
    uint32_t tag;
    class_id type;
    const uint32_t *fields; /* parameters */
    uint32_t field_count;
};

/* What a kernel's atomics do to a buffer. */
enum parameter_update {
    UPDATE_NONE,
    UPDATE_ANY,
    /* The buffer is an accumulator: the kernel uses it only in this one commutative atomic, and
     * ignores the result. Subtraction counts as addition. */
    UPDATE_ADD,
    UPDATE_MIN,
    UPDATE_MAX,
    UPDATE_AND,
    UPDATE_OR,
    UPDATE_XOR,
};

struct parameter {
    enum parameter_kind kind;
    const char *name; /* for messages */
    char type;        /* a descriptor letter; 'L' is a 32-bit handle */
    uint32_t node;
    struct field_key field;
    /* The kernel neither changes nor compares the node's objects, so one may have two indices. */
    bool ignores_identity;
    /* The rest is only for buffers. For one in SPACE_LOCAL the host supplies only the length. */
    enum address_space space;
    bool read, written;
    bool is_read_in_java; /* of one that is used, even if the shape has made those loads needless */
    enum parameter_update update;
    uint32_t parent;
    const struct made_object *made;
    uint32_t made_count;
};

static inline bool parameter_is_buffer(const struct parameter *parameter)
{
    return parameter->kind >= PARAMETER_ELEMENTS;
}

/* Whether the kernel stores into these references of the host's and never looks at them. They need
 * not fit the shape then, and the buffer may start with any values. */
static inline bool parameter_only_takes_references(const struct parameter *parameter)
{
    return (parameter->kind == PARAMETER_ELEMENTS || parameter->kind == PARAMETER_COLUMN) &&
           parameter->type == 'L' && parameter->written && !parameter->read &&
           !parameter->is_read_in_java;
}

static inline bool parameter_is_accumulator(const struct parameter *parameter)
{
    return parameter->update > UPDATE_ANY;
}

/* The bytes that a value with this descriptor letter takes in a buffer. */
static inline size_t parameter_type_size(char type)
{
    switch (type) {
    case 'Z':
    case 'B': return 1;
    case 'C':
    case 'S': return 2;
    case 'J':
    case 'D': return 8;
    default: return 4;
    }
}

#endif
