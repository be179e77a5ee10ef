/* What one call needs in order to talk to a device: queues, memory for transfers, and a place for
 * the first error. The depot lends stations, each to one thread at a time.
 *
 * Once a station has an error, every function that takes it does nothing but tidy up. A caller can
 * therefore write down the steps of a launch and check once at the end. */
#ifndef RUNTIME_LAUNCH_STATION_H
#define RUNTIME_LAUNCH_STATION_H

#include "runtime/launch/journal.h"
#include "runtime/launch/parcel.h"
#include "runtime/launch/staging.h"
#include "runtime/opencl/device.h"

struct station {
    struct device *device;
    cl_command_queue plain_queues[QUEUE_ROLES], timed_queues[QUEUE_ROLES];
    struct parcel copied, lent;
    struct staging staging;
    struct locked_memory marks; /* see marks.h; it is kept for as long as the staging memory */
    cl_kernel coverage_kernel;  /* see coverage.h; or NULL */
    struct journal journal;
    struct station *next; /* in the depot */

    /* Of the current call */
    const struct host_memory *host;
    bool timed; /* the queues record times, and the journal is kept */
    cl_command_queue *queues;
    struct parcel *parcel; /* one of the two */
    /* By queue, or NULL: its last command, and the command of another that its next waits for. */
    cl_event latest[QUEUE_ROLES], awaited[QUEUE_ROLES];
    bool overlaps; /* kernels have events, so that other queues can wait for them */
    bool has_run_kernel;
    int64_t registering_time;
    struct bc2cl_error *error;
    bool data_changed;
};

/* The device must be open. NULL without memory. */
struct station *station_create(struct device *device);
void station_destroy(struct station *station);

/* These come before and after each call. */
void station_begin_call(struct station *station, const struct host_memory *host, bool timed);
void station_end_call(struct station *station);

/* No command may be in a queue. */
void station_set_timed(struct station *station, bool timed);

/* Keeps the error, which may be NULL, if it is the first. Both return whether all is still well. */
bool station_note(struct station *station, struct bc2cl_error *error);
bool station_check(struct station *station, cl_int status, const char *call);

/* NULL after an error. */
cl_command_queue station_queue(struct station *station, enum queue_role role);

/* What the queue's next command must wait for. */
struct wait_list {
    cl_uint count;
    const cl_event *events;
};
struct wait_list station_wait_list(const struct station *station, enum queue_role role);
/* Follows that command, once it is in the queue, and takes over its event, which may be NULL. */
void station_queued(struct station *station, enum queue_role role, cl_event event);

/* Starts a transfer whose first byte on the host is at `bytes`. Returns its event, which lasts
 * until the queue's next command, or NULL if it was not queued. */
cl_event station_move(struct station *station, enum queue_role role, struct transfer transfer,
                      char *bytes);

/* Gives these bytes of the buffer one value. It does not wait for other queues. */
void station_fill(struct station *station, enum queue_role role, cl_mem buffer, struct span bytes,
                  cl_char value);

/* Makes what `then` is given from now on wait for what `first` has been given so far. */
void station_order(struct station *station, enum queue_role first, enum queue_role then);

/* The event that the queue's next command would come after, for station_await(); or NULL. */
cl_event station_mark(struct station *station, enum queue_role role);
/* Waits for the event, if there is one, and gives it up. */
void station_await(struct station *station, cl_event *event);

/* After a wait: notes an error if the last command of a queue was aborted. */
void station_check_commands(struct station *station);

/* Has the device start on what the queue has been given. */
void station_flush(struct station *station, enum queue_role role);

/* Waits for one queue, and for what its next command would come after, even after an error. */
void station_settle(struct station *station, enum queue_role role);
/* Waits for every queue, even after an error. */
void station_finish(struct station *station);

/* As host_copy() does. */
void station_copy(struct station *station, const struct transfer *transfer, char *image);

/* Waits if the host wants that. NULL after an error. */
char *station_pin(struct station *station, void *handle);
void station_unpin(struct station *station, void *handle, char *elements);

#endif
