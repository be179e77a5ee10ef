/* The tracers for the locations of the inputs, and the functions that each has found. */
#ifndef CLI_HOMES_H
#define CLI_HOMES_H

#include "cli/members.h"
#include "codegen/declared/functions.h"

/* One view of the class path. */
struct home {
    const char *path; /* of the first location that has used it; NULL until then */
    struct tracer tracer;
    struct arena arena;
    struct map functions; /* from the name of a class to its function_list */
};

typedef VEC(struct given_function *) function_list;

/* Start one with the path of its members, add the inputs, and close it at the end. */
struct homes {
    struct members members;
    struct bc2cl_class_path callbacks;
    struct map inputs;        /* by name */
    struct map first_classes; /* on the class path, by name */
    struct map shadows;       /* from the path of a location to whether it needs its own home */
    struct home shared, separate;
    name_list helpers;   /* that the shared search has found */
    struct map unlifted; /* the origins of the classes that have been warned of */
    bool has_gaps;       /* some kernels may not be found, which has been said */
    bool failed;         /* a search has run into a limit, which has been reported */
};

void homes_add_inputs(struct homes *homes, stored_list classes);
/* Before the first home is entered. */
void homes_exclude(struct homes *homes, const struct stored_class *stored);

/* The home for a class of the inputs, whose location it puts first on the class path. It lasts
 * until the next call for another location. */
struct home *homes_enter(struct homes *homes, const struct stored_class *stored);

/* Says what the searches have missed. Each translation searches on, so this comes last. */
void homes_report(struct homes *homes);

void homes_close(struct homes *homes);

#endif
