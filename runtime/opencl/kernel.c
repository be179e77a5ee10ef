/* The kernel object that threads share. All that can change is behind its lock. */
#include "bc2cl/kernel.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "runtime/opencl/pocl.h"
#include "runtime/opencl/program.h"
#include "runtime/opencl/queue.h"

struct kernel_argument {
    bool is_set;
    cl_mem buffer;     /* retained, since OpenCL does not do that for arguments */
    size_t local_size; /* in bytes */
};

struct bc2cl_kernel {
    struct bc2cl_program *program;
    cl_kernel handle;
    uint64_t name_hash;
    struct mutex mutex;
    _Atomic uintptr_t holder; /* or 0 */

    int dimensions;
    size_t global_size[BC2CL_MAX_DIMENSIONS], local_size[BC2CL_MAX_DIMENSIONS]; /* 0 until set */
    cl_uint argument_count;
    struct kernel_argument arguments[];
};

static struct bc2cl_error *wrap(struct bc2cl_program *program, cl_kernel handle, const char *name,
                                struct bc2cl_kernel **result)
{
    cl_uint count = 0;
    cl_int status = opencl.clGetKernelInfo(handle, CL_KERNEL_NUM_ARGS, sizeof count, &count, NULL);
    if (status != CL_SUCCESS) {
        return status_failure(status, "clGetKernelInfo");
    }
    struct bc2cl_kernel *kernel = calloc(1, sizeof *kernel + count * sizeof kernel->arguments[0]);
    if (!kernel) {
        return error_out_of_memory();
    }
    program_retain(program);
    kernel->program = program;
    kernel->handle = handle;
    kernel->name_hash = cache_key_of(&name, 1).low;
    kernel->dimensions = 1;
    kernel->argument_count = count;
    mutex_init(&kernel->mutex);
    *result = kernel;
    return NULL;
}

struct bc2cl_error *bc2cl_kernel_create(struct bc2cl_program *program, const char *name,
                                        struct bc2cl_kernel **kernel)
{
    if (!kernel) {
        return ERROR_MISSING("a place for the kernel");
    }
    *kernel = NULL;
    if (!program || !name) {
        return ERROR_MISSING("a program and a name");
    }
    cl_int status = CL_SUCCESS;
    cl_kernel handle = opencl.clCreateKernel(program->handle, name, &status);
    if (status == CL_INVALID_KERNEL_NAME) {
        return error_create(BC2CL_ERROR_ARGUMENT, "the program has no kernel named '%s'", name);
    }
    if (!handle) {
        return status_failure(status, "clCreateKernel");
    }
    struct bc2cl_error *error = wrap(program, handle, name, kernel);
    if (error) {
        opencl.clReleaseKernel(handle);
    }
    return error;
}

static bool is_held(struct bc2cl_kernel *kernel)
{
    return atomic_load(&kernel->holder) == thread_identity();
}

static void forget_argument(const struct kernel_argument *argument)
{
    if (argument->buffer) {
        opencl.clReleaseMemObject(argument->buffer);
    }
}

void bc2cl_kernel_destroy(struct bc2cl_kernel *kernel)
{
    if (!kernel) {
        return;
    }
    if (is_held(kernel)) {
        mutex_unlock(&kernel->mutex);
    }
    opencl.clReleaseKernel(kernel->handle);
    for (cl_uint i = 0; i < kernel->argument_count; i++) {
        forget_argument(&kernel->arguments[i]);
    }
    bc2cl_program_destroy(kernel->program);
    mutex_destroy(&kernel->mutex);
    free(kernel);
}

/* ---- The lock ---- */

static struct bc2cl_error *check_held(struct bc2cl_kernel *kernel, const char *function)
{
    if (!kernel) {
        return error_create(BC2CL_ERROR_ARGUMENT, "%s needs a kernel, but was given NULL",
                            function);
    }
    if (!is_held(kernel)) {
        return error_create(
            BC2CL_ERROR_LOCK,
            "%s needs the kernel's lock: call bc2cl_kernel_lock on this thread first", function);
    }
    return NULL;
}

struct bc2cl_error *bc2cl_kernel_lock(struct bc2cl_kernel *kernel)
{
    if (!kernel) {
        return ERROR_MISSING("a kernel");
    }
    if (is_held(kernel)) {
        return error_create(BC2CL_ERROR_LOCK, "this thread already holds the kernel's lock");
    }
    mutex_lock(&kernel->mutex);
    atomic_store(&kernel->holder, thread_identity());
    return NULL;
}

struct bc2cl_error *bc2cl_kernel_unlock(struct bc2cl_kernel *kernel)
{
    struct bc2cl_error *error = check_held(kernel, __func__);
    if (!error) {
        atomic_store(&kernel->holder, 0);
        mutex_unlock(&kernel->mutex);
    }
    return error;
}

/* ---- Arguments ---- */

static struct bc2cl_error *set_argument(struct bc2cl_kernel *kernel, uint32_t index, size_t size,
                                        const void *value, struct kernel_argument argument)
{
    if (index >= kernel->argument_count) {
        return error_create(BC2CL_ERROR_ARGUMENT,
                            "there is no argument %" PRIu32 ": the kernel has %u, counted from 0",
                            index, kernel->argument_count);
    }
    cl_int status = argument.buffer ? opencl.clRetainMemObject(argument.buffer) : CL_SUCCESS;
    if (status != CL_SUCCESS) {
        return status_failure(status, "clRetainMemObject");
    }
    status = opencl.clSetKernelArg(kernel->handle, index, size, value);
    if (status != CL_SUCCESS) {
        forget_argument(&argument);
        return status_failure(status, "clSetKernelArg");
    }
    forget_argument(&kernel->arguments[index]);
    kernel->arguments[index] = argument;
    kernel->arguments[index].is_set = true;
    return NULL;
}

struct bc2cl_error *bc2cl_kernel_set_value(struct bc2cl_kernel *kernel, uint32_t index,
                                           const void *value, size_t size)
{
    struct bc2cl_error *error = check_held(kernel, __func__);
    if (error) {
        return error;
    }
    if (!value) {
        return ERROR_MISSING("a value");
    }
    return set_argument(kernel, index, size, value, (struct kernel_argument){0});
}

struct bc2cl_error *bc2cl_kernel_set_buffer(struct bc2cl_kernel *kernel, uint32_t index,
                                            struct bc2cl_buffer *buffer)
{
    struct bc2cl_error *error = check_held(kernel, __func__);
    if (error) {
        return error;
    }
    if (buffer && buffer->device != kernel->program->device) {
        return error_create(BC2CL_ERROR_ARGUMENT,
                            "the kernel and the buffer are on different devices");
    }
    cl_mem handle = buffer ? buffer->handle : NULL;
    return set_argument(kernel, index, sizeof(cl_mem), &handle,
                        (struct kernel_argument){.buffer = handle});
}

struct bc2cl_error *bc2cl_kernel_set_local_memory(struct bc2cl_kernel *kernel, uint32_t index,
                                                  size_t size)
{
    struct bc2cl_error *error = check_held(kernel, __func__);
    if (error) {
        return error;
    }
    uint64_t limit = kernel->program->device->info.local_memory_size;
    if (size < 1 || size > limit) {
        return error_create(BC2CL_ERROR_ARGUMENT,
                            "local memory takes from 1 to %" PRIu64 " bytes, not %zu", limit, size);
    }
    return set_argument(kernel, index, size, NULL, (struct kernel_argument){.local_size = size});
}

/* ---- Sizes ---- */

struct bc2cl_error *bc2cl_kernel_set_dimensions(struct bc2cl_kernel *kernel, int count)
{
    struct bc2cl_error *error = check_held(kernel, __func__);
    if (error) {
        return error;
    }
    if (count < 1 || count > BC2CL_MAX_DIMENSIONS) {
        return error_create(BC2CL_ERROR_ARGUMENT, "a kernel has from 1 to %d dimensions, not %d",
                            BC2CL_MAX_DIMENSIONS, count);
    }
    kernel->dimensions = count;
    for (int i = count; i < BC2CL_MAX_DIMENSIONS; i++) {
        kernel->global_size[i] = kernel->local_size[i] = 0;
    }
    return NULL;
}

struct bc2cl_error *bc2cl_kernel_set_size(struct bc2cl_kernel *kernel, int dimension,
                                          int64_t global, int64_t local)
{
    struct bc2cl_error *error = check_held(kernel, __func__);
    if (error) {
        return error;
    }
    if (dimension < 0 || dimension >= kernel->dimensions) {
        return error_create(BC2CL_ERROR_ARGUMENT,
                            "there is no dimension %d: the kernel has %d, counted from 0",
                            dimension, kernel->dimensions);
    }
    if (global < 1 || local < 1) {
        return error_create(BC2CL_ERROR_ARGUMENT, "the %s size must be at least 1, not %" PRId64,
                            global < 1 ? "global" : "local", global < 1 ? global : local);
    }
    if (global % local != 0) {
        return error_create(BC2CL_ERROR_ARGUMENT,
                            "the global size %" PRId64 " is no multiple of the local size %" PRId64,
                            global, local);
    }
    kernel->global_size[dimension] = (size_t)global;
    kernel->local_size[dimension] = (size_t)local;
    return NULL;
}

static struct bc2cl_error *query(struct bc2cl_kernel *kernel, const struct bc2cl_device *device,
                                 cl_kernel_work_group_info key, size_t *answer)
{
    if (device_of(device) != kernel->program->device) {
        return error_create(BC2CL_ERROR_ARGUMENT, "the kernel was built for another device, %s",
                            kernel->program->device->info.name);
    }
    if (!answer) {
        return error_create(BC2CL_ERROR_ARGUMENT, "the place for the answer is NULL");
    }
    return status_error(opencl.clGetKernelWorkGroupInfo(kernel->handle, device_of(device)->id, key,
                                                        sizeof *answer, answer, NULL),
                        "clGetKernelWorkGroupInfo");
}

struct bc2cl_error *bc2cl_kernel_max_work_group_size(struct bc2cl_kernel *kernel,
                                                     const struct bc2cl_device *device,
                                                     size_t *size)
{
    struct bc2cl_error *error = check_held(kernel, __func__);
    return error ? error : query(kernel, device, CL_KERNEL_WORK_GROUP_SIZE, size);
}

struct bc2cl_error *bc2cl_kernel_preferred_multiple(struct bc2cl_kernel *kernel,
                                                    const struct bc2cl_device *device,
                                                    size_t *multiple)
{
    struct bc2cl_error *error = check_held(kernel, __func__);
    return error ? error
                 : query(kernel, device, CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE, multiple);
}

/* ---- Running ---- */

static struct bc2cl_error *check_arguments(const struct bc2cl_kernel *kernel)
{
    uint64_t local_bytes = 0;
    for (cl_uint i = 0; i < kernel->argument_count; i++) {
        if (!kernel->arguments[i].is_set) {
            return error_create(BC2CL_ERROR_ARGUMENT, "argument %u has not been set", i);
        }
        local_bytes += kernel->arguments[i].local_size;
    }
    /* PoCL aborts the process rather than report this. */
    uint64_t limit = kernel->program->device->info.local_memory_size;
    if (local_bytes > limit) {
        return error_create(BC2CL_ERROR_MEMORY,
                            "the arguments take %" PRIu64
                            " bytes of local memory, and the device has %" PRIu64,
                            local_bytes, limit);
    }
    return NULL;
}

static struct bc2cl_error *check_ready(struct bc2cl_kernel *kernel, const struct bc2cl_queue *queue)
{
    struct bc2cl_error *error = check_held(kernel, "bc2cl_kernel_execute");
    if (error) {
        return error;
    }
    if (!queue || queue->device != kernel->program->device) {
        return error_create(BC2CL_ERROR_ARGUMENT, "the kernel needs a queue on its own device, %s",
                            kernel->program->device->info.name);
    }
    for (int i = 0; i < kernel->dimensions; i++) {
        if (kernel->global_size[i] == 0) {
            return error_create(BC2CL_ERROR_ARGUMENT,
                                "dimension %d has no size: call bc2cl_kernel_set_size first", i);
        }
    }
    return check_arguments(kernel);
}

static uint64_t form_of(const struct bc2cl_kernel *kernel)
{
    uint64_t form = kernel->name_hash;
    for (int i = 0; i < kernel->dimensions; i++) {
        form =
            form * 65599 + 2 * kernel->local_size[i] + (kernel->global_size[i] >= POCL_NARROW_GRID);
    }
    return form;
}

struct bc2cl_error *bc2cl_kernel_execute(struct bc2cl_kernel *kernel, struct bc2cl_queue *queue,
                                         struct bc2cl_event **event)
{
    cl_event *handle = NULL;
    struct bc2cl_error *error = event_prepare(event, &handle);
    if (!error) {
        error = check_ready(kernel, queue);
    }
    if (!error) {
        error = program_prepare_launch(kernel->program, form_of(kernel));
    }
    if (!error) {
        error = status_error(opencl.clEnqueueNDRangeKernel(
                                 queue->handle, kernel->handle, (cl_uint)kernel->dimensions, NULL,
                                 kernel->global_size, kernel->local_size, 0, NULL, handle),
                             "clEnqueueNDRangeKernel");
    }
    if (!error) {
        error = status_error(opencl.clFlush(queue->handle), "clFlush");
    }
    return event_conclude(event, error);
}
