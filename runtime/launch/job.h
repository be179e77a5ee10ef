/* One launch in progress, and the steps that it goes through.
 *
 *     plan.c      surveys it, and decides the route of each array
 *     choice.c    decides the variant and the grid
 *     duration.c  says how long it is likely to take, and how long it could
 *     cargo.c     gives the arrays their buffers, and moves those that are copied
 *     windows.c   finds out how arrays that are too large can pass through the device
 *     hosted.c    puts buffers on the host's own arrays for a while
 *     shortcuts.c saves copies in launches that are known to be short
 *     dispatch.c  sets the kernel's arguments, and queues one slice of one pass
 *     overlap.c   moves the parts of some slices while others run
 *     schedule.c  puts all that in order
 *     explain.c   tells the user what happened
 *
 * Errors are kept in the job's station. A launcher keeps finished jobs for later launches. */
#ifndef RUNTIME_LAUNCH_JOB_H
#define RUNTIME_LAUNCH_JOB_H

#include "runtime/launch/grid.h"
#include "runtime/launch/resident.h"
#include "runtime/launch/tuner.h"
#include "support/os/clock.h"

/* How long the host's other threads may be held up by a pin. */
#define LONGEST_PIN (40 * MILLISECOND)

enum route {
    ROUTE_NONE,     /* a scalar, local memory, or an array that this launch does not touch */
    ROUTE_PACKED,   /* small: copied, together with others, in the station's parcel */
    ROUTE_STAGED,   /* large: copied to and from a buffer of its own */
    ROUTE_HOSTED,   /* large, on shared memory: the buffer is the array */
    ROUTE_RESIDENT, /* explicit: it stays on the device */
};

/* Which of the elements that a kernel may have written come home. */
enum write_back {
    WRITE_BACK_ALL,     /* it stores them all, or no other thread has the array */
    WRITE_BACK_CHANGED, /* those whose bits differ from what was uploaded */
    WRITE_BACK_MARKED,  /* see marks.h */
};

/* The two sides of a device's gate. A command waits for those that other threads have queued, so a
 * launch that holds pins must not follow one that may be long. */
enum { SIDE_PINNING, SIDE_UNBOUNDED };

/* One for each of a slice that arrives, one that runs and one that leaves. */
enum { WINDOWS = 3 };

/* How one parameter travels. Spans are in bytes. */
struct cargo {
    enum route route;
    struct transfer_array array;
    struct span touched, written;
    enum write_back write_back;
    bool is_output; /* all that is touched is overwritten unread, so nothing need be uploaded */
    bool is_unread;
    cl_mem buffer;
    cl_mem marks; /* if the variant sets any */

    int64_t offset;           /* packed: in the parcel */
    int64_t origin, capacity; /* where in the array a buffer begins, and its size */
    bool is_windowed;         /* staged: `buffer` is one of `windows`, with a single slice's part */
    struct window {
        cl_mem buffer, marks;
    } windows[WINDOWS];        /* what has been taken from the depot */
    bool slices_overwrite;     /* staged: what is_output says of the launch is true of each slice */
    struct span present;       /* staged: what has been uploaded */
    char *old;                 /* staged: a copy of that, for WRITE_BACK_CHANGED */
    struct span streamed;      /* staged: what the slices so far have written */
    struct span held_back;     /* staged: what is to leave with the next slice's part */
    bool streams;              /* staged: each slice's part can leave while the next one runs */
    struct transfer postponed; /* staged: such a part, if the host must wait to download it */
    cl_mem postponed_marks;
    struct resident_buffer *resident; /* resident */
};

struct scratch {
    cl_mem buffer;
    int64_t size;
};

/* What a job's earlier launches say about taking shortcuts. */
struct shortcuts {
    int64_t last_time;
    double last_work;         /* in work-items times passes; 0 if the launch ended early */
    int64_t long_pins;        /* in a row, of launches whose arrays stayed pinned */
    int64_t launches_to_wait; /* before arrays may stay pinned again */
    int64_t usual_time;       /* of a short launch whose parcel is copied */
    int64_t credit;           /* the time that lending the parcel may yet lose */
};

struct job {
    /* Kept from one launch to the next */
    struct repertoire *repertoire;
    const struct translation *translation;
    struct tuner *tuner; /* or NULL */
    bool keeps_page_locks, allows_zero_copy;
    int64_t memory_limit;
    struct survey *survey, *slice_survey;
    struct launch_values surveyed; /* what `survey` is of; no passes if nothing */
    int64_t *numbers;              /* its parameters */
    cl_kernel kernels[MOST_BUILDS + MOST_TUNED_BUILDS];
    struct shortcuts shortcuts;
    double item_time; /* nanoseconds for one work-item when last measured, or 0 */
    struct job *next;

    /* Of this launch */
    const struct launch_request *request;
    struct station *station;
    struct choice choice;
    struct advice advice; /* its build is the one that runs */
    struct timing timing;
    struct grid grid;
    struct cargo *cargo; /* for each parameter */
    bool *marked;        /* for each parameter: whether it needs marks */
    bool shares_memory;
    bool can_host;      /* the driver works on the host's arrays in place */
    bool may_overrun;   /* its data could make a pass far longer than a pin may last */
    bool has_overrun;   /* at some launch it did, under a pin */
    bool is_repeat;     /* of the job's last launch, as far as the survey can tell */
    bool is_cold;       /* the driver may yet have to compile the kernel for this grid */
    bool is_paced;      /* passes are cut into slices that each fit a pin */
    bool is_stopped;    /* a cancel has left part of a pass unrun */
    bool is_windowed;   /* buffers have origins, and passes run in slices of window_layers */
    bool slices_depend; /* with windows: one may need what the one before has sent home */
    int64_t window_layers;
    bool has_hosted, has_scratch;
    bool hosts_heap;    /* some hosted array is not fixed */
    bool is_registered; /* some staged array is */
    bool is_direct;     /* and those stay pinned throughout */
    int64_t steps_time;
    struct span parcel_returned; /* the fault record and the written arrays, in the parcel */
    cl_mem fault_buffer;
    struct scratch *scratch; /* for each of the variant's arguments, or NULL */
    int64_t tile[3];         /* the most groups in one command */
    struct fault_record fault;
};

static inline const struct bc2cl_device *job_device(const struct job *job)
{
    return &job->repertoire->device->info;
}

static inline const struct variant *job_variant(const struct job *job)
{
    return job->advice.build->variant;
}

/* Whether each thread runs a box of the range, as variant_options says. */
static inline bool job_has_lanes(const struct job *job)
{
    return job->advice.build->relies_on.lanes > 0;
}

/* Whether the launch can go on. */
static inline bool job_is_well(const struct job *job)
{
    return !job->station->error && job->fault.passes == 0 && !job->is_stopped;
}

static inline enum launch_cancel job_cancel(const struct job *job)
{
    return job->request->cancel ? (enum launch_cancel)atomic_load(job->request->cancel)
                                : CANCEL_NOTHING;
}

/* Asked before each slice. */
static inline bool job_goes_on(struct job *job)
{
    job->is_stopped |= job_cancel(job) == CANCEL_AT_ONCE;
    return job_is_well(job);
}

static inline void job_announce(const struct job *job, int64_t pass)
{
    if (job->request->current_pass) {
        *job->request->current_pass = (int32_t)pass;
    }
}

/* Declares `cargo` as that of each parameter, numbered `index`, that takes the route. */
#define CARGO_EACH(cargo, index, job, wanted)                                                      \
    for (uint32_t index = 0; (index) < (job)->translation->parameter_count; (index)++)             \
        for (struct cargo * (cargo) = &(job)->cargo[index]; (cargo) && (cargo)->route == (wanted); \
             (cargo) = NULL)

/* ---- choice.c ---- */

/* The most bytes of private arrays that a work-item may have in a group of this size. */
size_t choose_private_limit(const struct bc2cl_device *device, int64_t group_size);
/* The conditions of a launch that nothing is known about. Spoils the job's survey. */
struct conditions choose_typical_conditions(struct job *job);
/* Of a surveyed launch. Returns whether it can go on. */
bool choose_variant_and_grid(struct job *job);

/* ---- duration.c ---- */

/* By what earlier launches took; 0 if none has told. */
double duration_of_pass(const struct job *job);
/* So many work-items end soon enough for a pin or a watchdog, whatever their data. */
double duration_safe_items(const struct job *job);
/* The most that should run at once in a launch that may overrun, if each takes this long. */
double duration_cautious_items(const struct job *job, double item_time);

/* ---- plan.c ---- */

/* A parameter, and a whole request, as a survey takes them. */
int64_t plan_number(const struct translation *translation, const struct launch_request *request,
                    uint32_t index);
struct launch_values plan_values(const struct translation *translation,
                                 const struct launch_request *request, const int64_t *numbers);

void plan_launch(struct job *job);
/* What one slice of the range does to the buffers, valid until the next call. */
const struct buffer_access *plan_survey_slice(struct job *job, struct span layers);
/* A thinner slice than this would leave compute units idle. */
int64_t plan_fewest_layers(const struct job *job, double groups_per_unit);
/* Learns from the time that the passes took, once they have all run. */
void plan_review(struct job *job, int64_t passes, int64_t time);

/* ---- windows.c ---- */

/* Whether the staged arrays should not be on the device whole. Notes an error if the resident ones
 * do not fit. */
bool windows_are_wanted(struct job *job);
/* Decides the slices, and the buffers of each staged array; or notes why there are none. */
void windows_plan(struct job *job);

/* ---- cargo.c ---- */

/* Makes the buffers, and sends the parcel and the resident arrays that have been put. */
void cargo_load(struct job *job);
/* Whether nothing that the buffer held before is read or comes home. */
bool cargo_needs_no_upload(const struct cargo *cargo);
/* Uploads what the staged array does not yet have of the span. */
void cargo_upload(struct job *job, uint32_t index, struct span bytes, enum queue_role role);
/* Follows the first kernel that is queued. */
void cargo_note_stores(struct job *job);
/* Downloads a slice's part of an array that streams, though its end may leave with the next. If the
 * host would have to wait for the slice, all of it is postponed. */
void cargo_stream(struct job *job, uint32_t index, struct span bytes);
void cargo_download_postponed(struct job *job);
/* Gives each windowed array this one of its buffers, still empty, for the slice. */
void cargo_open_windows(struct job *job, int window, const struct buffer_access *accesses);
/* Waits for the main queue, and reads the fault record. The last time, the packed arrays come too.
 */
void cargo_await(struct job *job, bool last);
/* Brings home what is still out, and gives back the buffers. */
void cargo_unload(struct job *job);

/* ---- hosted.c ---- */

/* Whether a buffer on the host's memory is that memory, and no copy. Notes any error. */
bool hosted_works_in_place(struct station *station);
/* Between these two, the hosted arrays are pinned and have buffers. */
void hosted_attach(struct job *job);
void hosted_detach(struct job *job);

/* ---- shortcuts.c ---- */

/* Between these two, some staged arrays may move without staging, and may be pinned for that. */
void shortcuts_pin(struct job *job);
void shortcuts_unpin(struct job *job);
/* Whether the kernel is to use the parcel where the host has it. */
bool shortcuts_lends(const struct job *job);
/* Learns from the time of the whole launch. */
void shortcuts_review(struct job *job, int64_t time);

/* ---- dispatch.c ---- */

/* Decides the tiles, for which scratch memory may need smaller groups. The grid is then final.
 * Returns whether the launch can go on. */
bool dispatch_plan(struct job *job);
/* Makes the kernel object and the scratch buffers, and gives them back. */
void dispatch_open(struct job *job);
void dispatch_close(struct job *job);
/* Again whenever a buffer has changed. */
void dispatch_set_arguments(struct job *job);
void dispatch_slice(struct job *job, int32_t pass, struct span layers);

/* ---- overlap.c ---- */

/* How many layers a slice has. */
struct slicing {
    int64_t thinnest, thickest;
};

/* If overlapping would not pay, one slice has all the layers. */
struct slicing overlap_choose_slicing(const struct job *job);
/* The layers in a slice that keeps both the bus and the device busy. */
int64_t overlap_good_thickness(const struct job *job);
/* Runs a pass, and waits until what could leave meanwhile has reached the host. */
void overlap_run_pass(struct job *job, int32_t pass, struct slicing slicing);

/* ---- explain.c ---- */

/* Of a job that ran at a timed station. Launches that ran in the same way have one signature.
 * The caller frees the text, which is NULL without memory. */
uint64_t explain_signature(const struct job *job);
char *explain_job(const struct job *job);

/* ---- schedule.c ---- */

/* Runs a planned job. On return nothing is pinned and the station's queues are idle. */
void schedule_run(struct job *job);

#endif
