/* Fills the table of OpenCL functions from libOpenCL.so.1. */
#include "runtime/opencl/loader.h"

#include <stdio.h>

#include "support/os/library.h"

struct opencl_functions opencl;

static const char *explain(const char *state, const char *detail)
{
    static char problem[1024];
    (void)snprintf(problem, sizeof problem,
                   "the OpenCL loader is %s. On Debian and Ubuntu, install ocl-icd-libopencl1 and "
                   "a driver, such as pocl-opencl-icd for the CPU (%s)",
                   state, detail);
    return problem;
}

static library_function find(const char *name, const char **first_missing)
{
    library_function function = library_find(name);
    if (!function && !*first_missing) {
        *first_missing = name;
    }
    return function;
}

const char *loader_load(void)
{
    const char *failure = library_load("libOpenCL.so.1");
    if (failure) {
        return explain("missing", failure);
    }
    const char *missing = NULL;
#define FIND(name) opencl.name = (__typeof__(name) *)find(#name, &missing);
    OPENCL_FUNCTIONS(FIND)
    return missing ? explain("older than OpenCL 1.2, and lacks a function", missing) : NULL;
}
