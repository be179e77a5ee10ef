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

/* For an error that followed a kernel on a device with a watchdog. Gives it back, or destroys it
 * and gives one that says that the device was reset. */
struct bc2cl_error *status_as_reset(struct bc2cl_error *error);

#endif
