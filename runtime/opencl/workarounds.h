/* The known faults of OpenCL drivers, and which drivers get the work-around for each. Code asks
 * device_needs() for a work-around by name, and never tests a vendor. Thread-safe. */
#ifndef RUNTIME_OPENCL_WORKAROUNDS_H
#define RUNTIME_OPENCL_WORKAROUNDS_H

#include "bc2cl/device.h"
#include "codegen/types/workarounds.h"

/* The runtime's own work-arounds. They share a workaround_set with the compiler's, which have the
 * low bits, so a device's set is given to the compiler as it is. */
enum runtime_workaround {
    WORKAROUND_NO_ADDED_BARRIERS = 1 << 19,
    WORKAROUND_FREEZE_SIGNAL_HANDLERS = 1 << 20,
    WORKAROUND_PREPARE_LINKER = 1 << 21,
    WORKAROUND_LIMIT_GROUP_PRIVATE_MEMORY = 1 << 22,
    WORKAROUND_ONE_GRID_AT_A_TIME = 1 << 23,
    WORKAROUND_CHECK_EVENTS_FOR_ABORTS = 1 << 24,
    WORKAROUND_PAGE_LOCK_HOST_ARRAYS = 1 << 25,
    WORKAROUND_READ_SMALL_ARRAYS_FROM_HOST = 1 << 26,
    WORKAROUND_FEW_GROUP_SIZES = 1 << 27,
    WORKAROUND_NO_PINS_BEHIND_COMPILER = 1 << 28,
    WORKAROUND_AVOID_DOUBLE = 1 << 29,
    WORKAROUND_SAVE_ONLY_SMALL_BINARIES = 1 << 30,
};

/* Every device has exactly one of these. */
enum driver {
    DRIVER_POCL_CPU = 1 << 0,
    DRIVER_INTEL_CPU = 1 << 1,
    DRIVER_OTHER_CPU = 1 << 2,
    DRIVER_NVIDIA = 1 << 3,
    DRIVER_OTHER = 1 << 4, /* of a GPU or an accelerator */
};

/* The first release of one driver in which a fault has been seen to be gone. */
struct driver_release {
    enum driver driver; /* 0 for none */
    long major, minor;
};

struct workaround_row {
    const char *name;
    /* What code asks for, or 0 if the remedy is unconditional: it comes before the driver is known,
     * finds out for itself whether it is needed, or costs nothing. */
    workaround_set flag;
    /* The members of enum driver that get it. With none, it is for a device that admits to the
     * fault, or shows it in its trial. */
    unsigned drivers;
    struct driver_release fixed_in;
    const char *seen_in, *fault, *remedy;
    const char *test_file, *test; /* under tests/, and the case in that file */
};

extern const struct workaround_row workaround_rows[];
extern const size_t workaround_row_count;

/* These read only the device's type and driver version, and its platform's name and vendor. */
bool workaround_applies(const struct workaround_row *row, const struct bc2cl_device *device);
workaround_set workarounds_for(const struct bc2cl_device *device);
/* Whether the tests have passed on that driver, so that it needs no trial (trial.h). */
bool driver_is_tested(const struct bc2cl_device *device);

#endif
