/* Finds what the inputs would run on a device: subclasses of Kernel, and functions of Parallel's.
 */
#ifndef CLI_KERNELS_H
#define CLI_KERNELS_H

#include "cli/members.h"
#include "codegen/declared/functions.h"

struct kernel {
    const struct stored_class *owner; /* itself, or the input that has or passes the function */
    const struct given_function *function; /* or NULL */
    struct tracer *tracer;                 /* that has found the function */
};

typedef VEC(struct kernel) kernel_list;

/* Start one with the path of its members, and close it at the end. */
struct kernel_finder {
    struct members members;
    struct bc2cl_class_path callbacks;
    string_list excluded; /* patterns of class names */
    /* One for each location of inputs, since a name may mean another class in each. */
    VEC(struct home *) homes;
    bool failed; /* a search has run into a limit, which has been reported */
};

/* Each keeps the order of the classes. */
kernel_list kernels_find_functions(struct kernel_finder *finder, stored_list classes);
kernel_list kernels_find_all(struct kernel_finder *finder, stored_list classes);

void kernel_finder_close(struct kernel_finder *finder);

#endif
