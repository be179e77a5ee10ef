/* Makes a plan from a survey, a device's limits, the options and the history. It makes no OpenCL
 * call: the three things that only a real device can tell are asked through callbacks. */
#ifndef RUNTIME_LAUNCH_PLAN_PLANNER_H
#define RUNTIME_LAUNCH_PLAN_PLANNER_H

#include "runtime/launch/plan/history.h"
#include "runtime/launch/plan/options.h"
#include "runtime/opencl/device.h"

/* Each is asked at most once for a plan, and only if the answer matters. */
struct device_queries {
    void *context;
    /* Whether a buffer on the host's memory is that memory, and no copy. */
    struct bc2cl_error *(*works_in_place)(void *context, bool *answer);
    /* Finds or builds a variant that is valid under the conditions, for a range of this size.
     * It may offer a probe as well. */
    struct bc2cl_error *(*choose_variant)(void *context, const struct conditions *conditions,
                                          const int64_t size[3], struct planned_variant *variant,
                                          struct planned_variant *probe);
    /* Whether another thread's launch may keep the device for long. */
    bool (*is_blocked)(void *context);
};

struct plan_inputs {
    const struct launch_survey *survey; /* with its request */
    const struct device *device;
    const struct launcher_options *options; /* with a memory limit above 0 */
    const struct launch_history *history;
    uint32_t lanes; /* that suit a large launch; 0 if no variant has lanes */
    struct device_queries queries;
};

/* The caller's memory for one plan, so that planning need not allocate. Each has an element for
 * each parameter. */
struct plan_storage {
    struct array_plan *arrays;
    bool *marked;
};

/* Returns NULL, or else why the launch cannot run on the device. The plan points into the storage.
 */
struct bc2cl_error *plan_create(const struct plan_inputs *inputs, struct plan_storage storage,
                                struct plan *plan);

/* The conditions of a launch that nothing is known about, from launch_survey_typical(). */
struct conditions plan_typical_conditions(const struct plan_inputs *inputs,
                                          struct plan_storage storage);

/* The most bytes of private arrays that a work-item may have in a group of this size. */
size_t plan_private_limit(const struct bc2cl_device *device, int64_t group_size);

#endif
