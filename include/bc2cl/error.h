/* How the library reports failure.
 *
 * A function that can fail returns NULL on success, and otherwise an error that the caller
 * destroys. After a failure, an object that the function would have made is NULL. The library never
 * prints, exits or aborts. */
#ifndef BC2CL_ERROR_H
#define BC2CL_ERROR_H

#include <stdint.h>

#include "bc2cl/export.h"

#ifdef __cplusplus
extern "C" {
#endif

enum bc2cl_error_code {
    BC2CL_ERROR_ARGUMENT = 1, /* the call was given something that cannot work */
    BC2CL_ERROR_LOCK,         /* the thread does not hold the lock, or holds it already */
    BC2CL_ERROR_MEMORY,       /* the host or the device has too little */
    BC2CL_ERROR_BUILD,        /* the message holds the compiler's log */
    BC2CL_ERROR_DRIVER,       /* an OpenCL call failed for some other reason */
    BC2CL_ERROR_TRANSLATE,    /* the classes cannot be read, or cannot run on a device */
};

struct bc2cl_error {
    enum bc2cl_error_code code;
    int32_t opencl_status; /* what the driver returned, or 0 */
    const char *message;
};

/* Accepts NULL, as every destroy function does. */
BC2CL_API void bc2cl_error_destroy(struct bc2cl_error *error);

#ifdef __cplusplus
}
#endif

#endif
