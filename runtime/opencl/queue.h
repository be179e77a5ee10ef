/* The inside of buffers, queues and events. */
#ifndef RUNTIME_OPENCL_QUEUE_H
#define RUNTIME_OPENCL_QUEUE_H

#include "bc2cl/queue.h"
#include "runtime/opencl/device.h"
#include "runtime/opencl/status.h"

struct bc2cl_buffer {
    const struct device *device;
    cl_mem handle;
    size_t size;
};

struct bc2cl_queue {
    const struct device *device;
    cl_command_queue handle;
};

struct bc2cl_event {
    cl_event handle;
};

/* clFinish, for a caller who will then give up host memory that the commands use. A driver that is
 * short of resources may fail without having waited, so this tries again; one that keeps failing
 * has lost the commands. Returns the first status. */
cl_int queue_drain(cl_command_queue queue);

/* These go around a command whose caller may want an event. The first makes room beforehand, so
 * that nothing can fail once the command is queued, and gives what to pass to OpenCL. The second
 * drops the event if there is an error, and returns that error. */
struct bc2cl_error *event_prepare(struct bc2cl_event **event, cl_event **handle);
struct bc2cl_error *event_conclude(struct bc2cl_event **event, struct bc2cl_error *error);

/* Of a command that has ended. */
cl_int event_read_times(cl_event event, struct bc2cl_times *times);

#endif
