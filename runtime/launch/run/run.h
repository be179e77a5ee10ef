/* The state of a running launch, and the steps that runner.c takes it through. Only the files of
 * this folder see it. Errors are kept in its connection. */
#ifndef RUNTIME_LAUNCH_RUN_RUN_H
#define RUNTIME_LAUNCH_RUN_RUN_H

#include "runtime/launch/run/runner.h"
#include "runtime/memory/resident_stores.h"
#include "runtime/opencl/cache.h"

/* The buffers of one parameter, and how far its transfers have come. Spans are in bytes. */
struct argument_buffer {
    struct transfer_array array;
    buffer_handle buffer; /* that the kernel is given */
    buffer_handle marks;  /* likewise, if the variant sets any */
    int64_t origin;       /* where in the array `buffer` begins */
    /* What has been taken from the pool. Only a windowed array has more than the first. */
    struct {
        buffer_handle buffer, marks;
    } pooled[WINDOWS];

    /* Of a packed array */
    int64_t packed_offset;

    /* Of a copied array */
    struct span uploaded;
    char *old;                 /* a copy of that, for WRITE_BACK_CHANGED */
    bool streams;              /* each slice's part is downloaded while the next slice runs */
    struct span streamed;      /* what all the slices write */
    struct span held_back;     /* what is to be downloaded with the next slice's part */
    struct transfer postponed; /* a slice's part, if the host must wait in order to download it */
    buffer_handle postponed_marks;
    bool is_guarded;       /* it streams only what slices wrote without a fault or an exit */
    struct span unchecked; /* a slice's part, until the fault record has shown that */
    struct backup backup;  /* of what it streams, in a launch that can be undone */

    /* Of a resident array */
    struct resident_backup resident_backup;
};

struct scratch_buffer {
    buffer_handle buffer;
    int64_t size;
};

/* A run's place in the queue of turns.c. */
struct turn {
    struct cache_key source;
    int64_t local[3], groups[3];
    bool is_uniform;    /* every command has all those groups, and so no offset */
    bool is_listed;     /* only if the driver needs turns */
    event_handle event; /* NULL, or the command with whose end it is over */
    struct turn *next;
};

struct run {
    const struct plan *plan;
    const struct launch_survey *survey;
    const struct launch_request *request;
    struct connection *connection;
    const struct bc2cl_program *program, *probe_program;
    kernel_handle kernel, probe_kernel;
    struct turn turn;

    struct argument_buffer *buffers; /* for each parameter */
    struct scratch_buffer *scratch;  /* for each of the variant's arguments, or NULL */
    buffer_handle fault_buffer;
    int64_t record_offset;      /* where the record is read to, in the packed buffer's image */
    struct span packed_results; /* the written arrays there, and the record if it is packed */

    bool overlaps;   /* kernels have events, so that other queues can wait for them */
    bool is_stopped; /* a cancel has left part of a pass unrun */
    struct fault_record fault;
    event_handle record_read; /* that guarded streams are waiting for, or NULL */
    uint32_t *exit_words;     /* as in launch_exits */
    struct launch_measurements measured;
};

static inline bool run_is_well(const struct run *run)
{
    return !run->connection->error && run->fault.passes == 0 && run->fault.exit_passes == 0 &&
           !run->is_stopped;
}

static inline bool run_is_undone(const struct run *run)
{
    return run->fault.exit_passes != 0 && plan_is_undoable(run->plan);
}

static inline enum launch_cancel run_cancel(const struct run *run)
{
    return run->request->cancel ? (enum launch_cancel)atomic_load(run->request->cancel)
                                : CANCEL_NOTHING;
}

/* Asked before each slice. An exit ends no pass, since the host needs all of its marks; nor does a
 * fault in a pass that is undone. */
static inline bool run_goes_on(struct run *run)
{
    run->is_stopped |= run_cancel(run) == CANCEL_AT_ONCE;
    return !run->connection->error && !run->is_stopped &&
           (run->fault.passes == 0 || run_is_undone(run));
}

/* ---- argument_buffers.c ---- */

/* Makes the buffers, and uploads the packed arrays and the resident ones that need it. */
void argument_buffers_load(struct run *run);
/* Follows the first kernel that is queued. */
void argument_buffers_note_stores(struct run *run);
/* Writes back what has not been yet, or else undoes the launch, and returns the buffers to the
 * pool. */
void argument_buffers_unload(struct run *run);
/* Of these bytes of a parameter, to or from its current buffer. */
struct transfer argument_buffers_transfer(const struct run *run, uint32_t index, struct span bytes,
                                          enum launch_command direction);

/* ---- fault_buffer.c ---- */

/* Gives the run its fault buffer. A packed one is `part`, with this image; otherwise both are NULL.
 */
void fault_buffer_open(struct run *run, buffer_handle part, char *image);
/* Queues a read of the record into the packed buffer's image, unless packed_arrays_await() brings
 * it there in any case. */
void fault_buffer_request(struct run *run);
/* Queues one on the download queue, after the kernels so far. The caller awaits the event. */
event_handle fault_buffer_peek(struct run *run);
/* Once a read has ended: takes the record from the image. */
void fault_buffer_receive(struct run *run);
/* After the last pass: reads the counts and marks, if a work-item has exited. */
void fault_buffer_close(struct run *run);

/* ---- packed_arrays.c ---- */

void packed_arrays_upload(struct run *run);
/* Waits for the main queue, and reads the fault record. The last time, the arrays come too. */
void packed_arrays_await(struct run *run, bool is_last);
/* Copies them from there to the host's arrays. */
void packed_arrays_write_back(struct run *run);

/* ---- copied_arrays.c ---- */

/* Clears these bytes' marks, if marks decide what is written back. */
void copied_arrays_clear_marks(struct run *run, uint32_t index, struct span bytes);
/* Uploads what the array's buffer does not yet have of the span. */
void copied_arrays_upload(struct run *run, uint32_t index, struct span bytes, enum queue_role role);
/* Downloads a slice's part of an array that streams, though its end may leave with the next. If the
 * host would have to wait for the slice, all of it is postponed. */
void copied_arrays_stream(struct run *run, uint32_t index, struct span bytes);
void copied_arrays_download_postponed(struct run *run);
/* Gives each windowed array this one of its buffers, still empty, for a slice. */
void copied_arrays_open_windows(struct run *run, int window, const struct buffer_access *accesses);
/* Downloads what has not streamed. */
void copied_arrays_write_back(struct run *run);
/* Instead of that: gives the host back the old values of what has. */
void copied_arrays_undo(struct run *run);

/* ---- pinned_arrays.c ---- */

/* Between these two, the arrays that are used in place are pinned and have buffers. */
void pinned_arrays_attach(struct run *run);
void pinned_arrays_detach(struct run *run);
/* Before those pins end: queues what lets the host see the kernels' stores. */
void pinned_arrays_hand_back(struct run *run);
/* Between these two, some copied arrays may move directly, and may stay pinned for that. */
void pinned_arrays_begin_direct(struct run *run);
void pinned_arrays_end_direct(struct run *run);

/* ---- dispatch.c ---- */

void dispatch_take_scratch(struct run *run);
void dispatch_return_scratch(struct run *run);
/* Again whenever a buffer has changed. */
void dispatch_set_arguments(struct run *run);
/* Queues one slice of one pass. */
void dispatch_slice(struct run *run, int32_t pass, struct span layers);

/* ---- turns.c ---- */

/* Kernels are queued and awaited between these two. The first may wait for other threads' kernels,
 * so it comes before the gate and any pins. */
void turn_begin(struct turn *turn, const struct run *run, bool is_whole_pass);
void turn_end(struct turn *turn);
/* For kernels that stay queued: others need only wait for the event, which must last until
 * turn_end(). */
void turn_end_with(struct turn *turn, event_handle event);

/* ---- backlog.c ---- */

/* Queues the plan's one pass, and adds it to the request's backlog. */
void backlog_queue_pass(struct run *run);

/* ---- overlap.c ---- */

/* Runs a pass, and waits until what could be downloaded meanwhile has reached the host. */
void overlap_run_pass(struct run *run, int32_t pass, struct slicing slicing);

/* ---- passes.c ---- */

/* Runs all passes by the plan's schedule, and measures them. */
void passes_run(struct run *run);

#endif
