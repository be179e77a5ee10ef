/* Names OpenCL's status codes, and says whose fault each is. */
#include "runtime/opencl/status.h"

#include "runtime/opencl/device.h"

#include "support/vec.h"

#define STATUS(name, code, meaning)              \
    {                                            \
        name, BC2CL_ERROR_##code, #name, meaning \
    }

static const struct {
    cl_int status;
    enum bc2cl_error_code code;
    const char *name, *meaning;
} statuses[] = {
    STATUS(CL_DEVICE_NOT_AVAILABLE, DRIVER, "the device is not available"),
    STATUS(CL_COMPILER_NOT_AVAILABLE, DRIVER, "the driver has no compiler"),
    STATUS(CL_MEM_OBJECT_ALLOCATION_FAILURE, MEMORY, "the device is out of memory"),
    STATUS(CL_OUT_OF_RESOURCES, MEMORY, "the device is out of resources"),
    STATUS(CL_OUT_OF_HOST_MEMORY, MEMORY, "the driver is out of host memory"),
    STATUS(CL_PROFILING_INFO_NOT_AVAILABLE, DRIVER, "the driver has no times for the command"),
    STATUS(CL_BUILD_PROGRAM_FAILURE, BUILD, "the program does not build"),
    STATUS(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, DRIVER, "a command failed on the device"),
    STATUS(CL_INVALID_VALUE, ARGUMENT, "a value is out of range"),
    STATUS(CL_INVALID_CONTEXT, DRIVER, "the device was lost"),
    STATUS(CL_INVALID_COMMAND_QUEUE, DRIVER, "the queue was lost"),
    STATUS(CL_INVALID_MEM_OBJECT, ARGUMENT, "the argument must be a buffer"),
    STATUS(CL_INVALID_BUILD_OPTIONS, BUILD, "the build options are not valid"),
    STATUS(CL_INVALID_KERNEL_NAME, ARGUMENT, "the program has no kernel of that name"),
    STATUS(CL_INVALID_ARG_INDEX, ARGUMENT, "the kernel has no such argument"),
    STATUS(CL_INVALID_ARG_VALUE, ARGUMENT, "the argument is of another kind"),
    STATUS(CL_INVALID_ARG_SIZE, ARGUMENT, "the argument has another size"),
    STATUS(CL_INVALID_KERNEL_ARGS, ARGUMENT, "an argument has not been set"),
    STATUS(CL_INVALID_WORK_GROUP_SIZE, ARGUMENT, "the kernel cannot run in groups of this size"),
    STATUS(CL_INVALID_WORK_ITEM_SIZE, ARGUMENT, "a local size is too large for the device"),
    STATUS(CL_INVALID_BUFFER_SIZE, MEMORY, "the buffer is too large for the device"),
    STATUS(CL_INVALID_GLOBAL_WORK_SIZE, ARGUMENT, "a global size is too large for the device"),
};

static struct bc2cl_error *describe(cl_int status, const char *call)
{
    for (size_t i = 0; i < COUNT_OF(statuses); i++) {
        if (statuses[i].status == status) {
            return error_create(statuses[i].code, "%s (%s gave %s)", statuses[i].meaning, call,
                                statuses[i].name);
        }
    }
    return error_create(BC2CL_ERROR_DRIVER, "%s failed with OpenCL status %d", call, status);
}

/* OpenCL has no status for a reset. Drivers give one of these, or NVIDIA's own. */
static bool may_be_reset(cl_int status)
{
    enum { NVIDIA_UNKNOWN_ERROR = -9999 };
    return status == CL_OUT_OF_RESOURCES || status == CL_INVALID_COMMAND_QUEUE ||
           status == CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST || status == NVIDIA_UNKNOWN_ERROR;
}

struct bc2cl_error *status_as_reset(struct bc2cl_error *error)
{
    cl_int status = error->opencl_status;
    if (!may_be_reset(status)) {
        return error;
    }
    bc2cl_error_destroy(error);
    error = error_create(BC2CL_ERROR_DRIVER,
                         "the device was reset while it ran the kernel (OpenCL status %d). A GPU "
                         "that drives a display does that if a work-item runs for some seconds",
                         status);
    if (error != error_out_of_memory()) {
        error->opencl_status = status;
    }
    return error;
}

struct bc2cl_error *status_failure(cl_int status, const char *call)
{
    struct bc2cl_error *error = describe(status, call);
    if (error != error_out_of_memory()) {
        error->opencl_status = status;
    }
    return error;
}
