/* The result of the second stage of a launch: every decision that is made before anything moves.
 *
 * A plan is a value. It holds no OpenCL object, and nothing changes it once planner.h has made it.
 * The run follows it, and explain.c prints it. */
#ifndef RUNTIME_LAUNCH_PLAN_PLAN_H
#define RUNTIME_LAUNCH_PLAN_PLAN_H

#include "runtime/launch/plan/grid.h"
#include "runtime/launch/survey/launch_survey.h"
#include "runtime/variants/conditions.h"
#include "support/os/clock.h"

/* How long a pin may hold up the host's other threads. */
#define LONGEST_PIN (40 * MILLISECOND)
/* How long queued launches may be expected to take. Another thread's pins may wait behind them. */
#define LONGEST_BACKLOG (20 * MILLISECOND)

/* ---- Arrays ---- */

/* How an array reaches the kernel. The values are bits, so that a loop can ask for several. */
enum route {
    ROUTE_NONE = 0,        /* a scalar, local memory, or an array that the launch does not touch */
    ROUTE_PACKED = 1 << 0, /* small: it shares one buffer with the other small ones */
    ROUTE_STAGED = 1 << 1, /* large: it is copied to and from a buffer of its own */
    ROUTE_WINDOWED = 1 << 2, /* too large: each slice's part is copied to and from a window */
    ROUTE_IN_PLACE = 1 << 3, /* large, on shared memory: the buffer is the array */
    ROUTE_RESIDENT = 1 << 4, /* it stays on the device */
};

enum {
    ROUTES_COPIED = ROUTE_STAGED | ROUTE_WINDOWED,
    ROUTES_ALL = ROUTES_COPIED | ROUTE_PACKED | ROUTE_IN_PLACE | ROUTE_RESIDENT,
};

/* The buffers of a windowed array: for a slice that arrives, one that runs and one that leaves. */
enum { WINDOWS = 3 };

enum array_use {
    USE_READ,       /* the kernel may read it */
    USE_WRITE_ONLY, /* it reads none of it */
    USE_OUTPUT,     /* it reads none of it and, unless it stops early, stores all of `written` */
};

/* Which of the elements that a kernel may have written are copied to the host. */
enum write_back {
    WRITE_BACK_ALL,     /* it stores them all, or no other thread has the array */
    WRITE_BACK_CHANGED, /* those whose bits differ from what was uploaded */
    WRITE_BACK_MARKED,  /* see runtime/memory/marks.h */
    WRITE_BACK_PATTERN, /* of a resident array: the survey's, whose marks the kernel need not set */
};

/* Sizes, offsets and spans are in bytes. */
struct array_plan {
    enum route route;
    enum array_use use;
    enum write_back write_back;
    int64_t size, element_size;
    struct span touched, written;
    int64_t origin;   /* where in the array its buffer begins, unless it is windowed */
    int64_t capacity; /* of its buffer, or of each window */
    bool may_page_lock;
    /* Old values of `written` are copied on the device, to be put back if the launch is undone. */
    bool has_backup;
    bool is_mapped; /* it is staged, but the host copies straight to and from its buffer */
};

/* Not if the kernel reads nothing of the array, and only what it stores is written back. */
static inline bool array_needs_upload(const struct array_plan *array)
{
    return array->write_back == WRITE_BACK_MARKED ? array->use == USE_READ
                                                  : array->use != USE_OUTPUT;
}

/* ---- The launch ---- */

/* The variant that runs, which lasts as the launcher does. */
struct planned_variant {
    const struct variant *code;
    const struct conditions *relies_on;
    const struct compiled_forms *forms;
    uint32_t number; /* among the launcher's variants */
    size_t max_group_size;
    struct tuning tuning;
    bool is_trial; /* the tuner is timing it */
};

/* How a pass is cut. Groups may run in any order, so slices may always run one after another. */
enum schedule {
    SCHEDULE_WHOLE,             /* not at all */
    SCHEDULE_TIMED_SLICES,      /* into slices that each fit a pin, by the time of the one before */
    SCHEDULE_OVERLAPPED,        /* into slices, if there are several, whose data moves meanwhile */
    SCHEDULE_WINDOWS,           /* likewise, and some arrays are windowed */
    SCHEDULE_DEPENDENT_WINDOWS, /* with windows, where a slice needs the results of the one before
                                 */
};

/* The layers in a slice. */
struct slicing {
    int64_t thinnest, thickest;
};

/* Which arrays are used in place. */
enum in_place { IN_PLACE_NONE, IN_PLACE_OFF_HEAP, IN_PLACE_ALL };

/* For how long copied arrays are pinned so that they move directly, if they are page-locked. */
enum direct_pins { DIRECT_NEVER, DIRECT_EACH_TRANSFER, DIRECT_WHOLE_LAUNCH };

/* What becomes of a launch in which a work-item takes a side exit. */
enum exit_policy {
    EXITS_IMPOSSIBLE,
    EXITS_KEEP, /* the pass is finished, and exactly what was stored is written back */
    EXITS_UNDO, /* the pass is finished for its marks, and the launch leaves no trace */
    /* Stands in for EXITS_KEEP while no item exits, since stores are then dense. If one does, the
     * launch is undone, apart from outputs of items that finished, and runs with that policy. */
    EXITS_RETRY,
};

/* How a launch goes with the host's backlog: see runtime/launch/run/backlog.h. */
enum queueing {
    QUEUEING_ALONE,         /* it waits for the backlog, and then for its own commands */
    QUEUEING_BEHIND,        /* its commands may follow a short backlog, and it waits for them */
    QUEUEING_AND_RETURNING, /* it joins the backlog */
};

struct plan {
    const struct translation *translation;
    const struct array_plan *arrays; /* for each parameter */
    int32_t first_pass, passes;      /* the id of the first, and how many run */
    enum exit_policy exit_policy;
    bool skips_items;
    /* The bytes of the fault record, with the counts and marks of exits if it needs them. */
    int64_t record_size;
    bool is_record_packed; /* otherwise it is in the connection's zeroed buffer */
    bool shares_memory;
    enum in_place in_place;
    enum direct_pins direct_pins; /* the most that the run may try */
    bool is_zero_copy;            /* the kernel uses the packed arrays in the host's memory */

    struct planned_variant variant;
    /* Unless it has no code, a candidate of the tuner's. It runs the first two slices of this
     * thickness, and `variant` a third, so that their times can be compared. */
    struct planned_variant probe;
    int64_t probe_thickness;
    struct grid grid;
    int64_t command_groups[3]; /* the most in one command */
    int64_t scratch_share;     /* the bytes of all scratch buffers, for each work-item */
    uint64_t form;             /* of the grid: see program_prepare_launch() */
    bool is_first_of_form;     /* so the driver may compile the kernel in this launch */

    enum schedule schedule;
    struct slicing slicing;        /* of any schedule but SCHEDULE_WHOLE */
    struct slicing direct_slicing; /* replaces it in SCHEDULE_OVERLAPPED if arrays move directly */
    int64_t first_thickness;       /* in SCHEDULE_TIMED_SLICES */

    double safe_items; /* so many work-items end soon enough for a pin, whatever their data */
    bool may_overrun;  /* a pass has more, so its data could make it far too long for a pin */
    bool may_block;    /* other threads' commands may have to wait long for this launch */

    bool is_timed; /* by the device, for a profiler, an explanation or the tuner */
    enum queueing queueing;
    /* The rest are only set if the request has a backlog. */
    bool is_queueable;          /* it joins the backlog, unless it is being timed */
    const char *reason_to_wait; /* otherwise, for people */
    double most_instructions;   /* that its work-items could run in a pass */
    int64_t expected_time;      /* with QUEUEING_AND_RETURNING */
};

/* The two sides of a device's gate. A command waits for those that other threads have queued, so a
 * launch that holds pins must not follow one that may block the device. */
enum { SIDE_PINNING, SIDE_BLOCKING };

/* Declares `array` as the plan of each parameter, numbered `index`, that takes one of the routes.
 */
#define ARRAY_EACH(array, index, plan, routes)                                          \
    for (uint32_t index = 0; (index) < (plan)->translation->parameter_count; (index)++) \
        for (const struct array_plan *(array) = &(plan)->arrays[index];                 \
             (array) && (array)->route & (routes); (array) = NULL)

/* Whether each thread runs a box of the range, as variant_options says. */
static inline bool plan_has_lanes(const struct plan *plan)
{
    return plan->variant.relies_on->lanes > 0;
}

static inline bool plan_has_windows(const struct plan *plan)
{
    return plan->schedule == SCHEDULE_WINDOWS || plan->schedule == SCHEDULE_DEPENDENT_WINDOWS;
}

/* Whether nothing may reach the host that could not be taken back after an exit. */
static inline bool plan_is_undoable(const struct plan *plan)
{
    return plan->exit_policy == EXITS_UNDO || plan->exit_policy == EXITS_RETRY;
}

/* Work-items times passes. */
static inline double plan_work(const struct plan *plan)
{
    return grid_items(&plan->grid) * plan->passes;
}

/* What the slice with these layers does to each buffer, valid until the next call. */
static inline const struct buffer_access *
plan_survey_slice(const struct plan *plan, const struct launch_survey *survey, struct span layers)
{
    const struct grid *grid = &plan->grid;
    struct span ids = grid_layer_ids(grid, layers);
    return grid->row_width > 0 ? launch_survey_slice(survey, 0, span_scaled(ids, grid->row_width))
                               : launch_survey_slice(survey, grid->cut, ids);
}

/* One work-item's bytes in the buffer of the variant's argument: 0 unless that is scratch. */
int64_t plan_scratch_share(const struct plan *plan, const struct launch_survey *survey,
                           const struct bc2cl_device *device, uint32_t position);

/* The layers in the next timed slice, and the passes to queue before the next wait, once so many
 * have taken `time`. */
int64_t plan_next_thickness(const struct plan *plan, int64_t thickness, int64_t time);
int64_t plan_next_batch(const struct plan *plan, int64_t passes, int64_t time);

#endif
