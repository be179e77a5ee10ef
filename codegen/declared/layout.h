/* Lays out the shape of a kernel from declared types alone. */
#ifndef CODEGEN_DECLARED_LAYOUT_H
#define CODEGEN_DECLARED_LAYOUT_H

#include "codegen/declared/candidates.h"
#include "codegen/declared/tracer.h"

/* Start one with its candidates and its kernel, then add fields to follow. */
struct layout_plan {
    struct candidates *candidates;
    struct listed_class *kernel;
    /* If the kernel is the library's Caller: the class of its function, and of the operands that it
     * gives an operator on objects. Otherwise NULL. */
    struct listed_class *function, *operands;
    struct tracer *tracer; /* or NULL */
    bool allows_nulls;     /* in every field; otherwise only where a structure has to end */
    VEC(struct field_key) followed;
    class_list doubted; /* guesses that leave their fields open, since they may cause a refusal */
    struct map shared;  /* ids of the classes that have been found to need a shared node */
};

/* A field that leads, perhaps through arrays, to a type whose classes are not all known. With
 * none, it appears as null. */
struct open_field {
    struct field_key field;
    struct listed_class *type;
};

struct layout {
    struct shape shape;
    uint32_t target_count; /* of all edges */
    VEC(struct open_field) open_fields;
    class_list guesses; /* the classes that it has only for their declared types */
};

struct layout layout_build(struct layout_plan *plan);

#endif
