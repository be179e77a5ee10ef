/* What the runtime knows of a device beyond bc2cl/device.h. Thread-safe. */
#ifndef RUNTIME_OPENCL_DEVICE_H
#define RUNTIME_OPENCL_DEVICE_H

#include "bc2cl/device.h"
#include "runtime/error.h"
#include "runtime/opencl/handles.h"
#include "runtime/opencl/workarounds.h"
#include "support/os/gate.h"
#include "support/os/thread.h"

struct device {
    struct bc2cl_device info;
    platform_handle platform;
    device_handle id;
    bool offers_exact_division; /* and square roots, of floats, with a build option */
    uint32_t max_constant_buffers;
    uint32_t float_lanes;    /* in one vector register */
    size_t buffer_alignment; /* in bytes, of a sub-buffer's start */
    workaround_set workarounds;
    bool has_wide_atomics; /* on 64 bits */
    bool has_ptx_atomics;  /* inline PTX can add to a float or a double */
    bool has_watchdog;     /* the system may reset it if one command takes some seconds */

    struct gate gate; /* between launches that hold pins and those that may be long */
    _Atomic uint32_t builds_begun, builds_ended; /* of variants; a build may hold up launches */
    _Atomic enum host_buffers {
        HOST_BUFFERS_UNTRIED,
        HOST_BUFFERS_IN_PLACE,
        HOST_BUFFERS_COPIED
    } host_buffers;

    struct bc2cl_program *own_program; /* the launcher's own, or NULL until it needs that */

    struct mutex mutex;
    context_handle context; /* valid once device_open() has succeeded */
    _Atomic bool is_open;   /* it has */
};

static inline struct device *device_of(const struct bc2cl_device *info)
{
    return (struct device *)info;
}

static inline bool device_needs(const struct bc2cl_device *info, workaround_set workaround)
{
    return device_of(info)->workarounds & workaround;
}

/* The build options for the device's most exact arithmetic. */
static inline const char *device_exact_options(const struct device *device)
{
    return device->offers_exact_division ? "-cl-fp32-correctly-rounded-divide-sqrt" : "";
}

/* Keeps every driver out of the process, so that listing the devices fails for this reason. It must
 * come before the first listing, and the text must last as long as the process. */
void devices_rule_out(const char *reason);

/* The one ranking of devices, for C and for Java: the higher the score, the better the device.
 * Accelerators come first, by their compute units; then GPUs, by make, units and memory. */
int64_t device_score(enum bc2cl_device_type type, const char *platform_name, uint64_t compute_units,
                     uint64_t global_memory_size);

/* Makes the device's one context, unless that is done. It is never released. */
struct bc2cl_error *device_open(struct device *device);

/* For an error that followed a kernel on a device with a watchdog. Gives it back, or destroys it
 * and gives one that says that the device was reset. */
struct bc2cl_error *status_as_reset(struct bc2cl_error *error);

#endif
