/* Each function converts its arguments, makes one OpenCL call, and turns the status into an error.
 */
#include "runtime/opencl/calls.h"

#include "runtime/opencl/queue.h"
#include "runtime/opencl/status.h"
#include "support/vec.h"

#define CALL(function, ...) status_error(opencl.function(__VA_ARGS__), #function)

/* ---- Buffers ---- */

static struct bc2cl_error *create_buffer(const struct device *device, cl_mem_flags flags,
                                         int64_t size, void *bytes, buffer_handle *buffer)
{
    cl_int status = CL_SUCCESS;
    *buffer = opencl.clCreateBuffer(device->context, flags, (size_t)size, bytes, &status);
    return status_error(status, "clCreateBuffer");
}

/* NVIDIA's driver gives kernels a copy of a CL_MEM_ALLOC_HOST_PTR buffer on the device, unless its
 * extension cl_nv_create_buffer has made the buffer. */
struct bc2cl_error *opencl_create_buffer(const struct device *device, enum buffer_place place,
                                         int64_t size, buffer_handle *buffer)
{
    enum { LOCATION_HOST = 1 };
    union {
        void *address;
        cl_mem(CL_API_CALL *call)(cl_context, cl_mem_flags, cl_bitfield, size_t, void *, cl_int *);
    } extension = {NULL};
    if (place == BUFFER_ZERO_COPY && !device->info.shares_host_memory) {
        extension.address =
            opencl.clGetExtensionFunctionAddressForPlatform(device->platform, "clCreateBufferNV");
    }
    if (!extension.address) {
        cl_mem_flags where = place == BUFFER_ON_DEVICE ? 0 : CL_MEM_ALLOC_HOST_PTR;
        return create_buffer(device, CL_MEM_READ_WRITE | where, size, NULL, buffer);
    }
    cl_int status = CL_SUCCESS;
    *buffer = extension.call(device->context, CL_MEM_READ_WRITE, LOCATION_HOST, (size_t)size, NULL,
                             &status);
    return status_error(status, "clCreateBuffer");
}

struct bc2cl_error *opencl_wrap_memory(const struct device *device, void *bytes, int64_t size,
                                       bool is_read_only, buffer_handle *buffer)
{
    cl_mem_flags access = is_read_only ? CL_MEM_READ_ONLY : CL_MEM_READ_WRITE;
    return create_buffer(device, access | CL_MEM_USE_HOST_PTR, size, bytes, buffer);
}

struct bc2cl_error *opencl_create_sub_buffer(buffer_handle whole, int64_t offset, int64_t size,
                                             buffer_handle *part)
{
    const cl_buffer_region region = {(size_t)offset, (size_t)size};
    cl_int status = CL_SUCCESS;
    *part = opencl.clCreateSubBuffer(whole, CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION,
                                     &region, &status);
    return status_error(status, "clCreateSubBuffer");
}

void opencl_release_buffer(buffer_handle buffer)
{
    if (buffer) {
        opencl.clReleaseMemObject(buffer);
    }
}

/* ---- Kernels ---- */

struct bc2cl_error *opencl_create_kernel(const struct bc2cl_program *program, const char *name,
                                         kernel_handle *kernel)
{
    cl_int status = CL_SUCCESS;
    *kernel = opencl.clCreateKernel(program->handle, name, &status);
    return status_error(status, "clCreateKernel");
}

struct bc2cl_error *opencl_set_argument(kernel_handle kernel, uint32_t position, size_t size,
                                        const void *value)
{
    return CALL(clSetKernelArg, kernel, position, size, value);
}

void opencl_release_kernel(kernel_handle kernel)
{
    if (kernel) {
        opencl.clReleaseKernel(kernel);
    }
}

struct kernel_query {
    cl_kernel_work_group_info key;
    size_t size;
    void *answer;
};

static struct bc2cl_error *query_kernel(const struct bc2cl_program *program, const char *name,
                                        const struct kernel_query *queries, size_t count)
{
    kernel_handle kernel = NULL;
    struct bc2cl_error *error = opencl_create_kernel(program, name, &kernel);
    for (size_t i = 0; i < count && !error; i++) {
        error = CALL(clGetKernelWorkGroupInfo, kernel, program->device->id, queries[i].key,
                     queries[i].size, queries[i].answer, NULL);
    }
    opencl_release_kernel(kernel);
    return error;
}

struct bc2cl_error *opencl_read_kernel_limits(const struct bc2cl_program *program, const char *name,
                                              struct kernel_limits *limits)
{
    const struct kernel_query queries[] = {
        {CL_KERNEL_WORK_GROUP_SIZE, sizeof(size_t), &limits->max_group_size},
        {CL_KERNEL_LOCAL_MEM_SIZE, sizeof(cl_ulong), &limits->local_memory_size},
    };
    return query_kernel(program, name, queries, COUNT_OF(queries));
}

struct bc2cl_error *opencl_read_kernel_details(const struct bc2cl_program *program,
                                               const char *name, struct kernel_details *details)
{
    const struct kernel_query queries[] = {
        {CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE, sizeof(size_t),
         &details->preferred_multiple},
        {CL_KERNEL_COMPILE_WORK_GROUP_SIZE, 3 * sizeof(size_t), details->compile_group_size},
        {CL_KERNEL_PRIVATE_MEM_SIZE, sizeof(cl_ulong), &details->private_memory_size},
    };
    return query_kernel(program, name, queries, COUNT_OF(queries));
}

/* ---- Queues ---- */

struct bc2cl_error *opencl_create_queue(const struct device *device, bool is_timed,
                                        queue_handle *queue)
{
    cl_int status = CL_SUCCESS;
    *queue = opencl.clCreateCommandQueue(device->context, device->id,
                                         is_timed ? CL_QUEUE_PROFILING_ENABLE : 0, &status);
    return status_error(status, "clCreateCommandQueue");
}

struct bc2cl_error *opencl_flush(queue_handle queue)
{
    return CALL(clFlush, queue);
}

struct bc2cl_error *opencl_finish(queue_handle queue)
{
    return CALL(clFinish, queue);
}

struct bc2cl_error *opencl_drain(queue_handle queue)
{
    return status_error(queue_drain(queue), "clFinish");
}

void opencl_release_queue(queue_handle queue)
{
    if (queue) {
        opencl.clReleaseCommandQueue(queue);
    }
}

/* ---- Commands ---- */

/* The last three arguments of every clEnqueue function. */
#define EVENTS(command) \
    (command).after != NULL, (command).after ? &(command).after : NULL, (command).event

struct bc2cl_error *opencl_write(struct command command, buffer_handle buffer, int64_t offset,
                                 int64_t size, const void *from)
{
    return CALL(clEnqueueWriteBuffer, command.queue, buffer, command.blocks, (size_t)offset,
                (size_t)size, from, EVENTS(command));
}

struct bc2cl_error *opencl_read(struct command command, buffer_handle buffer, int64_t offset,
                                int64_t size, void *to)
{
    return CALL(clEnqueueReadBuffer, command.queue, buffer, command.blocks, (size_t)offset,
                (size_t)size, to, EVENTS(command));
}

struct bc2cl_error *opencl_copy(struct command command, buffer_handle from, int64_t from_offset,
                                buffer_handle to, int64_t to_offset, int64_t size)
{
    return CALL(clEnqueueCopyBuffer, command.queue, from, to, (size_t)from_offset,
                (size_t)to_offset, (size_t)size, EVENTS(command));
}

struct bc2cl_error *opencl_fill(struct command command, buffer_handle buffer, int64_t offset,
                                int64_t size, char value)
{
    return CALL(clEnqueueFillBuffer, command.queue, buffer, &value, sizeof value, (size_t)offset,
                (size_t)size, EVENTS(command));
}

struct bc2cl_error *opencl_map(struct command command, buffer_handle buffer, int64_t offset,
                               int64_t size, bool is_writable, char **bytes)
{
    cl_int status = CL_SUCCESS;
    *bytes = opencl.clEnqueueMapBuffer(command.queue, buffer, command.blocks,
                                       CL_MAP_READ | (is_writable ? CL_MAP_WRITE : 0),
                                       (size_t)offset, (size_t)size, EVENTS(command), &status);
    return status_error(status, "clEnqueueMapBuffer");
}

struct bc2cl_error *opencl_unmap(struct command command, buffer_handle buffer, char *bytes)
{
    return CALL(clEnqueueUnmapMemObject, command.queue, buffer, bytes, EVENTS(command));
}

struct bc2cl_error *opencl_migrate(struct command command, buffer_handle buffer)
{
    return CALL(clEnqueueMigrateMemObjects, command.queue, 1, &buffer, 0, EVENTS(command));
}

struct bc2cl_error *opencl_run(struct command command, kernel_handle kernel, uint32_t dimensions,
                               const size_t *offset, const size_t *global_size,
                               const size_t *local_size)
{
    return CALL(clEnqueueNDRangeKernel, command.queue, kernel, dimensions, offset, global_size,
                local_size, EVENTS(command));
}

/* ---- Events ---- */

struct bc2cl_error *opencl_retain_event(event_handle event)
{
    return CALL(clRetainEvent, event);
}

struct bc2cl_error *opencl_wait(event_handle event)
{
    return CALL(clWaitForEvents, 1, &event);
}

struct bc2cl_error *opencl_check_event(event_handle event)
{
    cl_int state = CL_COMPLETE;
    cl_int status =
        opencl.clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, NULL);
    return state < 0 ? status_failure(state, "a command") : status_error(status, "clGetEventInfo");
}

bool opencl_read_times(event_handle event, struct bc2cl_times *times)
{
    return event_read_times(event, times) == CL_SUCCESS;
}

void opencl_release_event(event_handle event)
{
    if (event) {
        opencl.clReleaseEvent(event);
    }
}
