/* Calls drivers without an OpenCL loader in between. */
#ifndef RUNTIME_OPENCL_DISPATCH_H
#define RUNTIME_OPENCL_DISPATCH_H

#include "runtime/opencl/loader.h"

enum { MOST_PLATFORMS = 64 };

struct platform_list {
    cl_platform_id ids[MOST_PLATFORMS];
    cl_uint count;
};

/* Functions for which these platforms are the machine's. They may be any drivers'. To be called
 * once. */
struct opencl_functions dispatch_to(const struct platform_list *platforms);

#endif
