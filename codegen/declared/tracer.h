/* Finds where the objects that a reference may hold are made, in a program that is not running. */
#ifndef CODEGEN_DECLARED_TRACER_H
#define CODEGEN_DECLARED_TRACER_H

#include "codegen/declared/search.h"

/* What a tracer gives lives as long as it does. Once it has run into a limit, it finds nothing. */
struct tracer {
    struct arena arena, scratch[SEARCH_ARENAS];
    const struct bc2cl_class_path *path;
    struct member_index index;
    struct uses uses;
    struct map fields; /* see struct search */
    struct map stored; /* the answers of tracer_find_stored() */
    bool has_failed;
};

/* Start with a zeroed tracer that has its path and its index, and release it at the end. */
void tracer_release(struct tracer *tracer);

/* Calls work(context) within the limits of a translation, for it to use the tracer. */
void tracer_run(struct tracer *tracer, void (*work)(void *context), void *context);

/* Within tracer_run(): the classes of this type whose objects can be seen to reach the value. */
struct origins tracer_find_origins(struct tracer *tracer, struct use use, const char *type);

struct object_class tracer_export(struct tracer *tracer, const struct class *class);

struct stored_classes {
    VEC(struct object_class) classes;
    bool is_complete;
};

/* Likewise for a field, or for the elements of the arrays in it. The field's own `owner` is
 * ignored. Classes of the JDK are given whatever they implement. */
struct stored_classes tracer_find_stored(struct tracer *tracer, struct object_class owner,
                                         const struct field_key *field, const char *type,
                                         bool is_element);

#endif
