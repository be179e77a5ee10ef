/* Every OpenCL function that the runtime calls. One that fails does nothing, as the specification
 * says, with two exceptions: a release happens anyway, or nothing could avoid a leak; and on a lost
 * device a wait happens anyway, since there the commands have ended. */
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/opencl/loader.h"
#include "support/os/thread.h"
#include "tests/failing/layer.h"

/* ---- The kinds of function ---- */

static struct opencl_functions real;

/* Starts the definition of what the runtime's table gets for `name`. */
#define REPLACE(type, name, parameters) static type failing_##name parameters

static cl_int verdict(const char *function)
{
    return layer_verdict(VICTIM_CALL, function);
}

static cl_int counted(cl_int status, bool gives_handle)
{
    layer_count(COUNT_HANDLES, status == CL_SUCCESS && gives_handle);
    return status;
}

/* Whether a function that reports through a pointer is to fail. */
static bool refuses(const char *function, cl_int *status)
{
    cl_int failure = verdict(function);
    if (failure && status) {
        *status = failure;
    }
    return failure != CL_SUCCESS;
}

#define CALL(name, parameters, arguments, gives_handle)                        \
    REPLACE(cl_int, name, parameters)                                          \
    {                                                                          \
        cl_int failure = verdict(#name);                                       \
        return failure ? failure : counted(real.name arguments, gives_handle); \
    }

#define CREATE(type, name, parameters, arguments)                          \
    REPLACE(type, name, parameters)                                        \
    {                                                                      \
        type handle = refuses(#name, status) ? NULL : real.name arguments; \
        layer_count(COUNT_HANDLES, handle != NULL);                        \
        return handle;                                                     \
    }

#define RELEASE(type, name)              \
    REPLACE(cl_int, name, (type handle)) \
    {                                    \
        layer_count(COUNT_HANDLES, -1);  \
        real.name(handle);               \
        return verdict(#name);           \
    }

/* The parameters that end each query, and each command. */
#define ANSWER cl_uint key, size_t size, void *value, size_t *needed
#define PASS_ANSWER key, size, value, needed
#define EVENTS cl_uint count, const cl_event *awaited, cl_event *event
#define PASS_EVENTS count, awaited, event

/* ---- Devices ---- */

/* Returns false if the driver's own answer is wanted. */
static bool pretend(ANSWER)
{
    size_t length = 0;
    const void *pretence = layer_pretence(key, &length);
    const char *version = key == CL_DRIVER_VERSION ? getenv(LAYER_VERSION) : NULL;
    if (version) {
        pretence = version;
        length = strlen(version) + 1;
    }
    if (pretence && value) {
        memcpy(value, pretence, size < length ? size : length);
    }
    if (pretence && needed) {
        *needed = length;
    }
    return pretence != NULL;
}

REPLACE(cl_int, clGetPlatformInfo, (cl_platform_id platform, ANSWER))
{
    cl_int failure = verdict("clGetPlatformInfo");
    return failure || pretend(PASS_ANSWER) ? failure
                                           : real.clGetPlatformInfo(platform, PASS_ANSWER);
}

REPLACE(cl_int, clGetDeviceInfo, (cl_device_id device, ANSWER))
{
    cl_int failure = verdict("clGetDeviceInfo");
    return failure || pretend(PASS_ANSWER) ? failure : real.clGetDeviceInfo(device, PASS_ANSWER);
}

REPLACE(void *, clGetExtensionFunctionAddressForPlatform,
        (cl_platform_id platform, const char *name))
{
    return verdict("clGetExtensionFunctionAddressForPlatform")
               ? NULL
               : real.clGetExtensionFunctionAddressForPlatform(platform, name);
}

/* ---- Programs ---- */

/* The runtime gives one text, which a zero byte ends. */
REPLACE(cl_program, clCreateProgramWithSource,
        (cl_context context, cl_uint count, const char **texts, const size_t *sizes,
         cl_int *status))
{
    if (refuses("clCreateProgramWithSource", status)) {
        return NULL;
    }
    char *rewritten = layer_rewrite(texts[0]);
    const char *source = rewritten ? rewritten : texts[0];
    cl_program program = real.clCreateProgramWithSource(context, count, &source, sizes, status);
    free(rewritten);
    layer_count(COUNT_HANDLES, program != NULL);
    return program;
}

REPLACE(cl_int, clBuildProgram,
        (cl_program program, cl_uint count, const cl_device_id *devices, const char *options,
         void (*notify)(cl_program, void *), void *data))
{
    if (getenv(LAYER_CRASHES)) {
        (void)raise(SIGSEGV);
    }
    cl_int status = verdict("clBuildProgram");
    char *rewritten = layer_rewrite(options);
    status = status ? status
                    : real.clBuildProgram(program, count, devices, rewritten ? rewritten : options,
                                          notify, data);
    free(rewritten);
    return status;
}

/* ---- Buffers on host memory ---- */

/* Like Intel's driver for GPUs, the layer may copy the memory when a buffer is made, and write back
 * whatever is mapped. A later buffer with the same handle takes the place of an earlier one. */
enum { MOST_COPIES = 64, IN_PLACE_ALIGNMENT = 64 };
static struct mutex copies_mutex = MUTEX_INITIALIZER;
static struct {
    cl_mem buffer;
    char *host;
} copies[MOST_COPIES];
static size_t copy_count;

static char *memory_copied_by(cl_mem buffer)
{
    char *host = NULL;
    mutex_lock(&copies_mutex);
    for (size_t i = 0; i < MOST_COPIES; i++) {
        host = copies[i].buffer == buffer ? copies[i].host : host;
    }
    mutex_unlock(&copies_mutex);
    return host;
}

static void note_buffer(cl_mem buffer, char *copied)
{
    mutex_lock(&copies_mutex);
    for (size_t i = 0; i < MOST_COPIES; i++) {
        copies[i].buffer = copies[i].buffer == buffer ? NULL : copies[i].buffer;
    }
    if (copied) {
        copies[copy_count % MOST_COPIES].buffer = buffer;
        copies[copy_count++ % MOST_COPIES].host = copied;
    }
    mutex_unlock(&copies_mutex);
}

REPLACE(cl_mem, clCreateBuffer,
        (cl_context context, cl_mem_flags flags, size_t size, void *host, cl_int *status))
{
    bool is_copy = layer_copies_host_buffers() && flags & CL_MEM_USE_HOST_PTR &&
                   (uintptr_t)host % IN_PLACE_ALIGNMENT != 0;
    flags ^= is_copy ? CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR : 0;
    cl_mem buffer = refuses("clCreateBuffer", status)
                        ? NULL
                        : real.clCreateBuffer(context, flags, size, host, status);
    layer_count(COUNT_HANDLES, buffer != NULL);
    note_buffer(buffer, is_copy ? host : NULL);
    return buffer;
}

/* ---- Waiting ---- */

/* Set while a wait has failed and none has succeeded since: commands may still be running. */
static _Atomic bool unsettled;

REPLACE(cl_int, clFinish, (cl_command_queue queue))
{
    cl_int failure = verdict("clFinish");
    layer_count(COUNT_FINISHES, 1);
    unsettled = failure && !layer_failure_lasts();
    cl_int status = unsettled ? failure : real.clFinish(queue);
    return failure ? failure : status;
}

REPLACE(cl_int, clWaitForEvents, (cl_uint count, const cl_event *events))
{
    cl_int failure = verdict("clWaitForEvents");
    unsettled = failure && !layer_failure_lasts();
    cl_int status = unsettled ? failure : real.clWaitForEvents(count, events);
    return failure ? failure : status;
}

/* The driver keeps a buffer for the commands that use it, but not the host's memory under it. */
REPLACE(cl_int, clReleaseMemObject, (cl_mem buffer))
{
    cl_mem_flags flags = 0;
    clGetMemObjectInfo(buffer, CL_MEM_FLAGS, sizeof flags, &flags, NULL);
    layer_count(COUNT_EARLY_RELEASES,
                unsettled && (flags & (CL_MEM_USE_HOST_PTR | CL_MEM_ALLOC_HOST_PTR)));
    layer_count(COUNT_HANDLES, -1);
    real.clReleaseMemObject(buffer);
    return verdict("clReleaseMemObject");
}

/* ---- The rest ---- */

REPLACE(void *, clEnqueueMapBuffer,
        (cl_command_queue queue, cl_mem buffer, cl_bool blocks, cl_map_flags flags, size_t offset,
         size_t size, EVENTS, cl_int *status))
{
    void *mapped = refuses("clEnqueueMapBuffer", status)
                       ? NULL
                       : real.clEnqueueMapBuffer(queue, buffer, blocks, flags, offset, size,
                                                 PASS_EVENTS, status);
    layer_count(COUNT_HANDLES, mapped && event);
    char *copied = mapped ? memory_copied_by(buffer) : NULL;
    if (copied) {
        opencl.clEnqueueReadBuffer(queue, buffer, CL_FALSE, offset, size, copied + offset, 0, NULL,
                                   NULL);
    }
    return mapped;
}

/* An aborted kernel is accepted and never runs. Only its event says so. */
REPLACE(cl_int, clEnqueueNDRangeKernel,
        (cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t *offset,
         const size_t *global, const size_t *local, EVENTS))
{
    cl_int status = verdict("clEnqueueNDRangeKernel");
    layer_count(COUNT_KERNELS, 1);
    if (status == CL_SUCCESS) {
        status = real.clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local,
                                             PASS_EVENTS);
    } else if (status == LAYER_ABORT && event) {
        cl_context context = NULL;
        clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof context, &context, NULL);
        *event = clCreateUserEvent(context, NULL);
        clSetUserEventStatus(*event, CL_OUT_OF_RESOURCES);
    }
    return counted(status == LAYER_ABORT ? CL_SUCCESS : status, event);
}

/* clang-format off */
CALL(clGetPlatformIDs, (cl_uint count, cl_platform_id *ids, cl_uint *found),
     (count, ids, found), false)
CALL(clGetDeviceIDs,
     (cl_platform_id platform, cl_device_type type, cl_uint count, cl_device_id *ids,
      cl_uint *found),
     (platform, type, count, ids, found), false)
CREATE(cl_context, clCreateContext,
       (const cl_context_properties *properties, cl_uint count, const cl_device_id *devices,
        void (*notify)(const char *, const void *, size_t, void *), void *data, cl_int *status),
       (properties, count, devices, notify, data, status))

CREATE(cl_program, clCreateProgramWithBinary,
       (cl_context context, cl_uint count, const cl_device_id *devices, const size_t *sizes,
        const unsigned char **binaries, cl_int *statuses, cl_int *status),
       (context, count, devices, sizes, binaries, statuses, status))
CALL(clGetProgramInfo, (cl_program program, ANSWER), (program, PASS_ANSWER), false)
CALL(clGetProgramBuildInfo, (cl_program program, cl_device_id device, ANSWER),
     (program, device, PASS_ANSWER), false)
RELEASE(cl_program, clReleaseProgram)

CREATE(cl_kernel, clCreateKernel, (cl_program program, const char *name, cl_int *status),
       (program, name, status))
CALL(clGetKernelInfo, (cl_kernel kernel, ANSWER), (kernel, PASS_ANSWER), false)
CALL(clGetKernelWorkGroupInfo, (cl_kernel kernel, cl_device_id device, ANSWER),
     (kernel, device, PASS_ANSWER), false)
CALL(clSetKernelArg, (cl_kernel kernel, cl_uint index, size_t size, const void *value),
     (kernel, index, size, value), false)
RELEASE(cl_kernel, clReleaseKernel)

CREATE(cl_mem, clCreateSubBuffer,
       (cl_mem buffer, cl_mem_flags flags, cl_buffer_create_type type, const void *region,
        cl_int *status),
       (buffer, flags, type, region, status))
CALL(clRetainMemObject, (cl_mem buffer), (buffer), true)

CREATE(cl_command_queue, clCreateCommandQueue,
       (cl_context context, cl_device_id device, cl_command_queue_properties properties,
        cl_int *status),
       (context, device, properties, status))
CALL(clFlush, (cl_command_queue queue), (queue), false)
RELEASE(cl_command_queue, clReleaseCommandQueue)

CALL(clEnqueueReadBuffer,
     (cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset, size_t size, void *to,
      EVENTS),
     (queue, buffer, blocks, offset, size, to, PASS_EVENTS), event)
CALL(clEnqueueWriteBuffer,
     (cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset, size_t size,
      const void *from, EVENTS),
     (queue, buffer, blocks, offset, size, from, PASS_EVENTS), event)
CALL(clEnqueueCopyBuffer,
     (cl_command_queue queue, cl_mem from, cl_mem to, size_t from_offset, size_t to_offset,
      size_t size, EVENTS),
     (queue, from, to, from_offset, to_offset, size, PASS_EVENTS), event)
CALL(clEnqueueFillBuffer,
     (cl_command_queue queue, cl_mem buffer, const void *pattern, size_t pattern_size,
      size_t offset, size_t size, EVENTS),
     (queue, buffer, pattern, pattern_size, offset, size, PASS_EVENTS), event)
CALL(clEnqueueUnmapMemObject, (cl_command_queue queue, cl_mem buffer, void *mapped, EVENTS),
     (queue, buffer, mapped, PASS_EVENTS), event)
CALL(clEnqueueMigrateMemObjects,
     (cl_command_queue queue, cl_uint buffer_count, const cl_mem *buffers,
      cl_mem_migration_flags flags, EVENTS),
     (queue, buffer_count, buffers, flags, PASS_EVENTS), event)

CALL(clGetEventProfilingInfo, (cl_event event, ANSWER), (event, PASS_ANSWER), false)
CALL(clGetEventInfo, (cl_event event, ANSWER), (event, PASS_ANSWER), false)
CALL(clRetainEvent, (cl_event event), (event), true)
RELEASE(cl_event, clReleaseEvent)
/* clang-format on */

/* ---- The way in ---- */

/* A function that is added to the runtime's list does not compile here until it can fail. */
WRAP(const char *, loader_load, (void))
{
    const char *problem = real_loader_load();
    real = opencl;
#define AS_REPLACEMENT(name) .name = failing_##name,
    opencl = (struct opencl_functions){OPENCL_FUNCTIONS(AS_REPLACEMENT)};
    return problem;
}
