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
    const char *caller;              /* the class that makes the call */
    const char *taker;               /* the method that takes it, as in "Parallel.forEach" */
    const char *entry;               /* of the library's Caller */
    /* Of the range that it runs over. One that is no constant is taken to be 2, the least that has
     * neighbours. */
    int32_t sizes[3];
    VEC(const char *) lost_in; /* for an unknown one, the classes in which its trail ends */
    const char *operand_class; /* of an operator on objects; otherwise NULL */
};

/* A class that the search has come to, and that has a method whose code cannot be lifted. */
struct unread_class {
    const char *name, *reason;
};

struct given_functions {
    VEC(struct given_function) all; /* by class and line */
    VEC(struct unread_class) unread;
};

/* Has a function once for each call that gives it to Parallel. See `has_failed` afterwards. */
struct given_functions functions_find(struct tracer *tracer);

/* If both are one function in one role, makes the first stand for both, and gives true. */
bool functions_merge(struct given_function *function, const struct given_function *other);

#endif
