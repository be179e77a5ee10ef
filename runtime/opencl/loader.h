/* The OpenCL 1.2 API, as a table that is filled from the system's OpenCL loader at run time.
 * Nothing links to the loader, so the libraries and the command start on a machine without it. */
#ifndef RUNTIME_OPENCL_LOADER_H
#define RUNTIME_OPENCL_LOADER_H

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <CL/cl_ext.h>

/* Every function that the runtime calls. */
#define OPENCL_FUNCTIONS(X)                     \
    X(clBuildProgram)                           \
    X(clCreateBuffer)                           \
    X(clCreateCommandQueue)                     \
    X(clCreateContext)                          \
    X(clCreateKernel)                           \
    X(clCreateProgramWithBinary)                \
    X(clCreateProgramWithSource)                \
    X(clCreateSubBuffer)                        \
    X(clEnqueueCopyBuffer)                      \
    X(clEnqueueFillBuffer)                      \
    X(clEnqueueMapBuffer)                       \
    X(clEnqueueMigrateMemObjects)               \
    X(clEnqueueNDRangeKernel)                   \
    X(clEnqueueReadBuffer)                      \
    X(clEnqueueUnmapMemObject)                  \
    X(clEnqueueWriteBuffer)                     \
    X(clFinish)                                 \
    X(clFlush)                                  \
    X(clGetDeviceIDs)                           \
    X(clGetDeviceInfo)                          \
    X(clGetEventInfo)                           \
    X(clGetEventProfilingInfo)                  \
    X(clGetExtensionFunctionAddressForPlatform) \
    X(clGetKernelInfo)                          \
    X(clGetKernelWorkGroupInfo)                 \
    X(clGetPlatformIDs)                         \
    X(clGetPlatformInfo)                        \
    X(clGetProgramBuildInfo)                    \
    X(clGetProgramInfo)                         \
    X(clReleaseCommandQueue)                    \
    X(clReleaseEvent)                           \
    X(clReleaseKernel)                          \
    X(clReleaseMemObject)                       \
    X(clReleaseProgram)                         \
    X(clRetainEvent)                            \
    X(clRetainMemObject)                        \
    X(clSetKernelArg)                           \
    X(clWaitForEvents)

struct opencl_functions {
#define AS_MEMBER(name) __typeof__(name) *(name);
    OPENCL_FUNCTIONS(AS_MEMBER)
#undef AS_MEMBER
};

/* Filled before the first device is listed, so any thread that has a device may use it. */
extern struct opencl_functions opencl;

/* Fills the table, and loads the drivers. Returns NULL, or else why it cannot and what to install,
 * in words that last as long as the process. To be called once. */
const char *loader_load(void);

#endif
