/* Where a program calls a method, or reads or writes a field. Classes are lifted as they are asked
 * about, so the cost does not depend on the rest of the program. */
#ifndef CODEGEN_DECLARED_USES_H
#define CODEGEN_DECLARED_USES_H

#include "codegen/classes/classes.h"
#include "codegen/declared/catalog.h"

/* Knows which classes of a class path refer to what. */
struct member_index {
    void *context;
    /* The name of class number `index` among those that refer to a member with this name and
     * descriptor, and NULL after the last. Without a descriptor, `name` is a class of the package
     * bc2cl, and any member of it counts. */
    const char *(*user)(void *context, const char *name, const char *descriptor, size_t index);
};

/* A value in a lifted method. */
struct use {
    struct method *method;
    const struct ir_value *value;
};

typedef VEC(struct use) use_list;

/* Start one with uses_begin(), where it is to stay. */
struct uses {
    struct arena *arena;
    struct catalog catalog;
    struct loader loader;
    struct member_index index;
    struct map lifted;    /* classes */
    struct map of_member; /* from a name and a descriptor to a use_list */
    struct map of_api;    /* from the name of a class of the package bc2cl to its calls */
    class_vector lambdas;
    VEC(struct method *) malformed;
};

void uses_begin(struct uses *uses, struct arena *arena, const struct bc2cl_class_path *path,
                struct member_index index);

/* Lifts all the methods of the class and of its lambdas, the first time. */
void uses_read_class(struct uses *uses, struct class *class);

/* The code of a method of the program's, or NULL. */
const struct ir_function *uses_code_of(struct uses *uses, struct method *method);

/* The instructions that name a member with this name and descriptor, in any class. */
use_list uses_of_member(struct uses *uses, const struct member *member);

/* The calls of the methods of a class of the package bc2cl. */
use_list uses_of_api(struct uses *uses, const char *class_name);

#endif
