/* The third stage of a launch: carries out a plan on a device.
 *
 * A runner keeps the kernel objects and the memory that launches of one translation need, so that a
 * repeated launch makes none anew. It belongs to one thread at a time. */
#ifndef RUNTIME_LAUNCH_RUN_RUNNER_H
#define RUNTIME_LAUNCH_RUN_RUNNER_H

#include "runtime/launch/plan/history.h"
#include "runtime/memory/connection.h"

/* Its plans have variants with numbers below `most_variants`. NULL without memory. */
struct runner *runner_create(const struct translation *translation, uint32_t most_variants);
/* Accepts NULL. */
void runner_destroy(struct runner *runner);

/* How the transfers of one array went. */
struct array_report {
    bool is_page_locked;
    bool has_streamed;    /* it was downloaded while the kernel ran */
    struct span uploaded; /* of a staged array, in bytes */
};

struct run_report {
    struct launch_measurements measured;
    struct fault_record fault;
    uint32_t *exit_words; /* NULL, or as in launch_exits; the caller frees it */
    bool has_ended_early; /* by a fault, an exit, an error, or a cancel in the middle of a pass */
};

/* Runs the plan that was made from the survey, with the programs of its variant and any probe. Any
 * error is left in the connection. On return nothing is pinned, and the connection's queues are
 * idle unless the launch has joined a backlog. */
struct run_report runner_run(struct runner *runner, const struct plan *plan,
                             const struct launch_survey *survey, struct bc2cl_program *program,
                             struct bc2cl_program *probe_program, struct connection *connection);

/* Of the last run. */
struct array_report runner_array_report(const struct runner *runner, uint32_t index);

#endif
