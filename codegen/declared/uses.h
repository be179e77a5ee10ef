/* Where a program calls a method, or reads or writes a field. Classes are lifted as they are asked
 * about, so the cost does not depend on the rest of the program. */
#ifndef CODEGEN_DECLARED_USES_H
#define CODEGEN_DECLARED_USES_H

#include "codegen/classes/classes.h"
#include "codegen/declared/catalog.h"

struct member_user {
    const char *name;  /* of a class that refers to a member */
    const char *owner; /* the class that the reference names */
};

/* Knows which classes of a class path refer to what. */
struct member_index {
    void *context;
    /* Number `index` of the references to a member with this name and descriptor, and NULL after
     * the last. */
    const struct member_user *(*user)(void *context, const char *name, const char *descriptor,
                                      size_t index);
    /* Whether the kernels of this class are asked for, unlike those of a library. */
    bool (*is_checked)(void *context, const char *name);
};

/* A value in a lifted method. */
struct use {
    struct method *method;
    const struct ir_value *value;
};

typedef VEC(struct use) use_list;
typedef VEC(const char *) name_list;

/* Start one with uses_begin(), where it is to stay. */
struct uses {
    struct arena *arena;
    struct catalog catalog;
    struct loader loader;
    struct member_index index;
    struct map lifted;     /* classes */
    struct map families;   /* by class */
    struct map searched;   /* the members whose users have been lifted */
    struct map of_method;  /* from a name and a descriptor to a use_list */
    struct map of_field;   /* from a field */
    struct map of_lambdas; /* from their host */
    use_list api_calls;
    VEC(struct method *) unlifted;
};

void uses_begin(struct uses *uses, struct arena *arena, const struct bc2cl_class_path *path,
                struct member_index index);

/* The code of a method of the program's, or NULL. */
const struct ir_function *uses_code_of(struct uses *uses, struct method *method);

/* The class, and then its subtypes on the class path. */
class_vector uses_family_of(struct uses *uses, struct class *class);

/* The class and all above it, as far as they can be read. */
class_vector uses_supertypes_of(struct uses *uses, struct class *class);

/* The calls that may run the method, going by the classes that they name. Sets `is_incomplete` if
 * they may be too many to look at. */
use_list uses_of_method(struct uses *uses, struct arena *arena, struct method *method,
                        bool *is_incomplete);

use_list uses_of_field(struct uses *uses, const struct field *field);

/* The instructions with which a class makes its lambdas. */
use_list uses_of_lambdas(struct uses *uses, struct class *host);

/* The index among those of the one that makes this lambda. */
uint32_t uses_index_of_lambda(struct uses *uses, const struct class *lambda);

/* The class in whose file a method, or a lambda, is written. */
struct class *uses_host_of(const struct method *method);

/* Whether the class has methods that take functions for a device. */
bool uses_is_api(const char *class_name);

/* The calls of those methods in these classes, and in any others that have been lifted. */
use_list uses_of_api(struct uses *uses, name_list classes);

#endif
