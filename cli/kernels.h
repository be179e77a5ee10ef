/* Finds what the inputs would run on a device: subclasses of Kernel, and functions of Parallel's.
 */
#ifndef CLI_KERNELS_H
#define CLI_KERNELS_H

#include "cli/homes.h"

struct kernel {
    const struct stored_class *owner; /* itself, or the input that has or passes the function */
    const struct given_function *function; /* or NULL */
    struct tracer *tracer;
};

typedef VEC(struct kernel) kernel_list;

/* Start one with its homes and its patterns. */
struct kernel_finder {
    struct homes homes;
    string_list excluded; /* patterns of class names */
};

/* Says that a class may or may not extend Kernel. */
void kernels_warn_of_lineage(struct kernel_finder *finder, const struct stored_class *stored,
                             const char *why_unknown);

/* The classes that are not excluded. Warns of those with an unknown lineage. */
stored_list kernels_select(struct kernel_finder *finder, stored_list classes);

/* Whether the class is a kernel that can have instances. */
bool kernels_include_class(struct kernel_finder *finder, const struct stored_class *stored);

/* The class if it is wanted, and then its functions. They last until the next call. */
kernel_list kernels_of_class(struct kernel_finder *finder, const struct stored_class *stored,
                             bool wants_class);

#endif
