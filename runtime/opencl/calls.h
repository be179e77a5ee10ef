/* The OpenCL calls that launches make, on opaque handles. Each does what its OpenCL function does,
 * on a device that is open, and allocates nothing unless it fails. Sizes and offsets are in bytes.
 * Every function that releases a handle accepts NULL. */
#ifndef RUNTIME_OPENCL_CALLS_H
#define RUNTIME_OPENCL_CALLS_H

#include "bc2cl/queue.h"
#include "runtime/opencl/program.h"

/* ---- Buffers ---- */

enum buffer_place {
    BUFFER_ON_DEVICE,
    BUFFER_PAGE_LOCKED, /* in host memory, which the driver may copy when a kernel uses it */
    BUFFER_ZERO_COPY,   /* in host memory, where kernels use it too */
};

struct bc2cl_error *opencl_create_buffer(const struct device *device, enum buffer_place place,
                                         int64_t size, buffer_handle *buffer);
/* A buffer on the caller's memory. */
struct bc2cl_error *opencl_wrap_memory(const struct device *device, void *bytes, int64_t size,
                                       bool is_read_only, buffer_handle *buffer);
struct bc2cl_error *opencl_create_sub_buffer(buffer_handle whole, int64_t offset, int64_t size,
                                             buffer_handle *part);
void opencl_release_buffer(buffer_handle buffer);

/* ---- Kernels ---- */

struct bc2cl_error *opencl_create_kernel(const struct bc2cl_program *program, const char *name,
                                         kernel_handle *kernel);
struct bc2cl_error *opencl_set_argument(kernel_handle kernel, uint32_t position, size_t size,
                                        const void *value);
void opencl_release_kernel(kernel_handle kernel);

struct kernel_limits {
    size_t max_group_size;
    uint64_t local_memory_size; /* that the kernel declares itself */
};

struct kernel_details {
    size_t preferred_multiple, compile_group_size[3];
    uint64_t private_memory_size;
};

struct bc2cl_error *opencl_read_kernel_limits(const struct bc2cl_program *program, const char *name,
                                              struct kernel_limits *limits);
struct bc2cl_error *opencl_read_kernel_details(const struct bc2cl_program *program,
                                               const char *name, struct kernel_details *details);

/* ---- Queues ---- */

struct bc2cl_error *opencl_create_queue(const struct device *device, bool is_timed,
                                        queue_handle *queue);
struct bc2cl_error *opencl_flush(queue_handle queue);
struct bc2cl_error *opencl_finish(queue_handle queue);
/* Finishes the queue for a caller who will then give up host memory that its commands use, and so
 * tries again after a failure. */
struct bc2cl_error *opencl_drain(queue_handle queue);
void opencl_release_queue(queue_handle queue);

/* ---- Commands ---- */

/* What all commands take. A member that is left out has no effect. */
struct command {
    queue_handle queue;
    event_handle after;  /* a command of another queue that must end first */
    event_handle *event; /* gets the command's event, which the caller releases */
    bool blocks;         /* a read, a write or a map ends before the call returns */
};

struct bc2cl_error *opencl_write(struct command command, buffer_handle buffer, int64_t offset,
                                 int64_t size, const void *from);
struct bc2cl_error *opencl_read(struct command command, buffer_handle buffer, int64_t offset,
                                int64_t size, void *to);
struct bc2cl_error *opencl_copy(struct command command, buffer_handle from, int64_t from_offset,
                                buffer_handle to, int64_t to_offset, int64_t size);
struct bc2cl_error *opencl_fill(struct command command, buffer_handle buffer, int64_t offset,
                                int64_t size, char value);
struct bc2cl_error *opencl_map(struct command command, buffer_handle buffer, int64_t offset,
                               int64_t size, bool is_writable, char **bytes);
struct bc2cl_error *opencl_unmap(struct command command, buffer_handle buffer, char *bytes);
struct bc2cl_error *opencl_migrate(struct command command, buffer_handle buffer);
/* The offset and the local size may be NULL. */
struct bc2cl_error *opencl_run(struct command command, kernel_handle kernel, uint32_t dimensions,
                               const size_t *offset, const size_t *global_size,
                               const size_t *local_size);

/* ---- Events ---- */

struct bc2cl_error *opencl_retain_event(event_handle event);
struct bc2cl_error *opencl_wait(event_handle event);
/* Fails if the driver has aborted the command. */
struct bc2cl_error *opencl_check_event(event_handle event);
/* Of a command that has ended. Returns whether the driver gave them. */
bool opencl_read_times(event_handle event, struct bc2cl_times *times);
void opencl_release_event(event_handle event);

#endif
