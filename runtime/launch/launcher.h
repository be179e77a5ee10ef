/* Runs a translation on a device: picks the variant and the launch shape, and moves the data.
 *
 * A launcher serves one translation on one device, for all instances of the kernel. It keeps what
 * is costly to make, so the host keeps it for as long as the translation. Any number of threads may
 * use it at once. */
#ifndef RUNTIME_LAUNCH_LAUNCHER_H
#define RUNTIME_LAUNCH_LAUNCHER_H

#include "runtime/launch/plan/options.h"
#include "runtime/launch/run/backlog.h"
#include "runtime/launch/survey/request.h"
#include "runtime/memory/resident_buffer.h"

/* ---- The result of a launch ---- */

enum launch_outcome {
    LAUNCH_DONE,    /* or cancelled */
    LAUNCH_FAULTED, /* the kernel threw: see `fault`. There may be `exits` too */
    LAUNCH_EXITED,  /* work-items took side exits: see `exits` */
    /* The rest come with an error. */
    LAUNCH_DEFERRED,      /* as the request allowed; the same launch may be made again later */
    LAUNCH_BAD_RANGE,     /* the kernel uses its group, and the local size is no divisor */
    LAUNCH_UNFIT_INPUT,   /* this call asks too much of the device; another may well work */
    LAUNCH_DEVICE_FAILED, /* the device cannot build or run this translation */
};

/* The work-items that the host must run itself. No pass after theirs has run. */
struct launch_exits {
    int32_t pass; /* in which they exited */
    /* If set, the launch has left no trace, from its first pass on: the host runs the passes before
     * `pass` again, and then that one with the marked items skipped. This is not so for
     * RECOVERY_REPLAY. Otherwise all other items of the pass have finished. A cancel may cut
     * the pass short in either case. */
    bool is_undone;
    /* For each of the translation's exits, how many items took it; then exit_mark_words() words of
     * marks, which include the skipped items. The caller frees it. NULL with any other outcome. */
    uint32_t *words;
};

struct launch_result {
    enum launch_outcome outcome;
    struct fault_record fault;
    struct launch_exits exits;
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
    bool is_queued; /* it has joined the request's backlog */
};

/* ---- The launcher ---- */

/* What suits the device: all that is safe on it. */
struct launcher_options launcher_defaults(const struct bc2cl_device *device);

/* Builds nothing yet. The translation must outlive the launcher. NULL without memory. */
struct launcher *launcher_create(const struct translation *translation,
                                 const struct bc2cl_device *device,
                                 struct launcher_options options);
/* No call may be in progress. Resident buffers stay usable. */
void launcher_destroy(struct launcher *launcher);

/* Returns when the device has finished and the host's arrays hold the results, unless the launch
 * joins a backlog. Even then it has finished with the host's memory. */
void launcher_run(struct launcher *launcher, const struct launch_request *request,
                  struct launch_result *result);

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
