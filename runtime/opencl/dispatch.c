/* An installable driver exports almost nothing. Instead, each of its objects starts with a pointer
 * to a table of its functions (cl_khr_icd). So a call goes to the table of the object that it is
 * about, which is all that a loader does once it has found the drivers. */
#include "runtime/opencl/dispatch.h"

#include <CL/cl_icd.h>

static struct platform_list machine;

static cl_int forward_clGetPlatformIDs(cl_uint room, cl_platform_id *ids, cl_uint *count)
{
    for (cl_uint i = 0; ids && i < room && i < machine.count; i++) {
        ids[i] = machine.ids[i];
    }
    if (count) {
        *count = machine.count;
    }
    return CL_SUCCESS;
}

static const cl_icd_dispatch *table_of(const void *object)
{
    return *(const cl_icd_dispatch *const *)object;
}

#define FORWARD_BY(object, type, name, parameters, arguments) \
    static type forward_##name parameters                     \
    {                                                         \
        return table_of(object)->name arguments;              \
    }

/* Most functions are about their first parameter, which is called `self`. */
#define FORWARD(name, parameters, arguments) FORWARD_BY(self, cl_int, name, parameters, arguments)

/* The parameters that end each query, and each command. */
#define QUERY cl_uint key, size_t room, void *answer, size_t *needed
#define PASS_QUERY key, room, answer, needed
#define WAIT_LIST cl_uint waits, const cl_event *earlier, cl_event *done
#define PASS_WAIT_LIST waits, earlier, done

/* clang-format off */
FORWARD(clGetPlatformInfo, (cl_platform_id self, QUERY), (self, PASS_QUERY))
FORWARD_BY(self, void *, clGetExtensionFunctionAddressForPlatform,
           (cl_platform_id self, const char *function), (self, function))
FORWARD(clGetDeviceIDs,
        (cl_platform_id self, cl_device_type type, cl_uint room, cl_device_id *ids, cl_uint *count),
        (self, type, room, ids, count))
FORWARD(clGetDeviceInfo, (cl_device_id self, QUERY), (self, PASS_QUERY))
FORWARD_BY(ids[0], cl_context, clCreateContext,
           (const cl_context_properties *properties, cl_uint count, const cl_device_id *ids,
            void (*tell)(const char *, const void *, size_t, void *), void *data, cl_int *status),
           (properties, count, ids, tell, data, status))

FORWARD_BY(self, cl_program, clCreateProgramWithSource,
           (cl_context self, cl_uint count, const char **texts, const size_t *sizes, cl_int *status),
           (self, count, texts, sizes, status))
FORWARD_BY(self, cl_program, clCreateProgramWithBinary,
           (cl_context self, cl_uint count, const cl_device_id *ids, const size_t *sizes,
            const unsigned char **binaries, cl_int *statuses, cl_int *status),
           (self, count, ids, sizes, binaries, statuses, status))
FORWARD(clBuildProgram,
        (cl_program self, cl_uint count, const cl_device_id *ids, const char *options,
         void (*tell)(cl_program, void *), void *data),
        (self, count, ids, options, tell, data))
FORWARD(clGetProgramInfo, (cl_program self, QUERY), (self, PASS_QUERY))
FORWARD(clGetProgramBuildInfo, (cl_program self, cl_device_id id, QUERY), (self, id, PASS_QUERY))
FORWARD(clReleaseProgram, (cl_program self), (self))

FORWARD_BY(self, cl_kernel, clCreateKernel, (cl_program self, const char *entry, cl_int *status),
           (self, entry, status))
FORWARD(clGetKernelInfo, (cl_kernel self, QUERY), (self, PASS_QUERY))
FORWARD(clGetKernelWorkGroupInfo, (cl_kernel self, cl_device_id id, QUERY), (self, id, PASS_QUERY))
FORWARD(clSetKernelArg, (cl_kernel self, cl_uint index, size_t size, const void *value),
        (self, index, size, value))
FORWARD(clReleaseKernel, (cl_kernel self), (self))

FORWARD_BY(self, cl_mem, clCreateBuffer,
           (cl_context self, cl_mem_flags flags, size_t size, void *host, cl_int *status),
           (self, flags, size, host, status))
FORWARD_BY(self, cl_mem, clCreateSubBuffer,
           (cl_mem self, cl_mem_flags flags, cl_buffer_create_type type, const void *region,
            cl_int *status),
           (self, flags, type, region, status))
FORWARD(clRetainMemObject, (cl_mem self), (self))
FORWARD(clReleaseMemObject, (cl_mem self), (self))

FORWARD_BY(self, cl_command_queue, clCreateCommandQueue,
           (cl_context self, cl_device_id id, cl_command_queue_properties flags, cl_int *status),
           (self, id, flags, status))
FORWARD(clFlush, (cl_command_queue self), (self))
FORWARD(clFinish, (cl_command_queue self), (self))
FORWARD(clReleaseCommandQueue, (cl_command_queue self), (self))

FORWARD(clEnqueueReadBuffer,
        (cl_command_queue self, cl_mem from, cl_bool blocks, size_t at, size_t size, void *to,
         WAIT_LIST),
        (self, from, blocks, at, size, to, PASS_WAIT_LIST))
FORWARD(clEnqueueWriteBuffer,
        (cl_command_queue self, cl_mem to, cl_bool blocks, size_t at, size_t size, const void *from,
         WAIT_LIST),
        (self, to, blocks, at, size, from, PASS_WAIT_LIST))
FORWARD(clEnqueueCopyBuffer,
        (cl_command_queue self, cl_mem from, cl_mem to, size_t from_at, size_t to_at, size_t size,
         WAIT_LIST),
        (self, from, to, from_at, to_at, size, PASS_WAIT_LIST))
FORWARD(clEnqueueFillBuffer,
        (cl_command_queue self, cl_mem to, const void *pattern, size_t pattern_size, size_t at,
         size_t size, WAIT_LIST),
        (self, to, pattern, pattern_size, at, size, PASS_WAIT_LIST))
FORWARD_BY(self, void *, clEnqueueMapBuffer,
           (cl_command_queue self, cl_mem buffer, cl_bool blocks, cl_map_flags flags, size_t at,
            size_t size, WAIT_LIST, cl_int *status),
           (self, buffer, blocks, flags, at, size, PASS_WAIT_LIST, status))
FORWARD(clEnqueueUnmapMemObject, (cl_command_queue self, cl_mem buffer, void *mapped, WAIT_LIST),
        (self, buffer, mapped, PASS_WAIT_LIST))
FORWARD(clEnqueueMigrateMemObjects,
        (cl_command_queue self, cl_uint count, const cl_mem *buffers, cl_mem_migration_flags flags,
         WAIT_LIST),
        (self, count, buffers, flags, PASS_WAIT_LIST))
FORWARD(clEnqueueNDRangeKernel,
        (cl_command_queue self, cl_kernel kernel, cl_uint dimensions, const size_t *offset,
         const size_t *global, const size_t *local, WAIT_LIST),
        (self, kernel, dimensions, offset, global, local, PASS_WAIT_LIST))

FORWARD_BY(events[0], cl_int, clWaitForEvents, (cl_uint count, const cl_event *events),
           (count, events))
FORWARD(clGetEventInfo, (cl_event self, QUERY), (self, PASS_QUERY))
FORWARD(clGetEventProfilingInfo, (cl_event self, QUERY), (self, PASS_QUERY))
FORWARD(clRetainEvent, (cl_event self), (self))
FORWARD(clReleaseEvent, (cl_event self), (self))
/* clang-format on */

struct opencl_functions dispatch_to(const struct platform_list *platforms)
{
    machine = *platforms;
#define AS_FORWARDER(name) .name = forward_##name,
    return (struct opencl_functions){OPENCL_FUNCTIONS(AS_FORWARDER)};
}
