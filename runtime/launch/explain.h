/* Prints a plan in plain words, with what its run measured and what the kernel's author could
 * change. */
#ifndef RUNTIME_LAUNCH_EXPLAIN_H
#define RUNTIME_LAUNCH_EXPLAIN_H

#include "runtime/launch/run/runner.h"

/* A launch that has just run without an error, on a timed connection. */
struct explained_launch {
    const struct plan *plan;
    const struct bc2cl_device *device;
    bool is_part;      /* other devices, or the host, run the rest of the range */
    bool allows_lanes; /* some variants of the kernel may have lanes on this device */
    const struct runner *runner;
    const struct launch_measurements *measured;
    const struct event_log *events;
};

/* Launches that ran in the same way have one signature. */
uint64_t explain_signature(const struct explained_launch *launch);

/* The caller frees the text, which is NULL without memory. */
char *explain_launch(const struct explained_launch *launch);

#endif
