/* Runs a translation on a device: picks the variant and the launch shape, and moves the data.
 *
 * A launcher serves one translation on one device, for all instances of the kernel. It keeps what
 * is costly to make, so the host keeps it for as long as the translation. Any number of threads may
 * use it at once. */
#ifndef RUNTIME_LAUNCH_LAUNCHER_H
#define RUNTIME_LAUNCH_LAUNCHER_H

#include <stdatomic.h>

#include "codegen/variant.h"
#include "runtime/memory/resident_buffer.h"

/* ---- A request ---- */

/* What the host supplies for one parameter. No two parameters are given the same array. */
union launch_value {
    /* An integral value or a handle, sign- or zero-extended as Java would; the raw bits of a
     * double; or those of a float, in the low half. */
    int64_t scalar;
    /* Of a buffer in local memory only the count is used. The host supplies PARAMETER_MADE buffers
     * like any other, zeroed. Elements are parameter_type_size() bytes each. */
    struct host_array array;
};

struct launch_range {
    uint32_t dimensions;
    /* Only the first `dimensions` of each count. A global size of 0 runs nothing. Local sizes are
     * ignored unless the translation uses its group. */
    int32_t global_size[3], local_size[3];
    /* The ids in the last dimension that are to run, as launch_split_range() gave them; if empty,
     * all. */
    struct span part;
};

enum launch_cancel { CANCEL_NOTHING, CANCEL_LATER_PASSES, CANCEL_AT_ONCE };

struct launch_request {
    const union launch_value *values; /* for each parameter */
    struct host_memory host;
    struct launch_range range;
    int32_t passes;
    bool share_memory; /* put buffers on the host's arrays, if the device can */
    /* A pass that may be long runs in slices, so that CANCEL_AT_ONCE can end it. Each element then
     * holds its old value or one that the kernel wrote. */
    bool is_stoppable;
    /* Other threads share these two; either may be NULL. `cancel` is an enum launch_cancel.
     * `current_pass` is set as passes start, and is left at the last value. */
    const _Atomic int32_t *cancel;
    _Atomic int32_t *current_pass;
    /* If not NULL, called with `host.context` for each transfer and pass, in order, just before the
     * launch returns and with nothing pinned. On shared memory, handing an array to the device and
     * taking it back count as transfers. */
    launch_observer *observe;
};

/* ---- Its result ---- */

enum launch_outcome {
    LAUNCH_DONE,    /* or cancelled */
    LAUNCH_FAULTED, /* the kernel threw: see `fault` */
    /* The rest come with an error. */
    LAUNCH_BAD_RANGE,     /* the kernel uses its group, and the local size is no divisor */
    LAUNCH_UNFIT_INPUT,   /* this call asks too much of the device; another may well work */
    LAUNCH_DEVICE_FAILED, /* the device cannot build or run this translation */
};

struct launch_result {
    enum launch_outcome outcome;
    struct fault_record fault;
    struct bc2cl_error *error; /* or NULL; the caller destroys it */
    /* With an error: whether host arrays or resident ones may have changed, in which case the call
     * must not be repeated elsewhere. */
    bool data_changed;
    /* The source of a variant that was built for this call, or NULL; lasts as the launcher does. */
    const char *new_source;
    /* If the launcher explains, and this launch ran in a new way: how. The caller frees it. */
    char *explanation;
    /* Nanoseconds spent on generating that source and on building it. */
    int64_t generate_time, build_time;
};

/* ---- The launcher ---- */

/* What only tests set. A zeroed one changes nothing. */
struct launch_test_hooks {
    uint32_t forced_variant; /* see tuner_create() */
    uint32_t forced_lanes;   /* so many at every launch, and no tuning */
};

struct launcher_options {
    bool checks; /* otherwise only those that keep the process alive are left */
    bool tunes;  /* tries other variants while the kernel is hot */
    bool explains;
    bool uses_lanes;       /* for the kernels that can */
    bool keeps_page_locks; /* on host arrays between pins: see page_locks_drop_all() */
    bool allows_zero_copy; /* a discrete GPU may use small arrays in host memory, if that is quicker
                            */
    int64_t memory_limit;  /* on the bytes of buffers that one launch takes; 0 for all there are */
    struct launch_test_hooks test_hooks;
};

/* What suits the device: all that is safe on it. */
struct launcher_options launcher_defaults(const struct bc2cl_device *device);

/* Builds nothing yet. The translation must outlive the launcher. NULL without memory. */
struct launcher *launcher_create(const struct translation *translation,
                                 const struct bc2cl_device *device,
                                 struct launcher_options options);
/* No call may be in progress. Resident buffers stay usable. */
void launcher_destroy(struct launcher *launcher);

/* Returns when the device has finished and the host's arrays hold the results. */
void launcher_run(struct launcher *launcher, const struct launch_request *request,
                  struct launch_result *result);

/* What the user should be told, once, about this translation on this device, or NULL. */
const char *launcher_warning(const struct launcher *launcher);

struct kernel_facts {
    const char *source; /* lasts as the launcher does */
    size_t max_work_group_size, preferred_multiple;
    size_t compile_work_group_size[3];
    uint64_t local_memory_size, private_memory_size; /* in bytes; not counting local buffers */
    int64_t generate_time, build_time;               /* 0 if it had been built before */
};

/* Describes the variant that ran last. If none has, builds the one that a typical launch needs,
 * without running it. */
struct bc2cl_error *launcher_build(struct launcher *launcher, struct kernel_facts *facts);

/* ---- Several devices ---- */

/* Cuts the request's part of its range into `count` parts that devices can run at once, each with
 * its own copy of the data. Part k gets about shares[k] of it: the ids in the last dimension from
 * the end of the part before up to ends[k]. The shares are positive and add up to 1. No part is
 * empty. Returns NULL, or else why the launch cannot be cut, for people. */
struct bc2cl_error *launch_split_range(const struct translation *translation,
                                       const struct launch_request *request, const double *shares,
                                       uint32_t count, int32_t *ends);

#endif
