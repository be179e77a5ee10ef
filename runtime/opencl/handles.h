/* OpenCL's objects, for code that holds them but does not include the OpenCL headers. Each is the
 * same type as its counterpart there. */
#ifndef RUNTIME_OPENCL_HANDLES_H
#define RUNTIME_OPENCL_HANDLES_H

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): OpenCL's own names */
typedef struct _cl_platform_id *platform_handle;
typedef struct _cl_device_id *device_handle;
typedef struct _cl_context *context_handle;
typedef struct _cl_program *program_handle;
typedef struct _cl_kernel *kernel_handle;
typedef struct _cl_command_queue *queue_handle;
typedef struct _cl_mem *buffer_handle;
typedef struct _cl_event *event_handle;
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

#endif
