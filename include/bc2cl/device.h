/* The OpenCL platforms and devices of this machine.
 *
 * The library owns them. They never change, last as long as the process, and may be used from any
 * thread. Later versions may add members at the end of both structures. */
#ifndef BC2CL_DEVICE_H
#define BC2CL_DEVICE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "bc2cl/error.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { BC2CL_MAX_DIMENSIONS = 3 };

struct bc2cl_platform {
    const char *name;
    const char *vendor;
    const char *version;
};

/* In rising order of preference. */
enum bc2cl_device_type {
    BC2CL_DEVICE_OTHER,
    BC2CL_DEVICE_CPU,
    BC2CL_DEVICE_GPU,
    BC2CL_DEVICE_ACCELERATOR,
};

struct bc2cl_device {
    const struct bc2cl_platform *platform; /* the devices of one platform share this pointer */
    enum bc2cl_device_type type;
    const char *name;
    const char *vendor;
    const char *version;
    const char *driver_version;
    uint32_t compute_units;
    uint32_t max_dimensions;
    size_t max_work_group_size;
    size_t max_work_item_sizes[BC2CL_MAX_DIMENSIONS];
    uint64_t global_memory_size; /* this and the next three are in bytes */
    uint64_t local_memory_size;
    uint64_t max_buffer_size;
    uint64_t max_constant_buffer_size;
    bool shares_host_memory;
    bool has_double;      /* and its trial has found no fault in that */
    bool has_exact_float; /* subnormals, and correctly rounded division and square root */
    /* How the test went that a device takes if its driver is not among those that bc2cl has been
     * tested on, in words that begin "passed" or "failed". NULL if it needed none. */
    const char *trial;
};

/* Lists the devices that can build and run programs, platform by platform. With no driver the list
 * is empty, which is no error. With no OpenCL loader it is empty too, and the error says what to
 * install. The first call starts the drivers, and leaves the process's signal handlers as it found
 * them. */
BC2CL_API struct bc2cl_error *bc2cl_devices(const struct bc2cl_device *const **devices,
                                            size_t *count);

/* Gives the number of devices that are left out of that list because they failed their trial, and
 * the devices too unless the argument is NULL. */
BC2CL_API size_t bc2cl_unfit_devices(const struct bc2cl_device *const **devices);

/* The one that a Java kernel would take: an accelerator, else a GPU, else a CPU. Among GPUs,
 * NVIDIA's come first, then those with more compute units. Having none is an error. */
BC2CL_API struct bc2cl_error *bc2cl_device_best(const struct bc2cl_device **device);

#ifdef __cplusplus
}
#endif

#endif
