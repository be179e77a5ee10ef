/* Buffers, queues and events: OpenCL's own, with the checks that give a useful message. */
#include "runtime/opencl/queue.h"

#include <inttypes.h>
#include <stdlib.h>

#include "support/vec.h"

struct bc2cl_error *bc2cl_buffer_create(const struct bc2cl_device *device, size_t size,
                                        struct bc2cl_buffer **buffer)
{
    if (!buffer) {
        return ERROR_MISSING("a place for the buffer");
    }
    *buffer = NULL;
    if (!device) {
        return ERROR_MISSING("a device");
    }
    if (size == 0 || size > device->max_buffer_size) {
        return error_create(size == 0 ? BC2CL_ERROR_ARGUMENT : BC2CL_ERROR_MEMORY,
                            "a buffer on %s holds from 1 to %" PRIu64 " bytes, not %zu",
                            device->name, device->max_buffer_size, size);
    }
    struct device *owner = device_of(device);
    struct bc2cl_error *error = device_open(owner);
    if (error) {
        return error;
    }
    cl_int status = CL_SUCCESS;
    cl_mem handle = opencl.clCreateBuffer(owner->context, CL_MEM_READ_WRITE, size, NULL, &status);
    if (!handle) {
        return status_failure(status, "clCreateBuffer");
    }
    *buffer = malloc(sizeof **buffer);
    if (!*buffer) {
        opencl.clReleaseMemObject(handle);
        return error_out_of_memory();
    }
    **buffer = (struct bc2cl_buffer){owner, handle, size};
    return NULL;
}

void bc2cl_buffer_destroy(struct bc2cl_buffer *buffer)
{
    if (buffer) {
        opencl.clReleaseMemObject(buffer->handle);
        free(buffer);
    }
}

struct bc2cl_error *bc2cl_queue_create(const struct bc2cl_device *device,
                                       struct bc2cl_queue **queue)
{
    if (!queue) {
        return ERROR_MISSING("a place for the queue");
    }
    *queue = NULL;
    if (!device) {
        return ERROR_MISSING("a device");
    }
    struct device *owner = device_of(device);
    struct bc2cl_error *error = device_open(owner);
    if (error) {
        return error;
    }
    cl_int status = CL_SUCCESS;
    cl_command_queue handle =
        opencl.clCreateCommandQueue(owner->context, owner->id, CL_QUEUE_PROFILING_ENABLE, &status);
    if (!handle) {
        return status_failure(status, "clCreateCommandQueue");
    }
    *queue = malloc(sizeof **queue);
    if (!*queue) {
        opencl.clReleaseCommandQueue(handle);
        return error_out_of_memory();
    }
    **queue = (struct bc2cl_queue){owner, handle};
    return NULL;
}

cl_int queue_drain(cl_command_queue queue)
{
    enum { MOST_RETRIES = 8 };
    cl_int first = opencl.clFinish(queue);
    cl_int status = first;
    for (int i = 0; i < MOST_RETRIES && status != CL_SUCCESS; i++) {
        status = opencl.clFinish(queue);
    }
    return first;
}

void bc2cl_queue_destroy(struct bc2cl_queue *queue)
{
    if (queue) {
        queue_drain(queue->handle);
        opencl.clReleaseCommandQueue(queue->handle);
        free(queue);
    }
}

struct bc2cl_error *bc2cl_queue_finish(struct bc2cl_queue *queue)
{
    return queue ? status_error(opencl.clFinish(queue->handle), "clFinish")
                 : ERROR_MISSING("a queue");
}

static struct bc2cl_error *check_copy(const struct bc2cl_queue *queue,
                                      const struct bc2cl_buffer *buffer, size_t offset, size_t size,
                                      const void *host)
{
    if (!queue || !buffer || !host) {
        return error_create(BC2CL_ERROR_ARGUMENT,
                            "a copy needs a queue, a buffer and host memory, but was given NULL");
    }
    if (queue->device != buffer->device) {
        return error_create(BC2CL_ERROR_ARGUMENT,
                            "the queue and the buffer are on different devices");
    }
    if (size == 0 || offset > buffer->size || size > buffer->size - offset) {
        return error_create(BC2CL_ERROR_ARGUMENT,
                            "cannot copy %zu bytes at offset %zu of a buffer of %zu bytes", size,
                            offset, buffer->size);
    }
    return NULL;
}

struct bc2cl_error *bc2cl_queue_write(struct bc2cl_queue *queue, struct bc2cl_buffer *buffer,
                                      size_t offset, size_t size, const void *from,
                                      struct bc2cl_event **event)
{
    cl_event *handle = NULL;
    struct bc2cl_error *error = event_prepare(event, &handle);
    if (!error) {
        error = check_copy(queue, buffer, offset, size, from);
    }
    if (!error) {
        error = status_error(opencl.clEnqueueWriteBuffer(queue->handle, buffer->handle, CL_TRUE,
                                                         offset, size, from, 0, NULL, handle),
                             "clEnqueueWriteBuffer");
    }
    return event_conclude(event, error);
}

struct bc2cl_error *bc2cl_queue_read(struct bc2cl_queue *queue, struct bc2cl_buffer *buffer,
                                     size_t offset, size_t size, void *to,
                                     struct bc2cl_event **event)
{
    cl_event *handle = NULL;
    struct bc2cl_error *error = event_prepare(event, &handle);
    if (!error) {
        error = check_copy(queue, buffer, offset, size, to);
    }
    if (!error) {
        error = status_error(opencl.clEnqueueReadBuffer(queue->handle, buffer->handle, CL_TRUE,
                                                        offset, size, to, 0, NULL, handle),
                             "clEnqueueReadBuffer");
    }
    return event_conclude(event, error);
}

struct bc2cl_error *event_prepare(struct bc2cl_event **event, cl_event **handle)
{
    *handle = NULL;
    if (!event) {
        return NULL;
    }
    *event = calloc(1, sizeof **event);
    if (!*event) {
        return error_out_of_memory();
    }
    *handle = &(*event)->handle;
    return NULL;
}

struct bc2cl_error *event_conclude(struct bc2cl_event **event, struct bc2cl_error *error)
{
    if (error && event) {
        bc2cl_event_destroy(*event);
        *event = NULL;
    }
    return error;
}

struct bc2cl_error *bc2cl_event_wait(struct bc2cl_event *event)
{
    return event ? status_error(opencl.clWaitForEvents(1, &event->handle), "clWaitForEvents")
                 : ERROR_MISSING("an event");
}

cl_int event_read_times(cl_event event, struct bc2cl_times *times)
{
    const struct {
        cl_profiling_info key;
        uint64_t *time;
    } moments[] = {{CL_PROFILING_COMMAND_QUEUED, &times->queued},
                   {CL_PROFILING_COMMAND_SUBMIT, &times->submitted},
                   {CL_PROFILING_COMMAND_START, &times->started},
                   {CL_PROFILING_COMMAND_END, &times->ended}};
    cl_int status = CL_SUCCESS;
    for (size_t i = 0; i < COUNT_OF(moments) && status == CL_SUCCESS; i++) {
        status = opencl.clGetEventProfilingInfo(event, moments[i].key, sizeof(uint64_t),
                                                moments[i].time, NULL);
    }
    return status;
}

struct bc2cl_error *bc2cl_event_times(struct bc2cl_event *event, struct bc2cl_times *times)
{
    if (!event || !times) {
        return ERROR_MISSING("an event and a place for its times");
    }
    struct bc2cl_error *error = bc2cl_event_wait(event);
    return error ? error
                 : status_error(event_read_times(event->handle, times), "clGetEventProfilingInfo");
}

void bc2cl_event_destroy(struct bc2cl_event *event)
{
    if (event && event->handle) {
        opencl.clReleaseEvent(event->handle);
    }
    free(event);
}
