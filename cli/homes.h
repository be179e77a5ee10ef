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
    struct map unread;    /* from the name of a class to why a method of it cannot be read */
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
    bool failed; /* a search has run into a limit, which has been reported */
};

void homes_add_inputs(struct homes *homes, stored_list classes);

/* The home for a class of the inputs, whose location it puts first on the class path. It lasts
 * until the next call for another location. */
struct home *homes_enter(struct homes *homes, const struct stored_class *stored);

void homes_close(struct homes *homes);

#endif
