/* OpenCL hands out page-locked memory as the mapping of a CL_MEM_ALLOC_HOST_PTR buffer. NVIDIA's
 * driver gives kernels a copy of that on the device, unless its own extension makes the buffer. */
#include "runtime/launch/locked.h"

#include "runtime/launch/station.h"
#include "runtime/opencl/queue.h"

/* From cl_nv_create_buffer. */
enum { LOCATION_HOST = 1 };
typedef cl_mem CL_API_CALL create_located(cl_context, cl_mem_flags, cl_bitfield, size_t, void *,
                                          cl_int *);

static cl_mem create(struct station *station, int64_t size, bool for_kernels)
{
    const struct device *device = station->device;
    union {
        void *address;
        create_located *call;
    } extension = {NULL};
    if (for_kernels && !device->info.shares_host_memory) {
        extension.address =
            opencl.clGetExtensionFunctionAddressForPlatform(device->platform, "clCreateBufferNV");
    }
    cl_int status = CL_SUCCESS;
    cl_mem buffer =
        extension.address
            ? extension.call(device->context, CL_MEM_READ_WRITE, LOCATION_HOST, (size_t)size, NULL,
                             &status)
            : opencl.clCreateBuffer(device->context, CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR,
                                    (size_t)size, NULL, &status);
    station_check(station, status, "clCreateBuffer");
    return buffer;
}

bool locked_reserve(struct station *station, struct locked_memory *memory, int64_t size,
                    bool for_kernels)
{
    if (station_queue(station, QUEUE_MAIN) && memory->size < size) {
        locked_release(memory);
        memory->buffer = create(station, size, for_kernels);
        memory->size = memory->buffer ? size : 0;
    }
    if (!memory->bytes) {
        locked_map(station, memory, NULL);
    }
    return !station->error;
}

void locked_map(struct station *station, struct locked_memory *memory, cl_event *event)
{
    if (station->error) {
        return;
    }
    cl_int status = CL_SUCCESS;
    memory->queue = station->queues[QUEUE_MAIN];
    memory->bytes = opencl.clEnqueueMapBuffer(memory->queue, memory->buffer, CL_TRUE,
                                              CL_MAP_READ | CL_MAP_WRITE, 0, (size_t)memory->size,
                                              0, NULL, event, &status);
    station_check(station, status, "clEnqueueMapBuffer");
}

void locked_unmap(struct station *station, struct locked_memory *memory, cl_event *event)
{
    if (!station->error &&
        station_check(station,
                      opencl.clEnqueueUnmapMemObject(station->queues[QUEUE_MAIN], memory->buffer,
                                                     memory->bytes, 0, NULL, event),
                      "clEnqueueUnmapMemObject")) {
        memory->bytes = NULL;
    }
}

void locked_release(struct locked_memory *memory)
{
    if (memory->bytes) {
        opencl.clEnqueueUnmapMemObject(memory->queue, memory->buffer, memory->bytes, 0, NULL, NULL);
        queue_drain(memory->queue);
    }
    if (memory->buffer) {
        opencl.clReleaseMemObject(memory->buffer);
    }
    *memory = (struct locked_memory){0};
}
