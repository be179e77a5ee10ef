/* The state of a running launch, and the steps that runner.c takes it through. Only the files of
 * this folder see it. Errors are kept in its connection. */
#ifndef RUNTIME_LAUNCH_RUN_RUN_H
#define RUNTIME_LAUNCH_RUN_RUN_H

#include "runtime/launch/run/runner.h"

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
};

struct scratch_buffer {
    buffer_handle buffer;
    int64_t size;
};

struct run {
    const struct plan *plan;
    const struct launch_survey *survey;
    const struct launch_request *request;
    struct connection *connection;
    kernel_handle kernel;

    struct argument_buffer *buffers; /* for each parameter */
    struct scratch_buffer *scratch;  /* for each of the variant's arguments, or NULL */
    buffer_handle fault_buffer;
    struct span packed_results; /* the fault record and the written arrays, in the packed buffer */

    bool overlaps;   /* kernels have events, so that other queues can wait for them */
    bool is_stopped; /* a cancel has left part of a pass unrun */
    struct fault_record fault;
    struct launch_measurements measured;
};

static inline bool run_is_well(const struct run *run)
{
    return !run->connection->error && run->fault.passes == 0 && !run->is_stopped;
}

static inline enum launch_cancel run_cancel(const struct run *run)
{
    return run->request->cancel ? (enum launch_cancel)atomic_load(run->request->cancel)
                                : CANCEL_NOTHING;
}

/* Asked before each slice. */
static inline bool run_goes_on(struct run *run)
{
    run->is_stopped |= run_cancel(run) == CANCEL_AT_ONCE;
    return run_is_well(run);
}

/* ---- argument_buffers.c ---- */

/* Makes the buffers, and uploads the packed arrays and the resident ones that need it. */
void argument_buffers_load(struct run *run);
/* Follows the first kernel that is queued. */
void argument_buffers_note_stores(struct run *run);
/* Writes back what has not been yet, and returns the buffers to the pool. */
void argument_buffers_unload(struct run *run);
/* Of these bytes of a parameter, to or from its current buffer. */
struct transfer argument_buffers_transfer(const struct run *run, uint32_t index, struct span bytes,
                                          enum launch_command direction);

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
/* Downloads the arrays that do not stream. */
void copied_arrays_write_back(struct run *run);

/* ---- pinned_arrays.c ---- */

/* Between these two, the arrays that are used in place are pinned and have buffers. */
void pinned_arrays_attach(struct run *run);
void pinned_arrays_detach(struct run *run);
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

/* ---- overlap.c ---- */

/* Runs a pass, and waits until what could be downloaded meanwhile has reached the host. */
void overlap_run_pass(struct run *run, int32_t pass, struct slicing slicing);

/* ---- passes.c ---- */

/* Runs all passes by the plan's schedule, and measures them. */
void passes_run(struct run *run);

#endif
