/* OpenCL hands out page-locked memory as the mapping of a CL_MEM_ALLOC_HOST_PTR buffer. */
#include "runtime/launch/locked.h"

#include "runtime/launch/station.h"

bool locked_reserve(struct station *station, struct locked_memory *memory, int64_t size)
{
    cl_command_queue queue = station_queue(station, QUEUE_MAIN);
    if (!queue || memory->size >= size) {
        return queue != NULL;
    }
    locked_release(memory);
    memory->queue = queue;
    cl_int status = CL_SUCCESS;
    memory->buffer =
        clCreateBuffer(station->device->context, CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR,
                       (size_t)size, NULL, &status);
    if (!station_check(station, status, "clCreateBuffer")) {
        return false;
    }
    memory->bytes = clEnqueueMapBuffer(queue, memory->buffer, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE,
                                       0, (size_t)size, 0, NULL, NULL, &status);
    memory->size = memory->bytes ? size : 0;
    return station_check(station, status, "clEnqueueMapBuffer");
}

void locked_release(struct locked_memory *memory)
{
    if (memory->bytes) {
        clEnqueueUnmapMemObject(memory->queue, memory->buffer, memory->bytes, 0, NULL, NULL);
        clFinish(memory->queue);
    }
    if (memory->buffer) {
        clReleaseMemObject(memory->buffer);
    }
    *memory = (struct locked_memory){0};
}
