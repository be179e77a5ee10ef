/* OpenCL's status codes as errors. */
#ifndef RUNTIME_OPENCL_STATUS_H
#define RUNTIME_OPENCL_STATUS_H

#include "runtime/error.h"
#include "runtime/opencl/loader.h"

/* Says that the OpenCL function `call` failed. */
struct bc2cl_error *status_failure(cl_int status, const char *call)
    __attribute__((returns_nonnull));

/* NULL for CL_SUCCESS. */
static inline struct bc2cl_error *status_error(cl_int status, const char *call)
{
    return status == CL_SUCCESS ? NULL : status_failure(status, call);
}

#endif
