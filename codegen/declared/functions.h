/* Finds the lambdas, method references and other objects that a program gives to Parallel. */
#ifndef CODEGEN_DECLARED_FUNCTIONS_H
#define CODEGEN_DECLARED_FUNCTIONS_H

#include "codegen/declared/tracer.h"

enum function_kind {
    FUNCTION_LAMBDA,
    FUNCTION_REFERENCE,
    FUNCTION_OBJECT,  /* of a class that implements the interface */
    FUNCTION_UNKNOWN, /* the call gets it from somewhere that cannot be seen */
};

struct given_function {
    enum function_kind kind;
    struct object_class type;        /* for an unknown one, the class that makes the call */
    struct source_position position; /* where it is written; for an unknown one, the call */
    const char *input;               /* a checked class through which it gets there; or NULL */
    const char *taker;               /* the method that takes it, as in "Parallel.forEach" */
    const char *entry;               /* of the library's Caller */
    /* Of the range that it runs over. One that is no constant is taken to be 2, the least that has
     * neighbours. */
    int32_t sizes[3];
    const char *operand_class; /* of an operator on objects; otherwise NULL */
    bool is_doubtful; /* it may belong to another object than the one that the call reads */
};

struct given_functions {
    VEC(struct given_function) all; /* by class and line */
    name_list
        helpers; /* the classes whose calls take anything but a lambda that is written there */
};

/* Finds what these classes give to Parallel. A function may be listed several times in a row. See
 * `has_failed` afterwards. */
struct given_functions functions_find(struct tracer *tracer, name_list callers);

/* Whether a method with this descriptor takes a function of a type that Parallel takes too. */
bool functions_are_taken_by(const char *descriptor);

/* If both are one function in one role, makes the first stand for both, and gives true. */
bool functions_merge(struct given_function *function, const struct given_function *other);

#endif
