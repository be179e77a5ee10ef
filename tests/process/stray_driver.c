/* A driver that, like NVIDIA's, exports nothing but the way to its platforms. It has one, with no
 * device, and leaves the file "asked" in the working folder when it is asked for devices.
 * With NO_GPU set, it has no platform. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl_icd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static cl_int describe(cl_platform_id platform, cl_platform_info key, size_t room, void *answer,
                       size_t *needed)
{
    (void)platform, (void)key;
    size_t size = (size_t)snprintf(answer, room, "NVIDIA") + 1;
    if (needed) {
        *needed = size;
    }
    return CL_SUCCESS;
}

static cl_int list_devices(cl_platform_id platform, cl_device_type type, cl_uint room,
                           cl_device_id *ids, cl_uint *count)
{
    (void)platform, (void)type, (void)room, (void)ids, (void)count;
    FILE *mark = fopen("asked", "w");
    if (mark) {
        fclose(mark);
    }
    return CL_DEVICE_NOT_FOUND;
}

static cl_int list_platforms(cl_uint room, cl_platform_id *ids, cl_uint *count)
{
    static const cl_icd_dispatch table = {.clGetPlatformInfo = describe,
                                          .clGetDeviceIDs = list_devices};
    static const cl_icd_dispatch *platform = &table;
    if (getenv("NO_GPU")) {
        return CL_PLATFORM_NOT_FOUND_KHR;
    }
    if (room > 0) {
        ids[0] = (cl_platform_id)&platform;
    }
    if (count) {
        *count = 1;
    }
    return CL_SUCCESS;
}

__attribute__((visibility("default"))) void *clGetExtensionFunctionAddress(const char *name)
{
    return strcmp(name, "clIcdGetPlatformIDsKHR") == 0 ? (void *)list_platforms : NULL;
}
